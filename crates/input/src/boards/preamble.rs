//! What stands above the first position of a list: titles, comments, and perhaps a header.

use wintable_base::{Result, excerpt, refuse};

use super::columns::Columns;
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
    // A program that talks to us waits for the answer to its first line, even a bad one.
    let patience = if reader.pons { 1 } else { MAX_TITLE_LINES };
    let (mut lines, mut table, mut layout) =
        (Vec::new(), None::<(usize, Header, Columns)>, Layout::Lines(None));
    let (name, mut stated) = (text.name().clone(), Stated::default());
    let columns_of = |header: Header| {
        let columns = Columns::of(header.names(), reader.size(), moves_column);
        let fits = if moves_column.is_some() { !columns.moves.is_empty() } else { columns.has_position() };
        fits.then_some((header, columns))
    };
    for line in text.preview_cells().take(patience) {
        let cells = line?;
        let line = cells.trim().to_owned();
        let reader = Reader { letters: true, stated: Stated::default(), ..reader };
        let sized = Reader { stated, ..reader };
        if is_filler(&line) {
        } else if !reader.pons && starts_json(&line, reader) {
            (table, layout) = (None, Layout::Json);
            break;
        } else if line.starts_with('{') {
            (table, layout) = (None, Layout::JsonLines);
            break;
        } else if moves_column.is_none() && [reader, sized].iter().any(|it| it.read_line(&line).is_ok()) {
            // `My moves` is a title if what follows is no row under it.
            table.take_if(|(_, header, _)| header.row(&cells).is_err());
            layout = Layout::Lines(Some(line));
            break;
        }
        let is_header = |header: &Header| header.is_no_comment(&line) && !line.contains("\":");
        let header = Header::readings(&cells).filter(is_header).find_map(columns_of);
        if let Some((header, columns)) = header {
            let is_certain = header.is_certain() && !is_filler(&line);
            table = Some((lines.len(), header, columns));
            if is_certain {
                break;
            }
        } else if table.as_ref().is_some_and(|(_, header, _)| {
            moves_column.is_some()
                && !is_filler(&line)
                && header.row(&cells).is_ok()
                && !is_title(&line, reader)
        }) {
            break;
        }
        stated = stated.and_prose([&*line].into_iter()).unwrap_or(stated);
        lines.push(line);
    }
    if let Some((index, header, columns)) = table {
        lines.truncate(index);
        text.skip_lines(index + 1)?;
        layout = Layout::Table(header, columns);
    } else if let (Some(wanted), Layout::Lines(_)) = (moves_column, &layout) {
        let content = lines.iter().filter(|line| !is_filler(line));
        if let Some(header) = content
            .filter_map(|line| Header::of(line))
            .rev()
            .max_by_key(|it| (it.is_certain(), it.names().len()))
        {
            return Err(no_such_column(wanted, header.names()).at(name));
        }
    } else if matches!(layout, Layout::Lines(Some(_)) | Layout::Json | Layout::JsonLines)
        && lines.iter().all(|line| is_filler(line) || is_title(line, reader))
    {
        for (index, title) in lines.iter().enumerate().filter(|(_, line)| !is_filler(line)) {
            text.notices().tell(format_args!(
                "{name}, line {}: passed over the title {}",
                index + 1,
                excerpt(title)
            ));
        }
        // In Pons's format an empty line is the empty board.
        text.skip_lines(if reader.pons { 0 } else { lines.len() })?;
    }
    let stated = Stated::default().and_prose(lines.iter().map(String::as_str));
    match stated.and_then(|stated| stated.size(reader.asked).map(|_| stated)) {
        Ok(stated) => Ok((layout, stated)),
        Err(error) => refuse!("{name}: {error}"),
    }
}

pub(super) fn no_such_column(wanted: &str, names: &[String]) -> wintable_base::Error {
    let names = Vec::from_iter(names.iter().take(50).map(|name| excerpt(name))).join(", ");
    wintable_base::Error::input(format!(
        "--moves-column: there is no column {}, only {names}",
        excerpt(wanted)
    ))
}

/// Whether a line is a few words, with no game among them. One word, or words in cells, may be a header.
fn is_title(line: &str, reader: Reader) -> bool {
    let line = line.trim_end_matches([',', ';', '\t']);
    let words = || line.split([' ', ',', ';', '\t', ':']).filter(|word| !word.is_empty());
    let is_game =
        |word: &str| word.len() > 2 && !word.contains(char::is_alphabetic) && reader.read_moves(word).is_ok();
    let has_cells =
        line.contains(['\t', ';', '|']) || line.split(',').skip(1).any(|rest| !rest.starts_with(' '));
    words().nth(1).is_some()
        && words().any(|word| word.split(|c: char| !c.is_alphabetic()).any(is_word))
        && !words().any(is_game)
        && !has_cells
}

/// Whether a line starts a value that goes on below, or that lists several positions.
fn starts_json(line: &str, reader: Reader) -> bool {
    if !line.starts_with(['[', '{']) {
        return false;
    }
    let is_open = line.ends_with(['[', '{', ',', ']'])
        && line.matches(['[', '{']).count() > line.matches([']', '}']).count();
    let lists_objects = line.match_indices('[').any(|(at, _)| line[at + 1..].trim_start().starts_with('{'));
    let is_row = |object: Literal| super::objects::is_row(object, reader, None);
    let lists_games =
        |list: Literal| list.source().starts_with('[') && super::objects::lists_positions(list, reader);
    match Literal::whole(line) {
        Some(value) if value.is_dictionary() => lists_objects && !is_row(value),
        Some(value) => lists_games(value),
        None => is_open || lists_objects,
    }
}
