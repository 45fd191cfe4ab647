//! Each cut-off rule by itself, on every position below seeded late ones.

use rustc_hash::FxHashMap;
use wintable_base::cpu::Portable;

use super::super::follow_up::FollowUp;
use super::super::grid::Grid;
use super::super::key::Keyed;
use super::super::position::Position;
use super::super::tactics::wins_in_three;
use super::{Plain, every_size, sizes, wins_at_once};
use crate::bits::Bits;
use crate::{BitLayout, Board, Size};

/// How often each rule applied, so that none passes by never firing.
#[derive(Debug, Default)]
struct Uses {
    draws: usize,
    wins: usize,
    quick_wins: usize,
    turned_columns: usize,
    columns_turned_together: usize,
    shared_keys: usize,
    hopeless: usize,
    wins_in_three: usize,
}

fn check_safe_moves<B: Bits>(grid: &Grid<B>, board: &Board) {
    let position = Position::new(grid, board);
    assert_eq!(position.wins_at_once(grid), wins_at_once(board), "{board:?}");
    for column in board.valid_moves().filter(|_| !wins_at_once(board)) {
        let safe = (position.safe_moves(grid) & grid.columns[column]).any();
        assert_eq!(safe, !wins_at_once(&board.after(column)), "{board:?}");
    }
}

fn check_rules<B: Bits>(grid: &Grid<B>, size: Size, uses: &mut Uses) {
    let mut scores = FxHashMap::default();
    for (board, score) in Plain::below_late_positions(size, 1).unfinished() {
        check_safe_moves(grid, &board);
        let position = Position::new(grid, &board);

        let follow_up = FollowUp::new(grid, &position);
        if !follow_up.unstopped.any() {
            let promised = follow_up.score(grid);
            assert!(-score >= promised, "the waiter gets {}, not {promised}, in {board:?}", -score);
            *[&mut uses.draws, &mut uses.wins, &mut uses.quick_wins][promised.min(2) as usize] += 1;
            let turned = (follow_up.pairing.turned & grid.bottom).count();
            uses.turned_columns += usize::from(turned == 1);
            uses.columns_turned_together += usize::from(turned > 1);
        }

        let in_three = grid.win_score(position.ply + 4);
        if in_three > 0 && !wins_at_once(&board) {
            let found = wins_in_three::<B, Portable>(grid, &position, position.safe_moves(grid));
            assert_eq!(found, score >= in_three, "{board:?}");
            uses.wins_in_three += usize::from(score == in_three);
        }

        assert_eq!(position.board(size), board);
        let Keyed { key, waiter_has_line, idle } = Keyed::new(grid, &position, false);
        assert_eq!(key, Keyed::new(grid, &Position::new(grid, &board.mirrored()), false).key, "{board:?}");
        assert!(!idle.any());
        if let Some(other) = scores.insert(key, score) {
            assert_eq!(score, other, "{board:?} shares its key with another game");
            uses.shared_keys += 1;
        }
        if !waiter_has_line {
            assert!(score >= 0, "{board:?}");
            uses.hopeless += 1;
        }
    }
}

#[test]
fn every_rule_agrees_with_plain_search_on_odd_and_even_heights() {
    for parity in 0..2 {
        let mut uses = Uses::default();
        for size in sizes().filter(|size| size.height() % 2 == parity) {
            if size.width() * size.stride() <= 64 {
                check_rules(&Grid::<u64>::new(size.width(), size.height()), size, &mut uses);
            } else {
                check_rules(&Grid::<u128>::new(size.width(), size.height()), size, &mut uses);
            }
        }
        let Uses { draws, wins, quick_wins, turned_columns, shared_keys, hopeless, wins_in_three, .. } = uses;
        let counts = [draws, wins, quick_wins, turned_columns, shared_keys, hopeless, wins_in_three];
        assert!(uses.columns_turned_together > 100, "{uses:?}");
        assert!(counts.iter().all(|&count| count > 1000), "{uses:?}");
    }
}

/// How many positions had a key of another number of empty cells, a pass to try, and moves to leave out.
fn check_idle_columns(size: Size) -> [usize; 3] {
    let (grid, plain) =
        (Grid::<u128>::new(size.width(), size.height()), Plain::below_late_positions(size, 6));
    let keyed = |board: &Board, for_winner| Keyed::new(&grid, &Position::new(&grid, board), for_winner);
    let exact: FxHashMap<_, _> =
        plain.unfinished().map(|(board, score)| (keyed(&board, false).key, score)).collect();
    let (mut winners, mut uses) = (FxHashMap::default(), [0; 3]);
    for (board, score) in plain.unfinished() {
        let own = keyed(&board, true);
        assert_eq!(own.key, keyed(&board.mirrored(), true).key, "{board:?}");
        let (sign, ply) = *winners.entry(own.key).or_insert((score.signum(), board.ply()));
        assert_eq!(score.signum(), sign, "{board:?} shares its key with another game");
        uses[0] += usize::from(ply != board.ply());
        if let Some(&without) = exact.get(&own.key) {
            assert!(score.signum() == without.signum() && score.abs() >= without.abs(), "{board:?}");
            assert!(own.idle != 0 || score == without, "{board:?}");
        }
        assert!(own.waiter_has_line || score >= 0, "{board:?}");

        let safe = Position::new(&grid, &board).safe_moves(&grid);
        if safe != 0 && !wins_at_once(&board) {
            let moves = own.moves_to_try(&grid, safe);
            let best = moves.each().map(|cell| -plain.0[&board.after(grid.column_of(cell))]).max();
            assert_eq!(best.map(i32::signum), Some(sign), "{board:?}");
            uses[1] += usize::from(moves & own.idle != 0);
            uses[2] += usize::from(moves != safe);
        }
    }
    uses
}

#[test]
fn idle_columns_change_no_winner_on_odd_and_even_heights_and_widths() {
    for parities in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let sizes = sizes().filter(|size| (size.width() % 2, size.height() % 2) == parities);
        let uses: Vec<_> = sizes.map(check_idle_columns).collect();
        assert!((0..3).all(|kind| uses.iter().map(|uses| uses[kind]).sum::<usize>() > 1000), "{uses:?}");
    }
}

#[test]
fn every_size_mirrors_each_cell_to_its_image() {
    for size in every_size() {
        let (width, height) = (size.width(), size.height());
        let grid = Grid::<u128>::new(width, height);
        for (column, row) in (0..width).flat_map(|column| (0..=height).map(move |row| (column, row))) {
            assert_eq!(grid.mirrored(size.bit(column, row)), size.bit(width - 1 - column, row), "{size}");
        }
    }
}
