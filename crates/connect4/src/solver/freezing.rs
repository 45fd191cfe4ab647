//! Smaller games, in which the waiter commits some columns to the follow-up strategy.
//!
//! Where that strategy fails in a few columns only, a search would still try every way of filling all
//! the others. So those are *frozen*: the waiter will answer there as `follow_up.rs` says, and do
//! nothing else there. In the smaller game they are full. The mover has at once every cell that the
//! strategy concedes, and the waiter's claims belong to nobody.
//!
//! A waiter who does not lose that game does not lose the real one, by playing as in it:
//! - The mover's real tokens are among those of the smaller game, so the mover has no real line first.
//! - Its empty cells are even in number, so the waiter fills the last, and never has to move first in a
//!   frozen column. The frozen spares are even in number too, and answer each other.
//! - A line of the waiter in it is a real one.
//!
//! A claimed threat or line in the frozen columns then turns a draw into a win. If the mover wins the
//! smaller game, nothing is proved.

use super::follow_up::{FollowUp, Pairing};
use super::grid::{Grid, line_cells, line_starts, starts_with_two};
use super::key::asks_for_winner;
use super::position::{Position, Side};
use crate::bits::Bits;

/// With fewer frozen cells, the smaller game saves less than trying it costs.
const LEAST_FROZEN: i32 = 3;

/// If the mover misses `goal` in `position`, the mover also misses the goal of the real game.
pub(super) struct SmallerGame<B> {
    pub position: Position<B>,
    pub goal: i32,
}

impl<B: Bits> SmallerGame<B> {
    /// Freezes all but the `active` columns, for a goal of 0 or 1.
    #[inline(always)]
    pub fn new(grid: &Grid<B>, position: &Position<B>, goal: i32, mut active: B) -> Option<Self> {
        let empty = grid.all & !position.occupied;
        if (empty & active).is_odd() {
            // One more column with an odd number of cells, best of all with just one.
            let Pairing { spares, turned, .. } = Pairing::new(grid, position, grid.all & !active);
            let (spares, top) = (spares & !turned, grid.guard_row >> 1);
            active =
                active | grid.columns_of(spares.replaced_if((spares & top).any(), spares & top).lowest());
        }
        let (frozen, empty) = (empty & !active, empty & active);
        let pairing = Pairing::new(grid, position, grid.all & !active);
        let tokens = position.mover.tokens | pairing.conceded;
        if frozen.count() < LEAST_FROZEN || empty.is_odd() || !pairing.is_even || has_line(grid, tokens) {
            return None;
        }
        debug_assert!(asks_for_winner(goal) && !pairing.spares.is_odd(), "the frozen spares must pair off");
        let wins_later = pairing.stops.any() || has_line(grid, position.waiter.tokens | pairing.claims);
        let position = Position {
            mover: Side { tokens, threats: grid.threats(tokens, empty) },
            waiter: Side { threats: position.waiter.threats & empty, ..position.waiter },
            occupied: position.occupied | frozen,
            ply: position.ply + frozen.count(),
        };
        Some(Self { position, goal: if wins_later { 1 } else { goal } })
    }
}

/// The sets of columns that are worth leaving active, the smaller first. They decide only how long a
/// search takes.
#[inline(always)]
pub(super) fn active_columns<B: Bits>(grid: &Grid<B>, position: &Position<B>, goal: i32) -> Option<[B; 2]> {
    let (follow_up, waiter) = (FollowUp::new(grid, position), position.waiter);
    let Pairing { is_even: true, spares, stops, .. } = follow_up.pairing else { return None };
    let empty = grid.all & !position.occupied;
    let mut wanted = waiter.threats & !stops;
    if goal == 0 && follow_up.score(grid) == 0 {
        // The waiter has yet to find a win.
        for step in grid.steps {
            let lines = line_starts(waiter.tokens | empty & !waiter.threats, step);
            wanted = wanted | line_cells(lines & starts_with_two(waiter.tokens, step), step) & empty;
        }
    }
    // The waiter has most to gain where a spare lies under other cells, as in Allis's lowinverse.
    let (unstopped, flexible) =
        (follow_up.unstopped_cells & empty, grid.columns_of(spares & !(grid.guard_row >> 1)));
    Some([grid.columns_of(unstopped & flexible | wanted), grid.columns_of(unstopped | wanted)])
}

#[inline(always)]
fn has_line<B: Bits>(grid: &Grid<B>, tokens: B) -> bool {
    let [row, falling, rising] = grid.steps;
    (line_starts(tokens, 1)
        | line_starts(tokens, row)
        | line_starts(tokens, falling)
        | line_starts(tokens, rising))
    .any()
}
