//! `connect4.solve`: many boards on all threads, into numbers that numpy takes as they are.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use wintable_base::Player;
use wintable_base::workers::{self, Context, OnDrop, Stopped, Workers, lock};
use wintable_connect4::solver::Solver;
use wintable_connect4::{Outcome, Size};

use super::board::{Board, move_scores, read_size};
use super::matrix;
use super::moves::Played;
use crate::errors::{OrRaise, at, wrong_type};
use crate::limits::{Keywords, Limits};
use crate::search::interruptibly;

/// A row's bytes: these, and then the score of each move. `python/wintable/connect4/_solve.py` reads them.
const WIDTH: usize = 0;
const HEIGHT: usize = 1;
const PLY: usize = 2;
const TERMINAL: usize = 3;
const WINNER: usize = 4;
const SCORE: usize = 5;
const PLIES_TO_END: usize = 6;
const FIRST_MOVE: usize = 7;
const MISSING: u8 = i8::MIN.cast_unsigned();

/// The most boards that a worker takes at once. Neighbours in a list often share their searches.
const BLOCK: usize = 64;
const BOARDS_BETWEEN_SIGNAL_CHECKS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
struct Wanted {
    exact: bool,
    move_scores: bool,
}

impl Wanted {
    /// The winner, the score, and then the moves, so that a hard answer does not cost an easy one.
    fn easiest_first(self) -> Vec<Self> {
        let mut steps =
            vec![Self { exact: false, move_scores: false }, Self { move_scores: false, ..self }, self];
        steps.dedup();
        steps
    }
}

/// Each board's moves, the rows of numbers, and the length of a row.
#[pyfunction]
#[pyo3(signature = (boards, size, exact, move_scores, **limits))]
pub fn solve_boards<'py>(
    boards: &Bound<'py, PyAny>,
    size: &Bound<'py, PyAny>,
    exact: bool,
    move_scores: bool,
    limits: Option<&Keywords>,
) -> PyResult<(Bound<'py, PyList>, Bound<'py, PyBytes>, usize)> {
    let (py, size, limits) = (boards.py(), read_size(Some(size))?, Limits::of_call(limits)?);
    let (names, boards) = read_all(boards, size)?;
    let widest = boards.iter().map(|board| board.size().width()).max().unwrap_or(size.width());
    let row_length = FIRST_MOVE + if move_scores { widest } else { 0 };
    let mut rows = vec![MISSING; boards.len() * row_length];

    let (solvers, threads, wanted) = (limits.solvers()?, limits.threads()?, Wanted { exact, move_scores });
    let steps = if limits.timeout.is_some() { wanted.easiest_first() } else { vec![wanted] };
    let block = (boards.len() / (BLOCK * threads)).clamp(1, BLOCK);
    let blocks = Mutex::new(boards.chunks(block).zip(rows.chunks_mut(block * row_length)));
    let next_block = || lock(&blocks).next();
    let solved = interruptibly(py, |cancellation| {
        workers::pool(threads).map(|pool| {
            let threads = pool.current_num_threads();
            let (workers, busy) =
                (Workers::new(threads).cancelled_by(cancellation), AtomicUsize::new(threads));
            pool.broadcast(|_| {
                let leaving = OnDrop(|| {
                    if busy.fetch_sub(1, Relaxed) == 1 {
                        workers.dismiss();
                    }
                });
                while let Some((boards, rows)) = next_block().filter(|_| !cancellation.is_cancelled()) {
                    for (board, row) in boards.iter().zip(rows.chunks_mut(row_length)) {
                        describe(board, row);
                        let context = workers.context(limits.timeout);
                        // What is not found in time stays missing.
                        let _ = steps
                            .iter()
                            .try_for_each(|&step| solve(&solvers.connect4, board, step, row, &context));
                    }
                }
                drop(leaving);
                while !workers.is_dismissed() {
                    workers.help_until_woken(workers.wakeups());
                }
            })
        })
    });
    solved?.or_raise()?;
    Ok((names, PyBytes::new(py, &rows), row_length))
}

fn read_all<'py>(
    items: &Bound<'py, PyAny>,
    size: Size,
) -> PyResult<(Bound<'py, PyList>, Vec<wintable_connect4::Board>)> {
    let py = items.py();
    let (names, mut boards) = (PyList::empty(py), Vec::new());
    for (index, item) in items.try_iter()?.enumerate() {
        if index % BOARDS_BETWEEN_SIGNAL_CHECKS == 0 {
            py.check_signals()?;
        }
        let item = item?;
        let played = read(&item, size).map_err(|error| at(py, format_args!("board {index}"), error))?;
        match item.cast_exact::<PyString>() {
            _ if played.moves.is_empty() => names.append("-")?,
            Ok(text) if *text == *played.moves => names.append(text)?,
            _ => names.append(&played.moves)?,
        }
        boards.push(played.board);
    }
    Ok((names, boards))
}

fn read(item: &Bound<PyAny>, size: Size) -> PyResult<Played> {
    if let Ok(text) = item.cast::<PyString>() {
        Played::read(size, text.to_str()?)
    } else if let Ok(board) = item.cast::<Board>() {
        Ok(board.get().0.clone())
    } else if item.len().is_ok() {
        matrix::read(item)
    } else {
        Err(wrong_type("a board is a move string, a Board or a matrix", item))
    }
}

fn describe(board: &wintable_connect4::Board, row: &mut [u8]) {
    (row[WIDTH], row[HEIGHT]) = (board.size().width() as u8, board.size().height() as u8);
    (row[PLY], row[TERMINAL]) = (board.ply() as u8, board.result().is_some().into());
}

fn solve(
    solver: &Solver,
    board: &wintable_connect4::Board,
    wanted: Wanted,
    row: &mut [u8],
    context: &Context,
) -> Result<(), Stopped> {
    let moves = if wanted.move_scores { move_scores(solver, board, context)? } else { Vec::new() };
    let outcome = if wanted.exact {
        let best = moves.iter().flatten().max();
        let score = best.map_or_else(|| solver.score(board, context), |&best| Ok(best))?;
        (row[SCORE], row[PLIES_TO_END]) = (score as u8, board.plies_to_end(score) as u8);
        Outcome::of_score(score, board.to_move())
    } else {
        solver.outcome(board, context)?
    };
    row[WINNER] = match outcome {
        Outcome::Win(Player::P1) => 0,
        Outcome::Win(Player::P2) => 1,
        Outcome::Draw => 2,
    };
    for (cell, score) in row[FIRST_MOVE..].iter_mut().zip(moves) {
        *cell = score.map_or(MISSING, |score| score as u8);
    }
    Ok(())
}
