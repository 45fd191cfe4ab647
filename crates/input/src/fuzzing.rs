//! The parsers as the targets in `.ci/fuzz/` reach them. Each function panics if a property fails.

use std::io::Cursor;

use wintable_base::Result;
use wintable_connect4::{Board, Size};
use wintable_graph::Graph;

use crate::boards::PositionOptions;
use crate::graphs::{Format, OutputFormat, ReadOptions};
use crate::text::{Document, Text};
use crate::{boards, graphs};

/// Enough to reach what follows a first graph or a bad line.
const MAX_ITEMS: usize = 8;

fn text(data: &[u8]) -> Result<Text> {
    Text::new("input", Cursor::new(data.to_vec()), &Default::default())
}

/// The value, if there is one. An error must be a single line.
fn accepted<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().contains(char::is_control), "{error:?}")).ok()
}

/// The input's last byte picks the flags, so that a plain file is a good seed.
fn flags(data: &[u8]) -> usize {
    data.last().map_or(0, |&byte| usize::from(byte ^ b'\n'))
}

fn graphs(data: &[u8], formats: &[Option<Format>], output: OutputFormat) {
    let flags = flags(data);
    let options = ReadOptions {
        most_bytes: None,
        rows_only_with: None,
        format: formats[flags % formats.len()],
        vertices: (flags & 32 != 0).then_some(6),
        header_lines: (flags & 64 != 0).then_some(flags & 1),
        case_sensitive: flags & 128 != 0,
        ends: if flags % 7 == 6 { vec!["2".into(), "b".into()] } else { Vec::new() },
        edge_if: (flags % 11 == 10).then(|| "3!=0".into()),
        drop_loops: flags % 13 == 12,
    };
    let Some(graphs) = accepted(text(data).and_then(|text| graphs::read(text, options))) else { return };
    graphs.without_rows().take(MAX_ITEMS).filter_map(accepted).for_each(|graph| round_trip(&graph, output));
}

fn round_trip(graph: &Graph, output: OutputFormat) {
    let mut written = String::new();
    output.write(graph, 0, &mut written);
    let again = text(written.as_bytes()).and_then(|text| graphs::read(text, ReadOptions::default()));
    let again = again
        .and_then(|graphs| graphs.without_rows().collect::<Result<Vec<_>>>())
        .expect("we read what we write");
    let shape = |graph: &Graph| (graph.vertex_count(), graph.edge_count());
    assert_eq!(again.iter().map(shape).collect::<Vec<_>>(), [shape(graph)], "{written}");
}

/// graph6, sparse6 and tables, with gzip, the encodings and the guess of a format.
pub fn nauty(data: &[u8]) {
    graphs(data, &[None, Some(Format::Graph6), Some(Format::Table)], OutputFormat::Sparse6);
}

/// Edge lists, adjacency lists, matrices, DIMACS and `--edges`.
pub fn lists(data: &[u8]) {
    let told = [Format::Edges, Format::Adjacency, Format::Matrix, Format::Dimacs].map(Some);

    graphs(data, &told, OutputFormat::Edges);
    // The guess may be DOT, whose names only DOT keeps apart.
    graphs(data, &[None], OutputFormat::Dot);
    accepted(graphs::typed_edges(
        &String::from_utf8_lossy(data),
        &ReadOptions::default(),
        &Default::default(),
    ));
}

/// Python and JSON values.
pub fn python(data: &[u8]) {
    graphs(data, &[Some(Format::Json)], OutputFormat::Json);
}

/// DOT.
pub fn dot(data: &[u8]) {
    graphs(data, &[Some(Format::Dot)], OutputFormat::Dot);
}

/// GraphML and GEXF.
pub fn graphml(data: &[u8]) {
    graphs(data, &[Some(Format::Graphml)], OutputFormat::Dot);
}

/// GML.
pub fn gml(data: &[u8]) {
    graphs(data, &[Some(Format::Gml)], OutputFormat::Dot);
}

/// Mathematica.
pub fn mathematica(data: &[u8]) {
    graphs(data, &[Some(Format::Mathematica)], OutputFormat::Dot);
}

/// The formats that are lines under counts or headings.
pub fn counted(data: &[u8]) {
    use Format::{Counted, Gal, Gwt, Konect, Lgl, MatrixMarket, Metis, Multiline, Pajek, Plantri, Sif};
    let formats = [Counted, Gal, Gwt, Konect, Lgl, MatrixMarket, Metis, Multiline, Pajek, Plantri, Sif];
    formats.into_iter().for_each(|format| graphs(data, &[Some(format)], OutputFormat::Dot));
}

/// Connect 4 boards.
pub fn boards(data: &[u8]) {
    let document = text(data).and_then(|mut text| Document::read(&mut text));
    if let Some(board) = accepted(document.and_then(|document| boards::board(&document, Default::default())))
    {
        assert!(board.valid_moves().all(|column| board.after(column).ply() == board.ply() + 1));
    }
}

/// Lists and tables of move strings and of boards.
pub fn moves(data: &[u8]) {
    let flags = flags(data);
    let options = PositionOptions {
        size: Size::new(12, 9).ok().filter(|_| flags & 1 != 0),
        zero_based: flags & 2 != 0,
        spaced: flags & 4 != 0,
        pons: flags & 8 != 0,
        games: flags & 64 != 0,
        moves_column: (flags & 16 != 0).then(|| "game".to_owned()),
        symbols: if flags & 32 != 0 { vec!["o".to_owned(), "x".to_owned()] } else { Vec::new() },
        most_bytes: None,
    };
    let Some(positions) = accepted(text(data).and_then(|text| boards::position_records(text, options)))
    else {
        return;
    };
    for (moves, board) in positions.without_rows().take(MAX_ITEMS).filter_map(accepted) {
        assert_eq!(Board::from_moves(board.size(), &moves).ok(), Some(board));
    }
}
