//! Wins within a few moves, which are quicker to search for than to look up.
//!
//! This is plain min-max over the safe moves. It takes a position without safe moves for lost, so
//! the board must not fill up within the moves that it tries.

use wintable_base::cpu::Cpu;

use super::children::for_each_lane;
use super::grid::{Grid, MAX_COLUMNS};
use super::position::Position;
use crate::bits::Bits;

/// Whether one of the mover's safe `moves` leaves no safe reply.
#[inline(always)]
fn wins_in_two<B: Bits, C: Cpu>(grid: &Grid<B>, position: &Position<B>, mut moves: B) -> bool {
    let (mut winning, mut cells, count) = (B::NONE, [B::NONE; MAX_COLUMNS], moves.count() as usize);
    for_each_lane!(lane in C, count, {
        cells[lane] = moves.lowest();
        moves = moves ^ cells[lane];
    });
    for_each_lane!(lane in C, count, {
        let cell = cells[lane];
        let child = position.play(grid, cell);
        winning = winning | cell.only_if(!child.safe_moves(grid).any());
    });
    winning.any()
}

/// Whether each of the mover's safe `moves` lets the waiter win in two.
#[inline(always)]
fn loses_in_two<B: Bits, C: Cpu>(grid: &Grid<B>, position: &Position<B>, moves: B) -> bool {
    for cell in moves.each() {
        let child = position.play(grid, cell);
        if !wins_in_two::<B, C>(grid, &child, child.safe_moves(grid)) {
            return false;
        }
    }
    true
}

/// Whether one of the mover's safe `moves` wins with at most two more.
#[inline(always)]
pub(super) fn wins_in_three<B: Bits, C: Cpu>(grid: &Grid<B>, position: &Position<B>, moves: B) -> bool {
    for cell in moves.each() {
        let child = position.play(grid, cell);
        if loses_in_two::<B, C>(grid, &child, child.safe_moves(grid)) {
            return true;
        }
    }
    false
}
