//! Adjacency matrices, with or without names along their top and their left side.

use std::borrow::Cow;

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::{Builder, tidy, too_many_vertices};
use super::{Format, ReadOptions};
use crate::text::Document;

/// The cells of a row, and the text that they come from.
#[derive(Clone)]
pub(super) struct MatrixRow<'a> {
    pub(super) source: &'a str,
    pub(super) cells: Vec<Cow<'a, str>>,
}

/// The value of a cell that holds a weight, with a decimal point or comma.
pub(super) fn weight(cell: &str) -> Option<f64> {
    let number = cell.parse().or_else(|_| cell.replace(',', ".").parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn entry(cell: &str) -> Option<f64> {
    match cell {
        "0" | "" | "." | "-" => Some(0.0),
        "1" | "x" | "X" => Some(1.0),
        _ if ["false", "faux", "falsch"].iter().any(|word| cell.eq_ignore_ascii_case(word)) => Some(0.0),
        _ if ["true", "vrai", "wahr"].iter().any(|word| cell.eq_ignore_ascii_case(word)) => Some(1.0),
        _ if is_infinite(cell) => Some(0.0),
        _ => weight(cell).or_else(|| weight(&tidy(cell))),
    }
}

/// Among distances, this stands for no edge.
pub(super) fn is_infinite(cell: &str) -> bool {
    cell == "∞" || cell.rsplit('.').next().and_then(|word| word.parse().ok()) == Some(f64::INFINITY)
}

/// Whether a cell heads a spreadsheet's sums.
pub(super) fn is_total(cell: &str) -> bool {
    ["total", "totals", "grand total", "sum"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub(super) fn is_entry(cell: &str) -> bool {
    entry(cell).is_some()
}

pub(super) fn is_binary(cell: &str) -> bool {
    entry(cell).is_some_and(|value| value == 0.0 || value == 1.0)
}

/// Reads a square matrix whose rows and columns stand for `names`.
pub(super) fn read<'a>(
    document: &Document,
    names: &[Cow<str>],
    rows: impl Iterator<Item = Result<MatrixRow<'a>>>,
    options: &ReadOptions,
) -> Result<Graph> {
    let n = names.len();
    if n > Graph::MAX_VERTICES {
        return Err(too_many_vertices());
    }
    let mut builder = Builder::new(document, options);
    names.iter().try_for_each(|name| builder.declare(name).map(drop))?;
    // The entries above the diagonal, column by column, wait here for their mirror images.
    let mut upper = vec![Vec::new(); n];
    let (mut count, mut weighted, mut gaps) = (0, false, [None; 2]);
    for (u, row) in rows.enumerate() {
        let row = row?;
        document.point(row.source);
        if u == n {
            refuse!(
                "the matrix has {n} columns but more rows: {} is one too many",
                excerpt(row.source.trim())
            );
        } else if row.cells.len() != n {
            refuse!("this row of the matrix has {} entries, not {n}", row.cells.len());
        }
        for (v, cell) in row.cells.iter().enumerate() {
            let Some(value) = entry(cell).filter(|&value| value >= 0.0) else {
                refuse!("{} is no entry of an adjacency matrix: write 1 for an edge, else 0", excerpt(cell));
            };
            if v > u {
                upper[v].push(value as f32);
            } else if v < u && upper[u][v] != value as f32 {
                let (u, v) = (excerpt(&names[u]), excerpt(&names[v]));
                refuse!("the matrix is directed: row {u}, column {v} differs from row {v}, column {u}");
            }
            if value != 0.0 {
                builder.link(u, v)?;
                weighted |= value != 1.0;
            } else if u != v {
                gaps[usize::from(is_infinite(cell))].get_or_insert(row.source);
            }
        }
        count += 1;
    }
    if count < n {
        refuse!("the matrix is cut off: it has {n} columns but {count} rows");
    }
    if let [Some(zero), Some(_)] = gaps {
        document.point(zero);
        refuse!("where infinity stands for no edge, a 0 can be an edge or none: write 1 or infinity");
    } else if gaps == [None; 2] && weighted && n > 3 && options.format != Some(Format::Matrix) {
        document.focus(None);
        refuse!(
            "every pair has a weight, as in a table of distances: write 0 where there is no edge, \
             or pass --input-format matrix if the graph is complete"
        );
    }
    let graph = builder.finish()?;
    if weighted {
        document.remark("read as a matrix of weights, in which every entry but 0 and infinity is an edge");
    }
    Ok(graph)
}

pub(super) fn numbered(count: usize) -> Vec<Cow<'static, str>> {
    (0..count.min(Graph::MAX_VERTICES + 1)).map(|v| v.to_string().into()).collect()
}
