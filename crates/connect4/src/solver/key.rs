//! What the rest of a game depends on, as two words.
//!
//! The score depends only on the columns' heights and on the sets of empty cells that would give each
//! player a line. So a key leaves out:
//! - every cell above one that wins for both players, since the game ends there;
//! - every line through its owner's threat, since that cell wins by itself;
//! - every token that is in none of its owner's remaining lines.
//!
//! Each player's word holds, in each column, their remaining tokens, then a marker, then their
//! threats moved up by one. The marker is the lowest bit that the two words share, so the heights,
//! threats and lines can all be read back: no two different games share a key.
//!
//! ```text
//!   column   X's word   O's word
//!               0          1      O's threat
//!     o         0          0
//!     .         1          1      the marker
//!     X         1          0
//!     O         0          0      in no line that O can still make
//! ```
//!
//! The winner depends on less. A column is *idle* if it has no threat, and no row or diagonal goes
//! through its empty cells. A move there only passes the turn, and two passes cancel: whoever reaches
//! a goal without them answers a move in an idle column on top of it, which also stops an upright line,
//! or else in another with an odd number of cells. So for the winner, idle columns count as full, with
//! one pass beside them if their empty cells are odd in number. The pass shows in the second word,
//! which then lacks the markers of the full columns.

use super::grid::{Grid, line_cells, line_starts};
use super::position::Position;
use super::rules::IDLE_COLUMNS;
use crate::bits::Bits;

pub(super) type Key<B> = [B; 2];

/// Whether a test of this goal asks only who wins.
#[inline(always)]
pub(super) fn asks_for_winner(goal: i32) -> bool {
    goal == 0 || goal == 1
}

/// Whether the keys for this goal leave out idle columns.
#[inline(always)]
pub(super) fn drops_idle_columns(goal: i32) -> bool {
    asks_for_winner(goal) && IDLE_COLUMNS.is_on()
}

/// A position's key, and what computing it shows.
#[derive(Clone, Copy)]
pub(super) struct Keyed<B> {
    /// Positions of one size with the same key have the same winner, and without `idle` cells the same score.
    ///
    /// Idle cells can only make a win score more. So of a key's bounds, a position that has some may use
    /// just those that decide a goal of 0 or 1, and may add no more than its winner.
    pub key: Key<B>,
    /// The empty cells that the key leaves out.
    pub idle: B,
    /// Whether the waiter can still make any line.
    pub waiter_has_line: bool,
}

impl<B: Bits> Keyed<B> {
    #[inline(always)]
    pub fn new(grid: &Grid<B>, position: &Position<B>, for_winner: bool) -> Self {
        let Position { mover, waiter, occupied, .. } = *position;
        let empty = position.reachable(grid);
        let usable = [mover.tokens | empty & !mover.threats, waiter.tokens | empty & !waiter.threats];
        let across =
            [grid.cells_in_rows_and_diagonals(usable[0]), grid.cells_in_rows_and_diagonals(usable[1])];
        let busy = grid.columns_of((across[0] | across[1] | mover.threats | waiter.threats) & empty);
        let closed = (grid.all & !busy).only_if(for_winner);
        let idle = closed & !occupied;

        let mover_lines = across[0] | line_cells(line_starts(usable[0] & !closed, 1), 1);
        let waiter_lines = across[1] | line_cells(line_starts(usable[1] & !closed, 1), 1);
        let markers = (occupied | closed) + grid.bottom;
        let second_markers = markers & !grid.guard_row.only_if(idle.is_odd());
        let first = mover.tokens & mover_lines | markers | (mover.threats & empty) << 1;
        let second = waiter.tokens & waiter_lines | second_markers | (waiter.threats & empty) << 1;

        let image = [grid.mirrored(first), grid.mirrored(second)];
        let flip = image[0].is_below(first) | (image[0] == first) & image[1].is_below(second);
        let key = [first.replaced_if(flip, image[0]), second.replaced_if(flip, image[1])];
        Self { key, idle, waiter_has_line: (waiter_lines | waiter.threats & empty).any() }
    }

    /// Those of the safe `moves` that are enough to find the winner: a pass only if it is the odd one,
    /// or the only move.
    #[inline(always)]
    pub fn moves_to_try(&self, grid: &Grid<B>, moves: B) -> B {
        let (real, passes) = (moves & !self.idle, moves & self.idle);
        let odd_pass = (passes & grid.top_parity).only_if(self.idle.is_odd());
        real | passes.replaced_if(odd_pass.any() | real.any(), odd_pass).lowest()
    }
}
