//! `wintable.connect4.Board`. It is all here, since a layer of Python would cost more than a late search.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use wintable_base::workers::{Context, Stopped};
use wintable_connect4::solver::Solver;
use wintable_connect4::{Outcome, Size};
use wintable_drawing::connect4 as drawing;

use super::moves::Played;
use super::{kaggle, matrix};
use crate::errors::{OrRaise, at, is_no_sequence, wrong_type};
use crate::limits::Keywords;
use crate::search::{Depth, answer};

/// A Connect 4 position: immutable, hashable and picklable. Columns count from 0.
///
/// `moves` is a move string, which counts from 1, as in "4453"; or a list of columns, from 0.
/// `size` is columns x rows. The methods that search take `threads`, `memory` and `timeout`.
#[pyclass(frozen, eq, hash, module = "wintable.connect4")]
pub struct Board(pub(super) Played);

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.0.board == other.0.board
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.board.hash(hasher);
    }
}

/// Tells `None`, as from a missing cell, from an argument that is left out.
fn given<'py>(argument: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    Ok(Some(argument.clone()))
}

pub(super) fn read_size(size: Option<&Bound<PyAny>>) -> PyResult<Size> {
    let Some(size) = size else { return Ok(Size::default()) };
    let text = size.cast::<PyString>().map_err(|_| wrong_type("size is a string such as '7x6'", size))?;
    text.to_str()?.parse().or_raise()
}

/// The score of playing each column, for the player who plays it; `None` where it cannot be played.
pub(super) fn move_scores(
    solver: &Solver,
    board: &wintable_connect4::Board,
    context: &Context,
) -> Result<Vec<Option<i32>>, Stopped> {
    let mut scores = vec![None; board.size().width()];
    for column in board.valid_moves() {
        scores[column] = Some(-solver.score(&board.after(column), context)?);
    }
    Ok(scores)
}

impl Board {
    fn ask<T: Send>(
        &self,
        py: Python,
        limits: Option<&Keywords>,
        question: fn(&Solver, &wintable_connect4::Board, &Context) -> Result<T, Stopped>,
    ) -> PyResult<T> {
        answer(py, limits, Depth::Shallow, |solvers, context| {
            question(&solvers.connect4, &self.0.board, context)
        })
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (moves = None, size = None), text_signature = "(moves='', size='7x6')")]
    fn new(
        #[pyo3(from_py_with = given)] moves: Option<Bound<PyAny>>,
        size: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let size = read_size(size)?;
        let Some(moves) = &moves else { return Ok(Self(Played::start(size))) };
        if let Ok(text) = moves.cast::<PyString>() {
            return Played::read(size, text.to_str()?).map(Self);
        }
        let is_refused = is_no_sequence(moves)?;
        let Some(columns) = moves.try_iter().ok().filter(|_| !is_refused) else {
            return Err(wrong_type("moves is a string such as '4453', or a list of columns", moves));
        };
        let mut played = Played::start(size);
        for (index, column) in columns.enumerate() {
            let column = column?;
            if column.len().is_ok() && !column.is_instance_of::<PyString>() {
                return Err(wrong_type(
                    "Board.from_matrix reads a matrix; here a move is an integer",
                    &column,
                ));
            }
            played
                .play(&column)
                .map_err(|error| at(moves.py(), format_args!("move {}", index + 1), error))?;
        }
        Ok(Self(played))
    }

    /// The board of a matrix or an array, top row first: 0 is empty, 1 is P1, and 2 or -1 is P2.
    ///
    /// Raises ValueError unless a legal game reaches it.
    #[staticmethod]
    fn from_matrix(rows: &Bound<PyAny>) -> PyResult<Self> {
        matrix::read(rows).map(Self)
    }

    /// The board of Kaggle's ConnectX: its flat list, or the observation that holds it.
    ///
    /// The `configuration` gives `columns` and `rows`; without it the board is 7x6. Raises ValueError if
    /// `inarow` is not 4, the observation's `mark` is not to move, or no legal game reaches the board.
    #[staticmethod]
    #[pyo3(signature = (observation, configuration = None))]
    fn from_kaggle(observation: &Bound<PyAny>, configuration: Option<&Bound<PyAny>>) -> PyResult<Self> {
        kaggle::read(observation, configuration).map(Self)
    }

    /// The rows as new lists, top row first, with 0, 1 and 2.
    fn to_matrix(&self) -> Vec<Vec<usize>> {
        matrix::write(&self.0.board)
    }

    /// A move string that reaches this board. Its columns count from 1.
    #[getter]
    fn moves(&self) -> &str {
        &self.0.moves
    }

    /// Columns x rows, such as "7x6".
    #[getter]
    fn size(&self) -> String {
        self.0.board.size().to_string()
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.board.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.board.size().height()
    }

    /// The number of tokens.
    #[getter]
    fn ply(&self) -> usize {
        self.0.board.ply()
    }

    /// "P1" or "P2".
    #[getter]
    fn to_move(&self) -> &'static str {
        self.0.board.to_move().name()
    }

    /// Whether a player has four in a line, or the board is full.
    fn is_over(&self) -> bool {
        self.0.board.result().is_some()
    }

    /// The columns that can be played, ascending; none once the game is over.
    fn valid_moves(&self) -> Vec<usize> {
        self.0.board.valid_moves().collect()
    }

    /// The board after the player to move drops a token into this column.
    fn play(&self, column: &Bound<PyAny>) -> PyResult<Self> {
        let mut played = self.0.clone();
        played.play(column).map(|()| Self(played))
    }

    /// Who wins under perfect play, or has won: "P1", "P2" or "draw".
    #[pyo3(signature = (**limits))]
    fn winner(&self, py: Python, limits: Option<&Keywords>) -> PyResult<&'static str> {
        self.ask(py, limits, Solver::outcome).map(Outcome::name)
    }

    /// The exact score for the player to move: 0 for a draw, and the sooner a win, the higher.
    #[pyo3(signature = (**limits))]
    fn score(&self, py: Python, limits: Option<&Keywords>) -> PyResult<i32> {
        self.ask(py, limits, Solver::score)
    }

    /// The exact score of playing each column; None where it is full, or the game is over.
    #[pyo3(signature = (**limits))]
    fn move_scores(&self, py: Python, limits: Option<&Keywords>) -> PyResult<Vec<Option<i32>>> {
        self.ask(py, limits, move_scores)
    }

    /// The columns that keep the outcome, ascending.
    #[pyo3(signature = (**limits))]
    fn best_moves(&self, py: Python, limits: Option<&Keywords>) -> PyResult<Vec<usize>> {
        self.ask(py, limits, Solver::best_moves)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.0.moves.clone(), self.size()))
    }

    fn __repr__(&self) -> String {
        match self.0.board.size() {
            size if size == Size::default() => format!("Board('{}')", self.0.moves),
            size => format!("Board('{}', size='{size}')", self.0.moves),
        }
    }

    fn __str__(&self) -> String {
        drawing::text(&self.0.board, true, false).trim_end().to_owned()
    }

    fn _repr_svg_(&self) -> String {
        self._svg(Vec::new(), Vec::new(), Vec::new(), None)
    }

    /// The board with a label above each column, and a ring where a token would land in those `marked`.
    /// Those that are `better` get another kind of ring, and the top token of the column `last` gets one too.
    #[pyo3(signature = (labels, marked, better = Vec::new(), last = None))]
    fn _svg(
        &self,
        labels: Vec<String>,
        marked: Vec<usize>,
        better: Vec<usize>,
        last: Option<usize>,
    ) -> String {
        let marks = drawing::Marks { next: &marked, better: &better, last };
        drawing::annotated(&self.0.board, &labels, marks, true).document(&self.__repr__())
    }

    /// The left edge and the width of each column in [`Board::_svg`].
    fn _column_spans(&self) -> Vec<(f64, f64)> {
        let picture = drawing::picture(&self.0.board, &[], &[], true);
        let left = (picture.width - self.width() as f64 * drawing::CELL) / 2.0;
        (0..self.width()).map(|column| (left + column as f64 * drawing::CELL, drawing::CELL)).collect()
    }
}
