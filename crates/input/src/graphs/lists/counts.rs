//! The numbers of vertices and edges that a list declares, which must agree with what is read.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::rows::Rows;
use super::{List, plain};
use crate::graphs::{Format, ReadOptions};
use crate::text::is_filler;

/// A count, and the line that gives it.
pub(super) type Count<'a> = Option<(usize, &'a str)>;

#[derive(Clone, Copy, Default)]
pub(super) struct Counts<'a> {
    pub(super) vertices: Count<'a>,
    pub(super) edges: Count<'a>,
}

impl<'a> Counts<'a> {
    /// What the comments and captions at the top declare, and the text from the first row on.
    pub(super) fn in_head(text: &'a str, options: &ReadOptions) -> (Self, &'a str) {
        let (mut counts, mut rest) = (Self::default(), text);
        for line in text.split_inclusive('\n') {
            let Self { vertices, edges } = Self::in_line(line.trim());
            // `edges 7` may be an edge.
            let is_caption = vertices.is_some() || edges.is_some() && line.contains([':', '=']);
            if !(is_filler(line.trim()) || is_caption && options.header_lines.is_none()) {
                break;
            }
            counts = Self { vertices: counts.vertices.or(vertices), edges: counts.edges.or(edges) };
            if is_caption && !is_filler(line.trim()) {
                rest = &text[line.as_ptr().addr() - text.as_ptr().addr() + line.len()..];
            }
        }
        (counts, rest)
    }

    /// `Nodes: 7 Edges: 9`, `7 vertices, 9 edges` or `n=7 m=9`, but not `nodes: 0 to 6` or `2 edges are new`.
    fn in_line(line: &'a str) -> Self {
        let lower = line.chars().take(300).collect::<String>().to_lowercase();
        let words = lower.split(|c: char| c.is_whitespace() || "#%/:=;()\"".contains(c));
        // A comma between digits only groups them.
        let words =
            words.flat_map(|word| word.split(move |c| c == ',' && word.contains(char::is_alphabetic)));
        let words = words.map(|word| word.trim_end_matches(['.', ',']));
        let words: Vec<_> = words.filter(|word| !matches!(*word, "" | "and" | "number" | "of")).collect();
        let is_vertices = |word: &str| {
            matches!(word, "nodes" | "vertices" | "|v|")
                || word == "n" && (words.len() == 4 || line.contains('='))
        };
        let is_edges = |word: &str| {
            matches!(word, "edges" | "links" | "|e|") || matches!(word, "m" | "p") && words.len() == 4
        };
        let pair = |pair: &[&str], is_noun: &dyn Fn(&str) -> bool| match *pair {
            [noun, number] | [number, noun] if is_noun(noun) => {
                Some((number.replace(',', "").parse().ok()?, line))
            }
            _ => None,
        };
        let both = |four: &[&str]| {
            let (first, second) = four.split_at(2);
            let in_order = |one, other| pair(one, &is_vertices).zip(pair(other, &is_edges));
            in_order(first, second).or_else(|| in_order(second, first))
        };
        let is_model = lower.contains("n=") && lower.contains('(');
        match words.windows(4).find_map(both).filter(|_| !is_model) {
            Some((vertices, edges)) => Self { vertices: Some(vertices), edges: Some(edges) },
            // `A graph with 7 vertices`
            None if lower.contains("graph")
                && lower.trim_end_matches('.').ends_with('s')
                && words.len() > 2 =>
            {
                Self { vertices: pair(&words[words.len() - 2..], &is_vertices), edges: None }
            }
            None => Self { vertices: pair(&words, &is_vertices), edges: pair(&words, &is_edges) },
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.vertices.or(self.edges).is_none()
    }

    /// The plain list of these rows, with the isolated vertices that only the count reveals.
    pub(super) fn read(self, rows: Rows, options: &ReadOptions) -> Result<List> {
        self.read_as(rows, plain::hint(rows), options)
    }

    pub(super) fn read_as(self, rows: Rows, hint: Option<Format>, options: &ReadOptions) -> Result<List> {
        let document = rows.document;
        let mut attempt = document.attempt(|| plain::read(rows, hint, options));
        let vertices = self.vertices.filter(|_| options.vertices.is_none());
        if let (Some((n, line)), Ok(list)) = (vertices, &attempt.result)
            && let named = list.graph.vertex_count()
            && list.format == Format::Edges
            && named < n
        {
            let filled = document.attempt(|| {
                document.point(line);
                document.remark(format_args!(
                    "the edges name {named} of the {n} vertices, so the others are isolated"
                ));
                plain::read(rows, hint, &ReadOptions { vertices: Some(n), ..options.clone() })
            });
            if filled.result.is_ok() || n > Graph::MAX_VERTICES {
                attempt = filled;
            }
        }
        let list = document.adopt(attempt)?;
        let (n, p) = (list.graph.vertex_count(), list.graph.edge_count());
        let (count, line, what, found) = match (self.edges, vertices) {
            (Some((count, line)), _) if count != p && count != list.mentions => (count, line, "edges", p),
            (_, Some((count, line))) if count != n => (count, line, "vertices", n),
            _ => return Ok(list),
        };
        document.point(line);
        refuse!(
            "{} promises {count} {what}, but the list has {found}: it is cut off, or the count is wrong",
            excerpt(line)
        )
    }
}

/// The comment that starts each graph of the edge lists that we write.
#[derive(PartialEq)]
pub(crate) struct Banner {
    vertices: usize,
    edges: usize,
}

impl Banner {
    pub(crate) fn of(graph: &Graph) -> Self {
        Self { vertices: graph.vertex_count(), edges: graph.edge_count() }
    }

    pub(crate) fn line(&self, id: u64) -> String {
        format!("# graph {id}: n={} p={}", self.vertices, self.edges)
    }

    pub(crate) fn parse(line: &str) -> Option<Self> {
        let (_, counts) = line.strip_prefix("# graph ")?.split_once(": n=")?;
        let (vertices, edges) = counts.trim_end().split_once(" p=")?;
        Some(Self { vertices: vertices.parse().ok()?, edges: edges.parse().ok()? })
    }
}
