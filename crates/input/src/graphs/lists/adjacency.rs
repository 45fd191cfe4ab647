//! A vertex and its neighbours a line.

use wintable_base::Result;

use super::body::Body;
use super::{List, Style};
use crate::graphs::builder::{Builder, key};
use crate::graphs::edge_table::cell;
use crate::graphs::{Format, ReadOptions};

/// The names in a cell that holds several: `Ada, Bob`, `1 2` or `['a', 'b']`.
pub(super) fn members(cell: &str) -> impl Iterator<Item = &str> {
    let separator = [';', '|', ','].into_iter().find(|&c| cell.contains(c)).unwrap_or(' ');
    let names = cell.trim_matches(['[', ']', '{', '}']).split(separator);
    names.map(|name| name.trim().trim_matches(['\'', '"'])).filter(|name| !name.is_empty())
}

/// `lists` is the column under a heading such as `neighbours`.
pub(super) fn read(body: &Body, lists: Option<usize>, options: &ReadOptions) -> Result<List> {
    // Under an unknown heading, the lists stand where an edge's second end would.
    let holds_lists = |&column: &usize| body.iter().any(|row| members(cell(&row, column)).nth(1).is_some());
    let second_end =
        || body.header.is_given().then(|| body.table().ends(options).ok()).flatten().map(|ends| ends[1]);
    let lists = lists.or_else(|| second_end().filter(holds_lists));
    let [own, first] = match lists {
        _ if !options.ends.is_empty() => body.table().ends(options)?,
        Some(lists) => [own_column(body, lists), lists],
        None => [0, 1],
    };
    let is_last = lists.is_none() || first + 1 == body.header.cells.len();
    let mut builder = Builder::lenient(body.rows.document, options);
    // Under that heading, a vertex may also have a row for each neighbour.
    let declare = if lists.is_some() { Builder::declare_again } else { Builder::declare };
    body.iter().try_for_each(|row| declare(&mut builder, cell(&row, own)).map(drop))?;
    for row in body.iter() {
        let u = builder.vertex(cell(&row, own))?;
        for cell in row.cells.iter().skip(first).take(if is_last { usize::MAX } else { 1 }) {
            let is_list = body.header.is_given() && !builder.has(cell) || cell.is_empty();
            for name in members(cell).filter(|_| is_list).chain((!is_list).then_some(&**cell)) {
                let v = builder.vertex(name)?;
                builder.link(u, v)?;
            }
        }
    }
    // networkx lists each edge at its earlier end only. Every other lack of symmetry is a slip.
    let is_keyed = lists.is_some() || body.rows.style == Style::Colon;
    if is_keyed || !builder.is_triangular() {
        let widths = || body.iter().map(|row| row.cells.len());
        let can_be_edges =
            lists.is_none() && widths().min() == widths().max() && (!is_keyed || widths().max() == Some(2));
        builder.require_symmetry(if can_be_edges {
            " (if each line is one edge, pass --input-format edges)"
        } else {
            ""
        })?;
    }
    let graph = builder.finish()?;
    Ok(List { format: Format::Adjacency, mentions: 2 * graph.edge_count(), graph })
}

/// The column by which the lists call the vertices: the one that has the first name in them.
fn own_column(body: &Body, lists: usize) -> usize {
    let Some(row) = body.iter().find(|row| members(cell(row, lists)).next().is_some()) else { return 0 };
    let names = [cell(&row, lists), members(cell(&row, lists)).next().unwrap_or_default()].map(key);
    let has_name = |&column: &usize| body.iter().any(|row| names.contains(&key(cell(&row, column))));
    (0..body.header.cells.len()).filter(|&column| column != lists).find(has_name).unwrap_or(0)
}
