//! What lasts from one graph to the next, and what the threads that search one graph share.

use std::io;

use wintable_base::checkpoint::{Resumable, WordReader, WordWriter};
use wintable_graph::Graph;

use crate::solver::board::Board;
use crate::solver::engine::Engine;
use crate::solver::memory::budget::{BoundedMap, MemoryPool};
use crate::solver::memory::growing_table::GrowingTable;
use crate::solver::memory::shapes;
use crate::solver::memory::shelf::Shelf;
use crate::solver::network::Weights;
use crate::solver::prepare::survey::Survey;
use crate::solver::rules::chains::Chains;
use crate::solver::score::Score;
use crate::solver::settings::Settings;

/// Answers questions about positions. One solver serves all the workers and graphs of a run.
pub struct Solver {
    pub(in crate::solver) engine: Engine,
    pub(in crate::solver) settings: Settings,
    pub(in crate::solver) weights: &'static Weights,
    /// For what is remembered of each graph while it is being solved.
    pub(in crate::solver) budget: MemoryPool,
    /// These two hold the values of components, which are the same in every graph.
    pub(in crate::solver) chains: Chains,
    pub(in crate::solver) shapes: BoundedMap<shapes::Words, Score>,
    pub(in crate::solver) shelf: Shelf,
}

/// What all the searches of one graph share.
pub struct Workspace<'a, const W: usize> {
    pub solver: &'a Solver,
    pub board: Board<W>,
    pub table: GrowingTable<'a, W>,
    /// It is empty until a search has turned out not to be quick.
    pub survey: Survey<W>,
    pub is_surveyed: bool,
}

impl Solver {
    /// A solver that takes memory as it needs it, up to `memory_bytes` for all workers together.
    pub fn new(engine: Engine, memory_bytes: usize) -> Self {
        let shape_bytes = if engine == Engine::Fast { memory_bytes / 8 } else { 0 };
        Self {
            engine,
            settings: Settings::fastest(),
            weights: Weights::trained(),
            budget: MemoryPool::new(memory_bytes - shape_bytes),
            chains: Chains::new(),
            shapes: BoundedMap::new(&MemoryPool::new(shape_bytes), usize::MAX),
            shelf: Shelf::default(),
        }
    }

    /// A fast solver that reaches its answers by other rules, for a second opinion.
    pub fn for_checking(memory_bytes: usize) -> Self {
        Self { settings: Settings::for_checking(), ..Self::new(Engine::Fast, memory_bytes) }
    }

    pub(in crate::solver) fn workspace<const W: usize>(&self, graph: &Graph) -> Workspace<'_, W> {
        let (board, table) = (Board::new(graph), GrowingTable::new(&self.budget, &self.shelf));
        Workspace { solver: self, board, table, survey: Survey::default(), is_surveyed: false }
    }
}

impl Resumable for Solver {
    /// It covers the words of a saved position, of an entry and of a question, and the meaning of a `Floor`.
    fn version(&self) -> &'static str {
        "col 1"
    }

    fn expect_saves(&self, most_bytes: usize) {
        self.shelf.expect_saves(most_bytes);
    }

    fn save(&self, words: &mut WordWriter, most_bytes: usize) -> io::Result<()> {
        self.shelf.save(words, most_bytes)
    }

    fn load(&self, words: &mut WordReader) -> io::Result<()> {
        self.shelf.load(words, &self.budget)
    }

    fn progress(&self) -> Option<String> {
        self.shelf.progress()
    }
}
