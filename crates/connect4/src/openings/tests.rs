//! The listing, against one that plays every move and remembers which positions it has seen.

use std::collections::{HashMap, HashSet};

use wintable_base::Random;

use super::*;
use crate::crew::Crew;
use crate::{Bitboard, Size};

/// The positions of each ply after `start`, in the order of their routes, so the first to reach one is the smallest.
fn play_all(start: Board) -> impl Iterator<Item = Vec<(Route, Board)>> {
    std::iter::successors(Some(vec![(Route::new(), start)]), |parents| {
        let (mut children, mut seen) = (Vec::new(), HashSet::new());
        for (route, board) in parents {
            for column in board.valid_moves().filter(|&column| seen.insert(board.after(column).key())) {
                children.push((route.iter().copied().chain([column as u8]).collect(), board.after(column)));
            }
        }
        Some(children)
    })
}

fn listed(lister: &Lister, level: Level, keep: bool) -> Vec<(Route, Board)> {
    let openings = lister.list(level, keep, |run| run).flat_map(Run::openings);
    openings.map(|opening| (opening.name, opening.board)).collect()
}

#[test]
fn levels_hold_what_playing_every_move_reaches_with_any_threads_and_memory() {
    let cases = [("4x4", 17), ("5x3", 15), ("2x7", 14), ("7x6", 6), ("16x7", 4), ("1x127", 127), ("9x1", 9)];
    for ((size, deepest), (threads, memory)) in cases
        .into_iter()
        .flat_map(|case| [(1, 1 << 30), (3, 1 << 30), (2, 1 << 20)].map(|resources| (case, resources)))
    {
        let (start, lister) =
            (Board::new(size.parse().unwrap()), Lister::new(Crew::new(threads).unwrap(), memory));
        for (ply, expected) in (0..=deepest).zip(play_all(start)).filter(|(ply, _)| ply % 5 != 3) {
            let level = Level { start, ply };
            assert!(listed(&lister, level, true) == expected, "{size}, ply {ply}, {threads} threads");
            assert!(level.most_positions() >= expected.len() as f64);
        }
    }
}

#[test]
fn levels_after_a_start_are_sorted_by_their_names_from_the_empty_board() {
    let (size, mut random) = (Size::new(4, 4).unwrap(), Random::new("starts"));
    let names: HashMap<_, _> =
        play_all(Board::new(size)).take(17).flatten().map(|(name, board)| (board, name)).collect();
    assert!(names.iter().all(|(board, name)| name_of(board) == *name));
    let lister = Lister::new(Crew::new(2).unwrap(), 1 << 24);
    let seeded = (0..12).map(|index| after_random_moves(Board::new(size), 1 + index, &mut random));
    for start in seeded.chain([Board::from_moves(size, "1212121").unwrap()]) {
        assert_eq!(listed(&lister, Level { start, ply: start.ply() - 1 }, true), []);
        for (ply, reached) in (start.ply()..=16).zip(play_all(start)) {
            let mut expected: Vec<_> =
                reached.iter().map(|(_, board)| (names[board].clone(), *board)).collect();
            expected.sort_by(|a, b| a.0.cmp(&b.0));
            assert!(
                listed(&lister, Level { start, ply }, ply % 2 == 0) == expected,
                "{start:?} to ply {ply}"
            );
        }
    }
}

#[test]
fn the_smallest_route_is_the_first_that_reaches_a_position_on_any_board() {
    let (mut random, mut finished) = (Random::new("routes"), 0);
    for size in ["7x6", "5x4", "4x9", "16x7", "9x7", "3x31"].map(|size| size.parse::<Size>().unwrap()) {
        for _ in 0..6 {
            let start = after_random_moves(Board::new(size), random.below(24), &mut random);
            let levels = play_all(start).take(13).take_while(|level| level.len() < 4000);
            for (route, board) in levels.flatten() {
                assert_eq!(smallest_route(&start, &board), Some(route), "{start:?} to {board:?}");
                finished += usize::from(board.result().is_some());
            }
        }
    }
    assert!(finished > 1000, "{finished}");
}

/// It stops before a move that would end the game.
fn after_random_moves(board: Board, moves: usize, random: &mut Random) -> Board {
    (0..moves).fold(board, |board, _| {
        let columns: Vec<_> = board.valid_moves().collect();
        Some(board.after(columns[random.below(columns.len())]))
            .filter(|next| next.result().is_none())
            .unwrap_or(board)
    })
}
