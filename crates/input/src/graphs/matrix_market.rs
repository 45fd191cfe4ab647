//! Matrix Market: a banner, `ROWS COLUMNS ENTRIES`, then `ROW COLUMN [VALUE]` for each entry, from 1.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::Builder;
use super::matrix::weight;
use super::{Look, ReadOptions};
use crate::text::{Document, content, counts};

/// The Network Repository writes it with a single `%`.
pub(super) fn is_banner(line: &str) -> bool {
    let word = line.trim_start_matches(['%', ' ']).get(..12);
    line.starts_with('%') && word.is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

/// Without a banner, a matrix's size stands where a list would have a loop, or one cell fewer.
pub(super) fn look(text: &str) -> Option<Look> {
    let mut lines = content(text);
    let [rows @ (2..), columns, entries] = counts(lines.next()?)?[..] else { return None };
    let is_entry =
        |line| matches!(counts(line).as_deref(), Some(&[u @ (1..), v @ (1..)]) if u <= rows && v <= columns);
    (rows == columns || entries > 1 && lines.clone().all(is_entry) && lines.count() == entries)
        .then_some(Look::Distinct)
}

pub(super) fn read(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let banner = text.lines().map(str::trim).find(|line| is_banner(line)).unwrap_or_default().to_lowercase();
    let (is_array, is_general) = (banner.contains("array"), banner.contains("general"));
    let mut lines = content(text);
    let size = lines.next().unwrap_or_default();
    document.point(size);
    let (n, columns, promised) = match counts(size).as_deref() {
        Some(&[rows, columns, entries]) if !is_array => (rows, columns, entries),
        Some(&[rows, columns]) if is_array => (rows, columns, 0),
        _ => refuse!("Matrix Market starts with 'ROWS COLUMNS ENTRIES', not with {}", excerpt(size)),
    };
    if n != columns {
        refuse!("the matrix has {n} rows and {columns} columns, but an adjacency matrix is square");
    }
    let mut builder = Builder::new(document, options);
    builder.declare_numbers(1, n)?;
    // An array goes column by column. Unless it is general, it leaves out what is above the diagonal.
    let top = |v: usize| if is_general { 0 } else { v + usize::from(banner.contains("skew")) };
    let mut places = (0..n).flat_map(|v| (top(v)..n).map(move |u| (u, v)));
    let promised = if is_array { places.clone().count() } else { promised };
    let mut found = 0;
    for line in lines {
        document.point(line);
        let mut words = line.split_whitespace();
        let mut index = || words.next()?.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < n);
        let Some((u, v)) = (if is_array { places.next() } else { index().zip(index()) }) else {
            refuse!("{} is no entry of a matrix whose rows and columns are 1 to {n}", excerpt(line));
        };
        let Some(values) = words.take(2).map(weight).collect::<Option<Vec<_>>>() else {
            refuse!("the value in {} is no number", excerpt(line));
        };
        if values.is_empty() || values.iter().any(|&value| value != 0.0) {
            builder.link(u, v)?;
            builder.place_here(u);
        }
        found += 1;
    }
    if found != promised {
        document.point(size);
        refuse!("this line promises {promised} entries, but {found} follow");
    } else if is_general {
        builder
            .require_symmetry("; if each edge is listed once, the banner must say symmetric, not general")?;
    }
    builder.finish()
}
