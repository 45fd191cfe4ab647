//! Studies: named tables and theorems with their options, and the claims that they must bear out.

mod file;
mod runner;
mod table_request;
mod theorem;

use std::path::PathBuf;

use wintable_base::parameters::Parameters;
use wintable_base::{Error, Result, refuse};
use wintable_rows::col::parameter_columns;
use wintable_store::{Claim, Footprint};
use wintable_theorem::Record;

use self::file::{Entry, Study};
use self::runner::Planned;
pub(crate) use self::runner::{Outcome, WORK_NAME};
use self::theorem::PlannedTheorems;
use crate::request::{BookChoice, Caller, Running};

/// One run of a study.
#[derive(Debug, Default)]
pub(crate) struct StudyRequest {
    /// `None` for the built-in study.
    pub file: Option<PathBuf>,
    /// Where the tables go.
    pub folder: PathBuf,
    /// The names of the tables to solve; all if there are none.
    pub only: Vec<String>,
    /// Whether every table that can be proved is.
    pub prove: bool,
    /// What is set here and in `book` takes the place of each table's own.
    pub running: Running,
    pub book: BookChoice,
}

impl StudyRequest {
    pub fn solve(&self, caller: &Caller) -> Result<Outcome> {
        let study = self.file.as_deref().map_or_else(Study::built_in, Study::read)?;
        // Every table is checked before any is written.
        let (mut tables, mut theorems) = (Vec::new(), Vec::new());
        for entry in self.chosen(&study)? {
            let place = |error: Error| error.at(format!("{}: table '{}'", study.name, entry.name));
            if entry.is_theorem() {
                theorems.push(PlannedTheorems::new(entry, &self.running, &self.folder).map_err(place)?);
            } else {
                tables.push(self.plan(entry, &study, caller).map_err(place)?);
            }
        }
        let mut files = Footprint { inputs: self.file.iter().cloned().collect(), ..Footprint::default() };
        tables.iter().for_each(|table| files.extend(&table.job.files));
        files
            .side_files
            .extend(theorems.iter().flat_map(|it| [it.path.clone(), Record::path_beside(&it.path)]));
        files.check().map_err(|error| error.at(&study.name))?;
        // A theorem cannot be split, so the first shard has them all.
        theorems.retain(|_| self.running.shard.is_none_or(|shard| shard.index == 0));
        runner::run(tables, &theorems, &self.folder, caller)
    }

    fn chosen<'a>(&self, study: &'a Study) -> Result<Vec<&'a Entry>> {
        let is_called = |entry: &Entry, name: &str| {
            let file = entry.file_name();
            [&entry.name, &file, file.trim_end_matches(".csv.gz"), file.trim_end_matches(".parquet")]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name))
        };
        if let Some(name) =
            self.only.iter().find(|name| !study.entries.iter().any(|entry| is_called(entry, name)))
        {
            let names: Vec<_> = study.entries.iter().map(|entry| entry.name.as_str()).collect();
            refuse!("--only: {} has no table '{name}'; it has {}", study.name, names.join(", "));
        }
        let is_chosen =
            |entry: &&Entry| self.only.is_empty() || self.only.iter().any(|name| is_called(entry, name));
        Ok(study.entries.iter().filter(is_chosen).collect())
    }

    fn plan(&self, entry: &Entry, study: &Study, caller: &Caller) -> Result<Planned> {
        let file_name = entry.file_name();
        let output = self.folder.join(&file_name);
        let (mut request, given) = table_request::read(entry, &self.overruled(), &study.folder, &output)?;
        request.running = self.running.or(&request.running);
        if let Some(book) = request.question.as_kind_mut().book_mut().filter(|_| self.book.is_made()) {
            book.clone_from(&self.book);
        }
        for parameter in
            request.parameters().iter_mut().filter(|parameter| self.prove && parameter.name == "prove")
        {
            parameter.slot.set(&[])?;
        }
        let mut job = request.job(Some(&output), &given, caller)?;
        job.settings.replacing.is_named = false;
        let family = request.question.as_kind().graphs().and_then(|graphs| graphs.family());
        let parameters = family.map(parameter_columns).transpose()?.unwrap_or_default();
        let claim = Claim::new(entry.claim.as_deref(), &entry.expect, &job.header, parameters)?;
        Ok(Planned { file_name, job, claim })
    }

    /// The keys of a table that this run sets otherwise.
    fn overruled(&self) -> Vec<&'static str> {
        let (mut running, mut book) = (self.running.clone(), self.book.clone());
        let running = running.parameters().into_iter().filter(|parameter| parameter.slot.spell().is_some());
        let book = book.parameters().into_iter().filter(|_| self.book.is_made());
        running.chain(book).map(|parameter| parameter.name).collect()
    }
}
