//! METIS: `VERTICES EDGES [FORMAT [WEIGHTS]]`, then the neighbours of vertex 1, 2 and so on, a line each.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::Builder;
use super::{Look, ReadOptions};
use crate::text::{Document, content, counts, is_filler};

struct Header {
    vertices: usize,
    /// Courses that use this layout often leave it out.
    edges: Option<usize>,
    /// The numbers that stand before a vertex's neighbours: its size and its weights.
    lead: usize,
    has_edge_weights: bool,
}

impl Header {
    fn parse(line: &str) -> Option<Self> {
        let counts = counts(line)?;
        let format = counts.get(2).copied().unwrap_or(0);
        let [size, weights, edge_weights] = [format / 100, format / 10 % 10, format % 10];
        let lead =
            size.saturating_add(weights.saturating_mul(counts.get(3).map_or(1, |&count| count.max(1))));
        let (vertices, edges) = (counts[0], counts.get(1).copied());
        let header = Self { vertices, edges, lead, has_edge_weights: edge_weights == 1 };
        (size.max(weights).max(edge_weights) <= 1).then_some(header)
    }

    fn neighbours<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        line.split_whitespace().skip(self.lead).step_by(1 + usize::from(self.has_edge_weights))
    }
}

/// The lines of the vertices. A blank one is an isolated vertex.
fn vertex_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.trim_end().lines().map(str::trim).skip_while(|line| is_filler(line)).skip(1);
    lines.filter(|line| line.is_empty() || !is_filler(line))
}

/// Possible if the first line counts vertices, and the others can be their neighbours.
pub(super) fn look(text: &str) -> Option<Look> {
    let header = Header::parse(content(text).next()?)?;
    let is_vertex = |word: &str| word.parse().is_ok_and(|v: usize| v <= header.vertices);
    let lines: Vec<_> = vertex_lines(text).take(Graph::MAX_VERTICES + 1).collect();
    if lines.is_empty() && header.edges == Some(0) && header.vertices > 1 {
        return Some(Look::Possible);
    } else if !(2..=header.vertices).contains(&lines.len())
        || !lines.iter().flat_map(|line| header.neighbours(line)).all(is_vertex)
    {
        return None;
    }
    // No list has lines that start alike and differ much in length, nor an isolated vertex twice.
    let starts = lines
        .iter()
        .filter_map(|line| Some((line.split_whitespace().next()?, line.split_whitespace().count())));
    let mut starts: Vec<_> = starts.collect();
    starts.sort_unstable();
    let widths = || starts.iter().map(|&(_, width)| width);
    let is_ragged = widths().max() > widths().min().max(Some(2));
    let is_distinct = starts.windows(2).any(|pair| pair[0].0 == pair[1].0 && (is_ragged || pair[1].1 == 1));
    Some(if is_distinct { Look::Distinct } else { Look::Possible })
}

pub(super) fn read(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let first = content(text).next().unwrap_or_default();
    document.point(first);
    let Some(header) = Header::parse(first) else {
        refuse!("METIS starts with 'VERTICES EDGES', not with {}", excerpt(first));
    };
    let (n, lines) = (header.vertices, vertex_lines(text));
    // An editor may have dropped the blank lines at the end. Then the number of edges vouches for the rest.
    let count = lines.clone().count();
    let blanks = text[text.trim_end().len()..].lines().skip(1).count();
    if count > n || (count + blanks < n && header.edges.is_none()) {
        refuse!("this line promises {n} vertices, a line each, but {count} lines follow");
    }
    let from_zero = lines.clone().any(|line| header.neighbours(line).any(|word| word == "0"));
    let mut builder = Builder::new(document, options);
    builder.declare_numbers(usize::from(!from_zero), n)?;
    for (u, line) in lines.enumerate() {
        document.point(line);
        builder.place_here(u);
        for name in header.neighbours(line) {
            let v = builder.declared(name)?;
            builder.link(u, v)?;
        }
    }
    builder.require_symmetry("")?;
    let graph = builder.finish()?;
    match header.edges.filter(|&promised| promised != graph.edge_count()) {
        Some(promised) => {
            document.point(first);
            refuse!("this line promises {promised} edges, but the vertices below have {}", graph.edge_count())
        }
        None => Ok(graph),
    }
}
