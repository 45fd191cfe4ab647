//! What the tables know of a node's children, before any is searched.

use wintable_base::cpu::Cpu;

use super::bounds::Bounds;
use super::children::{Lanes, for_each_lane};

/// Takes the moves that are `known` to miss the goal out of `open`. Raises `best` to the score of a move
/// that is known to reach it, or else to an upper bound for those taken out. Returns whether there was either.
#[inline(always)]
pub(super) fn drop_misses(
    open: &mut Lanes,
    best: &mut i32,
    goal: i32,
    known: impl Fn(usize) -> Bounds,
) -> bool {
    let mut tally = Tally::new(goal);
    for lane in *open {
        tally.add(open, lane, known(lane));
    }
    tally.raise(best)
}

/// The same over the first `count` lanes with no branch, where a needless look-up is cheap.
#[inline(always)]
pub(super) fn drop_misses_in_groups<C: Cpu>(
    open: &mut Lanes,
    best: &mut i32,
    count: usize,
    goal: i32,
    known: impl Fn(usize) -> Bounds,
) -> bool {
    let mut tally = Tally::new(goal);
    for_each_lane!(lane in C, count, {
        tally.add(open, lane, known(lane));
    });
    tally.raise(best)
}

struct Tally {
    goal: i32,
    /// The most that an open move is sure to score, and the most that a dropped one may score.
    sure: i32,
    best_miss: i32,
}

impl Tally {
    #[inline(always)]
    fn new(goal: i32) -> Self {
        Self { goal, sure: i32::MIN, best_miss: i32::MIN }
    }

    #[inline(always)]
    fn add(&mut self, open: &mut Lanes, lane: usize, reply: Bounds) {
        let is_open = open.0 >> lane & 1 == 1;
        let misses = is_open & (-reply.lower < self.goal);
        self.sure = self.sure.max(std::hint::select_unpredictable(is_open, -reply.upper, i32::MIN));
        self.best_miss = self.best_miss.max(std::hint::select_unpredictable(misses, -reply.lower, i32::MIN));
        open.0 &= !(u32::from(misses) << lane);
    }

    #[inline(always)]
    fn raise(self, best: &mut i32) -> bool {
        let score = if self.sure >= self.goal { self.sure } else { self.best_miss };
        *best = score.max(*best);
        score > i32::MIN
    }
}
