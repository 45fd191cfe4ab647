//! Tells a list's titles and header from its first edges.
//!
//! A row is a header if it has known headings, or words where the rows below have numbers. Any other row
//! at the top that has nothing in common with the rest is asked about: a title taken for a vertex
//! changes the winner.

use rustc_hash::{FxHashMap, FxHashSet};
use wintable_base::{Result, excerpt, refuse};

use super::body::Body;
use super::{Rows, SPACED, Style};
use crate::graphs::ReadOptions;
use crate::graphs::builder::{key, number};
use crate::graphs::edge_table::{Header, cell, headings};
use crate::graphs::matrix::{MatrixRow, weight};

/// The most rows of titles and headers.
pub(super) const MAX_PREAMBLE: usize = 30;
const TITLE_WORDS: &str =
    "graph edges list vertices nodes network export my of the in for with arêtes sommets";

pub(super) fn find_body<'a>(rows: Rows<'a>, options: &ReadOptions) -> Result<Body<'a>> {
    let lead: Vec<_> = rows.iter().take(MAX_PREAMBLE).collect();
    let named = options.end_headings();
    let is_named = |row: &MatrixRow| {
        let header = Header { cells: row.cells.iter().map(|cell| cell.to_string()).collect(), place: None };
        !named.is_empty() && named.iter().all(|name| header.position(name).is_some())
    };
    if let Some(header) = lead.iter().find(|row| is_named(row)) {
        return Body::under(rows, header, options);
    }
    let may_guess = options.header_lines.is_none();
    let words = &lead[..lead.iter().take_while(|row| !is_numeric(row)).count()];
    let known = words.iter().position(|row| may_guess && has_known_headings(row));
    if let Some(index) = known
        && is_header(rows, &lead[..index], &lead[index], options)?
    {
        return Body::under(rows, &lead[index], options);
    } else if may_guess && below_titles(rows).text.len() < rows.text.len() {
        return below(rows, &words[words.len() - 1], options);
    }
    // A header may also be the last line of --header-lines, or a comment.
    let width = lead.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let fits =
        |row: &MatrixRow| row.cells.len() == width && row.cells.iter().all(|cell| weight(cell).is_none());
    let passed = rows.row(rows.document.above()).filter(|row| {
        let says_more = (width > 2 || headings::are_familiar(&row.cells)) && !is_prose(row, rows.style)
            || headings::neighbours(&row.cells).is_some();
        options.header_lines > Some(0) && (is_named(row) || fits(row) && says_more)
    });
    let comment = rows.leading_comments().filter(|row| {
        let is_familiar = rows.style != SPACED && headings::are_familiar(&row.cells);
        is_named(row) || width > 2 && fits(row) && (has_known_headings(row) || is_familiar)
    });
    match (passed, comment.last(), lead.iter().find(|row| row.cells.len() == width)) {
        (Some(header), ..) => Ok(Body::under_passed_line(rows, &header)),
        (_, Some(header), _) => Body::under(rows, &header, options),
        // The table's own error then lists the columns.
        (.., Some(header)) if !named.is_empty() => Body::under(rows, header, options),
        _ if may_guess && !rows.is_from_networkx() => below_strangers(rows, &lead, options),
        _ => Ok(Body::bare(rows)),
    }
}

/// The rows below a header, or below a title if the row is no header.
fn below<'a>(rows: Rows<'a>, row: &MatrixRow<'a>, options: &ReadOptions) -> Result<Body<'a>> {
    let rest = rows.after(row.source);
    let width = rest.iter().take(MAX_PREAMBLE).map(|row| row.cells.len()).max().unwrap_or(0);
    rows.document.point(row.source);
    let shown = excerpt(row.source.trim());
    rows.document
        .remark(format_args!("the graph is taken to start after {shown}; --header-lines 0 reads every line"));
    let is_header = row.cells.len() > 1 && !is_prose(row, rows.style) && row.cells.len() + 1 >= width;
    if is_header { Body::under(rows, row, options) } else { Ok(Body::bare(rest)) }
}

fn has_known_headings(row: &MatrixRow) -> bool {
    !headings::marked_ends(&row.cells).is_empty() || headings::neighbours(&row.cells).is_some()
}

fn is_numeric(row: &MatrixRow) -> bool {
    row.cells.iter().take(2).all(|cell| number(cell).is_some())
}

/// A header above a column of row names or numbers.
fn has_corner(row: &MatrixRow) -> bool {
    row.cells.len() > 2 && row.cells[0].is_empty()
}

/// Whether the row reads as a sentence: it has a title's word, or between spaces just one capital.
fn is_prose(row: &MatrixRow, style: Style) -> bool {
    let is_title_word = |word: &str| TITLE_WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known));
    let capitals = || row.cells.iter().map(|cell| cell.starts_with(char::is_uppercase));
    match style {
        SPACED => {
            row.cells.iter().any(|cell| is_title_word(cell))
                || capitals().eq((0..row.cells.len()).map(|at| at == 0))
        }
        _ => {
            row.cells.len() < 3
                && row.cells.iter().any(|cell| cell.contains(' ') && cell.split(' ').any(is_title_word))
        }
    }
}

/// What names have in common that are built alike, as `v1` is like `v7`, and `a` like `x`.
fn stem(name: &str) -> String {
    let letters: String = name.chars().filter(|c| !c.is_ascii_digit()).collect();
    if letters.chars().count() == 1 { format!("{}", name.len() > letters.len()) } else { letters + "#" }
}

pub(super) fn has_sibling(name: &str, census: &FxHashMap<String, usize>) -> bool {
    let (name, wanted) = (key(name), stem(&key(name)));
    census.keys().any(|other| stem(other) == wanted && *other != name)
}

/// A list of numbers without the words above it, of which at most one row can pass for an edge.
pub(super) fn below_titles(rows: Rows) -> Rows {
    let titles: Vec<_> = rows.iter().take(MAX_PREAMBLE).take_while(|row| !is_numeric(row)).collect();
    let Some(body) = titles.last().map(|last| rows.after(last.source)) else { return rows };
    let mut pairs = titles.iter().filter(|row| row.cells.len() > 1 && !is_prose(row, rows.style));
    let is_header =
        |row: &MatrixRow| has_corner(row) || row.cells[..2].iter().all(|cell| number(cell).is_none());
    let is_list = || body.iter().next().is_some() && body.iter().all(|row| is_numeric(&row));
    if pairs.next().is_none_or(is_header) && pairs.next().is_none() && is_list() { body } else { rows }
}

/// Whether a row of known headings is a header. They may be vertices: `u v` above `v w`.
fn is_header(rows: Rows, titles: &[MatrixRow], header: &MatrixRow, options: &ReadOptions) -> Result<bool> {
    let ends = headings::marked_ends(&header.cells).first().copied().unwrap_or([0, 1]);
    let body = Body { ends, ..Body::under(rows, header, options)? };
    let mut census = body.census()?;
    let names = ends.map(|column| cell(header, column));
    let above = || {
        titles.iter().filter(|row| !is_prose(row, rows.style)).filter_map(|row| row.cells.get(..2)).flatten()
    };
    let is_vertex = |cell: &str| number(cell).is_none() && census.contains_key(&key(cell));
    let is_joined = names.into_iter().chain(above().map(|end| &**end)).any(is_vertex)
        || census.is_empty() && above().next().is_some();
    census.extend(above().map(|end| (key(end), 1)));
    let has_siblings = names.iter().all(|end| has_sibling(end, &census));
    // Below a header `v1 v2`, the vertices would hardly start at `v3`.
    let is_edge =
        is_joined || names[0].ends_with('1') || above().any(|end| stem(&key(end)) == stem(&key(names[0])));
    rows.document.point(header.source);
    let (shown, line) = (excerpt(header.source.trim()), rows.document.line_of(header.source));
    if has_siblings && is_edge && !heads_numbers(header, body.rows) {
        Ok(false)
    } else if !is_joined && (!has_siblings || heads_numbers(header, body.rows)) {
        Ok(true)
    } else {
        refuse!("{shown} can be a header (pass --header-lines {line}), or an edge (pass --header-lines 0)")
    }
}

/// Whether the row has a word above a column of numbers.
fn heads_numbers(row: &MatrixRow, rest: Rows) -> bool {
    let below: Vec<_> = rest.iter().take(MAX_PREAMBLE).filter(|row| row.cells.len() > 1).collect();
    (0..row.cells.len())
        .filter(|&column| weight(&row.cells[column]).is_none())
        .any(|column| !below.is_empty() && below.iter().all(|row| weight(cell(row, column)).is_some()))
}

/// Where vertices have names, the rows at the top are suspect until one has a name in common with another.
fn below_strangers<'a>(rows: Rows<'a>, lead: &[MatrixRow<'a>], options: &ReadOptions) -> Result<Body<'a>> {
    const MOST: usize = 4;
    let mut widths: Vec<_> = lead.iter().skip(1).map(|row| row.cells.len().max(2)).collect();
    widths.sort_unstable();
    let Some(&width) = widths.get(widths.len() / 2) else { return Ok(Body::bare(rows)) };
    let mut strangers = Vec::new();
    for row in lead[..lead.len() - 1].iter().take(MOST) {
        if has_corner(row) || counts_columns(row, rows.after(row.source)) {
            return below(rows, row, options);
        } else if !is_stranger(row, rows.after(row.source)) {
            break;
        }
        let is_familiar = headings::are_familiar(&row.cells);
        let fits = row.cells.len() >= width && !is_prose(row, rows.style);
        if fits && (is_familiar || heads_numbers(row, rows.after(row.source))) {
            return below(rows, row, options);
        }
        if is_built_alike(row, rows.after(row.source)) {
            break;
        }
        strangers.push(row);
        if row.cells.len() == width {
            break;
        }
    }
    let Some(&first) = strangers.first() else { return Ok(Body::bare(rows)) };
    let lines = |row: &MatrixRow| rows.document.line_of(row.source);
    let header = strangers.pop_if(|row| row.cells.len() == width);
    let ways = [
        strangers.last().map(|row| format!("a title (pass --header-lines {})", lines(row))),
        header.map(|row| {
            let what = if strangers.is_empty() { "a header" } else { "a title above a header" };
            format!("{what} (pass --header-lines {})", lines(row))
        }),
        Some(format!(
            "{} (pass --header-lines 0)",
            if first.cells.len() > 1 { "an edge" } else { "an isolated vertex" }
        )),
    ];
    rows.document.point(first.source);
    refuse!(
        "{} can be {}",
        excerpt(first.source.trim()),
        Vec::from_iter(ways.into_iter().flatten()).join(", or ")
    )
}

/// pandas numbers the columns that have no names. Above numbers, that is an edge like any other.
fn counts_columns(row: &MatrixRow, rest: Rows) -> bool {
    let words = |row: &MatrixRow| row.cells.iter().take(2).filter(|end| number(&key(end)).is_none()).count();
    let is_apart = |other: MatrixRow| {
        words(&other) > 0 && !other.cells.iter().take(2).any(|end| row.cells[..2].contains(end))
    };
    row.cells.len() > 1
        && is_numeric(row)
        && headings::are_made_up(&row.cells)
        && rest.iter().all(is_apart)
        && rest.iter().take(2).map(|row| words(&row)).sum::<usize>() > 1
}

/// Whether the `rest` never names a row's cells, and it holds no edge's data.
fn is_stranger(row: &MatrixRow, rest: Rows) -> bool {
    let has_data = row.cells.iter().skip(2).any(|cell| weight(cell).is_some()) && !is_prose(row, rest.style)
        || row.cells.len() > 1 && (rest.style == Style::Linked || row.source.contains('{'));
    let names: FxHashSet<_> =
        row.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| key(cell)).collect();
    let names_it = |other: MatrixRow| {
        other.cells != row.cells && other.cells.iter().any(|cell| names.contains(&key(cell)))
    };
    !(is_numeric(row) || has_data || rest.iter().any(names_it))
}

/// Whether a row's names are built as those below it are, in the same letter case.
fn is_built_alike(row: &MatrixRow, rest: Rows) -> bool {
    let census = Body::bare(rest).census().unwrap_or_default();
    let is_capital = |row: &MatrixRow| row.cells[0].starts_with(char::is_uppercase);
    row.cells.iter().take(2).all(|end| has_sibling(end, &census))
        && rest.iter().any(|other| is_capital(&other) == is_capital(row))
}
