//! The whole solver: on every instruction set, with many workers, in little memory, and interrupted.

use std::time::Duration;

use wintable_base::cpu::Level;
use wintable_base::testing::stop_after;
use wintable_base::workers::{Context, Stopped, Workers};

use super::super::Solver;
use super::{Plain, every_size, late_positions, sizes};
use crate::{Board, Outcome, Size};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect())
}

/// Positions that two other solvers have scored.
fn reference_scores() -> impl Iterator<Item = (Board, i32)> {
    rows(include_str!("../../../../../tests/data/connect4-solver/other-sizes.csv")).map(|row| {
        let columns = row[1].chars().map(|digit| digit.to_digit(16).unwrap() as usize - 1);
        let board = columns.fold(Board::new(row[0].parse().unwrap()), |board, column| board.after(column));
        (board, row[2].parse().unwrap())
    })
}

fn quick_reference_scores() -> impl Iterator<Item = (Board, i32)> {
    reference_scores().filter(|(board, _)| board.size().cells() - board.ply() <= 30)
}

#[test]
fn scores_outcomes_and_best_moves_are_those_of_plain_search() {
    let (solver, context) = (Solver::new(4 << 20), Context::alone());
    for size in sizes() {
        let plain = Plain::below_late_positions(size, 2);
        let early = |board: &Board| size.cells() - board.ply() > 10;
        for (index, (board, &score)) in plain.0.iter().enumerate() {
            if early(board) || index % 50 == 0 {
                let outcome = |board: Board| Outcome::of_score(plain.0[&board], board.to_move());
                let best =
                    board.valid_moves().filter(|&column| outcome(board.after(column)) == outcome(*board));
                assert_eq!(solver.outcome(board, &context), Ok(outcome(*board)), "{board:?}");
                assert_eq!(solver.best_moves(board, &context), Ok(best.collect()), "{board:?}");
                assert_eq!(solver.score(board, &context), Ok(score), "{board:?}");
            }
        }
    }
}

#[test]
fn every_supported_size_has_the_scores_of_plain_search() {
    let (solver, context) = (Solver::new(4 << 20), Context::alone());
    for size in every_size() {
        for board in late_positions(size, 10, 4).take(2) {
            assert_eq!(solver.score(&board, &context), Ok(Plain::default().score(board)), "{board:?}");
        }
    }
}

#[test]
fn every_instruction_set_visits_the_same_nodes() {
    let trace = |level| {
        let (solver, context) = (Solver { level, ..Solver::new(4 << 20) }, Context::alone());
        let boards = sizes().flat_map(|size| late_positions(size, 24, 3).take(4));
        boards.map(|board| (solver.score(&board, &context).unwrap(), context.nodes())).collect::<Vec<_>>()
    };
    let portable = trace(Level::Portable);
    assert!(portable.last().unwrap().1 > 10_000);
    for level in Level::supported() {
        assert_eq!(trace(level), portable, "{level:?}");
    }
}

#[test]
fn reference_scores_hold_with_helpers_in_a_table_that_overflows() {
    let solver = Solver::new(256 << 10);
    let solve_all = |workers: &Workers| {
        for (board, score) in quick_reference_scores() {
            assert_eq!(solver.score(&board, &workers.context(None)), Ok(score), "{board:?}");
        }
    };
    Workers::new(4).run(solve_all).unwrap();
}

#[test]
fn small_empty_boards_have_their_published_results() {
    let (solver, context) = (Solver::new(64 << 20), Context::alone());
    for row in rows(include_str!("../../../../../tests/data/connect4-solver/board-sizes.csv")) {
        let board = Board::new(row[0].parse().unwrap());
        if board.size().cells() <= 30 {
            let score = solver.score(&board, &context).unwrap();
            let found = (Outcome::of_score(score, board.to_move()).name(), board.plies_to_end(score));
            assert_eq!(found, (row[1], row[2].parse().unwrap()), "{}", row[0]);
        }
    }
}

#[test]
fn stopped_searches_leave_nothing_false_behind() {
    let (solver, workers) = (Solver::new(16 << 20), Workers::new(1));
    let mut stops = 0;
    for (board, score) in quick_reference_scores().step_by(2) {
        let hurried = || solver.score(&board, &workers.context(Some(Duration::ZERO)));
        stops += (0..5).take_while(|_| hurried() == Err(Stopped)).count();
        assert_eq!(solver.score(&board, &Context::alone()), Ok(score), "{board:?}");
    }
    assert!(stops > 20, "{stops}");
    let hopeless = Board::new(Size::new(12, 9).unwrap());
    let (outcome, ..) =
        stop_after(20, &Context::alone(), || (), |context| solver.outcome(&hopeless, context));
    assert_eq!(outcome, Err(Stopped));
}

#[test]
fn a_mirror_image_costs_no_nodes_even_after_its_table_is_gone() {
    let solver = Solver::new(1 << 20);
    let board = Board::new(Size::new(6, 5).unwrap()).after(1);
    let score = solver.score(&board, &Context::alone());
    solver.score(&Board::new(Size::new(5, 6).unwrap()), &Context::alone()).unwrap();
    let context = Context::alone();
    assert_eq!((solver.score(&board.mirrored(), &context), context.nodes()), (score, 0));
}
