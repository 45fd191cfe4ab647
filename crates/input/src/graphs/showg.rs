//! What nauty's showg and listg print: `Graph 1, order 7.`, then neighbours, edges or a matrix.

use std::borrow::Cow;

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::{Builder, too_many_vertices};
use super::matrix::{self, MatrixRow};
use super::{ReadOptions, check_vertex_count};
use crate::text::{Document, is_filler};

/// The number of vertices, if the line is a graph's title.
pub(super) fn order(line: &str) -> Option<usize> {
    let (id, n) = line.trim().strip_prefix("Graph ")?.split_once(", order ")?;
    id.parse::<u64>().ok().and(n.strip_suffix('.')?.parse().ok())
}

pub(super) fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let mut titles = rest.lines().filter_map(|line| Some((line, order(line)?)));
    let Some((title, n)) = titles.next() else { return Ok(None) };
    let text = document.take_before(rest, titles.next().map(|(next, _)| next));
    let body = &text[document.offset(title) - document.offset(text) + title.len()..];
    document.point(title);
    if n > Graph::MAX_VERTICES {
        return Err(too_many_vertices());
    }
    let lines = body.lines().filter(|line| !is_filler(line.trim()));
    let first = lines.clone().next().unwrap_or_default();
    let graph = match first.split_whitespace().take(2).collect::<Vec<_>>()[..] {
        _ if first.contains(':') => neighbours(document, lines)?,
        [count, edge_count] if count.parse() == Ok(n) => {
            document.point(first);
            edges(document, n, edge_count, lines.skip(1))?
        }
        _ => matrix::read(document, &matrix::numbered(n), lines.map(matrix_row), &ReadOptions::default())?,
    };
    document.point(title);
    if graph.vertex_count() != n {
        refuse!("this line promises {n} vertices, but {} follow", graph.vertex_count());
    }
    check_vertex_count(graph, options).map(Some)
}

/// `0 : 3 5;`, perhaps over several lines. Under `-t` only the earlier end lists an edge.
fn neighbours<'a>(document: &Document, lines: impl Iterator<Item = &'a str> + Clone) -> Result<Graph> {
    let mut builder = Builder::new(document, &ReadOptions::default());
    for (name, _) in lines.clone().filter_map(|line| line.split_once(':')) {
        document.point(name);
        builder.declare(name.trim())?;
    }
    let mut open = None;
    for line in lines {
        document.point(line);
        let (u, list) = match (line.split_once(':'), open) {
            (Some((name, list)), None) => (builder.declared(name.trim())?, list),
            (None, Some(u)) => (u, line),
            _ => refuse!("a list of neighbours starts as in '0 :' and ends in ';'"),
        };
        let closed = list.trim_end().strip_suffix(';');
        for name in closed.unwrap_or(list).split_whitespace() {
            let v = builder.declared(name)?;
            builder.link(u, v)?;
        }
        open = closed.is_none().then_some(u);
    }
    if open.is_some() {
        refuse!("the line is cut off: it does not end in ';'");
    } else if !builder.is_triangular() {
        builder.require_symmetry("")?;
    }
    builder.finish()
}

/// Pairs, several to a line.
fn edges<'a>(
    document: &Document,
    n: usize,
    promised: &str,
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Result<Graph> {
    let mut ends = lines.flat_map(str::split_whitespace);
    let found = ends.clone().count();
    if found % 2 == 1 || promised.parse() != Ok(found / 2) {
        refuse!("this line promises {} edges, but {found} ends follow", excerpt(promised));
    }
    let mut builder = Builder::new(document, &ReadOptions::default());
    // Only under `-o1` is there a vertex n.
    builder.declare_numbers(usize::from(ends.clone().any(|end| end.parse() == Ok(n))), n)?;
    while let Some((u, v)) = ends.next().zip(ends.next()) {
        document.point(u);
        let (u, v) = (builder.declared(u)?, builder.declared(v)?);
        builder.link(u, v)?;
    }
    builder.finish()
}

fn matrix_row(source: &str) -> Result<MatrixRow<'_>> {
    let digits = source.matches(|c: char| !c.is_whitespace()).take(Graph::MAX_VERTICES + 1);
    Ok(MatrixRow { source, cells: digits.map(Cow::Borrowed).collect() })
}
