//! One step of a proof by the checker's rule of sums, while it is being put together.
//!
//! That rule adds up earlier facts about disjoint parts of a position, and *pieces*: paths of my vertices
//! and cliques of theirs, whose values the checker knows. `rules/bound.rs` lists the pieces.

use smallvec::SmallVec;

use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::rules::bound::{Bound, Cliques, lower_bound};
use crate::solver::rules::reduce::reduced;
use crate::solver::score::{ONE, Score};

/// A step of the proof: some position is worth at least `worth`, even if I never play outside `used`.
#[derive(Clone, Copy)]
pub struct Fact<const W: usize> {
    pub step: u64,
    pub used: Bits<W>,
    pub worth: Score,
}

/// The parts that have been added so far.
pub struct Sum<const W: usize> {
    /// The earlier facts.
    pub steps: SmallVec<[u64; 4]>,
    /// The pieces: my private and my shared vertices, and their cliques.
    pub private: Bits<W>,
    pub shared: Bits<W>,
    pub cliques: Cliques<W>,
    /// Each is a vertex and two private leaves of theirs, which the rule of forks adds after the sum.
    pub forks: Vec<(usize, Bits<W>)>,
    /// All my vertices in the parts, and what the parts add up to.
    pub used: Bits<W>,
    pub worth: Score,
}

impl<const W: usize> Sum<W> {
    pub fn new() -> Self {
        let ([private, shared, used], worth) = ([Bits::EMPTY; 3], Score::ZERO);
        Self {
            steps: SmallVec::new(),
            private,
            shared,
            cliques: SmallVec::new(),
            forks: Vec::new(),
            used,
            worth,
        }
    }

    pub fn cite(&mut self, fact: Fact<W>) {
        debug_assert!(!self.used.meets(fact.used), "the parts of a sum overlap");
        self.steps.push(fact.step);
        self.used |= fact.used;
        self.worth += fact.worth;
    }

    /// Adds my vertices in `view` as pieces. `worth` includes the cliques, which the caller adds.
    #[inline(always)]
    fn keep(&mut self, view: View<W>, worth: Score) {
        self.private |= view.mine - view.theirs;
        self.shared |= view.shared();
        self.used |= view.mine;
        self.worth += worth;
    }

    #[inline(always)]
    fn add_singles(&mut self, theirs: Bits<W>) {
        theirs.for_each(|v| self.cliques.push((Bits::one(v), Bits::EMPTY)));
    }

    /// Adds my move on `v`. A position is worth at least that vertex alone plus what the move leaves, so
    /// the caller goes on with the latter. Returns what `v` is worth alone.
    pub fn add_move(&mut self, view: View<W>, v: usize) -> Score {
        let worth = worth_of_move(view, v);
        self.keep(view.only(Bits::one(v)), worth);
        worth
    }

    /// The lower bound of `view`. Its pieces are added if it reaches `target`.
    #[inline(always)]
    pub fn try_bound(&mut self, board: &Board<W>, view: View<W>, target: Score) -> Bound<W> {
        let before = self.cliques.len();
        let bound = lower_bound(board, view, &mut self.cliques);
        if bound.value.reaches(target) {
            self.add_singles(bound.singles);
            self.keep(view.only(bound.used), bound.value);
        } else {
            self.cliques.truncate(before);
        }
        bound
    }

    /// Adds a chain or a ring, which is a piece as it stands.
    pub fn add_chain(&mut self, board: &Board<W>, view: View<W>, worth: Score) {
        self.cliques.extend((view.theirs - view.mine).map(|end| (Bits::one(end), board.links(view, end))));
        self.keep(view, worth);
    }

    /// Adds what the reductions settle. Returns the rest of `view`, in which every vertex has a link.
    ///
    /// The checker has no rule for reductions. A vertex of mine that they remove needs none, since I may
    /// always give one up. A vertex of theirs is removed because of its leaves, which then stand alone.
    /// Together with those leaves it makes a piece or a fork that is worth as much as the leaves alone.
    #[inline(always)]
    pub fn add_settled(&mut self, board: &Board<W>, whole: View<W>) -> View<W> {
        let (view, linked) = reduced(board, whole, true);
        let lone = view.without(linked);
        let (mut theirs, mut shared) = (lone.theirs - lone.mine, lone.shared());
        let surplus = Score::number((lone.mine.len() as i64 - lone.theirs.len() as i64) * ONE);
        self.keep(lone, Score { star: shared.len() % 2 == 1, ..surplus });
        let mut dropped = whole.theirs - view.theirs;
        // A leaf that serves one dropped vertex must not be beside another that is still waiting. The
        // first vertex that the reductions removed has such leaves, so each round makes progress.
        while !dropped.is_empty() {
            let before = dropped;
            for v in before {
                let others = dropped - Bits::one(v);
                let leaves = |among: Bits<W>, count: usize| {
                    let own = (board.neighbours(v) & among).filter(|&u| !board.neighbours(u).meets(others));
                    Some(own.take(count).collect::<Bits<W>>()).filter(|leaves| leaves.len() == count)
                };
                if view.mine.has(v) {
                    let Some(leaves) = leaves(theirs, 2) else { continue };
                    self.forks.push((v, leaves));
                    theirs -= leaves;
                } else if let Some(leaf) = leaves(theirs, 1) {
                    self.cliques.push((leaf | Bits::one(v), Bits::EMPTY));
                    theirs -= leaf;
                } else {
                    let Some(hooks) = leaves(shared, 2) else { continue };
                    self.cliques.push((Bits::one(v), hooks));
                    shared -= hooks;
                }
                dropped = others;
            }
            assert!(dropped != before, "a reduction has no reason");
        }
        self.add_singles(theirs);
        view.only(linked)
    }
}

/// What my vertex `v` is worth alone.
pub fn worth_of_move<const W: usize>(view: View<W>, v: usize) -> Score {
    if view.theirs.has(v) { Score::STAR } else { Score::number(ONE) }
}
