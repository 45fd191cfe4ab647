//! Connect 4 boards as text and as SVG.

use wintable_connect4::notation::format_moves;
use wintable_connect4::{Board, Segment};

use crate::picture::{Picture, glyph};

/// The side of a cell, in pixels.
pub const CELL: f64 = 46.0;

/// The board in a frame, above its column numbers.
pub fn text(board: &Board, zero_based: bool, colour: bool) -> String {
    let columns = 0..board.size().width();
    let mut text = String::new();
    for row in (0..board.size().height()).rev() {
        let cells: Vec<_> = columns.clone().map(|column| glyph(board.cell(column, row), colour)).collect();
        text += &format!("| {} |\n", cells.join(" "));
    }
    text + &format!("  {}\n", column_list(&columns.collect::<Vec<_>>(), zero_based))
}

/// Columns as in a move string, with spaces between them.
pub fn column_list(columns: &[usize], zero_based: bool) -> String {
    columns.iter().map(|&column| format_moves(&[column], zero_based)).collect::<Vec<_>>().join(" ")
}

/// The board with a label above each column, its number below, and a ring on the cell where a token
/// would land in each column of `marked`.
pub fn picture(board: &Board, labels: &[String], marked: &[usize], zero_based: bool) -> Picture {
    annotated(board, labels, Marks { next: marked, ..Marks::default() }, zero_based)
}

/// What a picture points out. Each is given by its column.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    /// Moves that get a dashed ring where their token would land.
    pub next: &'a [usize],
    /// Moves that get a whole ring there.
    pub better: &'a [usize],
    /// The move whose token, the top one of its column, gets a dashed ring.
    pub last: Option<usize>,
}

/// [`picture`] with other marks. Four in a line are always struck through.
pub fn annotated(board: &Board, labels: &[String], marks: Marks, zero_based: bool) -> Picture {
    let (columns, rows) = (board.size().width(), board.size().height());
    let (width, height) = (columns as f64 * CELL, rows as f64 * CELL);
    let (left, top) = (10.0, if labels.is_empty() { 10.0 } else { 30.0 });
    let mut picture = Picture::new(width + 2.0 * left, top + height + 30.0);
    picture.element(format_args!(
        r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="8" fill="#e4e8ee" stroke="#6b6b6b"/>"##
    ));
    let place = |column: usize, row: usize| {
        (left + (column as f64 + 0.5) * CELL, top + height - (row as f64 + 0.5) * CELL)
    };
    for column in 0..columns {
        let (centre, x, tokens) = (|row| place(column, row), place(column, 0).0, board.column_height(column));
        for row in 0..rows {
            picture.token(centre(row), board.cell(column, row), "");
        }
        if marks.next.contains(&column) && tokens < rows {
            picture.mark(centre(tokens));
        }
        if marks.better.contains(&column) && tokens < rows {
            picture.recommend(centre(tokens));
        }
        if marks.last == Some(column) && tokens > 0 {
            picture.mark(centre(tokens - 1));
        }
        picture.text((x, top - 13.0), labels.get(column).map_or("", String::as_str));
        picture.text((x, top + height + 14.0), &format_moves(&[column], zero_based));
    }
    let is_line = |segment: &Segment| matches!(segment.tokens(board), tokens @ [Some(_), ..] if tokens == [tokens[0]; 4]);
    let course = |segment: Segment| {
        let [(x0, y0), .., (x3, y3)] = segment.cells().map(|(row, column)| place(column, rows - 1 - row));
        format!("M{x0} {y0}L{x3} {y3}")
    };
    let lines: String = Segment::all(board.size()).filter(is_line).map(course).collect();
    // White with a dark rim shows on the tokens of both players.
    for (colour, width) in [("#1b1b1b", 8), ("#fff", 5)].into_iter().filter(|_| !lines.is_empty()) {
        picture.element(format_args!(
            r#"<path d="{lines}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#
        ));
    }
    picture
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(moves: &str, marks: Marks) -> String {
        annotated(&Board::from_moves(Default::default(), moves).unwrap(), &[], marks, false).document("")
    }

    #[test]
    fn every_line_of_four_is_struck_through() {
        for (moves, course) in [
            ("1212121", "M33 125L33 263"),
            ("12233434474", "M33 263L171 125"),
            ("112244553", "M33 263L171 263M79 263L217 263"),
        ] {
            assert!(svg(moves, Marks::default()).contains(&format!("d=\"{course}\"")), "{moves}");
            assert!(!svg(&moves[..moves.len() - 1], Marks::default()).contains("<path"), "{moves}");
        }
    }

    #[test]
    fn the_last_move_is_ringed_on_its_token_and_others_above_theirs() {
        let svg = svg("112", Marks { next: &[1], better: &[2], last: Some(0) });
        let rings: Vec<_> =
            svg.lines().filter_map(|line| line.strip_prefix("<circle ")?.split(" r=").next()).collect();
        assert_eq!(rings, [r#"cx="33.0" cy="217.0""#, r#"cx="79.0" cy="217.0""#, r#"cx="125.0" cy="263.0""#]);
    }
}
