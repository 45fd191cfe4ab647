//! The formats with a graph a line, which are read as they arrive.

use std::borrow::Cow;
use std::sync::Arc;

use wintable_base::{Error, Result};
use wintable_graph::{Graph, graph6};

use super::{ReadOptions, check_vertex_count, plantri, python};
use crate::text::literal::Literal;
use crate::text::record::position;
use crate::text::table::Header;
use crate::text::{Document, Record, Records, Text, is_filler};

/// The headings under which a table holds its graphs.
pub(super) const GRAPH_COLUMN: &[&str] = &["graph6", "sparse6", "g6", "s6", "graph"];

/// The line without what a spreadsheet puts around a single cell, or Python around a printed string.
pub(super) fn lone_cell(line: &str) -> Cow<'_, str> {
    let cell = line.trim().trim_end_matches([',', ';']).trim_matches('"');
    let string = Some(cell.strip_prefix('b').unwrap_or(cell)).filter(|string| string.starts_with('\''));
    string.and_then(Literal::whole).and_then(Literal::scalar).unwrap_or(cell.into())
}

/// Whether two bytes begin sparse6 on more than 62 vertices, where a short line can make a large graph.
fn begins_large_sparse6(before: u8, byte: u8) -> bool {
    (before == b':') & (byte == b'~')
}

/// For plain lines, which are bare graph6 or sparse6. One that starts with a backtick may be Markdown's fence.
fn may_follow_in_nauty(before: u8, byte: u8) -> bool {
    let (is_letter, is_first) = (byte.wrapping_sub(b'?') <= b'~' - b'?', before == b'\n');
    let may_be_first = (is_letter & (byte != b'`')) | (byte == b':');
    let may_be_later = (is_letter & !begins_large_sparse6(before, byte)) | (byte == b'\n');
    (is_first & may_be_first) | (!is_first & may_be_later)
}

pub(super) fn nauty_lines(text: Text, options: ReadOptions) -> Records<Graph> {
    let (mut previous, mut sparse): (Option<Graph>, _) = (None, false);
    let of_lots = options.clone();
    let read_plain =
        move |line: &str, _: &Arc<str>, _| Ok((check_vertex_count(graph6::decode(line)?, &of_lots)?, None));
    let items = text.feed_lines(may_follow_in_nauty, read_plain, move |text, line| {
        // After sparse6 a lone `;` is an increment that changes nothing, not a spreadsheet's empty row.
        let cell = match line.trim() {
            ";" if sparse => ";".into(),
            line if is_filler(line) => return None,
            line if graph6::is_plain(line) => line.into(),
            line => lone_cell(line),
        };
        let cell = graph6::without_header(&cell);
        if cell.is_empty() {
            return None;
        }
        sparse = cell.starts_with([':', ';']);
        let graph = graph6::decode_after(previous.as_ref(), cell);
        previous = graph.as_ref().ok().cloned();
        let graph = graph.and_then(|graph| check_vertex_count(graph, &options));
        Some(graph.map(|graph| (graph, None)).map_err(|error| text.at_this_line(error)))
    });
    Records { columns: Vec::new(), items }
}

pub(super) fn plantri_lines(text: Text, options: ReadOptions) -> Records<Graph> {
    Records::bare(text.filter_map_lines(move |text, line| {
        let graph = (!is_filler(line.trim())).then(|| plantri::decode(line))?;
        Some(
            graph
                .and_then(|graph| check_vertex_count(graph, &options))
                .map_err(|error| text.at_this_line(error)),
        )
    }))
}

pub(super) fn table_rows(text: Text, header: Header, options: ReadOptions) -> Records<Graph> {
    let column = header.column(GRAPH_COLUMN).expect("the header was found by this column");
    let columns = header.names().to_vec();
    let is_there = |name: &&str| position(&columns, name).is_some();
    let needs_rows = options.rows_only_with.is_none_or(|names| names.iter().any(is_there));
    let has_plain_lines = header.has_numbered_rows();
    let may_follow = move |before: u8, byte: u8| {
        let starts_well = (before != b'\n') | byte.is_ascii_digit();
        has_plain_lines & starts_well & (byte != b'"') & !begins_large_sparse6(before, byte)
    };
    let (header_of_lots, options_of_lots) = (header.clone(), options.clone());
    let read_plain = move |line: &str, file: &Arc<str>, number| {
        if !needs_rows && let Some(cell) = header_of_lots.bare_cell(line, column) {
            return Ok((graph_in(cell, &options_of_lots)?, None));
        }
        let row = header_of_lots.record(line, file, number)?.expect("a plain line is a row");
        Ok((graph_in(row.cell(column), &options_of_lots)?, Some(row)))
    };
    let items = text.feed_lines(may_follow, read_plain, move |text, line| {
        let read = |row: &Record| graph_in(row.cell(column), &options);
        let graph = header
            .complete(line, text)
            .map_or_else(|error| Some(Err(error)), |()| header.read(line, text, read))?;
        Some(graph.map_err(|error| text.at_this_line(error)))
    });
    Records { columns, items }
}

#[inline]
fn graph_in(cell: &str, options: &ReadOptions) -> Result<Graph> {
    match cell {
        "" => Err(Error::input("the row's graph is empty")),
        cell => check_vertex_count(graph6::decode(cell)?, options),
    }
}

pub(super) fn json_lines(text: Text, columns: Vec<String>, options: ReadOptions) -> Records<Graph> {
    let rows = text.filter_map_lines(move |text, line| {
        if is_filler(line.trim()) {
            return None;
        }
        let document = Document::new(text.name(), std::mem::take(line), Some(text.line()), text.notices());
        let graph = document.conclude(python::only_graph(&document, &options)).map_err(Error::skippable);
        Some(graph.map(|graph| (graph, python::record(&document, document.text()))))
    });
    Records::new(columns, rows)
}
