//! `wintable col nodes`

use super::TableCommand;
use super::flags::TableArgs;
use super::graphs::GraphArgs;
use crate::batch::Job;
use crate::col::nodes;
use crate::col::solver::Engine;
use crate::error::Result;
use crate::table::Request;

/// How many positions each engine visits, alone on one thread with a memo of fixed size
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col nodes cycle --n 3..12")]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// The engines that get a column
    #[arg(
        long,
        global = true,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "minimax,memo,fast"
    )]
    engines: Vec<Engine>,
    #[command(flatten)]
    table: TableArgs,
}

impl TableCommand for Args {
    fn job(&self, request: Request) -> Result<Job> {
        let budget = self.table.budget()?;
        let table = nodes::table(self.graphs.open()?, &self.engines, budget.threads, budget.solver());
        self.table.job(table, request)
    }
}
