//! The flags that several commands share. They are global, so they may follow a graph family.

use std::path::PathBuf;
use std::time::Duration;

use crate::batch::{Budget, Bytes, Job, Settings, Shard};
use crate::error::{Error, Result, refuse};
use crate::table::{Item, Request, Selection, Table, Target};

const RUNNING: &str = "Running";
const ROWS: &str = "Rows";

#[derive(Clone, Debug, clap::Args)]
pub(super) struct ResourceArgs {
    /// Worker threads [default: the cores that this process may use]
    #[arg(long, global = true, value_name = "N", help_heading = RUNNING)]
    threads: Option<usize>,
    /// A ceiling for the whole process, such as 512M or 8G [default: half of what it may use]
    #[arg(long, global = true, value_name = "SIZE", help_heading = RUNNING)]
    memory: Option<Bytes>,
}

impl ResourceArgs {
    pub fn budget(&self) -> Result<Budget> {
        Budget::new(self.threads, self.memory)
    }
}

/// How a table, or each table of a study, is run.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    resources: ResourceArgs,
    /// The time for each row; past it the row's winner is `unknown`
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = RUNNING)]
    pub timeout: Option<Duration>,
    /// Solve only part I of N, counted from 0; `wintable merge` joins the parts
    #[arg(long, global = true, value_name = "I/N", help_heading = RUNNING)]
    pub shard: Option<Shard>,
    /// Report bad input lines and go on
    #[arg(long, global = true, help_heading = RUNNING)]
    skip_invalid: bool,
    /// Discard saved work and start again
    #[arg(long, global = true, help_heading = RUNNING)]
    pub restart: bool,
}

impl RunArgs {
    /// The flags that were given, each with its value if it takes one.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, Option<String>)> {
        let values = [
            ("threads", self.resources.threads.map(|threads| threads.to_string())),
            ("memory", self.resources.memory.map(|bytes| bytes.0.to_string())),
            ("timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
            ("shard", self.shard.map(String::from)),
        ];
        let switches = [("skip-invalid", self.skip_invalid), ("restart", self.restart)];
        let switches = switches.into_iter().filter(|&(_, on)| on).map(|(name, _)| (name, None));
        values.into_iter().filter(|(_, value)| value.is_some()).chain(switches)
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| Error::input("give a positive number of seconds"))
}

/// The flags of every command that writes a table.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct TableArgs {
    /// Where the table goes; a file is resumable, and compressed if it ends in .gz [default: standard output]
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Keep only rows such as 'winner=P1,n>=6'
    #[arg(long = "where", global = true, value_name = "CONDITIONS", help_heading = ROWS)]
    conditions: Vec<String>,
    /// Stop after N rows
    #[arg(long, global = true, value_name = "N", help_heading = ROWS)]
    pub first: Option<u64>,
    /// Count the rows by group instead of listing them
    #[arg(long, global = true, help_heading = ROWS)]
    summary: bool,
    /// The columns that the summary groups by
    #[arg(long, global = true, value_name = "COLUMNS", value_delimiter = ',', help_heading = ROWS)]
    by: Vec<String>,
    /// Add a key that is equal exactly for isomorphic graphs, or mirror-image positions
    #[arg(long, global = true, help_heading = ROWS)]
    canonical: bool,
    /// Keep only the first row with each such key
    #[arg(long, global = true, help_heading = ROWS)]
    pub unique: bool,
    /// Add the columns `nodes` and `seconds`
    #[arg(long, global = true, help_heading = ROWS)]
    stats: bool,
    #[command(flatten)]
    pub run: RunArgs,
}

impl TableArgs {
    /// Its `solver()` is the memory that all of the table's solvers may take together.
    pub fn budget(&self) -> Result<Budget> {
        let budget = self.run.resources.budget()?;
        Ok(if self.unique || !self.by.is_empty() { budget.with_groups() } else { budget })
    }

    pub fn job<I: Item>(&self, table: Table<I>, request: Request) -> Result<Job> {
        if self.first == Some(0) {
            refuse!("--first must be at least 1");
        } else if self.summary && self.first.is_some() {
            refuse!("--first lists rows, so it cannot go with --summary");
        } else if !self.summary && !self.by.is_empty() {
            refuse!("--by groups a summary: add --summary");
        }
        let Self { summary, canonical, unique, stats, first, .. } = *self;
        let conditions = (!self.conditions.is_empty()).then(|| self.conditions.join(","));
        let selection = Selection { conditions, summary, by: self.by.clone(), canonical, unique, stats };
        let RunArgs { timeout, shard, skip_invalid, restart, .. } = self.run;
        let (target, budget) = (Target::new(self.output.as_deref())?, self.budget()?);
        Job::new(
            table,
            &selection,
            Settings { request, target, budget, timeout, shard, first, skip_invalid, restart },
        )
    }
}
