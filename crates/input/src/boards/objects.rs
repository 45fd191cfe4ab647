//! JSON as a list of positions: objects, the objects in them, and lists of either.

use wintable_base::Result;
use wintable_connect4::Size;

use super::columns::Columns;
use super::position::Reader;
use super::stated::{self, Stated};
use crate::text::literal::Literal;
use crate::text::record::MAX_COLUMNS;
use crate::text::{Document, Record};

/// A row with the values of the objects in its cells as further columns, such as `observation.board`.
pub(super) fn flattened(row: &Record) -> Option<Record> {
    let cells = row.columns().iter().zip(row.cells()).filter(|(_, cell)| cell.starts_with('{'));
    let values = cells.filter_map(|(name, cell)| Some(stated::values(name, Literal::whole(cell)?))).flatten();
    // An object in an object is listed by its values, so that deep nesting copies nothing twice.
    let values: Vec<_> =
        values.filter(|(_, value)| !value.source().starts_with('{')).take(MAX_COLUMNS).collect();
    (!values.is_empty()).then(|| row.with(&values))
}

/// Whether an object holds a position of its own.
pub(super) fn is_row(object: Literal, reader: Reader, moves_column: Option<&str>) -> bool {
    let names: Vec<_> = stated::values("", object).into_iter().map(|(path, _)| path).collect();
    Columns::of(&names, reader.size(), moves_column).has_position()
}

/// Whether a list holds several positions, and not the moves or the cells of one.
pub(super) fn lists_positions(list: Literal, reader: Reader) -> bool {
    let is_move =
        |cell: Literal| cell.scalar().is_some_and(|cell| matches!(cell.parse(), Ok(3..=Size::MAX_WIDTH)));
    let is_position = |item: Literal| match item.scalar() {
        Some(text) => text.len() > 2 && reader.read_cell(&text).is_ok() && !reader.is_board(list.source()),
        None if item.is_dictionary() => true,
        // A matrix has short rows, which hold no column's number.
        None => {
            item.items().any(|cell| is_move(cell) || cell.items().nth(3).is_some())
                || item.items().nth(Size::MAX_WIDTH).is_some()
        }
    };
    list.items().take(MAX_COLUMNS).any(is_position)
}

/// The positions of a JSON text, each on a line, and what an object around them states.
pub(super) fn one_a_line(
    document: &Document,
    reader: Reader,
    moves_column: Option<&str>,
) -> Result<(String, Stated)> {
    let values = Literal::statements(document, &mut document.text())?.map(Literal::unwrapped);
    let (mut lines, mut stated) = (String::new(), reader.stated);
    let mut add = |position: Literal| {
        let text = position.scalar().unwrap_or(position.source().into()).replace('\n', " ");
        // An empty line would be passed over.
        lines.extend([if text.trim().is_empty() { "[]" } else { &text }, "\n"]);
    };
    let is_alone = values.clone().nth(1).is_none();
    for mut value in values {
        if is_alone && value.is_dictionary() && !is_row(value, reader, moves_column) {
            let keys = stated::values("", value);
            let holds_rows = |list: &Literal| {
                let first = list.items().next().filter(|_| list.source().starts_with('['));
                first.is_some_and(|first| first.is_dictionary() && is_row(first, reader, moves_column))
            };
            if let [only] = Vec::from_iter(keys.iter().map(|(_, list)| *list).filter(holds_rows))[..] {
                (value, stated) = (only, stated.and_values(&keys)?);
            }
        }
        match !value.is_dictionary() && lists_positions(value, reader) {
            true => value.items().for_each(&mut add),
            false => add(value),
        }
    }
    Ok((lines, stated))
}
