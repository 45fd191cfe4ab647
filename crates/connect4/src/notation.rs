//! Move strings: `4453`, `4,4,5,3` or `4 4 5 3`. Columns 10 to 16 are `a` to `g`.

use wintable_base::{Error, Result, excerpt, refuse};

use super::{Board, Size};

/// No game on any board is longer.
const MAX_MOVES: usize = 128;
const RADIX: u32 = Size::MAX_WIDTH as u32 + 1;

impl Board {
    /// The position after a move string, whose columns count from 1. `-` is the empty board.
    ///
    /// ```
    /// # use {wintable_connect4::Board, wintable_connect4::Size};
    /// assert_eq!(Board::from_moves(Size::default(), "4453")?.ply(), 4);
    /// assert!(Board::from_moves(Size::default(), "4444444").unwrap_err().to_string().contains("full"));
    /// # Ok::<(), wintable_base::Error>(())
    /// ```
    pub fn from_moves(size: Size, moves: &str) -> Result<Self> {
        play_moves(Self::new(size), &parse_moves(moves, false)?, false)
    }
}

/// The column by which a table says that its moves count from 0.
pub const ZERO_BASED: &str = "zero_based";

/// Whether a cell under [`ZERO_BASED`] says so, as we write it or as another program writes it back.
pub fn says_zero_based(cell: &str) -> bool {
    ["true", "1", "1.0"].iter().any(|yes| cell.trim().eq_ignore_ascii_case(yes))
}

/// The columns, counted from 0, of a move string.
pub fn parse_moves(text: &str, zero_based: bool) -> Result<Vec<usize>> {
    let text = text.trim();
    let enclosed = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let inner = [('[', ']'), ('(', ')'), ('"', '"'), ('\'', '\'')].into_iter().find_map(enclosed);
    let text = inner.unwrap_or(text).trim();
    // pandas writes a column of numbers with a gap in it as floats.
    let text = text.strip_suffix(".0").filter(|moves| !moves.is_empty()).unwrap_or(text);
    let separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
    let moves: Vec<&str> = if text == "-" {
        Vec::new()
    } else if text.contains(separator) {
        // Nothing between two commas is a move that got lost, and is kept to be refused.
        let pieces = text.trim_matches(separator).split([',', ';']);
        let fields =
            pieces.flat_map(|piece| piece.split_whitespace().chain(piece.trim().is_empty().then_some("")));
        fields.take(MAX_MOVES + 1).collect()
    } else {
        text.split_inclusive(|_| true).take(MAX_MOVES + 1).collect()
    };
    if moves.len() > MAX_MOVES {
        refuse!("more than {MAX_MOVES} moves, which no board holds");
    }
    let read = |(index, field): (usize, &str)| {
        let cause = match column_number(field).map(|number| number.checked_sub(usize::from(!zero_based))) {
            Some(Some(column)) => return Ok(column),
            _ if is_rounded(text) => "a spreadsheet has rounded these moves: import them as text",
            Some(None) => "columns count from 1: add --zero-based if yours count from 0",
            None => "that is no column (columns 10 to 16 are a to g)",
        };
        refuse!("move {} of {} is {}, but {cause}", index + 1, excerpt(text), excerpt(field))
    };
    moves.into_iter().enumerate().map(read).collect()
}

/// Whether moves were taken for a number, of which Excel keeps 15 digits and pads the rest with zeros.
fn is_rounded(text: &str) -> bool {
    text.contains("E+") || text.contains("e+") || (text.len() > 16 && text.trim_end_matches('0').len() == 15)
}

/// The number that a field gives, if it can be one move on some board.
pub fn column_number(field: &str) -> Option<usize> {
    let number = usize::from_str_radix(field, if field.len() == 1 { RADIX } else { 10 }).ok()?;
    (number <= Size::MAX_WIDTH && !field.starts_with('+')).then_some(number)
}

/// Plays columns that count from 0. `zero_based` is how an error shows them.
pub fn play_moves(mut board: Board, columns: &[usize], zero_based: bool) -> Result<Board> {
    if let Some(board) = board.after_all(columns) {
        return Ok(board);
    }
    for (index, &column) in columns.iter().enumerate() {
        board.play(column).map_err(|error| {
            let width = board.size().width();
            let hint = match (column >= width && board.result().is_none(), zero_based) {
                (false, _) => "",
                (true, true) if column == width => ", from 0 under --zero-based",
                (true, _) => "; --size sets another",
            };
            let shown = column + usize::from(!zero_based);
            Error::input(format!("move {} (column {shown}): {error}{hint}", index + 1))
        })?;
    }
    Ok(board)
}

/// The move string of columns that count from 0; empty if there are none.
pub fn format_moves(columns: &[usize], zero_based: bool) -> String {
    columns.iter().map(|&column| column_digit(column, zero_based)).collect()
}

/// How a move string shows a column that counts from 0.
pub(crate) fn column_digit(column: usize, zero_based: bool) -> char {
    b"0123456789abcdefg"[column + usize::from(!zero_based)].into()
}
