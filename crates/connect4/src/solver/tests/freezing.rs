//! Smaller games against plain search, with the search's own columns frozen and with any others.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;
use wintable_base::workers::Context;

use super::super::Solver;
use super::super::freezing::{SmallerGame, active_columns};
use super::super::grid::Grid;
use super::super::position::Position;
use super::{Plain, late_positions, sizes};
use crate::bits::Bits;
use crate::{BitLayout, Size, has_four};

/// Min-max without pruning, in a game where cells may belong to nobody: 1 if the mover wins.
fn sign(size: Size, [own, other, occupied]: [u128; 3], known: &mut FxHashMap<[u128; 3], i32>) -> i32 {
    if has_four(size, other) {
        return -1;
    } else if let Some(&sign) = known.get(&[own, other, occupied]) {
        return sign;
    }
    let cells = (0..size.width())
        .map(|column| (size.column_bits(column) & !occupied).lowest())
        .filter(|cell| cell.any());
    let best = cells.map(|cell| -sign(size, [other, own | cell, occupied | cell], known)).max().unwrap_or(0);
    known.insert([own, other, occupied], best);
    best
}

/// How many smaller games proved a draw, a win, a win by a draw, and anything with a turned column.
fn check_smaller_games(size: Size, uses: &mut [usize; 4]) {
    let (grid, mut random) = (Grid::<u128>::new(size.width(), size.height()), ChaCha8Rng::seed_from_u64(7));
    let mut known = FxHashMap::default();
    for (board, score) in Plain::below_late_positions(size, 7).unfinished() {
        let position = Position::new(&grid, &board);
        let any = grid.columns.into_iter().filter(|_| random.next_u32() % 2 == 0).sum();
        for goal in [0, 1] {
            for active in active_columns(&grid, &position, goal).into_iter().flatten().chain([any]) {
                let Some(smaller) = SmallerGame::new(&grid, &position, goal, active) else { continue };
                let Position { mover, waiter, occupied, ply } = smaller.position;
                assert_eq!(ply, occupied.count());
                for side in [mover, waiter] {
                    assert_eq!(side.threats, grid.threats(side.tokens, grid.all & !occupied), "{board:?}");
                }
                if sign(size, [mover.tokens, waiter.tokens, occupied], &mut known) < smaller.goal {
                    assert!(score < goal, "{board:?} with the cells {active:#x} active");
                    uses[if smaller.goal > goal { 2 } else { 1 - goal as usize }] += 1;
                    uses[3] += (size.cells() - board.ply()) % 2;
                }
            }
        }
    }
}

#[test]
fn a_mover_who_fails_in_a_smaller_game_fails_on_odd_and_even_heights_and_widths() {
    for parities in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let mut uses = [0; 4];
        for size in sizes().filter(|size| (size.width() % 2, size.height() % 2) == parities) {
            check_smaller_games(size, &mut uses);
        }
        assert!(uses.iter().all(|&count| count > 200), "{parities:?}: {uses:?}");
    }
}

#[test]
fn winners_are_those_of_plain_search_where_games_shrink_again_and_again() {
    for size in ["7x6", "6x7", "8x5", "9x5", "10x4", "13x4"].map(|size| size.parse::<Size>().unwrap()) {
        let (solver, mut plain) = (Solver::new(4 << 20), Plain::default());
        for board in late_positions(size, 19, 8).take(30) {
            if plain.0.len() < 1_000_000 {
                plain.score(board);
            }
        }
        let early = plain.unfinished().filter(|(board, _)| size.cells() - board.ply() >= 14);
        let check = |(board, score): (_, i32)| {
            assert_eq!(
                solver.score_within(&board, -1..=1, &Context::alone()),
                Ok(score.signum()),
                "{board:?}"
            );
        };
        assert!(early.map(check).count() > 1000, "{size}");
    }
}
