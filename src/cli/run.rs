//! `wintable run`

use std::path::PathBuf;

use super::connect4_book::BookArgs;
use super::flags::RunArgs;
use super::study_words::words;
use super::{Action, Ending, Task, parse, print};
use crate::error::{Result, refuse};
use crate::report;
use crate::study::{self, Claim, Entry, Planned, Study, Verdict};

/// Solve a whole study, and write its tables to a folder
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable run --only col-cycles --out results")]
pub(super) struct Args {
    /// A study of your own [default: the built-in one]
    #[arg(value_name = "STUDY.toml")]
    study: Option<PathBuf>,
    /// The folder for the tables
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// Only the tables of these names
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Action for Args {
    fn run(&self) -> Result<Ending> {
        let outcome = self.solve()?;
        let mut ending =
            outcome.tables.iter().map(|&(_, totals)| Ending::of_table(totals)).max().unwrap_or(Ending::Done);
        if outcome.verdicts.iter().any(Verdict::is_contradicted) {
            ending = Ending::Contradicted;
        }
        let own: Vec<_> = outcome.tables.iter().map(|(name, _)| name.as_str()).collect();
        // A shard's report waits for the merge. A report that fails must not hide the verdicts.
        let findings =
            if self.run.shard.is_some() { Ok(Vec::new()) } else { report::write_for_study(&self.out, &own) };
        // The findings already give the range of each claim of the default study.
        let is_told = self.study.is_none() && findings.as_ref().is_ok_and(|findings| !findings.is_empty());
        let verdicts = outcome.verdicts.iter().filter(|verdict| verdict.is_contradicted() || !is_told);
        let lines = findings.iter().flatten().cloned().chain(verdicts.map(Verdict::to_string));
        print(lines.map(|line| line + "\n").collect::<String>())?;
        findings.map(|_| ending)
    }
}

impl Args {
    pub fn solve(&self) -> Result<study::Outcome> {
        let study = self.study.as_deref().map_or_else(Study::built_in, Study::read)?;
        // Every table is checked before any is written.
        let plan = |entry: &Entry| {
            self.plan(entry, &study)
                .map_err(|error| error.at(format!("{}: table '{}'", study.name, entry.name)))
        };
        let tables = self.chosen(&study)?.into_iter().map(plan).collect::<Result<_>>()?;
        study::run(tables, &self.out)
    }

    fn chosen<'a>(&self, study: &'a Study) -> Result<Vec<&'a Entry>> {
        let is_called = |entry: &Entry, name: &str| {
            let file = entry.file_name();
            [&entry.name, &file, file.trim_end_matches(".csv.gz")]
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

    fn plan(&self, entry: &Entry, study: &Study) -> Result<Planned> {
        let file_name = entry.file_name();
        let words = words(entry, &study.folder, &self.out.join(&file_name), &self.run, &self.book)?;
        let (cli, request) = parse::parse(words).map_err(parse::one_line)?;
        let Task::Table(table) = cli.command.task() else { refuse!("'{}' writes no table", request.command) };
        let job = table.job(request)?;
        let claim = Claim::new(entry.claim.as_deref(), &entry.expect, &job.header)?;
        Ok(Planned { file_name, job, claim })
    }
}
