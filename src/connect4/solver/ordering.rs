//! Which move to try first. This decides how long a search takes, and never its result.

use super::bits::Bits;
use super::children::{Children, Columns, for_each_lane};
use super::grid::{Grid, LANES, MAX_COLUMNS, line_starts, starts_with_two};
use super::position::Position;

/// Higher is tried earlier.
pub(super) type Ratings = [i32; MAX_COLUMNS];

/// Rates moves on a board of any size, by the threats they make and the lines they build or block.
///
/// The weights were fitted to the node counts of random positions on five sizes.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "a lane indexes several arrays")]
pub(super) fn rate_by_lines<B: Bits>(
    grid: &Grid<B>,
    position: &Position<B>,
    children: &Children<B>,
    moves: B,
) -> Ratings {
    let Position { mover, waiter, ply } = *position;
    let empty = grid.all & !position.occupied();
    // The rows that fall to the mover if the columns fill in turn.
    let own_rows = if (grid.cells - ply) & 1 == 1 { grid.top_parity } else { !grid.top_parity };
    let mut ratings = [0; MAX_COLUMNS];
    for_each_lane!(column in grid, moves, {
        let cell = children.cells[column];
        let playable = grid.playable(position.occupied() | cell);
        let threats = children.threats[column] & !(waiter.threats << 1);
        let mut rating = 67 * threats.count()
            + 60 * (threats & playable).count()
            + 75 * (threats & playable << 1).count()
            + 15 * (cell & own_rows).count()
            - 15 * (mover.threats & cell << 1).count()
            - 8 * children.leaks[column].count().min(9);
        for step in grid.steps {
            let pair = cell | cell >> step;
            let through = pair | pair >> (2 * step);
            let built = through & line_starts(mover.tokens | empty, step);
            let theirs = line_starts(waiter.tokens | empty, step);
            let (blocked, overhead) = (through & theirs, through << 1 & theirs);
            rating += 7 * built.count()
                + 11 * (built & starts_with_two(mover.tokens | cell, step)).count()
                + 3 * blocked.count()
                + 8 * (blocked & starts_with_two(waiter.tokens | cell, step)).count()
                + 3 * (blocked & starts_with_two(waiter.tokens, step)).count()
                + 8 * (overhead & starts_with_two(waiter.tokens | cell << 1, step)).count();
        }
        ratings[column] = rating;
    });
    ratings
}

/// Takes the best of the `open` columns out of them.
#[inline(always)]
pub(super) fn take_best(width: usize, ratings: &Ratings, open: &mut Columns) -> usize {
    let mut best = i32::MIN;
    for (column, rating) in ratings.iter().enumerate().take(if width <= LANES { LANES } else { MAX_COLUMNS })
    {
        best = best.max(if open.0 >> column & 1 == 1 { rating << 4 | column as i32 } else { i32::MIN });
    }
    let column = best as usize % MAX_COLUMNS;
    open.0 &= !(1 << column);
    column
}
