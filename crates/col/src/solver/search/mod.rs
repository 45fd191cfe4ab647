//! The search. `step.rs` is one step of it, and `graph.rs` the way from a user's question to that step.
//! This file holds the state of one thread, with its access to the table.

mod components;
pub mod cuts;
pub mod graph;
mod moves;
mod neck_rating;
pub mod ordering;
pub mod parts;
pub mod peeling;
pub mod plans;
pub mod position;
mod race;
mod shortened;
pub mod solver;
mod step;
pub mod tiny;
pub mod verdict;

use std::sync::Arc;

use wintable_base::busy::BusyMarks;
use wintable_base::workers::{Context, Stopped};
use wintable_base::{stage, with_cpu};

use self::solver::Workspace;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::engine::Meter;
use crate::solver::memory::table::{TableKey, TranspositionTable, is_coarse};
use crate::solver::memory::trail::Trail;
use crate::solver::network::Network;
use crate::solver::prepare::survey::Survey;
use crate::solver::rules::bound::{Bound, Cliques, lower_bound};
use crate::solver::rules::reduce::undominated;
use crate::solver::rules::{BOUND, COPIES, DOMINANCE, simplify};
use crate::solver::score::{BEYOND, Known, Number, Score};
use crate::solver::settings::Settings;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    OutOfNodes,
    /// Another thread has solved a position that this one is inside of.
    Overtaken,
    /// Some value is a finer fraction than a [`Number`] holds.
    TooFine,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// One thread's search.
pub struct Search<'a, const W: usize> {
    pub workspace: &'a Workspace<'a, W>,
    pub board: &'a Board<W>,
    pub survey: &'a Survey<W>,
    pub settings: Settings,
    pub table: Arc<TranspositionTable<W>>,
    /// The entries that this thread has added to the table, and not yet counted there.
    added: usize,
    pub meter: Meter<'a>,
    /// The search ends with [`Halt::OutOfNodes`] once `meter` passes this.
    pub most_nodes: u64,
    pub network: Network<W>,
    /// The cliques of the last bound that was worked out.
    cliques: Cliques<W>,
    pub trail: Trail,
    /// With several threads: marks on the positions that some thread is searching.
    pub busy: Option<&'a BusyMarks>,
    /// With several threads: the large questions that this one is inside of. Another may answer them first.
    path: Vec<(TableKey<W>, Number)>,
    /// For the progress line: how many moves are refuted, and of how many, in each large position on the way here.
    pub line: Vec<[usize; 2]>,
    /// Whether to look for symmetry. It is off below a position that has none.
    pub symmetric: bool,
}

impl<'a, const W: usize> Search<'a, W> {
    /// Every so many nodes, the search checks whether it must stop and whether the table must grow.
    const POLL: u64 = 256 / (W * W) as u64;
    /// Every so many nodes, it checks whether another thread has answered a question on its `path`.
    const PATH_POLL: u64 = 64;

    pub fn new(workspace: &'a Workspace<'a, W>, context: &'a Context) -> Self {
        Self {
            workspace,
            board: &workspace.board,
            survey: &workspace.survey,
            settings: workspace.solver.settings,
            table: workspace.table.current(),
            added: 0,
            meter: Meter::new(context),
            most_nodes: u64::MAX,
            network: Network::new(workspace.solver.settings.cpu, workspace.solver.weights),
            cliques: Cliques::new(),
            trail: Trail::default(),
            busy: None,
            path: Vec::new(),
            line: Vec::new(),
            symmetric: false,
        }
    }

    /// Whether I win `view + offset`, moving first: [`Search::step`], repeated to the end.
    #[inline(always)]
    pub fn wins(&mut self, view: View<W>, offset: Score, likely: bool) -> Result<bool, Halt> {
        self.step(view, offset, likely)
    }

    /// [`lower_bound`], compiled once for all its callers. A long thin position gets no bound, since
    /// cuts do better there in less time.
    pub fn lower_bound(&mut self, view: View<W>) -> Bound<W> {
        self.cliques.clear();
        if !BOUND.is_on() || W > 1 && view.shared().len() > 64 && self.is_thin(view) {
            return Bound { value: Score::number(-BEYOND), used: view.mine, singles: Bits::EMPTY };
        }
        stage!(
            BOUND,
            with_cpu!(self.settings.cpu.scalar(), || lower_bound(self.board, view, &mut self.cliques))
        )
    }

    /// [`undominated`], compiled once for all its callers.
    pub fn undominated(&self, view: View<W>, moves: Bits<W>) -> Bits<W> {
        simplify!(
            DOMINANCE,
            moves,
            with_cpu!(self.settings.cpu.scalar(), || undominated(self.board, view, moves))
        )
    }

    /// Where the table keeps `view`, along with its copies in the graph.
    #[inline(always)]
    pub fn key(&self, view: View<W>) -> TableKey<W> {
        let copies = &self.survey.copies;
        TableKey::of(if copies.is_empty() {
            view
        } else {
            simplify!(COPIES, view, copies.representative(view))
        })
    }

    #[inline(always)]
    pub fn known(&self, key: TableKey<W>) -> Known {
        self.workspace.table.refined(key, self.table.get(key))
    }

    /// Stores what the search has found since its count of nodes stood at `start`.
    #[inline(always)]
    pub fn learn(&mut self, key: TableKey<W>, known: Known, start: u64) {
        debug_assert!(known.mine.number() + known.theirs.number() <= 0, "the bounds cross: {known:?}");
        self.added += usize::from(self.table.learn(key, known, self.meter.nodes - start));
        if !is_coarse(known.mine.number() | known.theirs.number()) {
            self.workspace.table.learn_finely(key, known);
        }
    }

    /// Counts a node.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Halt> {
        self.meter.tick(Self::POLL)?;
        if self.meter.nodes > self.most_nodes {
            return Err(Halt::OutOfNodes);
        }
        if self.meter.nodes.is_multiple_of(Self::POLL) { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        // All threads write the table's count, so with helpers each does that seldom.
        let least = if self.busy.is_some() { (self.table.len / 256).min(4096) } else { 0 };
        if self.added >= least && self.table.report(std::mem::take(&mut self.added)) {
            self.workspace.table.begin_growing(&self.table);
        }
        self.workspace.table.follow_growth(&mut self.table, self.meter.context)?;
        if self.meter.nodes.is_multiple_of(256 * Self::POLL) {
            self.workspace.table.show(&self.line);
        }
        let solved = |&(key, offset): &(TableKey<W>, Number)| self.known(key).outcome(offset).is_some();
        let is_due = self.meter.nodes.is_multiple_of(Self::PATH_POLL);
        if is_due && self.path.iter().any(solved) { Err(Halt::Overtaken) } else { Ok(()) }
    }
}

impl<const W: usize> Drop for Search<'_, W> {
    fn drop(&mut self) {
        self.table.report(self.added);
    }
}
