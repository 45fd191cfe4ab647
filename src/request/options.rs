//! The options that every table has.

use wintable_base::parameters::{Arity, Parameter, Parameters};
use wintable_base::{Result, refuse};
use wintable_batch::table::Selection;
use wintable_store::Shard;

use super::{RUNNING, Resources};

/// Which rows of a table are kept, or how they are counted. By default all are listed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rows {
    /// Keeps only the rows that meet all of these, such as `winner=P1` and `n>=6`.
    pub conditions: Vec<String>,
    /// Stops after this many rows.
    pub first: Option<u64>,
    /// Counts the rows by group instead of listing them.
    pub summary: bool,
    /// The columns that the summary groups by, in place of the usual ones.
    pub by: Vec<String>,
    /// Adds each group's smallest graph or position to the summary.
    pub smallest: bool,
    /// Adds a key that is equal exactly for isomorphic graphs, or mirror-image positions.
    pub canonical: bool,
    /// Keeps only the first row with each such key.
    pub unique: bool,
    /// Adds the columns `nodes` and `seconds`.
    pub stats: bool,
}

impl Rows {
    pub(super) fn check(&self) -> Result<()> {
        if self.first == Some(0) {
            refuse!("--first must be at least 1");
        } else if self.summary && self.first.is_some() {
            refuse!("--first lists rows, so it cannot go with --summary");
        } else if !self.summary && !self.by.is_empty() {
            refuse!("--by groups a summary: add --summary");
        } else if !self.summary && self.smallest {
            refuse!("--smallest shows a row of each group: add them, as in --summary --by value");
        }
        Ok(())
    }

    /// Whether it holds classes or groups whose number the user's input decides.
    pub(super) fn has_groups(&self) -> bool {
        self.unique || !self.by.is_empty()
    }

    pub(super) fn selection(&self) -> Selection {
        let Self { summary, smallest, canonical, unique, stats, .. } = *self;
        let conditions = (!self.conditions.is_empty()).then(|| self.conditions.join(","));
        Selection { conditions, summary, by: self.by.clone(), smallest, canonical, unique, stats }
    }
}

impl Parameters for Rows {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self { conditions, first, summary, by, smallest, canonical, unique, stats } = self;
        let parameters = [
            Parameter::new("where", "CONDITIONS", conditions, "Keep only rows such as 'winner=P1,n>=6'")
                .taking(Arity::Repeated),
            Parameter::new("first", "N", first, "Stop after N rows"),
            Parameter::switch("summary", summary, "Count the rows by group instead of listing them"),
            Parameter::new("by", "COLUMNS", by, "The columns that the summary groups by"),
            Parameter::switch(
                "smallest",
                smallest,
                "Add each group's smallest graph or position to the summary",
            ),
            Parameter::switch(
                "canonical",
                canonical,
                "Add a key that is equal exactly for isomorphic graphs, or mirror-image positions",
            ),
            Parameter::switch("unique", unique, "Keep only the first row with each such key"),
            Parameter::switch("stats", stats, "Add the columns `nodes` and `seconds`"),
        ];
        parameters.map(|parameter| parameter.under("Rows")).into()
    }
}

/// How a table is run. None of it changes a row that is solved.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Running {
    /// The threads and memory of the whole table, and the time for each row, past which it is `unknown`.
    pub resources: Resources,
    pub(crate) shard: Option<Shard>,
    /// Passes over bad inputs, and counts them.
    pub skip_invalid: bool,
    /// Discards saved work and starts again, and replaces the old table even if it is edited or has more.
    pub restart: bool,
}

impl Running {
    /// These options, and those of `other` where these say nothing.
    pub(crate) fn or(&self, other: &Self) -> Self {
        Self {
            resources: self.resources.or(other.resources),
            shard: self.shard.or(other.shard),
            skip_invalid: self.skip_invalid || other.skip_invalid,
            restart: self.restart || other.restart,
        }
    }
}

impl Parameters for Running {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Self { resources, shard, skip_invalid, restart } = self;
        let own = [
            Parameter::new(
                "shard",
                "I/N",
                shard,
                "Solve only part I of N, counted from 0; `wintable merge` joins the parts",
            ),
            Parameter::switch("skip-invalid", skip_invalid, "Report bad input lines and go on"),
            Parameter::switch(
                "restart",
                restart,
                "Discard saved work and start again; replace the old table even if it is edited or has more",
            ),
        ];
        let own = own.map(|parameter| parameter.under(RUNNING).steering());
        resources.parameters_with_timeout().into_iter().chain(own).collect()
    }
}
