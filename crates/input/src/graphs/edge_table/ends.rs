//! Which two columns hold the ends.

use rustc_hash::FxHashSet;
use wintable_base::{Result, refuse};
use wintable_graph::Graph;

use super::{EdgeTable, cell, headings};
use crate::graphs::builder::key;
use crate::graphs::matrix::{MatrixRow, weight};
use crate::graphs::{Format, ReadOptions};
use crate::text::fields::heading;

/// How many columns of a table without a header are tried as ends.
const TRIED_COLUMNS: usize = 6;

impl<'a, I: Iterator<Item = MatrixRow<'a>> + Clone> EdgeTable<'a, I> {
    /// Those of `--ends`; or those that the header shows; or without a header, the first two.
    pub(in crate::graphs) fn ends(&self, options: &ReadOptions) -> Result<[usize; 2]> {
        if let Some(ends) = self.named_ends(options)? {
            return Ok(ends);
        }
        let cells = &self.header.cells;
        // pandas and R put a column without a heading in front, for the rows' numbers.
        let first = usize::from(cells.first().is_some_and(String::is_empty));
        if self.header.is_given() && !headings::are_made_up(&cells[first..]) {
            return self.ends_by_headings();
        }
        match self.likelier_ends(first).filter(|_| options.format != Some(Format::Edges)) {
            None => Ok([first, first + 1]),
            Some([u, v]) => {
                self.document.focus(self.header.place);
                let (u, v, first) = (u + 1, v + 1, first + 1);
                refuse!(
                    "the ends can be the columns {u} and {v}, which name the same vertices (pass --ends {u},{v}), \
                     or {first} and {0} (pass --ends {first},{0})",
                    first + 1
                )
            }
        }
    }

    fn named_ends(&self, options: &ReadOptions) -> Result<Option<[usize; 2]>> {
        let Some(names) = options.end_names()? else { return Ok(None) };
        let width = self.width();
        self.document.focus(self.header.place);
        let [first, second] = names.map(|name| self.column(name, width).map_err(|error| error.at("--ends")));
        let ends = [first?, second?];
        if ends[0] == ends[1] {
            refuse!("--ends names one column twice");
        }
        Ok(Some(ends))
    }

    /// The one pair with known headings, or the only two columns that are not known extras.
    fn ends_by_headings(&self) -> Result<[usize; 2]> {
        let cells = &self.header.cells;
        let (marked, unknown) = (headings::marked_ends(cells), headings::unknown(cells));
        let (ends, doubt) = match (&marked[..], &unknown[..]) {
            (&[ends], _) => (Some(ends), ""),
            ([], &[u, v]) if self.can_be_ends([u, v]) => (Some([u, v]), ""),
            ([], [] | [_] | [_, _]) => (None, "this can be a table of vertices, which has no edges"),
            _ => (None, "the headings do not say which two columns hold the ends of an edge"),
        };
        let is_pooled = |&column: &usize| {
            matches!(&*heading(&cells[column]), "graph" | "graphid" | "network" | "networkid")
                && self.names(column).len() > 1
        };
        let pooled = (0..cells.len()).find(is_pooled);
        self.document.focus(self.header.place);
        match (ends, pooled) {
            (Some(ends), None) => Ok(ends),
            (Some(ends), Some(column)) => {
                let ([u, v], column) =
                    (ends.map(|end| self.header.flag_name(end)), self.header.flag_name(column));
                refuse!(
                    "the column {column} tells several graphs apart: give each its own file, \
                     or pass --ends {u},{v} to join them"
                )
            }
            (None, _) => {
                let columns = self.header.list(0..cells.len());
                refuse!("{doubt}: the columns are {columns}; name the two with --ends A,B")
            }
        }
    }

    /// The names in a column, up to more than a graph can have.
    fn names(&self, column: usize) -> FxHashSet<String> {
        let mut names = FxHashSet::default();
        for row in self.rows.clone().filter(|row| !cell(row, column).is_empty()) {
            if names.insert(key(cell(&row, column))) && names.len() > 2 * Graph::MAX_VERTICES {
                break;
            }
        }
        names
    }

    /// Whether a vertex is the first end of one edge and the second of another, as in all but two-sided lists.
    fn share_a_vertex(&self, ends: [usize; 2]) -> bool {
        let mut seen: [FxHashSet<String>; 2] = Default::default();
        for row in self.rows.clone() {
            let [u, v] = ends.map(|column| key(cell(&row, column)));
            if u.is_empty() || v.is_empty() || u == v {
                continue;
            } else if seen[1].contains(&u) || seen[0].contains(&v) {
                return true;
            } else if seen[0].len() + seen[1].len() > 4 * Graph::MAX_VERTICES {
                break;
            }
            seen[0].insert(u);
            seen[1].insert(v);
        }
        false
    }

    /// A table of vertices has a row for each, and its other columns hold other things.
    fn can_be_ends(&self, ends: [usize; 2]) -> bool {
        let is_numeric = |column| self.names(column).iter().all(|name| weight(name).is_some());
        let rows = || self.rows.clone().take(2 * Graph::MAX_VERTICES + 2).count();
        let repeats = || self.names(ends[0]).len() < rows() || rows() < 2;
        self.share_a_vertex(ends) || is_numeric(ends[0]) == is_numeric(ends[1]) && repeats()
    }

    /// Two columns that share a vertex and make no loop, where `first` and the one after it share none.
    pub(in crate::graphs) fn likelier_ends(&self, first: usize) -> Option<[usize; 2]> {
        let last = self.width().min(first + TRIED_COLUMNS);
        if last <= first + 2 || self.share_a_vertex([first, first + 1]) {
            return None;
        }
        let mut pairs = (first..last).flat_map(|u| (u + 1..last).map(move |v| [u, v]));
        pairs.find(|&[u, v]| {
            let is_loop = |row: MatrixRow| !cell(&row, u).is_empty() && cell(&row, u) == cell(&row, v);
            self.share_a_vertex([u, v]) && !self.rows.clone().any(is_loop)
        })
    }
}
