//! The judgement of one move. `python/wintable/connect4/_review.py` goes through the game.

use pyo3::prelude::*;
use wintable_connect4::review::ReviewedMove;

use super::board::Board;
use crate::errors::OrRaise;
use crate::limits::Keywords;
use crate::search::{Depth, answer};

/// The best score, the move's, the columns that keep the outcome, the verdict, and all that in words.
#[pyfunction]
#[pyo3(signature = (board, column, **limits))]
pub fn review_move(
    py: Python,
    board: &Board,
    column: usize,
    limits: Option<&Keywords>,
) -> PyResult<(i32, i32, Vec<usize>, &'static str, String)> {
    let board = board.0.board;
    { board }.play(column).or_raise()?;
    let judged = answer(py, limits, Depth::Shallow, |solvers, context| {
        ReviewedMove::of(board, column, &solvers.connect4, context)
    })?;
    let (verdict, words) = (judged.verdict().name(), judged.in_words(true));
    Ok((judged.best_score, judged.move_score, judged.best_moves, verdict, words))
}
