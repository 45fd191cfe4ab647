//! The exact solver of Col. This file is its entry: it puts each question to the chosen engine.
//!
//! The other files here hold sets, boards, scores and settings. The folders build on them in this order,
//! and each uses only those before it: `rules`, `memory`, `network`, `prepare`, `search`, and then
//! `prove`, `theorem`, `divide` and `train`. Start reading at `search/step.rs`.

mod bits;
mod board;
mod divide;
mod engine;
mod memory;
mod network;
mod prepare;
mod prove;
mod rules;
mod score;
mod search;
mod settings;
#[cfg(test)]
mod tests;
mod theorem;
#[cfg(any(test, feature = "training"))]
mod train;

use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};

use self::bits::WIDEST;
pub(super) use self::board::{Board, View};
pub use self::engine::{Answers, Engine};
pub(super) use self::engine::{Meter, PositionSolver};
pub(super) use self::memory::budget::{BoundedMap, MemoryPool};
pub use self::prove::{Answer, Proof, Prover};
pub use self::rules::RULES;
use self::search::position::PositionSearch;
pub use self::search::solver::Solver;
pub use self::theorem::Theorem;
use self::theorem::member::ByTheorem;
#[cfg(feature = "training")]
pub use self::train::train;
use crate::memo::Memo;
use crate::minimax::Minimax;
use crate::{Position, Value};

impl Solver {
    /// Who wins under perfect play.
    pub fn winner(&self, position: &Position, context: &Context) -> Result<Player, Stopped> {
        self.ask(position, context, |engine| engine.winner(None))
    }

    /// The moves after which the player to move still wins, ascending.
    pub fn winning_moves(&self, position: &Position, context: &Context) -> Result<Vec<usize>, Stopped> {
        self.ask(position, context, |engine| engine.winning_moves(position))
    }

    pub fn value(&self, position: &Position, context: &Context) -> Result<Value, Stopped> {
        self.ask(position, context, |engine| engine.value(None))
    }

    /// Each valid move, ascending, and the value after it.
    pub fn move_values(
        &self,
        position: &Position,
        context: &Context,
    ) -> Result<Vec<(usize, Value)>, Stopped> {
        self.ask(position, context, |engine| engine.move_values(position))
    }

    /// The independent parts of the position, by their lowest vertex, and their values, which add up
    /// to its value. Vertices that neither player may take are in no part.
    pub fn component_values(
        &self,
        position: &Position,
        context: &Context,
    ) -> Result<Vec<(Vec<usize>, Value)>, Stopped> {
        let board = Board::<WIDEST>::new(position.graph());
        let components = board.components(View::of(position)).map(Vec::from_iter);
        self.ask(position, context, |engine| {
            components.map(|part| engine.value_of(&part).map(|value| (part, value))).collect()
        })
    }

    /// Lets `question` ask several things about `position`, which share their work.
    pub fn answer<T>(
        &self,
        position: &Position,
        context: &Context,
        question: impl FnOnce(&mut dyn Answers) -> T,
    ) -> T {
        self.ask(position, context, |engine| question(engine))
    }

    fn ask<T>(
        &self,
        position: &Position,
        context: &Context,
        question: impl FnOnce(&mut dyn PositionSolver) -> T,
    ) -> T {
        let (mut question, mut answer) = (Some(question), None);
        self.ask_engine(position, context, &mut |engine| answer = question.take().map(|ask| ask(engine)));
        answer.expect("one engine is asked, once")
    }

    /// Puts `question` to the engine, built for the narrowest sets that hold the graph.
    ///
    /// It is not generic, or each caller's crate would compile the engines again.
    fn ask_engine(
        &self,
        position: &Position,
        context: &Context,
        question: &mut dyn FnMut(&mut dyn PositionSolver),
    ) {
        match (self.engine, position.graph().vertex_count()) {
            (Engine::Fast, ..=64) => question(&mut PositionSearch::<1>::new(position, self, context)),
            (Engine::Fast, ..=128) => question(&mut PositionSearch::<2>::new(position, self, context)),
            (Engine::Fast, _) => {
                let search = &mut PositionSearch::<WIDEST>::new(position, self, context);
                question(&mut ByTheorem::new(search, position, &self.budget, context));
            }
            _ => self.ask_reference(position, context, question),
        }
    }

    /// Kept apart because these engines take far more stack than a tiny graph should pay for.
    #[inline(never)]
    fn ask_reference(
        &self,
        position: &Position,
        context: &Context,
        question: &mut dyn FnMut(&mut dyn PositionSolver),
    ) {
        let budget = &self.budget;
        // A code of n digits takes n log2(3) bits: one word up to 40 vertices.
        match (self.engine, position.graph().vertex_count()) {
            (Engine::Minimax, ..=64) => question(&mut Minimax::<1>::new(position, context)),
            (Engine::Minimax, _) => question(&mut Minimax::<WIDEST>::new(position, context)),
            (_, ..=40) => question(&mut Memo::<1, 1>::new(position, budget, context)),
            (_, ..=64) => question(&mut Memo::<1, 2>::new(position, budget, context)),
            (_, _) => question(&mut Memo::<WIDEST, { WIDEST * 8 / 5 + 1 }>::new(position, budget, context)),
        }
    }
}
