//! GeoDa's files of neighbours. Both start with `VERTICES` or with `0 VERTICES LAYER KEY`.
//!
//! GAL then has two lines for each vertex: `VERTEX DEGREE`, and its neighbours. GWT has `FROM TO WEIGHT`.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::Builder;
use super::edge_table::{EdgeTable, Header};
use super::matrix::{MatrixRow, weight};
use super::{Look, ReadOptions};
use crate::text::{Document, content};

/// The number of vertices, and whether the line has the long form. A layer's name may hold spaces.
fn count(line: &str) -> Option<(usize, bool)> {
    let mut words = line.split_whitespace();
    match [words.next()?, words.next().unwrap_or_default()] {
        [count, ""] => Some((count.parse().ok()?, false)),
        _ if line.contains(['#', '{']) => None,
        ["0", count] if words.clone().nth(1).is_some() && words.next_back().and_then(weight).is_none() => {
            Some((count.parse().ok()?, true))
        }
        _ => None,
    }
}

/// The count, its line, and the lines below.
fn start<'a>(
    document: &Document,
    text: &'a str,
) -> Result<(usize, &'a str, impl Iterator<Item = &'a str> + Clone + use<'a>)> {
    let mut lines = content(text);
    let first = lines.next().unwrap_or_default();
    document.point(first);
    let Some((n, _)) = count(first) else {
        refuse!("GeoDa's files start with 'VERTICES' or '0 VERTICES LAYER KEY', not with {}", excerpt(first));
    };
    Ok((n, first, lines))
}

fn head(line: &str) -> Option<(&str, usize)> {
    let (name, degree) = line.split_once(char::is_whitespace)?;
    Some((name, degree.trim_start().parse().ok()?))
}

/// Whether each degree counts the words on the next line. By chance, few lines of a list would do so.
pub(super) fn gal_look(text: &str) -> Option<Look> {
    let mut lines = content(text);
    let (n, is_long) = count(lines.next()?)?;
    let (mut vertices, mut is_list) = (0, true);
    while let Some(line) = lines.next() {
        let (_, degree) = head(line)?;
        if degree > 0 && lines.next().is_some_and(|next| next.split_whitespace().count() != degree) {
            return None;
        }
        (vertices, is_list) = (vertices + 1, is_list && degree <= 2);
    }
    let is_distinct = is_long || !is_list;
    (vertices > 1 && (is_distinct || vertices == n)).then_some(if is_distinct {
        Look::Distinct
    } else {
        Look::Possible
    })
}

pub(super) fn read_gal(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let (n, first, mut lines) = start(document, text)?;
    let (mut builder, mut lists) = (Builder::new(document, options), Vec::new());
    while let Some(line) = lines.next() {
        document.point(line);
        let Some((name, degree)) = head(line) else {
            refuse!("a vertex and its number of neighbours are due here, not {}", excerpt(line));
        };
        let list = if degree > 0 { lines.next().unwrap_or_default() } else { "" };
        let found = list.split_whitespace().count();
        if found != degree {
            refuse!("this line promises {degree} neighbours, but {found} follow");
        }
        lists.push((builder.declare(name)?, list));
    }
    if lists.len() != n {
        document.point(first);
        refuse!("this line promises {n} vertices, but {} follow", lists.len());
    }
    for (u, list) in lists {
        for name in list.split_whitespace() {
            document.point(name);
            let v = builder.declared(name)?;
            builder.link(u, v)?;
        }
    }
    builder.require_symmetry("")?;
    builder.finish()
}

/// With the short first line, it is a list under its count.
pub(super) fn gwt_look(text: &str) -> Option<Look> {
    let mut lines = content(text);
    let is_pair = |line: &str| line.split_whitespace().skip(2).map(|word| weight(word).is_some()).eq([true]);
    (count(lines.next()?)?.1 && is_pair(lines.next()?) && lines.all(is_pair)).then_some(Look::Distinct)
}

pub(super) fn read_gwt(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let (n, first, lines) = start(document, text)?;
    let lines = lines.inspect(|line| document.point(line));
    let rows = lines.map(|source| MatrixRow {
        source,
        cells: source.split_whitespace().take(4).map(Into::into).collect(),
    });
    if let Some(row) = rows.clone().find(|row| row.cells.len() != 3) {
        refuse!("GWT has 'FROM TO WEIGHT' on each line, not {}", excerpt(row.source));
    }
    let (mut builder, table) =
        (Builder::new(document, options), EdgeTable { document, header: &Header::default(), rows });
    let ends = if options.ends.is_empty() { [0, 1] } else { table.ends(options)? };
    table.read(ends, options, &mut builder)?;
    builder.require_symmetry("")?;
    document.point(first);
    if builder.len() > n {
        refuse!("this line promises {n} vertices, but the pairs name {}", builder.len());
    }
    builder.add_unnamed(n)?;
    builder.finish()
}
