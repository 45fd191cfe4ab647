//! Splits a line of a drawing into its cells.

use std::collections::BTreeSet;

use wintable_connect4::Size;

use super::drawing::is_words;
use super::grid::MAX_CELLS;
use super::symbols::{meaning, symbol};
use crate::text::is_error_cell;

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// The class that ends a row of the UCI data set.
const CLASSES: [&str; 3] = ["win", "loss", "draw"];

/// Whether a line is a part of the frame, or of Markdown's or LaTeX's marks around a table.
pub(super) fn is_frame(line: &str) -> bool {
    let corner =
        |c: char| matches!(c, '+' | '=' | '\\' | '/') || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    let stroke =
        |c: char| corner(c) || BARS.contains(&c) || matches!(c, '-' | '_' | ':') || c.is_whitespace();
    let ruled =
        line.contains(corner) || (line.contains(BARS) && (line.contains("--") || line.contains(":-")));
    let is_mark = line.trim_start().starts_with(['`', '\\', '\x1a']) && !line.contains('&');
    is_mark || (ruled && line.chars().all(stroke))
}

pub(super) fn starts_as_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '%']) && !is_error_cell(line.trim_start())
}

/// Each of the cells once, in order.
pub(super) fn distinct<T: Ord>(cells: impl Iterator<Item = T>) -> Vec<T> {
    BTreeSet::from_iter(cells).into_iter().collect()
}

/// Whether the rows of a drawing have a bar on their left, and on their right.
pub(super) struct Frame {
    left: bool,
    right: bool,
}

impl Frame {
    pub(super) fn of(lines: &[&str], size: Size) -> Self {
        let split = |line| str::split(line, BARS).take(MAX_CELLS).collect::<Vec<_>>();
        let drawn = lines.iter().filter(|line| !starts_as_comment(line));
        let barred: Vec<_> = drawn.map(|&line| split(line)).filter(|pieces| pieces.len() > 1).collect();
        // Without outer bars, an empty first column is as wide as the others, where a margin need not be.
        let inner_only =
            |pieces: &Vec<&str>| pieces.len() == size.width() && pieces[0].len() == pieces[1].len();
        let inner_only = barred.iter().all(inner_only);
        let blank = |piece: Option<&&str>| piece.is_some_and(|piece| piece.trim().is_empty());
        Self {
            left: !inner_only && barred.iter().all(|pieces| blank(pieces.first())),
            right: !inner_only && barred.iter().all(|pieces| blank(pieces.last())),
        }
    }

    pub(super) fn cells(&self, line: &str) -> Vec<String> {
        let line = undressed(line);
        if let Some(cells) = bracketed(&line) {
            return cells;
        } else if line.matches(" & ").nth(1).is_some() {
            let row = line.replace("\\hline", "");
            return row.trim_end_matches([' ', '\\']).split('&').take(MAX_CELLS).map(symbol).collect();
        }
        let mut pieces: Vec<_> = line.split(BARS).take(MAX_CELLS).collect();
        if pieces.len() <= 3 {
            return pieces.into_iter().flat_map(loose_cells).take(MAX_CELLS).collect();
        }
        pieces.truncate(pieces.len() - usize::from(self.right));
        pieces[usize::from(self.left)..].iter().map(|piece| symbol(piece)).collect()
    }
}

/// A line without its colours and other styles, and with bare numbers for the labels `Row 3:`, `[3,]` and `[,3]`.
fn undressed(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let uncoloured = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest));
    // Variation selectors and keycaps only style the character before them.
    let line = String::from_iter([first].into_iter().chain(uncoloured))
        .replace(['\u{fe0f}', '\u{fe0e}', '\u{20e3}'], "");
    if is_printed_by_r(&line) {
        return line.replace(['[', ',', ']'], "");
    }
    let label = line
        .split_once(':')
        .map(|(label, cells)| (label.trim().trim_start_matches(char::is_alphabetic).trim(), cells));
    match label.filter(|(number, cells)| {
        number.parse::<u8>().is_ok() && !is_words(cells) && !cells.contains([',', ';'])
    }) {
        Some((number, cells)) => format!("{number} {cells}"),
        None => line,
    }
}

fn is_printed_by_r(line: &str) -> bool {
    let label = line.split_whitespace().next().and_then(|word| word.strip_prefix('[')?.strip_suffix(']'));
    label.is_some_and(|label| label.contains(',') && label.trim_matches(',').parse::<u8>().is_ok())
}

/// Whether a line that starts with a bracket is drawn, and no code.
pub(super) fn is_bracketed(line: &str) -> bool {
    bracketed(line).is_some() || is_printed_by_r(line)
}

/// The cells of a row such as `[ ][X][O]` or `( ) (X) (O)`.
fn bracketed(line: &str) -> Option<Vec<String>> {
    let cells = line.trim().strip_suffix([']', ')'])?.split([']', ')']).take(MAX_CELLS);
    let cells: Vec<_> =
        cells.map(|cell| cell.trim_start().strip_prefix(['[', '(']).map(symbol)).collect::<Option<_>>()?;
    (cells.len() > 1 && cells.iter().all(|cell| cell.chars().count() <= 1)).then_some(cells)
}

/// The cells of a text without bars: between separators or spaces, or else a character each.
pub(super) fn loose_cells(text: &str) -> Vec<String> {
    if let Some(separator) =
        ['\t', ';', ','].into_iter().find(|&separator| text.trim_matches(' ').contains(separator))
        && !is_padded_word(text, separator)
    {
        let mut cells: Vec<_> = text.split(separator).take(MAX_CELLS).map(symbol).collect();
        cells.pop_if(|last| CLASSES.contains(&last.as_str()));
        return cells;
    }
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MAX_CELLS).collect();
    // No sentence repeats itself as a row of `vide rouge jaune` does.
    let are_names =
        words.len() > 3 && distinct(words.iter().filter(|word| word.parse::<u8>().is_err())).len() <= 3;
    let cells = words.iter().flat_map(|word| {
        let whole = symbol(word);
        let is_name =
            are_names && word.starts_with(char::is_alphabetic) && word.chars().all(char::is_alphanumeric);
        let is_cell = is_name || meaning(&whole).is_some() || matches!(whole.as_bytes(), [b'1', b'0'..=b'6']);
        match words.len() > 1 && is_cell {
            true => vec![whole],
            false => word.split_inclusive(|_| true).take(MAX_CELLS).map(symbol).collect(),
        }
    });
    cells.take(MAX_CELLS).collect()
}

/// Whether separators only pad a row that is written without them, as in `..XO...;;`.
fn is_padded_word(text: &str, separator: char) -> bool {
    let inner = text.trim_matches([separator, ' ']);
    let cell = symbol(inner);
    let is_name = cell.chars().nth(1).is_none()
        || distinct(cell.chars()).len() > 3 && cell.chars().all(char::is_alphanumeric);
    !inner.contains(separator) && meaning(&cell).is_none() && !is_name
}
