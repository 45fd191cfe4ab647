//! The exact solver of Col, and the choice between its engines.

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
#[cfg(any(test, feature = "training"))]
mod train;

pub(super) use board::{Board, View};
pub use engine::Answers;
pub(super) use engine::{Meter, PositionSolver};
pub(super) use memory::budget::{BoundedMap, MemoryPool};
pub use prove::{Answer, Proof, Prover};
#[cfg(feature = "training")]
pub use train::train;
use wintable_base::Player;
use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;

use self::memory::growing_table::GrowingTable;
use self::memory::shelf::Shelf;
use self::rules::chains::Chains;
use self::score::Score;
use self::search::Workspace;
use self::search::position::PositionSearch;
use self::settings::Settings;
use super::memo::Memo;
use super::minimax::Minimax;
use super::{Position, Value};

/// The words of a vertex set that holds any accepted graph.
const WIDEST: usize = Graph::MAX_VERTICES.div_ceil(64);

wintable_base::choices! {
    /// How positions are solved. All engines give the same answers.
    #[non_exhaustive]
    pub enum Engine {
        /// Components, game values, bounds and symmetry
        Fast = "fast",
        /// Min-max that remembers each state by its base-3 code
        Memo = "memo",
        /// Plain min-max, which tries every move
        Minimax = "minimax",
    }
}

// `choices!` has no room for an attribute on a variant.
#[allow(clippy::derivable_impls)]
impl Default for Engine {
    fn default() -> Self {
        Self::Fast
    }
}

/// The values of components by their shape, which hold in every graph.
struct ComponentValues {
    chains: Chains,
    values: BoundedMap<memory::shapes::Words, Score>,
}

/// Answers questions about positions. One solver serves all the workers and graphs of a run.
pub struct Solver {
    engine: Engine,
    settings: Settings,
    /// For what is remembered of each graph while it is being solved.
    budget: MemoryPool,
    shapes: ComponentValues,
    shelf: Shelf,
}

impl Solver {
    /// A solver that takes memory as it needs it, up to `memory_bytes` for all workers together.
    pub fn new(engine: Engine, memory_bytes: usize) -> Self {
        let shape_bytes = if engine == Engine::Fast { memory_bytes / 8 } else { 0 };
        let shapes = ComponentValues {
            chains: Chains::new(),
            values: BoundedMap::new(&MemoryPool::new(shape_bytes), usize::MAX),
        };
        Self {
            engine,
            settings: Settings::fastest(),
            budget: MemoryPool::new(memory_bytes - shape_bytes),
            shapes,
            shelf: Shelf::default(),
        }
    }

    /// A fast solver that reaches its answers by other rules, for a second opinion.
    pub fn for_checking(memory_bytes: usize) -> Self {
        Self { settings: Settings::for_checking(), ..Self::new(Engine::Fast, memory_bytes) }
    }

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

    /// What the fast engine's searches of `graph` share.
    fn workspace<const W: usize>(&self, graph: &Graph) -> Workspace<'_, W> {
        let Self { budget, shapes, settings, shelf, .. } = self;
        let (board, table) = (Board::new(graph), GrowingTable::new(budget, shelf));
        Workspace { board, table, survey: Default::default(), is_surveyed: false, shapes, settings }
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
            (Engine::Fast, _) => question(&mut PositionSearch::<WIDEST>::new(position, self, context)),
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
