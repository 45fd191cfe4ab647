//! A position taken apart: facts about some parts, and pieces whose values need no search.

use smallvec::SmallVec;

use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::rules::bound::{Bound, Cliques, lower_bound};
use crate::solver::rules::reduce::reduced;
use crate::solver::score::{ONE, Score};

/// A step of the proof: some position is worth at least `worth`, even if I never play outside `used`.
#[derive(Clone, Copy)]
pub(super) struct Fact<const W: usize> {
    pub step: u32,
    pub used: Bits<W>,
    pub worth: Score,
}

/// The makings of one step by the rule of sums, and of the forks that follow it.
pub(super) struct Sum<const W: usize> {
    pub steps: SmallVec<[u32; 4]>,
    pub private: Bits<W>,
    pub shared: Bits<W>,
    pub cliques: Cliques<W>,
    /// A stem and its two leaves.
    pub forks: Vec<(usize, Bits<W>)>,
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
        self.steps.push(fact.step);
        self.used |= fact.used;
        self.worth += fact.worth;
    }

    /// Adds my vertices in `view`, which with its cliques are worth `worth`.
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

    /// My move on `v` is a sum too: that vertex alone, and what the move leaves. Returns what `v` is worth.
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
    /// The reductions need no rule of their own. I may always give up a vertex, and one of theirs goes
    /// because of leaves that are then left alone. With those it makes a piece or a fork, at no cost.
    #[inline(always)]
    pub fn add_settled(&mut self, board: &Board<W>, whole: View<W>) -> View<W> {
        let (view, linked) = reduced(board, whole, true);
        let lone = view.without(linked);
        let (mut theirs, mut shared) = (lone.theirs - lone.mine, lone.shared());
        let surplus = Score::number((lone.mine.len() as i64 - lone.theirs.len() as i64) * ONE);
        self.keep(lone, Score { star: shared.len() % 2 == 1, ..surplus });
        let mut dropped = whole.theirs - view.theirs;
        // The vertex that went first has leaves beside no other that went, so each round places one.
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
pub(super) fn worth_of_move<const W: usize>(view: View<W>, v: usize) -> Score {
    if view.theirs.has(v) { Score::STAR } else { Score::number(ONE) }
}
