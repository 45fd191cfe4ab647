//! `wintable col play`

use wintable_base::workers::Workers;
use wintable_base::{Result, refuse};
use wintable_col::notation::vertex_json;
use wintable_col::solver::{Engine, Solver};
use wintable_col::strategy::Strategy;
use wintable_drawing::col as drawing;

use super::flags::Flags;
use super::graphs::GraphArgs;
use super::terminal::PlayArgs;
use super::{Action, Ending};
use crate::play;
use crate::play::Seat;
use crate::play::col::Match;
use crate::request::{Caller, ColStart};

/// Play a game on each graph, or watch one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  wintable col play cycle --n 8 --p1 human --p2 successor")]
pub(super) struct Args {
    #[command(flatten)]
    graphs: GraphArgs,
    /// human, successor, leaves, nearest, pairing, heuristic:D, perfect or random
    #[arg(long, global = true, value_name = "PLAYER")]
    p1: Option<Seat<Strategy>>,
    /// The same, for the player who replies
    #[arg(long, global = true, value_name = "PLAYER")]
    p2: Option<Seat<Strategy>>,
    #[command(flatten)]
    shared: PlayArgs,
    #[command(flatten)]
    start: Flags<ColStart>,
}

impl Action for Args {
    fn run(&self, caller: &Caller) -> Result<Ending> {
        let Some(seats) = self.p1.zip(self.p2).map(<[_; 2]>::from) else {
            refuse!("name both players, as in --p1 human --p2 perfect");
        };
        let (source, budget) =
            (self.graphs.open(&self.start, &[], caller.notices())?, self.shared.resources.budget()?);
        let mut terminal = self.shared.terminal(&seats, &source.files, caller)?;
        let solver = Solver::new(Engine::Fast, budget.solver());
        Workers::new(budget.threads).run(|workers| {
            let mut worst = Ending::Done;
            for (id, entry) in source.entries.enumerate() {
                let mut entry = entry?;
                let (title, game) = (entry.title(), entry.game());
                let graph = game.graph();
                let (gap, neighbours) = (if id == 0 { "" } else { "\n" }, drawing::adjacency(graph));
                terminal.show(format_args!("{gap}Neighbours in {title}:\n{neighbours}"))?;
                let mut played = Match { game, seed: self.shared.play_seed, solver: &solver, workers };
                let ending = terminal.play(&mut played, seats, self.shared.max_moves)?;
                let moves = || played.game.moves().iter().map(|&vertex| vertex_json(graph, vertex)).collect();
                self.shared.report(moves, played.winner(ending).map(|winner| winner.name()), ending, None)?;
                worst = worst.max(PlayArgs::ending(ending));
                if ending == play::Ending::Quit {
                    break;
                }
            }
            Ok(worst)
        })?
    }
}
