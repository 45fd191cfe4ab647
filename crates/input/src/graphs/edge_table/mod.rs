//! A table with an edge a row, whatever its syntax: which columns hold the ends, and which rows are edges.
//!
//! A wrong column gives another graph and no error, so whatever the headings leave open is asked.

mod edge_if;
mod ends;
pub(super) mod headings;

use wintable_base::{Result, excerpt, refuse};

use super::builder::Builder;
use super::matrix::MatrixRow;
use super::{ReadOptions, directed};
use crate::text::Document;
use crate::text::fields::heading;

/// The headings of a table. It has none if it has no header.
#[derive(Clone, Default)]
pub(super) struct Header {
    pub(super) cells: Vec<String>,
    /// Where it stands in the document.
    pub(super) place: Option<usize>,
}

impl Header {
    pub(super) fn is_given(&self) -> bool {
        !self.cells.is_empty()
    }

    /// The column that has this heading. An exact match comes first.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        let (name, wanted) = (name.trim(), heading(name));
        let alike = || self.cells.iter().position(|cell| !wanted.is_empty() && heading(cell) == wanted);
        self.cells.iter().position(|cell| cell == name).or_else(alike)
    }

    /// A column as a flag names it: by its heading, unless a shell or our own syntax would misread that.
    fn flag_name(&self, column: usize) -> String {
        let is_plain = |cell: &&String| {
            cell.starts_with(char::is_alphabetic)
                && cell.chars().all(|c| c.is_alphanumeric() || c == '_')
                && self.position(cell) == Some(column)
        };
        self.cells.get(column).filter(is_plain).cloned().unwrap_or_else(|| (column + 1).to_string())
    }

    /// Columns as a message lists them.
    fn list(&self, columns: impl Iterator<Item = usize>) -> String {
        const MOST: usize = 40;
        let name = |column: usize| match self.cells.get(column).filter(|cell| !cell.is_empty()) {
            Some(cell) => excerpt(cell),
            None => (column + 1).to_string(),
        };
        let mut names: Vec<_> = columns.take(MOST + 1).map(name).collect();
        names.iter_mut().skip(MOST).for_each(|name| *name = "...".into());
        names.join(", ")
    }
}

/// `rows` point at their place in the document as they come.
pub(super) struct EdgeTable<'a, I> {
    pub(super) document: &'a Document,
    pub(super) header: &'a Header,
    pub(super) rows: I,
}

/// The cell in a column, which is empty where the row is too short.
pub(super) fn cell<'r>(row: &'r MatrixRow, column: usize) -> &'r str {
    row.cells.get(column).map_or("", |cell| cell)
}

impl<'a, I: Iterator<Item = MatrixRow<'a>> + Clone> EdgeTable<'a, I> {
    fn width(&self) -> usize {
        self.rows.clone().map(|row| row.cells.len()).fold(self.header.cells.len(), usize::max)
    }

    /// The column that the user names, by its heading or by its number from 1.
    fn column(&self, name: &str, width: usize) -> Result<usize> {
        let number = name.trim().parse::<usize>().ok().filter(|number| (1..=width).contains(number));
        match number.map(|number| number - 1).or_else(|| self.header.position(name)) {
            Some(column) => Ok(column),
            None if self.header.is_given() => {
                refuse!(
                    "there is no column {}; the columns are {}",
                    excerpt(name),
                    self.header.list(0..width)
                )
            }
            None => refuse!("there is no column {}; without a header, they are 1 to {width}", excerpt(name)),
        }
    }

    /// Adds the vertices and the edges to `builder`. Returns how many rows have two ends.
    pub(super) fn read(
        &self,
        ends: [usize; 2],
        options: &ReadOptions,
        builder: &mut Builder,
    ) -> Result<usize> {
        let width = self.width();
        let filter = options.edge_if.as_deref().map(|text| self.filter(text, width)).transpose()?;
        if filter.is_none() {
            self.require_only_edges(ends)?;
        }
        let (mut pairs, mut edges) = (0, 0);
        for row in self.rows.clone() {
            let mut others = row.cells.iter().enumerate().filter(|(column, _)| !ends.contains(column));
            match ends.map(|column| cell(&row, column)) {
                ["", _] => refuse!("the edge {} lacks its first end", excerpt(row.source.trim())),
                [alone, ""] => drop(builder.vertex(alone)?),
                [u, v] => {
                    let (u, v) = (builder.vertex(u)?, builder.vertex(v)?);
                    pairs += 1;
                    if filter.as_ref().is_some_and(|filter| !filter.is_met(&row)) {
                        continue;
                    } else if others.any(|(_, cell)| cell.eq_ignore_ascii_case("directed")) {
                        return Err(directed());
                    }
                    builder.link(u, v)?;
                    edges += 1;
                }
            }
        }
        self.document.focus(None);
        let tested = filter.as_ref().map_or(Ok(Vec::new()), |filter| filter.conclude(edges, pairs))?;
        let mut others =
            (0..width).filter(|column| !ends.contains(column) && !tested.contains(column)).peekable();
        if width > 2 {
            let passed =
                others.peek().is_some().then(|| format!("; passed over: {}", self.header.list(others)));
            let met = filter.map(|_| format!("; {edges} of {pairs} rows meet --edge-if"));
            let [first, second] = ends.map(|column| self.header.list(std::iter::once(column)));
            self.document.remark(format_args!(
                "the ends are the columns {first} and {second}{}{}",
                met.unwrap_or_default(),
                passed.unwrap_or_default()
            ));
        }
        Ok(pairs)
    }
}
