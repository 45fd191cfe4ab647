//! The formats with a graph a line, which are read as they arrive.

use std::borrow::Cow;

use wintable_base::Error;
use wintable_graph::{Graph, graph6};

use super::{ReadOptions, check_vertex_count, plantri, python};
use crate::text::literal::Literal;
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

pub(super) fn nauty_lines(text: Text, options: ReadOptions) -> Records<Graph> {
    let (mut previous, mut sparse): (Option<Graph>, _) = (None, false);
    Records::bare(text.filter_map_lines(move |text, line| {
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
        Some(
            graph
                .and_then(|graph| check_vertex_count(graph, &options))
                .map_err(|error| text.at_this_line(error)),
        )
    }))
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
    let rows = text.filter_map_lines(move |text, line| {
        let read = |row: &Record| match row.cell(column) {
            "" => Err(Error::input("the row's graph is empty")),
            cell => check_vertex_count(graph6::decode(cell)?, &options),
        };
        let graph = header
            .complete(line, text)
            .map_or_else(|error| Some(Err(error)), |()| header.read(line, text, read))?;
        Some(graph.map_err(|error| text.at_this_line(error)))
    });
    Records::new(columns, rows)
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
