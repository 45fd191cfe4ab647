//! `wintable col table`

use std::sync::Arc;

use super::TableCommand;
use super::flags::TableArgs;
use super::graphs::GraphArgs;
use crate::batch::Job;
use crate::col::solver::{Engine, Solver};
use crate::col::table::{self, Answers};
use crate::error::Result;
use crate::table::Request;

/// Who wins each graph
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col table random --n 12 --p 10..30:10 --samples 100 --summary")]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// Add the moves that win
    #[arg(long, global = true)]
    winning_moves: bool,
    /// Add the value after each move
    #[arg(long, global = true)]
    move_values: bool,
    /// How to search; all give the same answers
    #[arg(long, global = true, value_enum, default_value = "fast")]
    engine: Engine,
    #[command(flatten)]
    table: TableArgs,
}

impl TableCommand for Args {
    fn job(&self, request: Request) -> Result<Job> {
        let solver = Arc::new(Solver::new(self.engine, self.table.budget()?.solver()));
        let mut table = table::winners(self.graphs.open()?, &solver);
        let Self { winning_moves, move_values, .. } = *self;
        table::add_answers(&mut table, &solver, Answers { winning_moves, move_values });
        self.table.job(table, request)
    }
}
