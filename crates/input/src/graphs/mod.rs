//! The file formats of graphs.
//!
//! graph6, sparse6, tables and JSON lines hold a graph a line, and are read as they arrive. A file in
//! any other format is held whole, and its parser takes one graph at a time off the front.

mod builder;
mod detect;
mod dimacs;
mod dot;
mod edge_table;
mod geoda;
mod gml;
mod graphml;
mod konect;
mod lgl;
mod listing;
mod lists;
mod mathematica;
mod matrix;
mod matrix_market;
mod metis;
mod multiline;
mod options;
mod pajek;
mod plantri;
mod python;
mod showg;
mod sif;
mod stream;
#[cfg(test)]
mod tests;
mod write;

use std::path::PathBuf;

use detect::Layout;
pub use options::ReadOptions;
use wintable_base::feed::Feed;
use wintable_base::{Error, Notices, Result, refuse};
use wintable_graph::Graph;
pub use write::OutputFormat;

use crate::text::literal::Literal;
use crate::text::{Document, Record, Records, Text, extension};

wintable_base::choices! {
    /// A format that the user can name.
    pub enum Format {
        Graph6 = "graph6" | "g6",
        Sparse6 = "sparse6" | "s6",
        Edges = "edges" | "edgelist" | "edge-list",
        Adjacency = "adjacency" | "adjlist" | "adjacency-list",
        Matrix = "matrix",
        Json = "json" | "python" | "dict" | "node-link",
        Dimacs = "dimacs",
        Graphml = "graphml" | "gexf",
        Dot = "dot" | "gv",
        Table = "table",
        Counted = "counted",
        Multiline = "multiline" | "multiline-adjlist",
        Mathematica = "mathematica",
        Gml = "gml",
        Pajek = "pajek",
        MatrixMarket = "mtx" | "matrix-market",
        Metis = "metis",
        Konect = "konect",
        Lgl = "lgl",
        Plantri = "plantri",
        Sif = "sif",
        Gal = "gal",
        Gwt = "gwt",
    }
}

impl Format {
    /// What a file's name suggests, where its content may not tell.
    fn of_name(name: &str) -> Option<Self> {
        Some(match &*extension(name) {
            "g6" | "s6" | "d6" | "graph6" | "sparse6" => Self::Graph6,
            "edges" | "edgelist" | "el" => Self::Edges,
            "adjlist" | "adj" => Self::Adjacency,
            "dot" | "gv" => Self::Dot,
            "gml" => Self::Gml,
            "metis" => Self::Metis,
            "lgl" => Self::Lgl,
            "sif" => Self::Sif,
            "gal" => Self::Gal,
            "gwt" | "kwt" => Self::Gwt,
            _ => return None,
        })
    }
}

/// Reads the next graph, if there is one. It moves the rest of the text past that graph as soon as
/// it knows where the graph ends, so that a fault inside can be skipped.
type Parser = for<'a> fn(&'a Document, &mut &'a str, &ReadOptions) -> Result<Option<Graph>>;

/// How much the look of a text says for a format.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// A plain list may look so too.
    Possible,
    /// No plain list looks so. A text that then fails is broken, and gets no other reading.
    Distinct,
}

/// Reads a text that holds one graph.
type Reader = fn(&Document, &str, &ReadOptions) -> Result<Graph>;

/// The graphs of these files in turn, each with its row if it stands in a table; `-` is standard input.
/// The columns are those of all the files, but for pipes after the first, which must wait their turn.
pub fn read_graph_records(
    paths: Vec<PathBuf>,
    options: ReadOptions,
    notices: Notices,
) -> Result<Records<Graph>> {
    // A misspelt last name should not come to light only after the other files are solved.
    for path in paths.iter().filter(|path| path.as_os_str() != "-") {
        if path.metadata().map_err(|cause| Error::reading(path.display(), cause))?.is_dir() {
            return Err(Error::reading(path.display(), "it is a folder: name the files in it"));
        }
    }
    let open = move |path: &PathBuf| {
        let graphs = Text::open(path, &notices)
            .and_then(|text| read(text.within(options.most_bytes), options.clone()));
        graphs.unwrap_or_else(|error| Records::bare(std::iter::once(Err(error))))
    };
    let mut paths = paths.into_iter();
    let Some(mut all) = paths.next().as_ref().map(&open) else {
        return Ok(Records::bare(std::iter::empty()));
    };
    if paths.len() == 0 {
        // A chain would copy each graph once more.
        return Ok(all);
    }
    for path in paths.as_slice().iter().filter(|path| path.is_file()) {
        let mut columns = open(path).columns;
        columns.retain(|name| !all.has_column(name));
        all.columns.extend(columns);
    }
    let later = paths.flat_map(move |path| open(&path).items.into_pieces());
    Ok(Records { columns: all.columns, items: Feed::new(all.items.into_pieces().chain(later)) })
}

/// The graphs of a file or a pipe.
pub fn read(mut text: Text, options: ReadOptions) -> Result<Records<Graph>> {
    let above = detect::pass_over(&mut text, options.header_lines.unwrap_or(0))?;
    let layout = detect::layout(&mut text, &options)?;
    if !layout.can_be_edge_table() {
        options.require_no_columns().map_err(|error| error.at(text.name()))?;
    }
    let format = match layout {
        Layout::Of(Format::Graph6 | Format::Sparse6) => return Ok(stream::nauty_lines(text, options)),
        Layout::Of(Format::Plantri) => return Ok(stream::plantri_lines(text, options)),
        Layout::Table(header) => return Ok(stream::table_rows(text, header, options)),
        Layout::JsonLines => {
            let first =
                Document::new("", detect::first_line(&mut text)?.unwrap_or_default(), None, text.notices());
            return Ok(stream::json_lines(text, columns(&first), options));
        }
        Layout::Showg => return Ok(each(Document::read(&mut text)?, showg::next_graph, options)),
        Layout::Of(format) => format,
    };
    let document = Document::read(&mut text)?.under(above);
    Ok(match format {
        Format::Json => {
            let document = python::unpack(document);
            Records::new(columns(&document), parse(document, python::next_graph, python::record, options))
        }
        Format::Graphml => Records::bare(graphml::graphs(document, options)),
        Format::Dimacs => each(document, dimacs::next_graph, options),
        Format::Dot => {
            text.require_memory(dot::weight_of_subgraphs(&document))?;
            each(document, dot::next_graph, options)
        }
        Format::Gml => each(document, gml::next_graph, options),
        Format::Mathematica => each(document, mathematica::next_graph, options),
        Format::Pajek => each(document, pajek::next_graph, options),
        Format::Counted => one(document, lists::read_counted, options),
        Format::Konect => one(document, konect::read, options),
        Format::Lgl => one(document, lgl::read, options),
        Format::MatrixMarket => one(document, matrix_market::read, options),
        Format::Metis => one(document, metis::read, options),
        Format::Multiline => one(document, multiline::read, options),
        Format::Sif => one(document, sif::read, options),
        Format::Gal => one(document, geoda::read_gal, options),
        Format::Gwt => one(document, geoda::read_gwt, options),
        _ => {
            let parser = lists::parser(&document, &options);
            each(document, parser, options)
        }
    })
}

fn one(document: Document, reader: Reader, options: ReadOptions) -> Records<Graph> {
    let is_empty = document.text().trim().is_empty();
    let read =
        move || document.conclude(reader(&document, document.text(), &options)).map_err(Error::skippable);
    Records::bare(std::iter::once_with(read).take(usize::from(!is_empty)))
}

fn each(document: Document, parser: Parser, options: ReadOptions) -> Records<Graph> {
    Records::new(Vec::new(), parse(document, parser, |_, _| None, options))
}

/// The keys of the first JSON object, if it is a table's row.
fn columns(document: &Document) -> Vec<String> {
    python::record(document, document.text()).map_or_else(Vec::new, |row| row.columns().to_vec())
}

/// `record` makes a row of the text that a graph was read from.
fn parse(
    document: Document,
    parser: Parser,
    record: fn(&Document, &str) -> Option<Record>,
    options: ReadOptions,
) -> impl Iterator<Item = Result<(Graph, Option<Record>)>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let mut rest = &document.text()[start..];
        document.point(rest);
        let graph = parser(&document, &mut rest, &options);
        let end = document.text().len() - rest.len();
        next = (end > start && !rest.is_empty()).then_some(end);
        let mark = |error: Error| if end > start { error.skippable() } else { error };
        let graph = document.conclude(graph).map_err(mark).transpose()?;
        Some(graph.map(|graph| (graph, record(&document, &document.text()[start..end]))))
    })
}

/// The graph of `--edges`: `0-1,1-2`, or a Python list or dictionary.
pub fn typed_edges(text: &str, options: &ReadOptions, notices: &Notices) -> Result<Graph> {
    let document = Document::new("--edges", text.to_owned(), None, notices);
    document.conclude(if mathematica::starts(text) {
        mathematica::only_graph(&document, options)
    } else if Literal::starts_on(text.trim()) {
        python::only_graph(&document, options)
    } else {
        lists::typed(&document, options)
    })
}

/// Checks `--vertices` against a format that has no unnamed vertices.
#[inline]
pub fn check_vertex_count(graph: Graph, options: &ReadOptions) -> Result<Graph> {
    match options.vertices.filter(|&wanted| wanted != graph.vertex_count()) {
        Some(wanted) => {
            refuse!("this graph has {} vertices, but --vertices is {wanted}", graph.vertex_count())
        }
        None => Ok(graph),
    }
}

fn directed() -> Error {
    Error::input(wintable_graph::graph6::DIRECTED)
}
