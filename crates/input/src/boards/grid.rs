//! From a matrix or a drawing to a board's size and tokens.

use std::borrow::Cow;

use wintable_base::{Result, refuse};
use wintable_connect4::Size;

use super::cells::is_bracketed;
use super::columns::BOARD;
use super::drawing;
use super::stated::{self, Stated, check_captions, check_mover};
use super::symbols::{Players, Shown, meaning, symbol};
use crate::text::literal::Literal;
use crate::text::{Document, content};

/// No board has more rows, or more cells.
pub(super) const MAX_CELLS: usize = 128;

/// The cells of a row, in lower case, and the text that they come from.
pub(super) struct BoardRow<'a> {
    pub(super) source: &'a str,
    pub(super) cells: Vec<String>,
}

/// The board that a text shows. It must agree with `--size`, and with what is `stated` around the text.
pub(super) fn read(
    document: &Document,
    asked: Option<Size>,
    stated: Stated,
    players: Players,
) -> Result<Shown> {
    let text = document.text();
    let (prose, matrix) =
        text.split_at(matrix_start(text).map_or(text.len(), |start| document.offset(start)));
    let matlab = matlab_rows(matrix);
    let mut values = if matlab.is_some() { Vec::new() } else { statements(document, matrix)? };
    let keys = match values[..] {
        [whole] if whole.is_dictionary() => stated::values("", whole),
        _ => Vec::new(),
    };
    if let Some(board) = BOARD.iter().find_map(|name| {
        keys.iter().find(|(path, value)| stated::key(path) == *name && !value.is_dictionary())
    }) {
        values = vec![board.1];
    }
    let stated = stated.and_prose(prose.lines())?.and_values(&keys)?;
    let wanted = stated.size(asked)?;
    let mut rows = match matlab {
        Some(rows) => rows,
        None if matrix.is_empty() => drawing::rows(document, wanted)?,
        None => matrix_rows(document, values)?,
    };
    if let [row] = &rows[..]
        && (row.cells.len() > Size::MAX_WIDTH || wanted.is_some_and(|size| size.cells() == row.cells.len()))
    {
        document.point(row.source);
        rows = unflatten(row, wanted.unwrap_or_default())?;
    }
    let size = shape(document, &rows)?;
    if let Some(wanted) = wanted.filter(|&wanted| wanted != size) {
        let source = if asked.is_some() { "--size is" } else { "the file states" };
        refuse!("this board is {size}, but {source} {wanted}");
    }
    stated.check_sides(size)?;
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).map(String::as_str).collect();
    let shown = Shown::of(size, &cells, players, |cell| document.point(rows[cell / size.width()].source))?;
    check_captions(&shown, prose)?;
    for (path, value) in &keys {
        check_mover(&shown, path, &value.scalar().unwrap_or_default())?;
    }
    if wanted.is_none() && size != Size::default() {
        document.remark(format_args!("by its shape, this board is {size}"));
    }
    Ok(shown)
}

fn shape(document: &Document, rows: &[BoardRow]) -> Result<Size> {
    let Some(width) = usual_width(rows.iter()) else {
        document.focus(None);
        refuse!("there is no board in it: write a row a line, top row first, with '.', X and O");
    };
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        document.point(row.source);
        refuse!("this row has {} cells and the others have {width}", row.cells.len());
    }
    document.focus(None);
    Size::new(width, rows.len())
}

/// The number of cells that most of the rows have.
pub(super) fn usual_width<'a>(rows: impl Iterator<Item = &'a BoardRow<'a>>) -> Option<usize> {
    let widths: Vec<_> = rows.map(|row| row.cells.len()).collect();
    widths
        .iter()
        .copied()
        .max_by_key(|&width| (widths.iter().filter(|&&other| other == width).count(), width))
}

pub(super) fn is_uci_letter(cell: &str) -> bool {
    matches!(cell, "x" | "o" | "b")
}

/// A flat list of cells, in rows from the top. That is how it comes, unless it has the letters of the UCI
/// data set, which goes column by column, each from the bottom.
pub(super) fn in_rows(cells: Vec<String>, size: Size) -> Vec<String> {
    if !cells.iter().all(|cell| is_uci_letter(cell)) {
        return cells;
    }
    (0..size.height()).rev().flat_map(|row| cells.iter().skip(row).step_by(size.height()).cloned()).collect()
}

fn unflatten<'a>(row: &BoardRow<'a>, size: Size) -> Result<Vec<BoardRow<'a>>> {
    let has_class = row.cells.len() == size.cells() + 1 && row.source.trim().contains([',', ';', '\t', ' ']);
    if row.cells.len() != size.cells() && (!has_class || Literal::starts_on(row.source)) {
        refuse!(
            "a board of {size} on one line has {} cells, and this one has {}; --size sets another",
            size.cells(),
            row.cells.len()
        );
    }
    let cells = in_rows(row.cells[..size.cells()].to_vec(), size);
    Ok(cells
        .chunks(size.width())
        .map(|cells| BoardRow { source: row.source, cells: cells.to_vec() })
        .collect())
}

/// Where the brackets start, if the board is written as code, under its titles and after its declaration.
fn matrix_start(text: &str) -> Option<&str> {
    let value = |line| {
        let assigned = str::split_once(line, '=').map(|(_, value)| value.trim_start());
        Some(line)
            .filter(|line| Literal::starts_on(line))
            .or(assigned.filter(|it| it.starts_with(['[', '{'])))
    };
    let first = content(text).find(|line| value(line).is_some() || !drawing::is_words(line))?;
    value(first).filter(|_| !is_bracketed(first))
}

/// The rows of `[0 0; 1 2]`.
fn matlab_rows(matrix: &str) -> Option<Vec<BoardRow<'_>>> {
    let inside = matrix.split_once('[')?.1.trim_end().trim_end_matches(';').strip_suffix(']')?;
    let rows = inside.split([';', '\n']).filter(|row| !row.trim().is_empty()).take(MAX_CELLS);
    let cells = |row: &str| {
        row.split([' ', '\t', ',']).filter(|it| !it.is_empty()).take(MAX_CELLS).map(symbol).collect()
    };
    (inside.contains(';') && !inside.contains(['[', '"', '\'']))
        .then(|| rows.map(|source| BoardRow { source, cells: cells(source) }).collect())
}

fn statements<'a>(document: &Document, mut rest: &'a str) -> Result<Vec<Literal<'a>>> {
    let mut values = Vec::new();
    while let Some(value) = Literal::statement(document, &mut rest)?.filter(|_| values.len() <= MAX_CELLS) {
        values.push(value.unwrapped());
    }
    Ok(values)
}

/// The rows of a Python or JSON matrix, or of several lists that were printed one after another.
fn matrix_rows<'a>(document: &Document, mut values: Vec<Literal<'a>>) -> Result<Vec<BoardRow<'a>>> {
    if let [matrix] = values[..] {
        // A long list of words is a flat board, and a short one has a row in each.
        let is_short = matrix.items().nth(Size::MAX_WIDTH).is_none();
        let is_word = |text: Cow<str>| text.chars().nth(1).is_some() && meaning(&symbol(&text)).is_none();
        let is_row = |item: Literal| item.scalar().is_none_or(|text| is_short && is_word(text));
        if !matrix.is_dictionary() && matrix.items().any(is_row) {
            values = matrix.items().take(MAX_CELLS).collect();
        }
    }
    let read_row = |value: Literal<'a>| {
        let source = value.source();
        document.point(source);
        let cells: Option<Vec<Cow<str>>> = match value.scalar() {
            Some(text) => Some(text.chars().take(MAX_CELLS).map(|c| c.to_string().into()).collect()),
            None if value.is_dictionary() => None,
            None => value.items().take(MAX_CELLS).map(Literal::scalar).collect(),
        };
        match cells {
            Some(cells) => Ok(BoardRow { source, cells: cells.iter().map(|cell| symbol(cell)).collect() }),
            None if value.is_dictionary() => refuse!("this is no list of cells: keep only the board"),
            None => refuse!(
                "this is a stack of planes or of boards: write one matrix, with 1 for P1 and 2 for P2"
            ),
        }
    };
    values.into_iter().map(read_row).collect()
}
