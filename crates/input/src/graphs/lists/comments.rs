//! Lines that pass for comments, but change what the graph is.

use rustc_hash::FxHashSet;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::body::Body;
use super::rows::SIGNS;
use crate::graphs::builder::{key, number};
use crate::graphs::{ReadOptions, directed, lgl};
use crate::text::{Document, content, is_error_cell, is_filler};

pub(super) fn check(document: &Document, text: &str, options: &ReadOptions) -> Result<()> {
    let lines = || text.lines().map(str::trim).inspect(|line| document.point(line));
    if options.format.is_none() {
        // SNAP's lists say so.
        if lines().take_while(|line| is_filler(line)).any(|line| line.starts_with("# Directed graph")) {
            refuse!("{}: pass --input-format edges to drop the directions", directed());
        } else if let Some(first) = lines().find(|line| !line.is_empty()).filter(|_| lgl::resembles(text)) {
            refuse!(
                "{} can be a vertex of LGL (pass --input-format lgl), or a comment (pass --input-format edges)",
                excerpt(first)
            );
        } else if let Some(second) = lines().filter(|line| is_numbered_title(line)).nth(1) {
            refuse!(
                "{} starts a second graph: give each its own file, or pass --input-format edges to join them",
                excerpt(second)
            );
        } else if is_tgf(text) {
            refuse!("TGF is not read: export the graph as GraphML or an edge list");
        }
    }
    Ok(())
}

/// In a table, a line that starts with a sign and has the header's cells is a row. It is asked about
/// where it may have been commented out, and where a space makes it a comment but it names a vertex.
pub(super) fn check_signed_rows(body: &Body) -> Result<()> {
    let (rows, mut census) = (body.rows, None);
    for row in rows.signed() {
        let census = match &census {
            Some(census) => census,
            None => census.insert(body.census()?),
        };
        let count = |name: &str| census.get(&key(name)).copied().unwrap_or(0);
        let most = body.ends(&row).into_iter().flatten().map(count).max().unwrap_or(0);
        let is_in_doubt = match (rows.reads_signed(row.source), body.ends.contains(&0)) {
            (true, true) => most < 2 || count(&row.cells[0][1..]) > 0,
            (false, false) => most > 0,
            _ => false,
        };
        if is_in_doubt {
            rows.document.point(row.source);
            refuse!(
                "{} can be a row, or a comment: put a row's first cell in double quotes, and start a comment with //",
                excerpt(row.source)
            );
        }
    }
    Ok(())
}

/// Without a header, nothing but the other names tells `#sun` from a comment.
pub(super) fn check_signed_names(document: &Document, text: &str) -> Result<()> {
    if let Some(name) = signed_name(text) {
        document.point(name);
        refuse!(
            "{} can be a name, or start a comment: put a name in double quotes, and a space after a comment's sign",
            excerpt(name)
        );
    }
    Ok(())
}

/// `# Graph 2`
fn is_numbered_title(line: &str) -> bool {
    let mut words = words(line.strip_prefix(SIGNS).unwrap_or_default());
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("graph"))
        && words.next().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty())
}

/// A word such as `#sun`, on a line that is an edge of this graph if that word is a name.
fn signed_name(text: &str) -> Option<&str> {
    let is_signed = |word: &str| {
        word.strip_prefix(SIGNS).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
            && !is_error_cell(word)
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.contains('"'));
    let mut suspects = lines.filter(|line| words(line).take(2).any(is_signed)).peekable();
    suspects.peek()?;
    let ends = || content(text).flat_map(|line| words(line).take(2));
    let names: FxHashSet<_> = ends().take(Graph::MAX_VERTICES << 8).collect();
    let width = content(text).map(|line| words(line).count()).max().unwrap_or(3);
    let top = content(text).next().map_or(usize::MAX, |line| line.as_ptr().addr());
    let is_csv_row = |line: &str| !line.contains(' ') && line.as_ptr().addr() > top;
    let mut seen = FxHashSet::default();
    suspects.filter(|line| words(line).count() <= width.max(2)).find_map(|line| {
        let [first, second] = [words(line).next()?, words(line).nth(1)?];
        match [first, second].map(is_signed) {
            [true, true] => Some(first),
            // `#Ada Bob` is an edge that was commented out.
            [true, _]
                if names.contains(&first[1..]) || number(&first[1..]).is_some() && !names.contains(first) =>
            {
                None
            }
            [true, _] => {
                (names.contains(first) || names.contains(second) || !seen.insert(first) || is_csv_row(line))
                    .then_some(first)
            }
            // `3 #alone` has a remark, and in `Room #2,Room #3` the sign is inside a name.
            _ => (words(line).count() == 2 && number(first).is_none() && !is_filler(line)).then_some(second),
        }
    })
}

/// TGF lists the vertices with their labels, then a lone `#`, then the edges.
fn is_tgf(text: &str) -> bool {
    let Some((above, below)) = text.split_once("\n#\n") else { return false };
    let mut ids = FxHashSet::default();
    content(above).all(|line| ids.insert(words(line).next()) && ids.len() <= Graph::MAX_VERTICES)
        && content(above).any(|line| words(line).nth(1).is_some_and(|label| number(label).is_none()))
        && content(below).next().is_some()
        && content(below)
            .all(|line| words(line).take(2).all(|end| number(end).is_some() && ids.contains(&Some(end))))
}
