//! The edges of `--edges`.

use wintable_base::{Error, Result, excerpt};
use wintable_graph::Graph;

use super::{Rows, Style};
use crate::graphs::ReadOptions;
use crate::graphs::builder::{Builder, number};
use crate::text::Document;

/// `0-1,1-2`, or `0 1,1 2`.
pub(crate) fn typed(document: &Document, options: &ReadOptions) -> Result<Graph> {
    let mut builder = Builder::new(document, options);
    let rows: Vec<_> = Rows::new(document, document.text(), Style::Linked)?.iter().collect();
    let no_edge = |text| Error::input(format!("{} is no edge: write them as in '0-1,1-2'", excerpt(text)));
    let has_link = rows.iter().any(|row| row.cells.len() == 2);
    for row in &rows {
        let words: Vec<_> = row.cells.iter().flat_map(|cell| cell.split_whitespace()).collect();
        let numeric = words.iter().all(|word| number(word).is_some());
        // `1:2` is a slip for an edge, and no name.
        let is_slip = |word: &&str| {
            number(word).is_none()
                && !word.contains(char::is_alphabetic)
                && word.contains(|c: char| c.is_ascii_digit())
        };
        match (&row.cells[..], &words[..]) {
            _ if words.iter().any(is_slip) => return Err(no_edge(row.source)),
            ([u, v], _) if !numeric || words.len() == 2 => builder.edge(u, v)?,
            ([_], [u, v]) if !has_link || numeric => builder.edge(u, v)?,
            ([name], _) if has_link && (!numeric || words.len() == 1) => drop(builder.vertex(name)?),
            _ => return Err(no_edge(row.source)),
        }
    }
    if rows.is_empty() && !document.text().trim().is_empty() {
        return Err(no_edge(document.text()));
    }
    builder.finish()
}
