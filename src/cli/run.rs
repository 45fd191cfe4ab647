//! `wintable run`

use std::path::PathBuf;

use wintable_base::Result;
use wintable_batch::Status;
use wintable_report as report;

use super::flags::Flags;
use super::{Action, Ending, print_regardless};
use crate::connect4::Book;
use crate::request::{BookChoice, Caller, Running, normalise};
use crate::study::StudyRequest;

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
    /// Prove and check the answers of every table that takes --prove
    #[arg(long)]
    prove: bool,
    #[command(flatten)]
    running: Flags<Running>,
    #[command(flatten)]
    book: Flags<BookChoice>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let outcome = StudyRequest {
            file: self.study.clone(),
            folder: self.out.clone(),
            only: self.only.clone(),
            prove: self.prove,
            running: Running::clone(&self.running),
            book: BookChoice::clone(&self.book),
        }
        .solve(caller)?;
        let mut ending = outcome
            .tables
            .iter()
            .map(|&(_, totals)| Ending::of_table(totals, caller))
            .max()
            .unwrap_or(Ending::Done);
        let theorems = || outcome.proofs.iter().flat_map(|(_, file)| &file.theorems);
        if theorems().any(|theorem| !theorem.is_complete()) {
            ending = Ending::Incomplete;
        }
        if outcome.verdicts.iter().any(|&(_, is_contradicted)| is_contradicted) {
            ending = Ending::Contradicted;
        }
        let own: Vec<_> = outcome.tables.iter().map(|(name, _)| name.as_str()).collect();
        // A shard's report waits for the merge. A report that fails must not hide the verdicts.
        let findings = if self.running.shard.is_some() {
            Ok(Vec::new())
        } else {
            let _status = Status::of(&caller.console, "writing the report");
            report::write_for_study(&self.out, &own, &Book::built_in()?.0, normalise, &caller.notices())
        };
        // The findings already give the range of each claim of the default study.
        let is_told = self.study.is_none() && findings.as_ref().is_ok_and(|findings| !findings.is_empty());
        let verdicts = outcome.verdicts.iter().filter(|&&(_, is_contradicted)| is_contradicted || !is_told);
        let lines = theorems().map(|theorem| format!("{theorem}.")).chain(findings.iter().flatten().cloned());
        let lines = lines.chain(verdicts.map(|(line, _)| line.clone()));
        print_regardless(lines.map(|line| line + "\n").collect::<String>())?;
        findings.map(|_| ending)
    }
}
