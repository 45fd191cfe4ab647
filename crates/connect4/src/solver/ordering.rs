//! Which move to try first. This decides how long a search takes, and never its result.

use wintable_base::cpu::Cpu;

use super::children::{ByLane, Children, Lanes, for_each_lane};
use super::grid::{Grid, line_starts, starts_through};
use super::position::Position;
use crate::bits::Bits;

/// Higher is tried earlier.
pub(super) type Ratings = ByLane<i32>;

/// Rates moves on a board of any size, by the threats they make and the lines they build or block.
///
/// The weights were fitted to the node counts of random positions on five sizes.
#[inline(always)]
pub(super) fn rate_by_lines<B: Bits, C: Cpu>(
    grid: &Grid<B>,
    position: &Position<B>,
    children: &Children<B>,
    ratings: &mut Ratings,
) {
    let Position { mover, waiter, occupied, ply } = *position;
    let empty = grid.all & !occupied;
    // The rows that fall to the mover if the columns fill in turn.
    let own_rows = grid.top_parity.replaced_if((grid.cells - ply) & 1 == 0, !grid.top_parity);
    // By direction: each player's possible lines, and those that are begun.
    let mut lines = [[B::NONE; 4]; 3];
    for (lines, step) in lines.iter_mut().zip(grid.steps) {
        let (own, other) =
            (line_starts(mover.tokens | empty, step), line_starts(waiter.tokens | empty, step));
        *lines = [
            own,
            own & starts_through(mover.tokens, step),
            other,
            other & starts_through(waiter.tokens, step),
        ];
    }
    for_each_lane!(lane in C, children.count, {
        let cell = children.cells[lane];
        let playable = grid.playable(occupied | cell);
        let threats = children.threats[lane] & !(waiter.threats << 1);
        // One word holds the lines of all directions, to be counted at once. They seldom fall on each other.
        let mut touched = [0u64; 4];
        for (direction, step) in grid.steps.into_iter().enumerate() {
            let through = starts_through(cell, step);
            for (touched, lines) in touched.iter_mut().zip(lines[direction]) {
                *touched |= (through & lines).folded().rotate_left(21 * direction as u32);
            }
        }
        ratings[lane] = 67 * threats.folded().count()
            + 68 * (threats & (playable | playable << 1)).folded().count()
            + 15 * i32::from((cell & own_rows).any())
            - 15 * i32::from((mover.threats & cell << 1).any())
            - 13 * children.unstopped[lane].folded().count().min(9)
            + 7 * touched[0].count()
            + 11 * touched[1].count()
            + 3 * touched[2].count()
            + 10 * touched[3].count();
    });
}

/// Hands out the moves of a node, the best rated first. Those that were put off, because another worker
/// was searching them, come last.
pub(super) struct MoveOrder {
    pub untried: Lanes,
    pub failed: Lanes,
    pub put_off: Lanes,
}

impl MoveOrder {
    #[inline(always)]
    pub fn new(open: Lanes) -> Self {
        Self { untried: open, failed: Lanes(0), put_off: Lanes(0) }
    }

    #[inline(always)]
    pub fn next<C: Cpu>(&mut self, ratings: &Ratings) -> Option<usize> {
        let open = if self.untried.0 != 0 { self.untried.0 } else { self.put_off.0 };
        let mut best = i32::MIN;
        for_each_lane!(lane in C, open.checked_ilog2()? as usize + 1, {
            let rank = ratings[lane] << 4 | lane as i32;
            best = best.max(std::hint::select_unpredictable(open >> lane & 1 == 1, rank, i32::MIN));
        });
        let lane = best as usize & 15;
        self.untried.0 &= !(1 << lane);
        self.put_off.0 &= !(1 << lane);
        Some(lane)
    }

    /// Whether the current move may be left for later. The first may not, since it is the likeliest to
    /// reach the goal and all workers should help with it. Nor may the last, since nothing else is left.
    #[inline(always)]
    pub fn may_put_off(&self) -> bool {
        self.failed.0 != 0 && self.untried.0 != 0
    }
}
