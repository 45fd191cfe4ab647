//! Edge lists, adjacency lists and matrices, as plain text or CSV.

mod adjacency;
mod body;
mod comments;
mod counted;
mod counts;
mod header;
mod plain;
mod readings;
mod rows;
mod slips;
mod square;
mod style;
mod typed;

pub(super) use counts::Banner;
use rows::Rows;
use style::{SPACED, Style};
pub(super) use typed::typed;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::{Format, Parser, ReadOptions};
use crate::text::{Document, content, is_filler};

/// A graph, and the format in which it was written.
#[derive(Clone)]
struct List {
    format: Format,
    graph: Graph,
    /// The edges as the file counts them, where one may stand twice.
    mentions: usize,
}

/// A blank line ends a graph only in a file whose first lines are a complete graph, and no edge list.
pub(super) fn parser(document: &Document, options: &ReadOptions) -> Parser {
    let mut rest = document.text();
    let blocks = [(); 2].map(|()| take_block(document, &mut rest));
    let list = |block| document.attempt(|| readings::read(document, block, options)).result.ok().flatten();
    let starts = blocks.map(|block| content(block).next()?.split(|c: char| !c.is_alphanumeric()).next());
    let are_several = starts[1].and_then(|_| list(blocks[0])).is_some_and(|first| match first.format {
        Format::Edges => false,
        // Lists that share no vertex are the components of one graph.
        Format::Adjacency => starts[0] == starts[1],
        Format::Matrix if first.graph.vertex_count() > 2 => true,
        format => list(blocks[1]).is_some_and(|second| second.format == format),
    });
    if are_several { next_block } else { next_graph }
}

/// Takes the lines up to the first blank one that follows a row.
fn take_block<'a>(document: &Document, rest: &mut &'a str) -> &'a str {
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';'));
    let next = rest.lines().skip_while(|line| is_filler(line.trim())).find(|line| is_blank(line));
    document.take_before(rest, next)
}

fn next_block<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let block = take_block(document, rest);
    let Some(first) = content(block).next() else { return Ok(None) };
    let Some(List { format, graph, mentions }) = readings::read(document, block, options)? else {
        return Ok(None);
    };
    // An adjacency list may have no line that is longer than an edge. A caption is no such list.
    let is_adjacency = mentions == 2 * graph.edge_count() && !first.contains(char::is_alphabetic);
    if format == Format::Edges && !is_adjacency {
        document.point(first);
        refuse!("{} starts no graph like those above it: start a caption with #", excerpt(first));
    }
    Ok(Some(graph))
}

fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let mut marks = rest.lines().filter(|line| Banner::parse(line).is_some() || !is_filler(line.trim()));
    let first = marks.next();
    let next = marks.find(|line| Banner::parse(line).is_some());
    let text = document.take_before(rest, next);
    let Some((line, banner)) = first.and_then(|line| Some((line, Banner::parse(line)?))) else {
        return Ok(readings::read(document, text, options)?.map(|list| list.graph));
    };
    options.require_no_columns()?;
    let body = body::Body::bare(Rows::new(document, text, SPACED)?);
    let graph = plain::edges(&body, &ReadOptions { case_sensitive: true, ..options.clone() })?.graph;
    if Banner::of(&graph) != banner && options.vertices.is_none() {
        document.point(line);
        let (n, p) = (graph.vertex_count(), graph.edge_count());
        refuse!("the lines below give n={n} p={p}: if they are not cut off, mend or remove this one");
    }
    Ok(Some(graph))
}

/// The graph of a list under its counts.
pub(super) fn read_counted(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    counted::read(Rows::new(document, text, Style::guess(text))?, options)
}
