//! The file formats of graphs.
//!
//! graph6, sparse6, tables and JSON lines hold a graph a line, and are read as they arrive. A file in
//! any other format is held whole, and its parser takes one graph at a time off the front.

mod builder;
mod detect;
mod dimacs;
mod dot;
mod graphml;
mod lists;
mod matrix;
mod nauty;
mod python;
mod showg;
mod stream;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use nauty::{decode, encode};
pub(crate) use write::OutputFormat;

use crate::Graph;
use crate::error::{Error, Result, refuse};
use crate::text::literal::Literal;
use crate::text::{Document, Text};
use detect::Layout;

/// The graphs of an input, in order. After a skippable error more may follow.
pub(crate) type Graphs = Box<dyn Iterator<Item = Result<Graph>> + Send>;

/// A format that the user can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[value(alias = "g6")]
    Graph6,
    #[value(alias = "s6")]
    Sparse6,
    #[value(aliases = ["edgelist", "edge-list"])]
    Edges,
    #[value(aliases = ["adjlist", "adjacency-list"])]
    Adjacency,
    Matrix,
    #[value(aliases = ["python", "dict", "node-link"])]
    Json,
    Dimacs,
    #[value(alias = "gexf")]
    Graphml,
    #[value(alias = "gv")]
    Dot,
    Table,
}

/// What the user says about an input. Whatever is left open is worked out from the content.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) format: Option<Format>,
    /// The number of vertices, those that the input does not name included.
    pub(crate) vertices: Option<usize>,
    /// How many lines of titles and headers stand above a list or a matrix.
    pub(crate) header_lines: Option<usize>,
    /// In a list, names that differ in letter case are different vertices.
    pub(crate) case_sensitive: bool,
}

/// Reads the next graph, if there is one. It moves the rest of the text past that graph as soon as
/// it knows where the graph ends, so that a fault inside can be skipped.
type Parser = for<'a> fn(&'a Document, &mut &'a str, ReadOptions) -> Result<Option<Graph>>;

/// The graphs of a file or a pipe.
pub(crate) fn read(mut text: Text, options: ReadOptions) -> Result<Graphs> {
    let parser: Parser = match detect::layout(&mut text, options)? {
        Layout::Nauty => return Ok(stream::nauty_lines(text, options)),
        Layout::Table(header) => return Ok(stream::table_rows(text, header, options)),
        Layout::JsonLines => return Ok(stream::json_lines(text, options)),
        Layout::Python => {
            let document = python::unpack(Document::read(&mut text)?);
            return Ok(Box::new(parse(document, python::next_graph, options)));
        }
        Layout::Showg => showg::next_graph,
        Layout::List => lists::next_graph,
        Layout::Dimacs => dimacs::next_graph,
        Layout::Graphml => graphml::next_graph,
        Layout::Dot => dot::next_graph,
    };
    Ok(Box::new(parse(Document::read(&mut text)?, parser, options)))
}

fn parse(document: Document, parser: Parser, options: ReadOptions) -> impl Iterator<Item = Result<Graph>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let mut rest = &document.text()[start..];
        document.point(rest);
        let graph = parser(&document, &mut rest, options);
        let end = document.text().len() - rest.len();
        next = (end > start && !rest.is_empty()).then_some(end);
        let mark = |error: Error| if end > start { error.skippable() } else { error };
        document.conclude(graph).map_err(mark).transpose()
    })
}

/// The graph of `--edges`: `0-1,1-2`, or a Python list or dictionary.
pub(crate) fn typed_edges(text: &str, options: ReadOptions) -> Result<Graph> {
    let document = Document::new("--edges", text.to_owned(), None);
    document.conclude(if Literal::starts_on(text.trim()) {
        python::only_graph(&document, options)
    } else {
        lists::typed(&document, options)
    })
}

/// Checks `--vertices` against a format that has no unnamed vertices.
pub(crate) fn check_vertex_count(graph: Graph, options: ReadOptions) -> Result<Graph> {
    match options.vertices.filter(|&wanted| wanted != graph.vertex_count()) {
        Some(wanted) => {
            refuse!("this graph has {} vertices, but --vertices is {wanted}", graph.vertex_count())
        }
        None => Ok(graph),
    }
}

fn directed() -> Error {
    Error::input(crate::text::literal::DIRECTED)
}
