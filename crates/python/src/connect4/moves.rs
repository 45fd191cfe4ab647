//! From Python's move strings and columns to boards.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wintable_connect4::notation::{format_moves, parse_moves};
use wintable_connect4::{BitLayout, Bitboard, Board, Size, has_four};

use crate::errors::{OrRaise, natural};

/// A board, and a move string that reaches it.
#[derive(Clone)]
pub struct Played {
    pub board: Board,
    pub moves: String,
}

impl Played {
    pub fn start(size: Size) -> Self {
        Self { board: Board::new(size), moves: String::new() }
    }

    pub fn read(size: Size, text: &str) -> PyResult<Self> {
        if let Some(board) = plain_game(size, text.as_bytes()) {
            return Ok(Self { board, moves: text.to_owned() });
        }
        let columns = parse_moves(text, false).map_err(|error| {
            let advice = "give a list of columns";
            PyValueError::new_err(error.to_string().replace("add --zero-based", advice))
        })?;
        let mut board = Board::new(size);
        for (index, &column) in columns.iter().enumerate() {
            let place = || format!("move {} of '{text}' (column {}, from 1)", index + 1, column + 1);
            board.play(column).map_err(|error| error.at(place())).or_raise()?;
        }
        Ok(Self { board, moves: format_moves(&columns, false) })
    }

    /// Plays a column that counts from 0.
    pub fn play(&mut self, column: &Bound<PyAny>) -> PyResult<()> {
        let width = self.board.size().width();
        let Some(number) = natural("a column is an integer", column)?.filter(|&number| number < width) else {
            let message = format!("there is no column {column}: they count from 0 to {}", width - 1);
            return Err(PyValueError::new_err(message));
        };
        self.board.play(number).map_err(|error| error.at(format_args!("column {number}"))).or_raise()?;
        self.moves += &format_moves(&[number], false);
        Ok(())
    }
}

/// The board after a legal game that is written in digits alone.
///
/// Four in a line never goes away, so one test before the last move shows whether the game ended too soon.
fn plain_game(size: Size, digits: &[u8]) -> Option<Board> {
    let (mut tokens, mut before_last, mut heights) = ([0; 2], [0; 2], [0; 9]);
    let (width, height) = (size.width(), size.height());
    for (ply, digit) in digits.iter().enumerate() {
        let column = usize::from(digit.wrapping_sub(b'1'));
        let row = heights.get_mut(column).filter(|row| column < width && **row < height)?;
        before_last = tokens;
        tokens[ply % 2] |= size.bit(column, *row);
        *row += 1;
    }
    (!before_last.iter().any(|&tokens| has_four(size, tokens))).then(|| Board::from_bits(size, tokens))
}
