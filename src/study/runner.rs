//! Runs a study's tables in turn, and remembers which are finished until all of them are.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::HumanCount;
use wintable_base::{Error, Result, refuse};
use wintable_batch::{Job, Totals};
use wintable_report::Judgement;
use wintable_store::{Claim, Identity, Manifest, Output, WorkFolder, require_own_table, write_file};
use wintable_theorem::TheoremFile;

use super::theorem::PlannedTheorems;
use crate::request::{Caller, normalise};

/// The study's own work folder is `study.work`.
pub(crate) const WORK_NAME: &str = "study";

/// A table of a study, checked and ready to run.
pub(crate) struct Planned {
    pub file_name: String,
    pub job: Job,
    pub claim: Option<Claim>,
}

pub(crate) struct Outcome {
    pub tables: Vec<(String, Totals)>,
    pub proofs: Vec<(String, TheoremFile)>,
    /// A line on each claim, with whether it is contradicted.
    pub verdicts: Vec<(String, bool)>,
}

/// The theorems come last, since nobody can tell how long they take.
pub(crate) fn run(
    tables: Vec<Planned>,
    theorems: &[PlannedTheorems],
    folder: &Path,
    caller: &Caller,
) -> Result<Outcome> {
    fs::create_dir_all(folder).map_err(|cause| Error::writing(folder.display(), cause))?;
    for table in &tables {
        refuse_another_shard(table, folder)?;
        require_own_table(&folder.join(&table.file_name), &table.job.header)?;
        table.job.check_destination()?;
        Output::create(table.job.settings.target.clone())?;
    }
    theorems.iter().try_for_each(PlannedTheorems::check_destination)?;
    let work = WorkFolder::open(&folder.join(WORK_NAME))?;
    let mut outcome = Outcome { tables: Vec::new(), proofs: Vec::new(), verdicts: Vec::new() };
    let mut finished = Vec::new();
    let result = tables.into_iter().try_for_each(|Planned { file_name, job, claim }| {
        let path = folder.join(&file_name);
        let totals = finish(job, &path, &work.file(&file_name), &mut finished)?;
        let manifest = record_claims(&path, claim.into_iter().collect())?;
        for claim in &manifest.claims {
            let judgement = Judgement::of(claim, &[(&path, &manifest)])?;
            outcome.verdicts.push((judgement.to_string(), judgement.is_contradicted()));
        }
        outcome.tables.push((file_name, totals));
        Ok(())
    });
    let prove = |planned: &PlannedTheorems| {
        let file = planned.finish(caller)?;
        outcome
            .verdicts
            .extend(file.verdicts.iter().map(|verdict| (verdict.to_string(), verdict.is_contradicted())));
        outcome.proofs.push((planned.file_name.clone(), file));
        Ok(())
    };
    let result = result.and_then(|()| theorems.iter().try_for_each(prove));
    let is_over = result.is_ok() && outcome.tables.iter().all(|(_, totals)| totals.unknown == 0);
    let marks = outcome.tables.iter().filter(|_| is_over).map(|(name, _)| name.as_str());
    work.remove(&marks.collect::<Vec<_>>());
    result.map(|()| outcome)
}

/// Makes these the claims in the table's manifest, where a report finds them, and returns the manifest.
fn record_claims(table: &Path, claims: Vec<Claim>) -> Result<Manifest> {
    let mut manifest = Manifest::read(table)?;
    if manifest.claims != claims {
        manifest.claims = claims;
        manifest.write(table)?;
    }
    Ok(manifest)
}

/// Runs the job, unless `mark` says that an earlier try of this study has finished it. A summary
/// whose rows are among the `earlier` tables of this run is counted from those.
fn finish(job: Job, path: &Path, mark: &Path, earlier: &mut Vec<(Identity, PathBuf)>) -> Result<Totals> {
    let (identity, console) = (job.identity()?, job.settings.console.clone());
    let is_same = |a: &Identity, b: &Identity| a.difference(b, normalise, false).is_none();
    let as_rows =
        Identity { request: identity.request.without(&["summary", "by", "smallest"]), ..identity.clone() };
    let rows = earlier.iter().find(|(other, _)| is_same(other, &as_rows)).map(|(_, rows)| rows.clone());
    let as_earlier = (!job.reads_a_pipe()).then(|| (identity.clone(), path.into()));
    let marked = fs::read(mark).ok().and_then(|json| serde_json::from_slice::<Identity>(&json).ok());
    if marked.is_none() && mark.exists() {
        refuse!("{} was not written by wintable: move it away, or name another folder", mark.display());
    }
    if marked.is_some_and(|saved| is_same(&identity, &saved))
        && !job.settings.replacing.restart
        && !job.reads_a_pipe()
        && let Ok(manifest) = Manifest::read(path)
        && manifest.request.without_neutral_options(normalise)
            == identity.request.without_neutral_options(normalise)
        && manifest.shard == identity.shard
        && manifest.describes(path).unwrap_or(false)
    {
        console.tell(format_args!("{}: already finished, skipped", path.display()));
        earlier.extend(as_earlier);
        return Ok(Totals::of(&manifest));
    }
    let _ = fs::remove_file(mark);
    let started = Instant::now();
    let counted = rows.map(|rows| job.count_rows(&rows)).transpose()?.flatten();
    let totals = counted.map_or_else(|| job.run(), Ok)?;
    if totals.unknown == 0 {
        earlier.extend(as_earlier);
        write_file(mark, &serde_json::to_vec(&identity).map_err(Error::failure)?)?;
    }
    console.tell(format_args!(
        "{}: {} rows in {:.1} s",
        path.display(),
        HumanCount(totals.rows),
        started.elapsed().as_secs_f64()
    ));
    Ok(totals)
}

/// A table has the same name in every shard, so two shards in one folder would overwrite each other.
fn refuse_another_shard(table: &Planned, folder: &Path) -> Result<()> {
    let present = Manifest::read(&folder.join(&table.file_name)).ok().and_then(|manifest| manifest.shard);
    match (present, table.job.settings.shard) {
        (Some(present), Some(ours)) if present != ours && !table.job.settings.replacing.restart => {
            refuse!(
                "{} holds shard {present}: give each shard a folder of its own with --out",
                folder.display()
            )
        }
        _ => Ok(()),
    }
}
