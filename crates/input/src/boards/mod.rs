//! Positions and boards from the user's files.

mod cells;
mod choice;
mod columns;
mod drawing;
mod grid;
mod list;
mod moves;
mod objects;
mod position;
mod preamble;
mod reach;
mod stated;
mod symbols;
#[cfg(test)]
mod tests;

use std::io::Cursor;
use std::path::Path;

use columns::Columns;
pub use list::position_records;
pub use moves::lettered_moves;
use symbols::{Players, Shown};
use wintable_base::{Notices, Result};
use wintable_connect4::notation::format_moves;
use wintable_connect4::{Bitboard, Board, Size};

use crate::text::literal::Literal;
use crate::text::table::Header;
use crate::text::{Document, Records, Text, content};

/// A move string, counted from 1, and the board that it reaches.
pub type Position = (String, Board);

/// How to read a list of positions.
#[derive(Clone, Debug, Default)]
pub struct PositionOptions {
    /// The size that the user asked for. Otherwise it is what the file states, or 7x6.
    pub size: Option<Size>,
    /// Columns count from 0, except in our own tables.
    pub zero_based: bool,
    /// A whole line is one position, with spaces between its moves.
    pub spaced: bool,
    /// The first field is always the moves, and an empty line is the empty board.
    pub pons: bool,
    /// The order of the moves matters, so a board is refused.
    pub games: bool,
    /// The column or key that holds the moves.
    pub moves_column: Option<String>,
    /// The symbols of P1 and of P2 on a board; none to go by custom.
    pub symbols: Vec<String>,
    /// The most text that the memory ceiling allows at once.
    pub most_bytes: Option<usize>,
}

/// How to read one board.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardOptions<'a> {
    /// The size that the board must have.
    pub size: Option<Size>,
    /// The symbols of P1 and of P2; none to go by custom and by the board.
    pub symbols: &'a [String],
    /// A board that no legal game reaches is read too.
    pub unchecked: bool,
}

/// The positions of a file, each with its row if the file is a table.
pub fn read_position_records(
    path: &Path,
    options: PositionOptions,
    notices: &Notices,
) -> Result<Records<Position>> {
    position_records(Text::open(path, notices)?.within(options.most_bytes), options)
}

/// The board that a file shows.
pub fn read_board(path: &Path, options: BoardOptions, notices: &Notices) -> Result<Board> {
    board(&Document::read(&mut Text::open(path, notices)?)?, options)
}

pub fn board(document: &Document, options: BoardOptions) -> Result<Board> {
    if let Some(board) = only_row(document, options) {
        return board;
    }
    let players = Players::Open.named_or(options.symbols)?;
    let check = |shown: Shown| {
        if let Some(remark) = shown.remark().filter(|_| options.symbols.is_empty()) {
            document.remark(remark);
        }
        Ok(if options.unchecked { shown.board() } else { shown.position()?.1 })
    };
    document.conclude(grid::read(document, options.size, Default::default(), players).and_then(check))
}

/// The board of a table that has a header and one row, with whatever its other columns state.
fn only_row(document: &Document, options: BoardOptions) -> Option<Result<Board>> {
    let [header, row] = Vec::from_iter(content(document.text()).take(3))[..] else { return None };
    let fits = |header: &Header| header.is_certain() && header.row(row).is_ok() && !options.unchecked;
    let columns =
        Columns::of(Header::of(header).filter(fits)?.names(), options.size.unwrap_or_default(), None);
    if !columns.has_board() || Literal::starts_on(header) {
        return None;
    }
    let options =
        PositionOptions { size: options.size, symbols: options.symbols.to_vec(), ..Default::default() };
    let text = Text::new(document.name(), Cursor::new(document.text().to_owned()), document.notices());
    let first = text.and_then(|text| position_records(text, options)?.without_rows().next().transpose());
    first.map(|position| position.map(|(_, board)| board)).transpose()
}

/// A game that reaches these tokens of P1 and P2, or the reason why none does.
pub fn retrace(size: Size, tokens: [u128; 2]) -> Result<Position> {
    let board = Board::from_bits(size, tokens);
    Ok((format_moves(&reach::game(&board)?, false), board))
}
