//! Finds an adjacency matrix among the rows of a list.

use std::borrow::Cow;

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::body::is_units;
use super::header::MAX_PREAMBLE;
use super::{Rows, SPACED, Style};
use crate::graphs::builder::{key, number};
use crate::graphs::matrix::{MatrixRow, entry, is_binary, is_entry, is_total};
use crate::graphs::{Format, ReadOptions, matrix};
use crate::text::Document;

/// The graph, if the rows are a matrix. What is mostly a matrix is not given another reading.
pub(super) fn read(rows: Rows, options: &ReadOptions) -> Result<Option<Graph>> {
    let (told, document) = (options.format == Some(Format::Matrix), rows.document);
    let (all, width) = table(rows);
    // pandas heads two columns of any kind with `,0,1`.
    let is_bits = |&(index, row): &(usize, &MatrixRow)| {
        filled_width(row) >= 3
            && !(index == 0 && row.cells == ["", "0", "1"])
            && row.cells[usize::from(row.cells.len() > 3)..].iter().all(|cell| is_binary(cell))
    };
    let binary = width >= 3 && 2 * all.iter().enumerate().filter(is_bits).count() >= all.len().max(3);
    if !(told || binary || all.len() <= width + MAX_PREAMBLE && matches!(rows.style, Style::Cells(_))) {
        return Ok(None);
    }
    let grid = Grid::of(all, width, rows.style);
    let certain = told || binary || grid.has_empty_diagonal();
    // Two columns of numbers are a list, unless they are bits alone or have names on both sides.
    let narrowest = match (&grid.header, grid.is_labelled) {
        (Some(_), true) => 0,
        (None, true) => 4,
        _ if grid.is_bare && grid.body.iter().flat_map(|row| &row.cells).all(|cell| is_binary(cell)) => 1,
        _ => 3,
    };
    if !certain && width < narrowest {
        return Ok(None);
    }
    match grid.read(document, options) {
        Err(_) if !certain => Ok(None),
        graph => graph.map(Some),
    }
}

/// As many rows as a matrix can have and one more, with `0110` spread into its digits, and their usual width.
fn table(rows: Rows) -> (Vec<MatrixRow>, usize) {
    let mut all: Vec<_> = rows.padded().take(Graph::MAX_VERTICES + MAX_PREAMBLE + 1).collect();
    // A spreadsheet's sums stand in a last row, and perhaps in a last column.
    if all.pop_if(|row| is_total(&row.cells[0]) && row.cells.len() > 3).is_some()
        && let Some(sums) =
            all.iter().find_map(|row| row.cells.iter().skip(1).position(|cell| is_total(cell)))
    {
        all.iter_mut().for_each(|row| row.cells.truncate(sums + 1));
    }
    let is_packed = |row: &MatrixRow| matches!(&row.cells[..], [cell] if cell.len() > 1 && cell.bytes().all(|byte| matches!(byte, b'0' | b'1')));
    if 2 * all.iter().filter(|row| is_packed(row)).count() > all.len().max(2) {
        for row in all.iter_mut().filter(|row| is_packed(row)) {
            let digits = row.cells[0].chars().take(Graph::MAX_VERTICES + 1);
            row.cells = digits.map(|digit| Cow::Borrowed(if digit == '0' { "0" } else { "1" })).collect();
        }
    }
    let mut widths: Vec<_> = all.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let usual = widths.chunk_by(usize::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0]);
    let width = usual.min(all.iter().map(filled_width).max().unwrap_or(0));
    all.iter_mut().for_each(|row| row.cells.truncate(filled_width(row).max(width)));
    // The names of the rows may stand on their right.
    if let Some(rows) = all.len().checked_sub(width).map(|top| &mut all[top..]).filter(|_| width > 2)
        && rows.iter().all(|row| row.cells.len() == width)
        && filled_width(&rows[0]) == width - 1
        && rows[1..].iter().all(|row| rows[0].cells[..width - 1].contains(&row.cells[width - 1]))
        && rows[0].cells.iter().any(|cell| !is_binary(cell))
    {
        rows.iter_mut().for_each(|row| row.cells.rotate_right(1));
    }
    (all, width)
}

fn filled_width(row: &MatrixRow) -> usize {
    row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

fn counts_up(cells: &[Cow<str>]) -> bool {
    (0..=1).any(|first| cells.iter().zip(first..).all(|(cell, wanted)| number(cell) == Some(wanted)))
}

struct Grid<'a> {
    body: Vec<MatrixRow<'a>>,
    width: usize,
    /// The row above the entries, without its corner.
    header: Option<MatrixRow<'a>>,
    /// Each row starts with its name.
    is_labelled: bool,
    /// Nothing stands above the entries.
    is_bare: bool,
}

impl<'a> Grid<'a> {
    fn of(mut body: Vec<MatrixRow<'a>>, width: usize, style: Style) -> Self {
        let (mut header, mut above) = (None::<&MatrixRow>, 0);
        for row in body.iter().take(MAX_PREAMBLE) {
            let (first, others, left) = (&row.cells[0], &row.cells[1..], body.len() - above);
            // Below the header, a word among entries is a slip, and is kept to be refused.
            let words = others.iter().filter(|cell| !is_entry(cell)).count();
            let is_title = 2 * words > others.len()
                || filled_width(row) == 1 && !is_entry(first) && (left > width || others.is_empty());
            let is_spare = left > width || !is_binary(first) || row.cells.len() < width;
            let is_numbered =
                width > 2 && is_spare && row.cells.len() > 1 && (counts_up(&row.cells) || counts_up(others));
            let is_header = words > 0 || is_numbered || first.is_empty() && left == width;
            if !(is_title || is_header && header.is_none()) {
                break;
            }
            let is_prose =
                style == SPACED && (row.source.to_lowercase().contains("graph ") || row.source.contains('='));
            header =
                Some(row).filter(|_| (width..=width + 1).contains(&(filled_width(row) + 1)) && !is_prose);
            above += 1;
        }
        let has_header = header.is_some();
        let mut header = body.drain(..above).next_back().filter(|_| has_header);

        if body.len() == width
            && body.iter().skip(1).all(|row| !is_entry(&row.cells[0]))
            && body.first().is_some_and(is_units)
        {
            body.remove(0);
        }
        let firsts = || body.iter().map(|row| &row.cells[0]);
        let are_distinct =
            firsts().enumerate().all(|(index, first)| firsts().take(index).all(|other| other != first));
        let is_labelled =
            header.as_ref().is_some_and(|header| header.cells.len() < width || header.cells[0].is_empty())
                || (are_distinct && body.len() + 1 == width && width > 3)
                || 2 * firsts().filter(|first| !is_entry(first)).count() > body.len();
        if let Some(header) = header.as_mut().filter(|header| is_labelled && header.cells.len() == width) {
            header.cells.remove(0);
        }
        Self { body, width, header, is_labelled, is_bare: above == 0 }
    }

    /// Whether the rows are as many as a matrix of weights would have, and nearly all have its 0.
    fn has_empty_diagonal(&self) -> bool {
        let skipped = usize::from(self.is_labelled);
        let is_zero = |(v, row): &(usize, &MatrixRow)| {
            row.cells.get(skipped + v).and_then(|cell| entry(cell)) == Some(0.0)
        };
        let n = self.body.len();
        n >= 3
            && n + skipped == self.width
            && n - self.body.iter().enumerate().filter(is_zero).count() <= n / 4
    }

    fn read(mut self, document: &Document, options: &ReadOptions) -> Result<Graph> {
        let labels =
            self.is_labelled.then(|| Vec::from_iter(self.body.iter_mut().map(|row| row.cells.remove(0))));
        // R and spreadsheets make up headings where the rows have the names.
        let is_made_up =
            |(name, number): (&Cow<str>, usize)| name.strip_prefix(['V', 'X']) == Some(&number.to_string());
        let names = match (self.header.take(), labels) {
            (Some(header), Some(labels)) if !header.cells.iter().zip(1..).all(is_made_up) => {
                self.align(document, &header, &labels)?;
                labels
            }
            (_, Some(labels)) => labels,
            (Some(header), None) => header.cells,
            (None, None) => matrix::numbered(self.width),
        };
        matrix::read(document, &names, self.body.into_iter().map(Ok), options)
    }

    /// Puts the columns in the order of the rows that have their names.
    fn align(&mut self, document: &Document, header: &MatrixRow, labels: &[Cow<str>]) -> Result<()> {
        let headings: Vec<_> = header.cells.iter().map(|heading| key(heading)).collect();
        let mut order = Vec::new();
        for (row, label) in self.body.iter().zip(labels) {
            document.point(row.source);
            let (exact, wanted) = (header.cells.iter().position(|heading| heading == label), key(label));
            match exact.or_else(|| headings.iter().position(|heading| *heading == wanted)) {
                None => refuse!("this row is {}, but no column of the matrix has that name", excerpt(label)),
                Some(_) if row.cells.len() != headings.len() => {
                    refuse!("this row of the matrix has {} entries, not {}", row.cells.len(), headings.len())
                }
                Some(column) => order.push(column),
            }
        }
        // A column of remarks needs no row.
        let has_entries = |&column: &usize| {
            self.body.is_empty() || self.body.iter().any(|row| is_entry(&row.cells[column]))
        };
        if let Some(column) = (0..headings.len()).filter(|column| !order.contains(column)).find(has_entries) {
            document.point(header.source);
            refuse!("the matrix is cut off: its column {} has no row", excerpt(&header.cells[column]));
        }
        for row in &mut self.body {
            row.cells = order.iter().map(|&column| row.cells[column].clone()).collect();
        }
        Ok(())
    }
}
