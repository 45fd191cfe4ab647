//! The rows of a list that are its graph, with their header.

use rustc_hash::FxHashMap;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::{Rows, SPACED};
use crate::graphs::ReadOptions;
use crate::graphs::builder::{key, number, too_many_vertices};
use crate::graphs::edge_table::{EdgeTable, Header, cell};
use crate::graphs::matrix::{MatrixRow, is_total, weight};

pub(super) struct Body<'a> {
    pub(super) rows: Rows<'a>,
    pub(super) header: Header,
    /// The columns of an edge's ends, as far as they are known.
    pub(super) ends: [usize; 2],
}

/// A row below a header that has no ends, and at most the units of the other columns.
pub(super) fn is_units(row: &MatrixRow) -> bool {
    row.cells.len() > 1
        && row.cells[..2].iter().all(|cell| matches!(&**cell, "" | "-"))
        && row.cells.iter().all(|cell| weight(cell).is_none())
}

pub(super) fn is_ending(word: &str) -> bool {
    ["eof", "end", "fin", "stop"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

impl<'a> Body<'a> {
    pub(super) fn bare(rows: Rows<'a>) -> Self {
        Self { rows, header: Header::default(), ends: [0, 1] }
    }

    /// The rows under the last line that `--header-lines` has passed over.
    pub(super) fn under_passed_line(rows: Rows<'a>, header: &MatrixRow) -> Self {
        let header =
            Header { cells: header.cells.iter().map(|cell| cell.to_string()).collect(), place: None };
        Self { rows: rows.in_table(header.cells.len()), header, ends: [0, 1] }
    }

    /// The rows after `header`, which is one of them or a comment above them.
    pub(super) fn under(rows: Rows<'a>, header: &MatrixRow, options: &ReadOptions) -> Result<Self> {
        let units = rows.after(header.source).iter().next().filter(is_units);
        let mut body =
            Self::under_passed_line(rows.after(units.map_or(header.source, |row| row.source)), header);
        body.header.place = Some(rows.document.offset(header.source));
        // R and pandas start each row with its number, and give that column no heading.
        let last = body.iter().try_fold(None, |previous, row| {
            Some(number(&row.cells[0]))
                .filter(|&index| index > previous && row.cells.len() == header.cells.len() + 1)
        });
        let is_indented = rows.style == SPACED && header.source.starts_with("  ");
        if last.flatten().is_none() || !options.ends.is_empty() && options.end_headings().is_empty() {
            return Ok(body);
        } else if is_indented || body.iter().all(|row| row.source.starts_with('"')) {
            body.header.cells.insert(0, String::new());
        } else if body.iter().all(|row| !row.cells[2].contains('.')) {
            rows.document.point(header.source);
            refuse!(
                "the rows have one cell more than {}: it can be a row number in front (pass --ends 2,3), \
                 or a weight behind (pass --ends 1,2)",
                excerpt(header.source.trim())
            );
        }
        Ok(body)
    }

    /// The header comes again where files were joined.
    pub(super) fn iter(&self) -> impl Iterator<Item = MatrixRow<'a>> + Clone {
        let is_header = |row: &MatrixRow| {
            let headings = self.header.cells.iter().skip_while(|cell| cell.is_empty());
            self.header.is_given() && headings.eq(row.cells.iter().skip_while(|cell| cell.is_empty()))
        };
        self.rows.iter().filter(move |row| !is_header(row))
    }

    pub(super) fn table(&self) -> EdgeTable<'_, impl Iterator<Item = MatrixRow<'_>> + Clone> {
        EdgeTable { document: self.rows.document, header: &self.header, rows: self.iter() }
    }

    pub(super) fn ends<'r>(&self, row: &'r MatrixRow) -> [Option<&'r str>; 2] {
        self.ends.map(|column| Some(cell(row, column)).filter(|cell| !cell.is_empty()))
    }

    /// Without the last row, if it is a spreadsheet's sum, or a word such as `EOF` below numbers.
    pub(super) fn without_last_word(self) -> Self {
        let Some(last) = self.iter().last().filter(|row| self.ends(row).contains(&None)) else { return self };
        let rest = Self { rows: self.rows.before(last.source), header: self.header.clone(), ends: self.ends };
        let is_sum = is_total(&last.cells[0]) && last.cells.iter().any(|cell| weight(cell).is_some());
        let has_numbers =
            || rest.iter().all(|row| rest.ends(&row).into_iter().flatten().all(|end| number(end).is_some()));
        if !(is_sum || is_ending(last.source.trim()) && rest.iter().next().is_some() && has_numbers()) {
            return self;
        }
        self.rows.document.point(last.source);
        self.rows.document.remark(format_args!("{} is passed over", excerpt(last.source.trim())));
        rest
    }

    /// How often each name, in lower case, stands at the end of an edge.
    pub(super) fn census(&self) -> Result<FxHashMap<String, usize>> {
        let mut counts = FxHashMap::default();
        for row in self.iter() {
            self.ends(&row).into_iter().flatten().for_each(|end| *counts.entry(key(end)).or_default() += 1);
            if counts.len() > 2 * Graph::MAX_VERTICES {
                return Err(too_many_vertices());
            }
        }
        Ok(counts)
    }
}
