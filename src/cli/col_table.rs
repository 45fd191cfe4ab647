//! `wintable col table`

use std::sync::Arc;

use super::TableCommand;
use super::features::FeatureArgs;
use super::flags::TableArgs;
use super::graphs::GraphArgs;
use crate::batch::Job;
use crate::col::solver::{Engine, Solver};
use crate::col::states::{Sample, States};
use crate::col::table::{self, Answers, Referee};
use crate::error::{Result, refuse};
use crate::range::Range;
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
    #[command(flatten)]
    features: FeatureArgs,
    /// A row for every legal state with this many tokens, in place of the empty graph
    #[arg(long, global = true, value_name = "RANGE")]
    tokens: Option<Range>,
    /// Only a sample of N states for each graph and number of tokens
    #[arg(long, global = true, value_name = "N")]
    states: Option<usize>,
    /// The seed of --states, and of a random family [default: 0]
    // A random family has a flag with this id, and clap makes the two one.
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Solve each row again, renumbered and by other rules, and fail if the answers differ
    #[arg(long, global = true)]
    check: bool,
    /// How to search; all give the same answers
    #[arg(long, global = true, value_enum, default_value = "fast")]
    engine: Engine,
    #[command(flatten)]
    table: TableArgs,
}

impl TableCommand for Args {
    fn job(&self, request: Request) -> Result<Job> {
        let (states, source) = (self.states()?, self.graphs.open()?);
        if self.seed.is_some()
            && self.states.is_none()
            && source.example.and_then(|first| first.seed()).is_none()
        {
            refuse!("--seed has nothing to draw: it goes with a random family or with --states");
        }
        let memory = self.table.budget()?.solver();
        let referee = if self.check {
            Referee::checking(self.engine, memory)
        } else {
            Referee::trusting(Arc::new(Solver::new(self.engine, memory)))
        };
        let Self { winning_moves, move_values, .. } = *self;
        let answers = Answers { winning_moves, move_values, value: states.is_some() };
        let mut table = table::winners(source, states, &referee);
        table::add_answers(&mut table, &referee, answers);
        if self.table.unique {
            table::drop_interval(&mut table);
        }
        self.features.add_to(&mut table);
        self.table.job(table, request)
    }
}

impl Args {
    fn states(&self) -> Result<Option<States>> {
        match (&self.tokens, self.states) {
            (None, None) => Ok(None),
            (None, Some(_)) => refuse!("--states samples the states of --tokens: add that, as in --tokens 4"),
            (_, Some(size)) if !(1..=Sample::MAX_SIZE).contains(&size) => {
                refuse!("--states must be from 1 to {}", Sample::MAX_SIZE)
            }
            (Some(tokens), size) => {
                let sample = size.map(|size| Sample { size, seed: self.seed.unwrap_or(0) });
                Ok(Some(States { tokens: tokens.clone(), sample }))
            }
        }
    }
}
