//! Replaces a table's file and its manifest. Every writer of a table goes through here, so that none destroys
//! answers, proofs or a user's edits in the old file.

use std::path::Path;

use wintable_base::{Error, Result, refuse};
use wintable_store::{
    Checksum, Column, FinishedDraft, Layout, Manifest, Normaliser, Output, RequestRecord, Shard, Target,
    WorkFolder,
};

use crate::known_answers::{KnownAnswers, StoredTable};
use crate::{Console, Totals};

const HINT: &str = "move it away, or add --restart to replace it";

/// What a new table may replace.
#[derive(Clone, Copy, Debug)]
pub struct Replacing {
    pub normalise: Normaliser,
    /// `--restart`: replace the old file even if something is lost.
    pub restart: bool,
    /// Whether the user has named the file itself, and not just its folder.
    pub is_named: bool,
}

pub(crate) struct Destination<'a> {
    pub path: &'a Path,
    pub replacing: Replacing,
    pub console: &'a Console,
}

enum Found {
    Nothing,
    /// A file without a manifest.
    File(Checksum),
    Table(Box<Manifest>),
}

/// What is known of whether two tables of one request had the same input.
#[derive(PartialEq, Eq)]
enum Inputs {
    Same,
    Different,
    /// `--first` leaves no digest.
    Unknown,
}

impl Destination<'_> {
    /// Refuses, before any work, what can already be seen to lose something.
    pub fn check(&self, request: &RequestRecord, shard: Option<Shard>) -> Result<()> {
        let (Found::Table(old), Some(shard)) = (self.found()?, shard) else { return Ok(()) };
        let held = match old.shard {
            None if shard.count > 1 => "the whole table".to_owned(),
            Some(other) if other.count == shard.count && other != shard => format!("shard {other}"),
            _ => return Ok(()),
        };
        if !self.replacing.restart && self.ask_the_same(&old.request, request) {
            refuse!("{} holds {held}, not shard {shard}: {HINT}", self.path.display());
        }
        Ok(())
    }

    /// Finishes the work of a run that was killed between replacing the table and its manifest.
    pub fn repair(&self, folder: &WorkFolder) -> Result<()> {
        let Ok(pending) = Manifest::read_file(&folder.file(WorkFolder::MANIFEST)) else { return Ok(()) };
        let is_beside = Manifest::read(self.path).is_ok_and(|beside| beside.checksum == pending.checksum);
        if !is_beside && pending.describes(self.path).unwrap_or(false) {
            pending.write(self.path)?;
        }
        Ok(())
    }

    /// The output that the new table is written to, until [`Destination::fill`].
    pub fn draft(&self, folder: &WorkFolder, layout: Layout, columns: &[Column]) -> Result<Output> {
        self.draft_named(folder, WorkFolder::DRAFT)?.for_table(layout, columns)
    }

    fn draft_named(&self, folder: &WorkFolder, name: &str) -> Result<Output> {
        Output::with_draft(Target::File(self.path.into()), Some(folder.file(name)))
    }

    /// For an input without any item, which is what a producer that has failed leaves.
    pub fn refuse_empty_input(&self, has_saved_work: bool) -> Result<()> {
        let holds_rows = match self.found()? {
            Found::Nothing => false,
            Found::File(_) => true,
            Found::Table(old) => old.rows > 0,
        };
        if (holds_rows || has_saved_work) && !self.replacing.restart {
            let what = if holds_rows { "" } else { "the saved work on " };
            refuse!(
                "the input is empty, so {what}{} stays as it is; add --restart to replace it with an empty table",
                self.path.display()
            );
        }
        Ok(())
    }

    /// For a pipe, which ends in the same way whether its producer is done or has died.
    pub fn refuse_cut_input(&self, new: &FinishedDraft, manifest: &Manifest) -> Result<()> {
        let Found::Table(old) = self.found()? else { return Ok(()) };
        let is_shorter = match (&manifest.input, &old.input) {
            (Some(ours), Some(theirs)) => ours.items < theirs.items,
            _ => manifest.request.has("first") && manifest.rows + old.unknown < old.rows,
        };
        let tries = (
            StoredTable { path: new.draft_path(), manifest },
            StoredTable { path: self.path, manifest: &old },
        );
        if is_shorter
            && !self.replacing.restart
            && self.are_alike(&old, manifest)
            && tries.0.is_start_of(tries.1)?
        {
            refuse!(
                "the input gives just a part of what {} holds, as if its producer had failed, so the file stays \
                 as it is; add --restart to replace it",
                self.path.display()
            );
        }
        Ok(())
    }

    /// Replaces the old table with the new one, and keeps the answers that only the old one has.
    ///
    /// The totals count the rows that the request still lacks. Under `--prove`, those include answers that the
    /// file has without a proof.
    pub fn fill(&self, folder: &WorkFolder, new: FinishedDraft, manifest: Manifest) -> Result<Totals> {
        let (name, Replacing { restart, is_named, .. }) = (self.path.display(), self.replacing);
        self.repair(folder)?;
        let old = match self.found()? {
            Found::File(old) if !restart && !is_named && old != manifest.checksum => {
                refuse!("{name} has no manifest, and is not what this run writes: {HINT}")
            }
            Found::Table(old) if !restart && is_a_larger_sum(&old, &manifest) => {
                refuse!("{name} adds up these parts and more: {HINT}")
            }
            Found::Table(old) if self.are_alike(&old, &manifest) => old,
            _ => return self.replace(folder, new, &manifest),
        };
        let inputs = compare_inputs(&old, &manifest);
        if inputs == Inputs::Different {
            return self.replace(folder, new, &manifest);
        }
        let tries = (
            StoredTable { path: new.draft_path(), manifest: &manifest },
            StoredTable { path: self.path, manifest: &old },
        );
        let known =
            (!restart && manifest.unknown > 0).then(|| KnownAnswers::gather(tries.0, tries.1)).transpose()?;
        let known = match known {
            Some(known) if known.would_be_lost()? => known,
            _ => return self.replace_alike(folder, new, manifest, &old),
        };
        if inputs == Inputs::Unknown {
            refuse!("{name} has answers that ran out of time now, but may be from another input: {HINT}");
        }
        let asks_for_more = confirmation(&manifest) > confirmation(&old);
        if asks_for_more || !known.can_be_copied() {
            self.console
                .tell(format_args!("{name} has answers that ran out of time now, so it stays as it is"));
            manifest.write_file(&folder.file(WorkFolder::MANIFEST))?;
            return Ok(Totals::of(if asks_for_more { &manifest } else { &old }));
        }
        self.console.tell(format_args!("{name} keeps its answers that ran out of time now"));
        let output = self.draft_named(folder, WorkFolder::MENDED_DRAFT)?;
        let mut output = output.for_table(manifest.layout, &manifest.columns)?;
        let mended = known.copy_into(&mut output)?;
        let (new, mended) = finish_draft(output, mended)?;
        self.replace_alike(folder, new, mended, &old)
    }

    /// Replaces a table of the same request. If the bytes are the same, the manifest that says more about their
    /// proof stays.
    fn replace_alike(
        &self,
        folder: &WorkFolder,
        new: FinishedDraft,
        manifest: Manifest,
        old: &Manifest,
    ) -> Result<Totals> {
        let is_surer = old.checksum == manifest.checksum && confirmation(old) > confirmation(&manifest);
        self.replace(folder, new, if is_surer { old } else { &manifest })
    }

    fn replace(&self, folder: &WorkFolder, new: FinishedDraft, manifest: &Manifest) -> Result<Totals> {
        manifest.write_file(&folder.file(WorkFolder::MANIFEST))?;
        new.place()?;
        manifest.write(self.path).map(|()| Totals::of(manifest))
    }

    /// Refuses a table that its manifest no longer describes.
    fn found(&self) -> Result<Found> {
        if !self.path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(Found::Nothing);
        }
        let checksum = Checksum::of_file(self.path)?;
        let pending = || Manifest::read_file(&WorkFolder::beside(self.path).join(WorkFolder::MANIFEST));
        let (beside, describes) = (Manifest::read(self.path), |found: &Manifest| found.checksum == checksum);
        if let Some(found) =
            beside.clone().ok().filter(describes).or_else(|| pending().ok().filter(describes))
        {
            return Ok(Found::Table(found.into()));
        } else if self.replacing.restart || !Manifest::is_beside(self.path) {
            return Ok(Found::File(checksum));
        }
        beside?;
        refuse!("{} was changed after wintable wrote it: {HINT}", self.path.display())
    }

    fn ask_the_same(&self, a: &RequestRecord, b: &RequestRecord) -> bool {
        a.without_neutral_options(self.replacing.normalise)
            == b.without_neutral_options(self.replacing.normalise)
    }

    /// Whether the two are the same table, if their inputs are.
    fn are_alike(&self, a: &Manifest, b: &Manifest) -> bool {
        let part = |manifest: &Manifest| manifest.shard.filter(|shard| shard.count > 1);
        self.ask_the_same(&a.request, &b.request) && part(a) == part(b) && a.has_the_columns_of(b)
    }
}

/// Ends a [`Destination::draft`], and gives its manifest the checksum.
pub(crate) fn finish_draft(output: Output, manifest: Manifest) -> Result<(FinishedDraft, Manifest)> {
    let new = output.finish_draft()?.ok_or_else(|| Error::failure("a draft is no file"))?;
    let checksum = new.checksum.clone();
    Ok((new, Manifest { checksum, ..manifest }))
}

fn compare_inputs(a: &Manifest, b: &Manifest) -> Inputs {
    let follows_from_the_request = |manifest: &Manifest| {
        !["positions", "review"].contains(&&*manifest.subject.kind) && !manifest.request.has("input")
    };
    if (&a.input, &a.added) != (&b.input, &b.added) {
        Inputs::Different
    } else if a.request.has("first") && !(follows_from_the_request(a) && follows_from_the_request(b)) {
        Inputs::Unknown
    } else {
        Inputs::Same
    }
}

fn is_a_larger_sum(old: &Manifest, new: &Manifest) -> bool {
    (1..old.added.len()).contains(&new.added.len())
        && new.added.iter().all(|source| old.added.contains(source))
}

/// How well the answers are confirmed; more is surer.
fn confirmation(manifest: &Manifest) -> (bool, bool) {
    (manifest.request.has("prove"), manifest.request.has("check"))
}
