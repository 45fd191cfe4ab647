//! What stands above the first position of a list: titles, comments, and perhaps a header.

use wintable_base::{Error, Result, excerpt};

use super::columns::{Cells, Columns};
use super::objects;
use super::position::{Reader, is_word};
use super::stated::Stated;
use crate::text::literal::Literal;
use crate::text::table::{Header, MAX_TITLE_LINES};
use crate::text::{Text, is_filler};

/// How the rest of a list is laid out.
pub(super) enum Layout {
    /// Moves or a board on each line; the first line, if it is one.
    Lines(Option<String>),
    Table(Header, Columns),
    /// An object on each line.
    JsonLines,
    /// JSON that must be held whole.
    Json,
}

/// Reads up to the first position. Also gives what the lines before it state.
pub(super) fn read(text: &mut Text, reader: Reader, moves_column: Option<&str>) -> Result<(Layout, Stated)> {
    let (layout, above) = look_ahead(text, reader, moves_column)?;
    let (name, content) = (text.name().clone(), || above.iter().filter(|line| !is_filler(line)));
    match (&layout, moves_column) {
        (Layout::Table(..), _) => text.skip_lines(above.len() + 1)?,
        (Layout::Lines(_), Some(wanted)) => {
            let headers = content().filter_map(|line| Header::of(line)).rev();
            if let Some(header) = headers.max_by_key(|header| (header.is_certain(), header.names().len())) {
                return Err(no_such_column(wanted, header.names()).at(name));
            }
        }
        (Layout::Lines(None), _) => {}
        _ if content().next().is_some() && content().all(|line| is_title(line, reader)) => {
            for line in &above {
                text.skip_lines(1)?;
                if !is_filler(line) {
                    text.tell(format_args!("passed over the title {}", excerpt(line)));
                }
            }
        }
        _ => {}
    }
    let stated = Stated::default().and_prose(above.iter().map(String::as_str));
    let checked = stated.and_then(|stated| stated.size(reader.asked).map(|_| (layout, stated)));
    checked.map_err(|error| error.at(name))
}

/// The layout, and the lines above its header or its first position.
fn look_ahead(text: &mut Text, reader: Reader, moves_column: Option<&str>) -> Result<(Layout, Vec<String>)> {
    // A program that talks to us waits for the answer to its first line, even a bad one.
    let patience = if reader.pons { 1 } else { MAX_TITLE_LINES };
    let (mut above, mut first) = (Vec::<String>::new(), None);
    // The last line that can be the header: a title may hold the word `moves` too.
    let mut table: Option<(usize, Header, Columns)> = None;
    for cells in text.preview_cells().take(patience) {
        let cells = cells?;
        let line = cells.trim();
        let stated = Stated::default().and_prose(above.iter().map(String::as_str)).unwrap_or_default();
        let reader = Reader { letters: true, stated, ..reader };
        let header = header(&cells, reader, moves_column);
        let is_row_of = |(_, header, _): &(usize, Header, Columns)| header.row(&cells).is_ok();
        if !is_filler(line) {
            if !reader.pons && starts_json(line, reader) {
                return Ok((Layout::Json, above));
            } else if line.starts_with('{') {
                return Ok((Layout::JsonLines, above));
            }
            // `a1,a2,b1,b2` could be played.
            let names_cells = header.as_ref().is_some_and(|(header, columns)| {
                matches!(&columns.cells, Some(Cells::Named(size, _)) if size.cells() == header.names().len())
            });
            let is_read = |stated| Reader { stated, ..reader }.read_line(line).is_ok();
            if moves_column.is_none() && !names_cells && (is_read(stated) || is_read(Stated::default())) {
                (table, first) = (table.filter(is_row_of), Some(line.to_owned()));
                break;
            }
            let is_settled = |table: &_| is_row_of(table) && (table.1.is_certain() || moves_column.is_some());
            if header.is_none() && !is_title(line, reader) && table.as_ref().is_some_and(is_settled) {
                break;
            }
        }
        if let Some((header, columns)) = header {
            let is_certain = header.is_certain() && !is_filler(line) && !is_title(line, reader);
            table = Some((above.len(), header, columns));
            if is_certain {
                break;
            }
        }
        above.push(line.to_owned());
    }
    let Some((index, header, columns)) = table else { return Ok((Layout::Lines(first), above)) };
    above.truncate(index);
    Ok((Layout::Table(header, columns), above))
}

/// The line as a header, if it names a column of positions.
fn header(line: &str, reader: Reader, moves_column: Option<&str>) -> Option<(Header, Columns)> {
    let mut readings =
        Header::readings(line).filter(|header| header.is_no_comment(line) && !line.contains("\":"));
    readings.find_map(|header| {
        let columns = Columns::of(header.names(), reader.size(), moves_column);
        let fits = if moves_column.is_some() { !columns.moves.is_empty() } else { columns.has_position() };
        fits.then_some((header, columns))
    })
}

pub(super) fn no_such_column(wanted: &str, names: &[String]) -> Error {
    let names = Vec::from_iter(names.iter().take(50).map(|name| excerpt(name))).join(", ");
    Error::input(format!("--moves-column: there is no column {}, only {names}", excerpt(wanted)))
}

/// Whether a line is a few words, with no game among them. One word, or words in cells, may be a header,
/// and words on counting from 0 must be heeded.
fn is_title(line: &str, reader: Reader) -> bool {
    let line = line.trim_end_matches([',', ';', '\t']);
    let words = || line.split([' ', ',', ';', '\t', ':']).filter(|word| !word.is_empty());
    let is_game =
        |word: &str| word.len() > 2 && !word.contains(char::is_alphabetic) && reader.read_moves(word).is_ok();
    let has_cells =
        line.contains(['\t', ';', '|']) || line.split(',').skip(1).any(|rest| !rest.starts_with(' '));
    let tells_of_zero =
        line.split(|c: char| !c.is_alphanumeric()).any(|word| ["0", "zero"].contains(&&*word.to_lowercase()));
    words().nth(1).is_some()
        && words().any(|word| word.split(|c: char| !c.is_alphabetic()).any(is_word))
        && !words().any(is_game)
        && !has_cells
        && (reader.zero_based || !tells_of_zero)
}

/// Whether a line starts a value that goes on below, or that lists several positions.
fn starts_json(line: &str, reader: Reader) -> bool {
    if !line.starts_with(['[', '{']) {
        return false;
    }
    let is_open = line.ends_with(['[', '{', ',', ']'])
        && line.matches(['[', '{']).count() > line.matches([']', '}']).count();
    let lists_objects = line.match_indices('[').any(|(at, _)| line[at + 1..].trim_start().starts_with('{'));
    let is_row = |object: Literal| objects::is_row(object, reader, None);
    let lists_games =
        |list: Literal| list.source().starts_with('[') && objects::lists_positions(list, reader);
    match Literal::whole(line) {
        Some(value) if value.is_dictionary() => lists_objects && !is_row(value),
        Some(value) => lists_games(value),
        None => is_open || lists_objects,
    }
}
