//! `wintable col verify`

use std::path::{Path, PathBuf, absolute};
use std::str::FromStr;

use super::TableCommand;
use super::features::FeatureArgs;
use super::flags::TableArgs;
use super::graphs::GraphArgs;
use super::starts::StateArgs;
use crate::Player;
use crate::batch::Job;
use crate::col::certificate::Certifier;
use crate::col::solver::{Engine, Solver};
use crate::col::strategy::Strategy;
use crate::col::verify::table::Trial;
use crate::error::{Error, Result, refuse};
use crate::graph::source::Source;
use crate::table::{Request, Target, with_suffix};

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
    /// With `--strategy perfect`: write the winner's whole strategy on each graph, for others to check
    #[arg(long, global = true, value_name = "FILE")]
    certificate: Option<PathBuf>,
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
        let (mut source, mut trial_bytes) = (self.graphs.open()?, solver_bytes);
        if let Some(path) = &self.certificate {
            trial_bytes /= 2;
            source = self.certifier(path, &source, solver_bytes / 2)?.attach(source)?;
        }
        let trial = Trial {
            strategy,
            seed: self.play_seed,
            player: self.player.0,
            start: self.start.start()?,
            solver: Solver::new(Engine::Fast, trial_bytes),
            memo_bytes: (budget.solver() - solver_bytes) / budget.threads,
        };
        let mut table = trial.table(source);
        self.features.add_to(&mut table);
        self.table.job(table, request)
    }
}

impl Args {
    fn certifier(&self, path: &Path, source: &Source, memory_bytes: usize) -> Result<Certifier> {
        let output = self.table.output.clone().unwrap_or_else(|| "-".into());
        let is_taken = |taken: &PathBuf| absolute(taken).ok() == absolute(path).ok();
        if self.strategy != Some(Strategy::Perfect) {
            refuse!("--certificate writes the winner's perfect play: use --strategy perfect");
        } else if self.table.first.is_some() {
            refuse!(
                "--certificate covers every graph, so it cannot go with --first: give that graph with --graph6"
            );
        } else if [with_suffix(&output, ".json"), output].iter().any(is_taken) {
            refuse!("--certificate {} is where the table goes: name another file", path.display());
        }
        let target = Target::new(Some(path))?;
        target.refuse_to_replace(&source.files)?;
        let solver = Solver::new(Engine::Fast, memory_bytes);
        Ok(Certifier { target, start: self.start.start()?, solver, timeout: self.table.run.timeout })
    }
}
