//! Boards as the exercise's matrices, whose row 0 is the top.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyString};
use wintable_connect4::{BitLayout, Bitboard, Board, Heuristic, Size};

use super::moves::Played;
use crate::errors::{OrRaise, is_no_sequence, wrong_type};

pub fn write(board: &Board) -> Vec<Vec<usize>> {
    let cell = |column, row| board.cell(column, row).map_or(0, |player| player as usize + 1);
    let cells = |row| (0..board.size().width()).map(|column| cell(column, row)).collect();
    (0..board.size().height()).rev().map(cells).collect()
}

/// Fails unless a legal game reaches the board.
pub fn read(matrix: &Bound<PyAny>) -> PyResult<Played> {
    let (size, tokens) = tokens(matrix)?;
    let (moves, board) = wintable_input::boards::retrace(size, tokens).or_raise()?;
    Ok(Played { board, moves })
}

/// A heuristic's score of any matrix, even one that no game reaches.
#[pyfunction]
pub fn grid_score(matrix: &Bound<PyAny>, heuristic: &str) -> PyResult<f64> {
    let (size, tokens) = tokens(matrix)?;
    Ok(heuristic.parse::<Heuristic>().or_raise()?.score(&Board::from_bits(size, tokens)))
}

fn items<'py>(wanted: &str, sequence: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    if let Ok(list) = sequence.cast::<PyList>() {
        return Ok(list.iter().collect());
    }
    // An array gives its numbers far faster this way.
    let listed = sequence.getattr_opt(intern!(sequence.py(), "tolist"))?.map(|to_list| to_list.call0());
    let listed = listed.transpose()?.unwrap_or_else(|| sequence.clone());
    if listed.is_instance_of::<PyString>()
        || listed.len().is_err()
        || (!listed.is_instance_of::<PyList>() && is_no_sequence(&listed)?)
    {
        return Err(wrong_type(wanted, sequence));
    }
    listed.try_iter()?.collect()
}

fn tokens(matrix: &Bound<PyAny>) -> PyResult<(Size, [u128; 2])> {
    let rows = items("a matrix is a list of rows", matrix)?;
    let rows = rows.iter().map(|row| items("a matrix's row is a list of 0, 1 and 2", row));
    let rows = rows.collect::<PyResult<Vec<_>>>()?;
    let size = Size::new(rows.first().map_or(0, Vec::len), rows.len()).or_raise()?;
    // P1's tokens, and P2's in each of their two spellings.
    let mut tokens = [0; 3];
    for (i, row) in rows.iter().enumerate() {
        if row.len() != size.width() {
            let message = format!("row {i} has {} cells, and row 0 has {}", row.len(), size.width());
            return Err(PyValueError::new_err(message));
        }
        for (j, cell) in row.iter().enumerate() {
            let spelling = match cell.extract::<f64>() {
                Ok(0.0) => continue,
                Ok(1.0) if !cell.is_instance_of::<PyBool>() => 0,
                Ok(2.0) => 1,
                Ok(-1.0) => 2,
                _ => {
                    let message = format!("row {i}, column {j} is {}, but a cell is 0, 1 or 2", cell.repr()?);
                    return Err(PyValueError::new_err(message));
                }
            };
            tokens[spelling] |= size.bit(j, size.height() - 1 - i);
        }
    }
    match tokens {
        [p1, p2, 0] | [p1, 0, p2] => Ok((size, [p1, p2])),
        _ => Err(PyValueError::new_err("both 2 and -1 would mean P2: write 0, 1 and 2")),
    }
}
