//! networkx's multi-line adjacency list: `VERTEX DEGREE`, then that many lines of `NEIGHBOUR {DATA}`.

use rustc_hash::FxHashSet;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::{Builder, number};
use super::{Look, ReadOptions};
use crate::text::{Document, content};

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|')
}

/// A vertex, and the number of lines that follow it.
fn head(line: &str) -> Option<(&str, usize)> {
    let (name, degree) = line.rsplit_once(is_separator).filter(|_| !line.contains('{'))?;
    Some((name.trim_end_matches(is_separator), degree.parse().ok()?))
}

fn neighbour(line: &str) -> &str {
    line.split('{').next().unwrap_or(line).trim_end_matches(is_separator)
}

pub(super) fn is_from_networkx(text: &str) -> bool {
    text.lines().take(3).any(|line| line.starts_with("# GMT "))
}

/// Without networkx's `{}`, `0 1` above `2` is just as well an edge and a vertex.
pub(super) fn look(text: &str) -> Option<Look> {
    let lines = || content(text).take(2 * Graph::MAX_VERTICES);
    head(lines().next()?)?;
    let heads: FxHashSet<_> = lines().filter_map(head).map(|(name, _)| name).collect();
    let neighbours: Vec<_> = lines().filter(|line| head(line).is_none()).collect();
    if neighbours.is_empty() {
        let is_isolated = |line| head(line).is_some_and(|(_, degree)| degree == 0);
        return (is_from_networkx(text) && lines().all(is_isolated)).then_some(Look::Distinct);
    }
    let has_entry = |line: &&str| heads.contains(neighbour(line));
    let is_name = |line: &&str| has_entry(line) || !neighbour(line).contains(is_separator);
    let has_names =
        heads.len() > 1 && heads.iter().all(|name| number(name).is_none() && !name.contains(is_separator));
    match neighbours.iter().all(|line| line.contains('{') && !neighbour(line).ends_with(':')) {
        _ if !neighbours.iter().all(is_name) => None,
        true => Some(Look::Distinct),
        false => (has_names || neighbours.iter().all(has_entry)).then_some(Look::Possible),
    }
}

pub(super) fn read(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let mut builder = Builder::new(document, options);
    let mut lines = content(text);
    while let Some(line) = lines.next() {
        document.point(line);
        let Some((name, degree)) = head(line) else {
            refuse!("a vertex and its number of neighbours are due here, not {}", excerpt(line));
        };
        let u = builder.declare(name)?;
        for found in 0..degree {
            let Some(next) = lines.next().filter(|next| head(next).is_none()) else {
                document.point(line);
                refuse!("this line promises {degree} neighbours, but {found} follow");
            };
            document.point(next);
            let v = builder.vertex(neighbour(next))?;
            builder.link(u, v)?;
        }
    }
    // networkx gives every vertex an entry, so a file of its that lacks one is cut off.
    if text.contains('{') {
        builder.require_entries()?;
    }
    builder.finish()
}
