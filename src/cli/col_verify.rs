//! `wintable col verify`

use std::str::FromStr;

use super::TableCommand;
use super::features::FeatureArgs;
use super::flags::TableArgs;
use super::graphs::GraphArgs;
use super::starts::StateArgs;
use crate::Player;
use crate::batch::Job;
use crate::col::solver::{Engine, Solver};
use crate::col::strategy::Strategy;
use crate::col::verify::table::Trial;
use crate::error::{Error, Result, refuse};
use crate::table::Request;

/// Whether a strategy wins against every line of the other player
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col verify cycle --n 3..16 --strategy successor")]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// successor, leaves, nearest, heuristic:D, perfect or random
    #[arg(long, global = true, value_name = "NAME")]
    strategy: Option<Strategy>,
    /// Who follows it; `winner` is whoever wins with perfect play
    #[arg(long, global = true, value_name = "P1|P2|winner", default_value = "P2")]
    player: Follower,
    /// Try only the moves that `random` draws with this seed [default: every move that it could draw]
    #[arg(long, global = true, value_name = "N")]
    play_seed: Option<u64>,
    #[command(flatten)]
    start: StateArgs,
    #[command(flatten)]
    features: FeatureArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(Clone, Copy, Debug)]
struct Follower(Option<Player>);

impl FromStr for Follower {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(player) => Ok(Self(Some(player))),
            Err(_) if text.eq_ignore_ascii_case("winner") => Ok(Self(None)),
            Err(_) => refuse!("use P1, P2 or winner"),
        }
    }
}

impl TableCommand for Args {
    fn job(&self, request: Request) -> Result<Job> {
        let Some(strategy) = self.strategy else {
            refuse!("--strategy is missing: use successor, leaves, nearest, heuristic:D, perfect or random");
        };
        let budget = self.table.budget()?;
        let solver_bytes = budget.solver() / 4;
        let trial = Trial {
            strategy,
            seed: self.play_seed,
            player: self.player.0,
            start: self.start.start()?,
            solver: Solver::new(Engine::Fast, solver_bytes),
            memo_bytes: (budget.solver() - solver_bytes) / budget.threads,
        };
        let mut table = trial.table(self.graphs.open()?);
        self.features.add_to(&mut table);
        self.table.job(table, request)
    }
}
