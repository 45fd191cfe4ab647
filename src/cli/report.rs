//! `wintable report`

use std::path::PathBuf;

use wintable_base::Result;
use wintable_batch::Status;
use wintable_report as report;

use super::{Action, Ending, print};
use crate::connect4::Book;
use crate::request::{Caller, normalise};

/// Write a page of findings, figures and a data package from the tables in a folder
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  wintable col table star --n 4..20 -o stars.csv
  wintable report .")]
pub(super) struct Args {
    /// The folder that holds the tables, and gets report.html
    #[arg(value_name = "DIR", default_value = "results", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let status = Status::of(&caller.console, "writing the report");
        let lines: String = report::write(&self.dir, &Book::built_in()?.0, normalise, &caller.notices())?
            .iter()
            .map(|finding| format!("{finding}\n"))
            .collect();
        drop(status);
        print(lines).map(|()| Ending::Done)
    }
}
