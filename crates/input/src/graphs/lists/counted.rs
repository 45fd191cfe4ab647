//! A list under its counts, as in courses and contests: the vertices, then the edges, on one line or two.

use rustc_hash::FxHashSet;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::Style;
use super::counts::Counts;
use super::header::below_titles;

use super::rows::Rows;
use crate::graphs::builder::number;
use crate::graphs::matrix::{MatrixRow, weight};
use crate::graphs::{Format, Look, ReadOptions};
use crate::text::{content, counts};

/// The counts, and the rows below them.
fn split(rows: Rows) -> Option<(Counts, Rows)> {
    let rows = below_titles(rows);
    let mut lines = content(rows.text);
    let (line, next) = (lines.next()?, lines.next().unwrap_or_default());
    // A lone number among other lone numbers is a vertex, or a row of a matrix such as `010`.
    let are_edges = |m: usize| rows.after(next).iter().all(|row| m > 0 && row.cells.len() > 1);
    let (n, edges) = match (&counts(line)?[..], counts(next).as_deref()) {
        (&[n, m], _) => (n, Some((m, line))),
        (&[n], Some(&[m])) if are_edges(m) => (n, Some((m, next))),
        (&[n], _) => (n, None),
        _ => return None,
    };
    Some((Counts { vertices: Some((n, line)), edges }, rows.after(edges.map_or(line, |(_, last)| last))))
}

/// How far the first lines look like counts, and not like an edge or isolated vertices.
pub(super) fn look(rows: Rows) -> Option<Look> {
    let (counts, body) = split(rows)?;
    let (n, line) = counts.vertices.filter(|&(n, line)| n > 1 && !line.starts_with('0'))?;
    let has_row_each = body.iter().take(Graph::MAX_VERTICES + 1).count() == n;
    let is_matrix_row = |row: MatrixRow| {
        n > 2 && row.cells.concat().len() == n && row.cells.iter().all(|cell| weight(cell).is_some())
    };
    let is_numbered = || {
        body.iter().zip(0..).all(|(row, v)| number(&row.cells[0]) == Some(v))
            && body.iter().any(|row| row.cells.len() > 1)
    };
    if has_row_each
        && (rows.style == Style::Colon
            || body.iter().all(is_matrix_row)
            || counts.edges.is_none() && is_numbered())
    {
        return Some(Look::Distinct);
    }
    let Some(ends) = ends(body, n) else {
        // Isolated vertices may have lines among the edges.
        let edges = || body.iter().filter(|row| row.cells.len() > 1).count();
        let counts_edges = body.iter().any(|row| row.cells.len() == 1)
            && counts.edges.is_some_and(|(m, _)| m > 0 && m == edges());
        let is_edgeless = counts.edges.is_some_and(|(m, _)| m == 0) && body.iter().next().is_none();
        return (has_row_each || counts_edges || is_edgeless).then_some(Look::Possible);
    };
    let Some((m, second)) = counts.edges else { return Some(Look::Possible) };
    let is_end = |count: usize| ends.contains(&Some(count as i64));
    // Were the counts vertices, they would stand apart from the others, leave a gap, or make a loop.
    let is_distinct = match (m == body.iter().count(), std::ptr::eq(line, second)) {
        _ if ends.iter().all(Option::is_none) => true,
        (true, true) => m > n + 1 || m == n || m == n + 1 && !is_end(n),
        (true, false) => m >= n || is_end(n) || is_end(m) || ends.len() + 2 < n + usize::from(is_end(0)),
        (false, true) => (n + 2..=n.saturating_mul(n)).contains(&m) && 2 * ends.len() >= n,
        (false, false) => m > n + 1 || m == n || is_end(n) || is_end(m),
    };
    Some(if is_distinct { Look::Distinct } else { Look::Possible })
}

/// Refuses a first line that counts something, but not in the usual order.
pub(super) fn check_other_counts(rows: Rows, options: &ReadOptions) -> Result<()> {
    let (document, line) = (rows.document, content(below_titles(rows).text).next().unwrap_or_default());
    let Some(first) = counts(line) else { return Ok(()) };
    let body = rows.after(line);
    let is_length = |m: usize| m > 1 && body.iter().take(m.saturating_add(1)).count() == m;
    let is_order = |n: usize| {
        ends(body, n).is_some_and(|ends| ends.contains(&Some(n as i64 - i64::from(ends.contains(&Some(0))))))
    };
    let starts_graph = || match (content(body.text).next().and_then(counts).as_deref(), look(body)) {
        (Some([_, _]), Some(look)) => {
            look == Look::Distinct || document.attempt(|| read(body, options)).result.is_ok()
        }
        _ => false,
    };
    let flags = match first[..] {
        [_] if starts_graph() => " --input-format counted".to_owned(),
        [m] if is_length(m)
            && ends(body, m - 1).is_some()
            && !is_order(m)
            && look(rows) != Some(Look::Distinct) =>
        {
            String::new()
        }
        [m, n] if m > n && is_length(m) && is_order(n) => format!(" --vertices {n}"),
        [n, m, _] if n != m && is_length(m) && is_order(n) && body.iter().all(|row| row.cells.len() == 2) => {
            format!(" --vertices {n}")
        }
        _ => return Ok(()),
    };
    document.point(line);
    let (shown, number) = (excerpt(line), document.line_of(line));
    refuse!(
        "{shown} can count what follows (pass --header-lines {number}{flags}), or be a part of the graph (pass --header-lines 0)"
    )
}

/// The vertices' numbers, with `None` for any name, if the rows are edges and `n` bounds their ends.
fn ends(body: Rows, n: usize) -> Option<FxHashSet<Option<i64>>> {
    let mut ends = FxHashSet::default();
    for row in body.iter() {
        for end in row.cells.get(..2)?.iter().map(|cell| number(cell)) {
            if end.is_some_and(|end| !(0..=n as i64).contains(&end)) || ends.len() > Graph::MAX_VERTICES {
                return None;
            }
            ends.insert(end);
        }
    }
    let has_both_ends = ends.contains(&Some(0)) && ends.contains(&Some(n as i64));
    (!ends.is_empty() && !has_both_ends).then_some(ends)
}

pub(super) fn read(rows: Rows, options: &ReadOptions) -> Result<Graph> {
    let document = rows.document;
    let Some((counts, body)) = split(rows) else {
        let first = content(rows.text).next().unwrap_or_default();
        document.point(first);
        refuse!("the numbers of vertices and edges are due here, not {}", excerpt(first));
    };
    let format = options.format.filter(|&format| format != Format::Counted);
    let inner = &ReadOptions { format, header_lines: Some(0), vertices: None, ..options.clone() };
    let body = Rows::new(document, body.text, Style::guess(body.text))?;
    let mut attempt = document.attempt(|| counts.read_as(body, None, inner));
    let (n, m) = (counts.vertices.map(|(n, _)| n), counts.edges.map(|(m, _)| m));
    if attempt.result.is_err() && m == Some(body.iter().count()) {
        // The second count may be a matrix's columns. If not, it says that each row is one edge.
        let sized = document.attempt(|| Counts { edges: None, ..counts }.read_as(body, None, inner));
        attempt = match &sized.result {
            Ok(list) if m == n && list.format == Format::Matrix => sized,
            _ => document.attempt(|| counts.read_as(body, Some(Format::Edges), inner)),
        };
    }
    crate::graphs::check_vertex_count(document.adopt(attempt)?.graph, options)
}
