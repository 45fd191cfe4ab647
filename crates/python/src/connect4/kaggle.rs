//! Boards as Kaggle's ConnectX shows them to an agent: one flat list, row by row from the top.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping};
use wintable_connect4::Size;

use super::matrix;
use super::moves::Played;
use crate::errors::{OrRaise, natural, wrong_type};

/// `observation` is the list, or has it as its `board`.
pub fn read(observation: &Bound<PyAny>, configuration: Option<&Bound<PyAny>>) -> PyResult<Played> {
    let size = configuration.map(configured_size).transpose()?.unwrap_or_default();
    let board = field(observation, "board")?;
    let wanted = "give ConnectX's flat list of 0, 1 and 2, or the observation that has it as 'board'";
    let cells = matrix::items(wanted, board.as_ref().unwrap_or(observation))?;
    if let Some(row) = cells.iter().find(|cell| cell.len().is_ok()) {
        return Err(wrong_type("Board.from_matrix reads a list of rows; here a cell is 0, 1 or 2", row));
    } else if cells.len() != size.cells() {
        let (count, advice) =
            (cells.len(), if configuration.is_none() { ": pass the configuration" } else { "" });
        let message =
            format!("the list has {count} cells, but a board of {size} has {}{advice}", size.cells());
        return Err(PyValueError::new_err(message));
    }
    let rows = PyList::new(observation.py(), cells.chunks(size.width()))?;
    let played = matrix::read(&rows)?;
    if let Some(mark) = field(observation, "mark")?.filter(|_| played.board.result().is_none()) {
        let mover = played.board.to_move();
        if natural("mark is 1 or 2", &mark)? != Some(mover as usize + 1) {
            let message =
                format!("the mark is {mark}, but {mover} is to move: for that, pass the list alone");
            return Err(PyValueError::new_err(message));
        }
    }
    Ok(played)
}

/// What is left out has ConnectX's default, which is ours.
fn configured_size(configuration: &Bound<PyAny>) -> PyResult<Size> {
    let number = |name: &str| -> PyResult<Option<usize>> {
        let Some(given) = field(configuration, name)? else { return Ok(None) };
        let number = natural(&format!("the configuration's {name} is an integer"), &given)?;
        let impossible = || PyValueError::new_err(format!("the configuration's {name} cannot be {given}"));
        number.ok_or_else(impossible).map(Some)
    };
    let usual = Size::default();
    match (number("columns")?, number("rows")?, number("inarow")?) {
        (None, None, None) => {
            Err(wrong_type("configuration is ConnectX's, with columns, rows or inarow", configuration))
        }
        (columns, rows, None | Some(4)) => {
            Size::new(columns.unwrap_or(usual.width()), rows.unwrap_or(usual.height())).or_raise()
        }
        (_, _, Some(other)) => {
            Err(PyValueError::new_err(format!("inarow is {other}, but only four in a row can be solved")))
        }
    }
}

/// Kaggle's objects are dictionaries, whose keys are attributes too. Users' stand-ins are one or the other.
fn field<'py>(object: &Bound<'py, PyAny>, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
    match object.cast::<PyMapping>() {
        Ok(mapping) => mapping.contains(name)?.then(|| mapping.get_item(name)).transpose(),
        Err(_) => object.getattr_opt(name),
    }
}
