//! Col at the terminal.

use std::time::Duration;

use wintable_base::workers::{Context, Stopped, Workers};
use wintable_base::{Player, Result};
use wintable_col::game::Game;
use wintable_col::notation;
use wintable_col::solver::Solver;
use wintable_col::strategy::{Strategist, Strategy};
use wintable_drawing::col as drawing;

use crate::play::{Ending, HINT_TIME, Playable};

/// The hint for a position that is too hard to solve in time.
const GUESS: Strategy = Strategy::Heuristic(0);

pub(crate) struct Match<'a> {
    pub game: Game<'a>,
    pub seed: u64,
    pub solver: &'a Solver,
    pub workers: &'a Workers,
}

impl Match<'_> {
    /// Who has won, if play has stopped for that reason.
    pub fn winner(&self, ending: Ending) -> Option<Player> {
        matches!(ending, Ending::Finished | Ending::StrategyFailed).then(|| self.to_move().other())
    }

    fn pick(&mut self, strategy: Strategy, context: &Context) -> Result<Option<usize>, Stopped> {
        Strategist { strategy, seed: Some(self.seed), solver: self.solver }.choose(&mut self.game, context)
    }
}

impl Playable for Match<'_> {
    type Strategy = Strategy;

    fn to_move(&self) -> Player {
        self.game.to_move()
    }

    fn verdict(&self) -> Option<String> {
        let loser = self.to_move();
        self.game.is_over().then(|| format!("{loser} has no move: {} wins.", loser.other()))
    }

    fn draw(&self, colour: bool) -> String {
        drawing::text(&self.game.position(), colour)
    }

    fn valid_moves(&self) -> Vec<usize> {
        self.game.valid_moves().collect()
    }

    fn format_moves(&self, moves: &[usize]) -> String {
        notation::format_vertices(self.game.graph(), moves)
    }

    fn parse_move(&self, text: &str) -> Result<usize> {
        let graph = self.game.graph();
        match &notation::move_list(graph, text)[..] {
            [name] => notation::vertex(graph, name),
            _ => notation::vertex(graph, text),
        }
    }

    fn play(&mut self, vertex: usize) -> Result<()> {
        self.game.play(vertex)
    }

    fn undo(&mut self) {
        self.game.pop();
    }

    fn choose(&mut self, strategy: Strategy, timeout: Option<Duration>) -> Result<Option<usize>, Stopped> {
        self.pick(strategy, &self.workers.context(timeout))
    }

    fn hint(&mut self) -> Result<(Option<usize>, String)> {
        let context = self.workers.context(Some(HINT_TIME));
        let winner = self.solver.winner(&self.game.position(), &context);
        Ok(match (winner, self.pick(Strategy::Perfect, &context)) {
            (Ok(winner), Ok(best)) if winner == self.to_move() => (best, "it keeps the win".to_owned()),
            (Ok(_), Ok(_)) => (self.choose(GUESS, None)?, "every move loses against perfect play".to_owned()),
            _ => (
                self.choose(GUESS, None)?,
                format!("a guess by {GUESS}: the position is too hard to solve now"),
            ),
        })
    }
}
