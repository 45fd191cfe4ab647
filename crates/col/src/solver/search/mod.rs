//! The search: do I win a position plus a number, if I move first?
//!
//! It leans on one fact of Col (Conway and Guy): a move never gains more than a star. For if I give
//! up my vertices around `v`, and the other player's edges at `v` are dropped, what is left is the
//! position after my move at `v`, plus `v` alone. So `G >= G' + *` after a shared move, and
//! `G >= G' + 1` after a private one.

mod components;
pub mod graph;
mod moves;
mod neck_rating;
pub mod ordering;
pub mod parts;
pub mod position;
mod race;
mod shortened;
mod thin;
pub mod tiny;
mod twigs;

use std::sync::Arc;

use wintable_base::busy::BusyMarks;
use wintable_base::with_cpu;
use wintable_base::workers::{Context, Stopped};

use self::ordering::Outlook;
use self::thin::WinningCut;
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::engine::Meter;
use crate::solver::memory::growing_table::GrowingTable;
use crate::solver::memory::table::{TableKey, TranspositionTable, is_coarse};
use crate::solver::memory::trail::Trail;
use crate::solver::network::Network;
use crate::solver::prepare::survey::Survey;
use crate::solver::rules::bound::{Bound, Cliques, lower_bound};
use crate::solver::rules::cut::cut;
use crate::solver::rules::mending::Pieces;
use crate::solver::rules::reduce::undominated;
use crate::solver::score::{BEYOND, Known, Number, ONE, Score};
use crate::solver::{ComponentValues, Settings};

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

/// What all the searches of one graph share.
pub struct Workspace<'a, const W: usize> {
    pub board: Board<W>,
    pub table: GrowingTable<'a, W>,
    /// It is empty until a search has turned out not to be quick.
    pub survey: Survey<W>,
    pub is_surveyed: bool,
    pub shapes: &'a ComponentValues,
    pub settings: &'a Settings,
}

/// One thread's search.
pub struct Search<'a, const W: usize> {
    pub workspace: &'a Workspace<'a, W>,
    pub board: &'a Board<W>,
    pub survey: &'a Survey<W>,
    pub settings: Settings,
    pub table: Arc<TranspositionTable<W>>,
    /// The entries added to the table since the last report.
    added: usize,
    pub meter: Meter<'a>,
    pub most_nodes: u64,
    pub network: Network<W>,
    /// Those of the latest bound.
    cliques: Cliques<W>,
    pub trail: Trail,
    pub busy: Option<&'a BusyMarks>,
    /// With helpers, the large positions that this thread is inside of.
    path: Vec<(TableKey<W>, Number)>,
    /// For each large position that this thread is inside of, the moves that are refuted and all its moves.
    pub line: Vec<[usize; 2]>,
    /// Whether to look for symmetry. It is off below a position that has none.
    pub symmetric: bool,
}

impl<'a, const W: usize> Search<'a, W> {
    /// The nodes from one look at the surroundings to the next.
    const POLL: u64 = 256 / (W * W) as u64;
    /// The nodes from one look at the whole path to the next.
    const PATH_POLL: u64 = 64;

    pub fn new(workspace: &'a Workspace<'a, W>, context: &'a Context) -> Self {
        Self {
            workspace,
            board: &workspace.board,
            survey: &workspace.survey,
            settings: *workspace.settings,
            table: workspace.table.current(),
            added: 0,
            meter: Meter::new(context),
            most_nodes: u64::MAX,
            network: Network::new(workspace.settings.cpu, workspace.settings.weights),
            cliques: Cliques::new(),
            trail: Trail::default(),
            busy: None,
            path: Vec::new(),
            line: Vec::new(),
            symmetric: false,
        }
    }

    /// Whether I win `view + offset`, moving first. `likely` is a guess of that, and steers effort.
    pub fn wins(&mut self, view: View<W>, offset: Score, likely: bool) -> Result<bool, Halt> {
        self.tick()?;
        let (core, rest) = self.split(view)?;
        let offset = offset + rest;
        if core.vertices().is_empty() {
            Ok(offset.wins_first())
        } else if offset.star {
            // No move gains more than a star, so taking the star is as good as any.
            Ok(!self.wins_core(core.flipped(), -offset.number, !likely)?)
        } else {
            self.wins_core(core, offset.number, likely)
        }
    }

    /// [`Search::wins`] for a position that [`Search::split`] has left.
    pub fn wins_core(&mut self, view: View<W>, offset: Number, likely: bool) -> Result<bool, Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let key = self.key(view);
            self.table.prefetch(key);
            self.trail.prefetch(&self.table);
            let (favoured, lead) = favourite(view, offset, likely);
            let bound = self.lower_bound(favoured);
            if (bound.value + lead).wins_second() {
                return Ok(likely);
            }
            match self.known(key).outcome(offset) {
                Some(wins) => Ok(wins),
                None => self.prove(view, key, offset, likely, bound),
            }
        })
    }

    /// Searches a position that neither the table nor the likely winner's `bound` decides.
    fn prove(
        &mut self,
        view: View<W>,
        key: TableKey<W>,
        offset: Number,
        likely: bool,
        bound: Bound<W>,
    ) -> Result<bool, Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let (start, symmetric) = (self.meter.nodes, self.symmetric);
            let watched = self.busy.is_some() && view.shared().len() >= self.settings.large_from;
            self.path.extend(watched.then_some((key, offset)));
            let outcome = self.decide(view, offset, likely, bound);
            self.path.truncate(self.path.len() - usize::from(watched));
            self.symmetric = symmetric;
            if outcome == Err(Halt::Overtaken) {
                return self.known(key).outcome(offset).ok_or(Halt::Overtaken);
            }
            self.learn(key, Known::from_outcome(offset, outcome?), start);
            outcome
        })
    }

    #[inline(always)]
    fn decide(&mut self, view: View<W>, offset: Number, likely: bool, bound: Bound<W>) -> Result<bool, Halt> {
        let moves = self.open_moves(view, offset, likely, bound);
        if let Some((rest, twig)) = self.twig_to_break(view)? {
            return self.wins(rest, twig.plus(offset), likely);
        }
        let ((favoured, lead), confined) =
            (favourite(view, offset, likely), !likely && bound.confines(offset));
        let outlook = Outlook { likely, shortfall: -(bound.value + lead).number };
        let by_moves =
            |search: &mut Self| Ok(search.try_moves(view, offset, moves, confined, outlook)? == likely);
        let is_as_likely = match self.is_thin(favoured) {
            true => self.race(favoured, -lead, &by_moves)?,
            false => self.winning_cut(favoured, -lead, bound)?.is_some() || by_moves(self)?,
        };
        Ok(is_as_likely == likely)
    }

    /// My shared moves that no other dominates, and that the latest `bound` does not refute.
    pub fn open_moves(&self, view: View<W>, offset: Number, likely: bool, bound: Bound<W>) -> Bits<W> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let mut moves = self.undominated(view, view.shared());
            if !likely && bound.confines(offset) {
                moves &= bound.used;
            }
            if !likely && self.settings.mending && bound.value.number > -BEYOND {
                let (pieces, target) =
                    (Pieces::new(self.board, view.flipped(), bound, &self.cliques), Score::starred(offset));
                for v in moves {
                    if pieces.after(v, target).reaches(target) {
                        moves -= Bits::one(v);
                    }
                }
            }
            moves
        })
    }

    /// A cut that shows `favoured` to be worth at least `target`, if one of those worth trying does.
    #[inline(always)]
    pub fn winning_cut(
        &mut self,
        favoured: View<W>,
        target: Score,
        bound: Bound<W>,
    ) -> Result<Option<WinningCut<W>>, Halt> {
        let Some([smaller, larger]) = self.promising_cut(favoured, -target, bound) else { return Ok(None) };
        let value = self.value(smaller)?;
        Ok((!self.wins(larger.flipped(), target - value, false)?).then_some(([smaller, larger], value)))
    }

    /// The smaller and the larger side of a cut that is worth trying.
    pub fn promising_cut(&mut self, favoured: View<W>, lead: Score, bound: Bound<W>) -> Option<[View<W>; 2]> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let spare = -(bound.value + lead).number - self.settings.cut_shortfall;
            if spare < 0 || favoured.shared().len() < self.settings.cuts_from {
                return None;
            }
            let [smaller, larger] = cut(self.board, favoured, bound.used)?;
            if spare < (favoured.mine - smaller.mine - larger.mine).len() as Number * self.settings.cut_price
            {
                return None;
            }
            let guess = self.network.guess(self.board, smaller) + self.network.guess(self.board, larger);
            (guess + lead.number >= self.settings.cut_margin).then_some([smaller, larger])
        })
    }

    fn try_moves(
        &mut self,
        view: View<W>,
        offset: Number,
        moves: Bits<W>,
        confined: bool,
        outlook: Outlook,
    ) -> Result<bool, Halt> {
        if self.any_wins(view, offset, moves, outlook)? {
            return Ok(true);
        }
        // My move in a fraction takes off its lowest bit. That costs less than any private move.
        if offset % ONE != 0 {
            return Ok(!self.wins_core(view.flipped(), -(offset & (offset - 1)), true)?);
        }
        Ok(!confined
            && self.wins_by_spending(
                view,
                offset,
                Outlook { likely: true, shortfall: outlook.shortfall - ONE },
            )?)
    }

    /// Whether I win by a private move or one in the integer `offset`, given that no shared one wins.
    ///
    /// Each costs at least 1, so one winning reply to a pass at that price refutes them all.
    #[inline(always)]
    fn wins_by_spending(&mut self, view: View<W>, offset: Number, outlook: Outlook) -> Result<bool, Halt> {
        let other = view.flipped();
        for replies in [other.shared(), other.mine - other.theirs] {
            if self.any_wins(other, ONE - offset, self.undominated(other, replies), outlook)? {
                return Ok(false);
            }
        }
        // A positive integer has that very pass as a move of mine, and no reply in it for them.
        Ok(offset > 0
            || self.any_wins(view, offset, self.undominated(view, view.mine - view.theirs), outlook)?)
    }

    /// [`lower_bound`], compiled once for all its callers. On a long thin position, cuts do better in less time.
    pub fn lower_bound(&mut self, view: View<W>) -> Bound<W> {
        self.cliques.clear();
        if W > 1 && view.shared().len() > 64 && self.is_thin(view) {
            return Bound { value: Score::number(-BEYOND), used: view.mine, singles: Bits::EMPTY };
        }
        with_cpu!(self.settings.cpu.scalar(), || lower_bound(self.board, view, &mut self.cliques))
    }

    /// [`undominated`], compiled once for all its callers.
    pub fn undominated(&self, view: View<W>, moves: Bits<W>) -> Bits<W> {
        with_cpu!(self.settings.cpu.scalar(), || undominated(self.board, view, moves))
    }

    #[inline(always)]
    pub fn key(&self, view: View<W>) -> TableKey<W> {
        TableKey::of(if self.survey.copies.is_empty() {
            view
        } else {
            self.survey.copies.representative(view)
        })
    }

    #[inline(always)]
    pub fn known(&self, key: TableKey<W>) -> Known {
        self.workspace.table.refined(key, self.table.get(key))
    }

    /// Stores what the search has found since its count of nodes stood at `start`.
    #[inline(always)]
    pub fn learn(&mut self, key: TableKey<W>, known: Known, start: u64) {
        self.added += usize::from(self.table.learn(key, known, self.meter.nodes - start));
        if !is_coarse(known.mine.number() | known.theirs.number()) {
            self.workspace.table.learn_finely(key, known);
        }
    }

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

/// The likely winner's view, and what to add to it so that they win exactly if the sum is at least
/// 0. A value of Col is won moving first exactly if it is at least `*`.
#[inline(always)]
pub fn favourite<const W: usize>(view: View<W>, offset: Number, likely: bool) -> (View<W>, Score) {
    if likely { (view, Score::starred(offset)) } else { (view.flipped(), Score::number(-offset)) }
}
