//! The built-in players, the positions that users' players are tried on, and their ratings.

use pyo3::prelude::*;
use wintable_base::Notices;
use wintable_connect4::agent::Agent;
use wintable_connect4::notation::format_moves;
use wintable_connect4::openings::{Level, Opening};
use wintable_connect4::ratings::Record;
use wintable_connect4::sample::Sample;

use super::board::Board;
use super::moves::Played;
use crate::errors::OrRaise;
use crate::limits::{Keywords, Limits};
use crate::search::{Depth, answer, interruptibly};

/// The column of a built-in player; `None` if the game is over.
#[pyfunction]
#[pyo3(signature = (board, player, seed, **limits))]
pub fn player_move(
    py: Python,
    board: &Board,
    player: &str,
    seed: u64,
    limits: Option<&Keywords>,
) -> PyResult<Option<usize>> {
    let strategy = player.parse().or_raise()?;
    answer(py, limits, Depth::Shallow, |solvers, context| {
        Agent { strategy, seed, unpruned: false, solver: &solvers.connect4 }.choose(&board.0.board, context)
    })
}

/// Each valid column, and what a built-in player makes of it.
#[pyfunction]
#[pyo3(signature = (board, player, **limits))]
pub fn player_scores(
    py: Python,
    board: &Board,
    player: &str,
    limits: Option<&Keywords>,
) -> PyResult<Vec<(usize, f64)>> {
    let strategy = player.parse().or_raise()?;
    answer(py, limits, Depth::Shallow, |solvers, context| {
        Agent { strategy, seed: 0, unpruned: false, solver: &solvers.connect4 }
            .scores(&board.0.board, context)
    })
}

fn board_of(Opening { name, board }: Opening) -> Board {
    let columns: Vec<_> = name.into_iter().map(usize::from).collect();
    Board(Played { board, moves: format_moves(&columns, false) })
}

/// What `connect4 sample` draws from all plies of the size of `empty`.
#[pyfunction]
#[pyo3(signature = (empty, count, seed, policy, noise, **limits))]
pub fn sample_boards(
    py: Python,
    empty: &Board,
    count: usize,
    seed: u64,
    policy: &str,
    noise: f64,
    limits: Option<&Keywords>,
) -> PyResult<Vec<Board>> {
    let (size, policy, limits) = (empty.0.board.size(), policy.parse().or_raise()?, Limits::of_call(limits)?);
    let plies = (0..size.cells()).collect();
    let sample = Sample { size, plies, count, seed, policy, noise, unforced: false };
    sample.check().or_raise_with_keywords()?;
    let (solvers, threads) = (limits.solvers()?, limits.threads()?);
    if sample.bytes() > 2 * solvers.share {
        return Err(pyo3::exceptions::PyValueError::new_err(format!("{count} positions need more memory")));
    }
    let drawn = interruptibly(py, |cancellation| {
        let limits = wintable_base::workers::Limits { cancellation: cancellation.clone(), timeout: None };
        let openings = sample.draw(&solvers.connect4, threads, &limits, &Notices::default());
        openings.map(|openings| openings.map(board_of).collect())
    });
    drawn?.or_raise_with_keywords()
}

/// Every unfinished position with `ply` tokens on the size of `empty`, in the order of their names.
#[pyfunction]
pub fn opening_boards(py: Python, empty: &Board, ply: usize) -> PyResult<Vec<Board>> {
    /// No player written in Python gets through more games than this.
    const MOST: f64 = 1e6;
    let level = Level { start: empty.0.board, ply };
    if level.most_positions() > MOST {
        let message = format!("plies={ply} gives too many openings: the limit is {MOST}");
        return Err(pyo3::exceptions::PyValueError::new_err(message));
    }
    interruptibly(py, |cancellation| {
        let openings = level.openings().take_while(|_| !cancellation.is_cancelled());
        openings.filter(|opening| opening.board.result().is_none()).map(board_of).collect()
    })
}

/// Each player's Elo rating and its error, from rows of player, opponent, games and points.
#[pyfunction]
pub fn ratings(rows: Vec<(usize, usize, f64, f64)>) -> Vec<(i64, i64)> {
    let players = rows.iter().map(|row| row.0.max(row.1) + 1).max().unwrap_or(0);
    let records =
        rows.into_iter().map(|(player, opponent, games, points)| Record { player, opponent, games, points });
    wintable_connect4::ratings::ratings(players, &records.collect::<Vec<_>>())
}
