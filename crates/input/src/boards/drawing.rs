//! Finds the rows of a board in plain text or CSV, among its frame, labels and captions.

use wintable_base::{Result, excerpt, refuse};
use wintable_connect4::Size;

use super::grid::{BoardRow, MAX_CELLS, meaning, symbol};
use crate::text::{Document, is_error_cell};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// Symbols that are an empty cell only where no other symbol is: else they are padding or a rule.
const WEAK: [&str; 3] = ["", "-", "_"];
/// The class that ends a row of the UCI data set.
const CLASSES: [&str; 3] = ["win", "loss", "draw"];
const MAX_LINES: usize = 1000;

pub(super) fn rows(document: &Document, wanted: Option<Size>) -> Result<Vec<BoardRow<'_>>> {
    let lines = document.text().lines().filter(|line| !line.trim().is_empty() && !is_decoration(line));
    let lines: Vec<_> = lines.take(MAX_LINES).collect();
    if lines.len() == MAX_LINES {
        refuse!("{MAX_LINES} lines or more are too many for one board");
    }
    let frame = Frame::of(&lines, wanted.unwrap_or_default());
    let mut rows: Vec<_> =
        lines.iter().map(|&source| BoardRow { source, cells: frame.cells(source) }).collect();
    let labels = rows.iter().find(|row| is_column_labels(row)).map(|row| (row.source, filled(row).count()));
    rows.retain(|row| !is_column_labels(row));
    drop_captions(&mut rows);
    drop_padding(&mut rows);
    drop_row_labels(&mut rows);
    if let Some((source, count)) = labels
        && rows.iter().all(|row| row.cells.len() != count)
    {
        document.point(source);
        refuse!("{} labels {count} columns, but no row has as many cells", excerpt(source.trim()));
    }
    refuse_several(document, &rows)?;
    Ok(rows)
}

/// Whether a line is a comment or a part of the frame.
fn is_decoration(line: &str) -> bool {
    let corner =
        |c: char| matches!(c, '+' | '=' | '\\' | '/') || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    let stroke =
        |c: char| corner(c) || BARS.contains(&c) || matches!(c, '-' | '_' | ':') || c.is_whitespace();
    let ruled = line.contains(corner) || (line.contains(BARS) && line.contains("--"));
    let is_comment =
        line.trim_start().starts_with(['#', '%', '`', '\x1a']) && !is_error_cell(line.trim_start());
    is_comment || (ruled && line.chars().all(stroke))
}

/// Whether the rows of a drawing have a bar on their left, and on their right.
struct Frame {
    left: bool,
    right: bool,
}

impl Frame {
    fn of(lines: &[&str], size: Size) -> Self {
        let split = |line| str::split(line, BARS).take(MAX_CELLS).collect::<Vec<_>>();
        let barred: Vec<_> =
            lines.iter().map(|&line| split(line)).filter(|pieces| pieces.len() > 1).collect();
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

    fn cells(&self, line: &str) -> Vec<String> {
        // Variation selectors and keycaps only style the character before them.
        let line = line.replace(['\u{fe0f}', '\u{fe0e}', '\u{20e3}'], "");
        if let Some(cells) = bracketed(&line) {
            return cells;
        }
        let mut pieces: Vec<_> = line.split(BARS).take(MAX_CELLS).collect();
        if pieces.len() <= 3 {
            return pieces.into_iter().flat_map(loose_cells).take(MAX_CELLS).collect();
        }
        pieces.truncate(pieces.len() - usize::from(self.right));
        pieces[usize::from(self.left)..].iter().map(|piece| symbol(piece)).collect()
    }
}

/// The cells of a row such as `[ ][X][O]`.
pub(super) fn bracketed(line: &str) -> Option<Vec<String>> {
    let cells = line.trim().strip_prefix('[')?.strip_suffix(']')?.split("][");
    let cells: Vec<_> = cells.take(MAX_CELLS).map(symbol).collect();
    (cells.len() > 1 && cells.iter().all(|cell| cell.chars().count() <= 1)).then_some(cells)
}

/// Whether a line is a caption.
pub(super) fn is_words(source: &str) -> bool {
    is_caption(&BoardRow { source, cells: loose_cells(source) })
}

/// The cells of a text without bars: between separators or spaces, or else a character each.
fn loose_cells(text: &str) -> Vec<String> {
    if let Some(separator) =
        ['\t', ';', ','].into_iter().find(|&separator| text.trim_matches(' ').contains(separator))
        && !is_padded_word(text, separator)
    {
        let mut cells: Vec<_> = text.split(separator).take(MAX_CELLS).map(symbol).collect();
        cells.pop_if(|last| CLASSES.contains(&last.as_str()));
        return cells;
    }
    let words = text
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
        .filter(|word| !word.is_empty());
    let cells = words.take(MAX_CELLS).flat_map(|word| {
        let whole = symbol(word);
        let spaced = text.trim().contains(char::is_whitespace);
        match spaced && (meaning(&whole).is_some() || matches!(whole.as_bytes(), [b'1', b'0'..=b'6'])) {
            true => vec![whole],
            false => word.chars().take(MAX_CELLS).map(|c| c.to_lowercase().collect()).collect(),
        }
    });
    cells.take(MAX_CELLS).collect()
}

/// Whether separators only pad a row that is written without them, as in `..XO...;;`.
fn is_padded_word(text: &str, separator: char) -> bool {
    let inner = text.trim_matches([separator, ' ']);
    !inner.contains(separator) && meaning(&symbol(inner)).is_none()
}

fn filled<'a>(row: &'a BoardRow) -> impl Iterator<Item = &'a String> + Clone {
    row.cells.iter().filter(|cell| !cell.is_empty())
}

/// Whether the cells count upwards, as `1 2 3 4` or `a b c d` do.
fn counts_up<'a>(cells: impl Iterator<Item = &'a String>) -> bool {
    let number = |cell: &String| cell.parse().ok().or_else(|| cell.parse::<char>().ok()?.to_digit(36));
    let Some(numbers) = cells.map(number).collect::<Option<Vec<u32>>>() else { return false };
    // `0 1 2` is a row like any other.
    numbers.iter().any(|&number| number > 2)
        && numbers.len() > 2
        && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
}

fn is_column_labels(row: &BoardRow) -> bool {
    counts_up(filled(row))
}

/// A row with a slip in it is mostly symbols, and is kept to be refused. Words are not.
fn is_caption(row: &BoardRow) -> bool {
    let strangers = filled(row).filter(|cell| meaning(cell).is_none()).count();
    let has_letters =
        row.source.chars().any(|c| c.is_alphabetic() && meaning(&symbol(&c.to_string())).is_none());
    has_letters && (strangers * 3 > filled(row).count() || strangers > 2) && !row.source.contains(BARS)
}

/// Words between two rows are no caption, and stay to be refused.
fn drop_captions(rows: &mut Vec<BoardRow>) {
    let is_row = |row: &BoardRow| !is_caption(row) && filled(row).next().is_some();
    let (first, last) = (rows.iter().position(is_row), rows.iter().rposition(is_row));
    let start =
        rows[..first.unwrap_or(rows.len())].iter().rposition(is_caption).map_or(0, |caption| caption + 1);
    let end = last.and_then(|last| (last..rows.len()).find(|&index| is_caption(&rows[index])));
    rows.truncate(end.unwrap_or(rows.len()));
    rows.drain(..start);
}

fn drop_padding(rows: &mut Vec<BoardRow>) {
    let is_weak = |cell: &String| WEAK.contains(&cell.as_str());
    let all_weak = |row: &BoardRow| row.cells.iter().all(is_weak);
    let cells = || rows.iter().flat_map(|row| row.cells.iter().skip(1));
    if cells().any(|cell| meaning(cell) == Some(None) && !is_weak(cell)) {
        rows.retain(|row| !all_weak(row));
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty()));
    } else {
        // Nothing empty lies below a token. Nor is `-----` a row above cells that are blank.
        rows.truncate(rows.iter().rposition(|row| !all_weak(row)).map_or(rows.len(), |bottom| bottom + 1));
        let blanks = rows.iter().any(|row| row.cells.contains(&String::new()));
        rows.retain(|row| !(blanks && all_weak(row) && filled(row).count() == row.cells.len()));
    }
}

fn drop_row_labels(rows: &mut [BoardRow]) {
    let counted = |ends: Vec<&String>| counts_up(ends.iter().copied()) || counts_up(ends.into_iter().rev());
    if rows.iter().map(|row| row.cells.first()).collect::<Option<_>>().is_some_and(counted) {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    }
    if rows.iter().map(|row| row.cells.last()).collect::<Option<_>>().is_some_and(counted) {
        rows.iter_mut().for_each(|row| drop(row.cells.pop()));
    }
}

/// Two boards below each other must not pass for one tall board.
fn refuse_several(document: &Document, rows: &[BoardRow]) -> Result<()> {
    let adjacent = |a: &BoardRow, b: &BoardRow| document.line_of(a.source) + 1 == document.line_of(b.source);
    let blocks: Vec<_> = rows.chunk_by(adjacent).collect();
    let second = match (rows, &blocks[..]) {
        ([first, second, ..], _) if first.cells.len().min(second.cells.len()) > 2 * Size::MAX_WIDTH => second,
        (_, [first, second, ..]) if first.len() >= 4 && first.len() == second.len() => &second[0],
        _ => return Ok(()),
    };
    document.point(second.source);
    refuse!("a second board starts here, and a file holds only one")
}
