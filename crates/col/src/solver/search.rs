//! The search: do I win a position plus a number, if I move first?
//!
//! It leans on one fact of Col (Conway and Guy): a move never gains more than a star. For if I give
//! up my vertices around `v`, and the other player's edges at `v` are dropped, what is left is the
//! position after my move at `v`, plus `v` alone. So `G >= G' + *` after a shared move, and
//! `G >= G' + 1` after a private one.

use std::sync::Arc;

use wintable_base::busy::BusyMarks;
use wintable_base::with_cpu;
use wintable_base::workers::{Context, Stopped};

use super::bits::Bits;
use super::board::{Board, Room};
use super::bound::{Bound, Cliques, lower_bound};
use super::cut::cut;
use super::engine::Meter;
use super::growing_table::GrowingTable;
use super::network::Network;
use super::ordering::Outlook;
use super::reduce::undominated;
use super::repair::Pieces;
use super::score::{BEYOND, Known, Number, ONE, Score};
use super::survey::Survey;
use super::table::{Place, TranspositionTable, is_coarse};
use super::thin::WinningCut;
use super::trail::Trail;
use super::{ComponentValues, Settings};

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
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
pub(super) struct SharedSearch<'a, const W: usize> {
    pub board: Board<W>,
    pub table: GrowingTable<'a, W>,
    /// It is empty until a search has turned out not to be quick.
    pub survey: Survey<W>,
    pub is_surveyed: bool,
    pub shapes: &'a ComponentValues,
    pub settings: &'a Settings,
}

/// One thread's search.
pub(super) struct Search<'a, const W: usize> {
    pub job: &'a SharedSearch<'a, W>,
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
    path: Vec<(Place<W>, Number)>,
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

    pub fn new(job: &'a SharedSearch<'a, W>, context: &'a Context) -> Self {
        Self {
            job,
            board: &job.board,
            survey: &job.survey,
            settings: *job.settings,
            table: job.table.current(),
            added: 0,
            meter: Meter::new(context),
            most_nodes: u64::MAX,
            network: Network::new(job.settings.cpu, job.settings.weights),
            cliques: Cliques::new(),
            trail: Trail::default(),
            busy: None,
            path: Vec::new(),
            line: Vec::new(),
            symmetric: false,
        }
    }

    /// Whether I win `room + offset`, moving first. `likely` is a guess of that, and steers effort.
    pub fn wins(&mut self, room: Room<W>, offset: Score, likely: bool) -> Result<bool, Halt> {
        self.tick()?;
        let (core, rest) = self.split(room)?;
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
    pub fn wins_core(&mut self, room: Room<W>, offset: Number, likely: bool) -> Result<bool, Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let place = self.place(room);
            self.table.prefetch(place);
            self.trail.prefetch(&self.table);
            let (view, lead) = favourite(room, offset, likely);
            let bound = self.lower_bound(view);
            if (bound.value + lead).wins_second() {
                return Ok(likely);
            }
            match self.known(place).outcome(offset) {
                Some(wins) => Ok(wins),
                None => self.prove(room, place, offset, likely, bound),
            }
        })
    }

    /// Searches a position that neither the table nor the likely winner's `bound` decides.
    fn prove(
        &mut self,
        room: Room<W>,
        place: Place<W>,
        offset: Number,
        likely: bool,
        bound: Bound<W>,
    ) -> Result<bool, Halt> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let (start, symmetric) = (self.meter.nodes, self.symmetric);
            let watched = self.busy.is_some() && room.shared().len() >= self.settings.large_from;
            self.path.extend(watched.then_some((place, offset)));
            let outcome = self.decide(room, offset, likely, bound);
            self.path.truncate(self.path.len() - usize::from(watched));
            self.symmetric = symmetric;
            if outcome == Err(Halt::Overtaken) {
                return self.known(place).outcome(offset).ok_or(Halt::Overtaken);
            }
            self.learn(place, Known::from_outcome(offset, outcome?), start);
            outcome
        })
    }

    #[inline(always)]
    fn decide(&mut self, room: Room<W>, offset: Number, likely: bool, bound: Bound<W>) -> Result<bool, Halt> {
        let moves = self.open_moves(room, offset, likely, bound);
        if let Some((rest, twig)) = self.likely_twig(room)? {
            return self.wins(rest, twig.plus(offset), likely);
        }
        let ((view, lead), confined) = (favourite(room, offset, likely), !likely && bound.confines(offset));
        let outlook = Outlook { likely, shortfall: -(bound.value + lead).number };
        let by_moves =
            |search: &mut Self| Ok(search.try_moves(room, offset, moves, confined, outlook)? == likely);
        let is_as_likely = match self.is_thin(view) {
            true => self.race(view, -lead, &by_moves)?,
            false => self.winning_cut(view, -lead, bound)?.is_some() || by_moves(self)?,
        };
        Ok(is_as_likely == likely)
    }

    /// My shared moves that no other dominates, and that the latest `bound` does not refute.
    pub fn open_moves(&self, room: Room<W>, offset: Number, likely: bool, bound: Bound<W>) -> Bits<W> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let mut moves = self.undominated(room, room.shared());
            if !likely && bound.confines(offset) {
                moves &= bound.used;
            }
            if !likely && self.settings.repairs && bound.value.number > -BEYOND {
                let (pieces, target) =
                    (Pieces::new(self.board, room.flipped(), bound, &self.cliques), Score::starred(offset));
                for v in moves {
                    if pieces.after(v, target).reaches(target) {
                        moves -= Bits::one(v);
                    }
                }
            }
            moves
        })
    }

    /// A cut that shows `view` to be worth at least `target`, if one of those worth trying does.
    #[inline(always)]
    pub fn winning_cut(
        &mut self,
        view: Room<W>,
        target: Score,
        bound: Bound<W>,
    ) -> Result<Option<WinningCut<W>>, Halt> {
        let Some([smaller, larger]) = self.promising_cut(view, -target, bound) else { return Ok(None) };
        let value = self.value(smaller)?;
        Ok((!self.wins(larger.flipped(), target - value, false)?).then_some(([smaller, larger], value)))
    }

    /// The smaller and the larger side of a cut that is worth trying.
    pub fn promising_cut(&mut self, view: Room<W>, lead: Score, bound: Bound<W>) -> Option<[Room<W>; 2]> {
        with_cpu!(self.settings.cpu.scalar(), || {
            let spare = -(bound.value + lead).number - self.settings.cut_shortfall;
            if spare < 0 || view.shared().len() < self.settings.cuts_from {
                return None;
            }
            let [smaller, larger] = cut(self.board, view, bound.used)?;
            if spare < (view.mine - smaller.mine - larger.mine).len() as Number * self.settings.cut_price {
                return None;
            }
            let guess = self.network.guess(self.board, smaller) + self.network.guess(self.board, larger);
            (guess + lead.number >= self.settings.cut_margin).then_some([smaller, larger])
        })
    }

    fn try_moves(
        &mut self,
        room: Room<W>,
        offset: Number,
        moves: Bits<W>,
        confined: bool,
        outlook: Outlook,
    ) -> Result<bool, Halt> {
        if self.any_wins(room, offset, moves, outlook)? {
            return Ok(true);
        }
        // My move in a fraction takes off its lowest bit. That costs less than any private move.
        if offset % ONE != 0 {
            return Ok(!self.wins_core(room.flipped(), -(offset & (offset - 1)), true)?);
        }
        Ok(!confined
            && self.wins_by_spending(
                room,
                offset,
                Outlook { likely: true, shortfall: outlook.shortfall - ONE },
            )?)
    }

    /// Whether I win by a private move or one in the integer `offset`, given that no shared one wins.
    ///
    /// Each costs at least 1, so one winning reply to a pass at that price refutes them all.
    #[inline(always)]
    fn wins_by_spending(&mut self, room: Room<W>, offset: Number, outlook: Outlook) -> Result<bool, Halt> {
        let other = room.flipped();
        for replies in [other.shared(), other.mine - other.theirs] {
            if self.any_wins(other, ONE - offset, self.undominated(other, replies), outlook)? {
                return Ok(false);
            }
        }
        // A positive integer has that very pass as a move of mine, and no reply in it for them.
        Ok(offset > 0
            || self.any_wins(room, offset, self.undominated(room, room.mine - room.theirs), outlook)?)
    }

    /// [`lower_bound`], compiled once for all its callers. On a long thin position, cuts do better in less time.
    pub fn lower_bound(&mut self, room: Room<W>) -> Bound<W> {
        self.cliques.clear();
        if W > 1 && room.shared().len() > 64 && self.is_thin(room) {
            return Bound { value: Score::number(-BEYOND), used: room.mine, singles: Bits::EMPTY };
        }
        with_cpu!(self.settings.cpu.scalar(), || lower_bound(self.board, room, &mut self.cliques))
    }

    /// [`undominated`], compiled once for all its callers.
    pub fn undominated(&self, room: Room<W>, moves: Bits<W>) -> Bits<W> {
        with_cpu!(self.settings.cpu.scalar(), || undominated(self.board, room, moves))
    }

    #[inline(always)]
    pub fn place(&self, room: Room<W>) -> Place<W> {
        Place::of(if self.survey.copies.is_empty() { room } else { self.survey.copies.chosen(room) })
    }

    #[inline(always)]
    pub fn known(&self, place: Place<W>) -> Known {
        self.job.table.refined(place, self.table.get(place))
    }

    /// Stores what the search has found since its count of nodes stood at `start`.
    #[inline(always)]
    pub fn learn(&mut self, place: Place<W>, known: Known, start: u64) {
        self.added += usize::from(self.table.learn(place, known, self.meter.nodes - start));
        if !is_coarse(known.mine.number() | known.theirs.number()) {
            self.job.table.learn_finely(place, known);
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
            self.job.table.begin_growing(&self.table);
        }
        self.job.table.keep_up(&mut self.table, self.meter.context)?;
        if self.meter.nodes.is_multiple_of(256 * Self::POLL) {
            self.job.table.show(&self.line);
        }
        let solved = |&(place, offset): &(Place<W>, Number)| self.known(place).outcome(offset).is_some();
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
pub(super) fn favourite<const W: usize>(room: Room<W>, offset: Number, likely: bool) -> (Room<W>, Score) {
    if likely { (room, Score::starred(offset)) } else { (room.flipped(), Score::number(-offset)) }
}
