//! A list without counts: a matrix, an edge a line, or a vertex and its neighbours a line.

use rustc_hash::FxHashSet;
use wintable_base::{Result, excerpt, refuse};

use super::body::Body;
use super::header::find_body;
use super::{List, Rows, SPACED, Style, adjacency, comments, slips, square};
use crate::graphs::builder::{Builder, key, number};
use crate::graphs::edge_table::{cell, headings};
use crate::graphs::matrix::{is_infinite, weight};
use crate::graphs::{Format, ReadOptions};

/// What the file's name suggests.
pub(super) fn hint(rows: Rows) -> Option<Format> {
    Format::of_name(rows.document.name())
}

pub(super) fn read(rows: Rows, hint: Option<Format>, options: &ReadOptions) -> Result<List> {
    if matches!(options.format, None | Some(Format::Matrix))
        && !options.names_columns()
        && let Some(graph) = square::read(rows, options)?
    {
        return Ok(List { format: Format::Matrix, mentions: 2 * graph.edge_count(), graph });
    }
    let body = rows.document.attempt(|| find_body(rows, options));
    let has_header = body.result.as_ref().is_ok_and(|body| body.header.is_given());
    if !has_header || rows.style == SPACED {
        comments::check_signed_names(rows.document, rows.text)?;
    }
    let body = rows.document.adopt(body)?;
    if has_header && body.iter().next().is_none() && options.vertices.is_none() {
        rows.document.focus(body.header.place);
        refuse!("no edge follows the header: pass --vertices N if all N are isolated");
    }
    let lists = headings::neighbours(&body.header.cells).filter(|_| options.format != Some(Format::Edges));
    let format = match options.format {
        _ if options.edge_if.is_some() || !options.ends.is_empty() && lists.is_none() => Format::Edges,
        Some(format) => format,
        None if lists.is_some() => Format::Adjacency,
        None if has_header && (body.table().ends(options).is_ok() || !is_closed(&body)) => Format::Edges,
        None => decide(&body, hint)?,
    };
    if format == Format::Adjacency {
        return adjacency::read(&body, lists, options);
    }
    let ends = body.table().ends(options)?;
    let body = Body { ends, ..body }.without_last_word();
    comments::check_signed_rows(&body)?;
    slips::check(&body, options)?;
    edges(&body, options)
}

/// Whether no two lines start alike, and every name starts one, as in an adjacency list.
fn is_closed(body: &Body) -> bool {
    let mut firsts = FxHashSet::default();
    body.iter()
        .all(|row| firsts.insert(key(&row.cells[0])) && firsts.len() <= wintable_graph::Graph::MAX_VERTICES)
        && body.iter().all(|row| row.cells.iter().all(|cell| firsts.contains(&key(cell))))
}

/// Tells an edge list from an adjacency list: in `0 1 2`, is 2 a weight or a neighbour?
fn decide(body: &Body, hint: Option<Format>) -> Result<Format> {
    let rows = body.rows;
    let wide = || body.iter().filter(|row| row.cells.len() > 2);
    // `0:1` is an edge, where `0: 1` is a vertex with its neighbour.
    let is_keyed = || {
        body.iter().any(|row| row.cells.len() != 2)
            || hint != Some(Format::Edges) && body.iter().all(|row| row.source.contains(": "))
    };
    let first_wide = match wide().next() {
        _ if rows.style == Style::Colon && is_keyed() => return Ok(Format::Adjacency),
        Some(row) => row,
        None => return Ok(Format::Edges),
    };
    // Whether any cell in these columns is a count, another number, or a word.
    let kinds = |columns: std::ops::Range<usize>| {
        let mut kinds = [false; 3];
        for row in body.iter() {
            for cell in row.cells.iter().take(columns.end).skip(columns.start) {
                let is_count = number(cell).is_some() && !cell.contains(['.', '-']);
                kinds[if is_count {
                    0
                } else {
                    1 + usize::from(weight(cell).is_none() && !is_infinite(cell))
                }] = true;
            }
        }
        kinds
    };
    let (ends, thirds) = (kinds(0..2), kinds(2..3));
    if let ([_, false, _], [_, true, false])
    | ([false, false, _], [_, _, false])
    | ([_, _, false], [false, false, _]) = (ends, thirds)
    {
        return Ok(Format::Edges);
    }
    let (census, mut firsts) = (body.census()?, FxHashSet::default());
    let widths: FxHashSet<_> = body.iter().map(|row| row.cells.len()).filter(|&width| width > 1).collect();
    let (is_even, has_words) = (widths.len() == 1, thirds[2]);
    let can_be_lists = body.iter().all(|row| firsts.insert(key(&row.cells[0])))
        && !(is_even && wide().any(|row| row.cells.iter().collect::<FxHashSet<_>>().len() < row.cells.len()));
    // Between spaces, a third word may be the rest of a name.
    let can_be_data = !has_words || (is_even && rows.style != SPACED) || rows.has_attributes() && !ends[2];
    // A few edges with a third number are more likely something else than weights are missing.
    let are_weights = is_even
        || widths.iter().all(|&width| width <= 3)
            && wide().nth(1).is_some()
            && wide().any(|row| !census.contains_key(&key(&row.cells[2])));
    if hint == Some(Format::Adjacency) || hint == Some(Format::Edges) && can_be_data {
        return Ok(hint.unwrap_or(Format::Edges));
    } else if can_be_lists && is_closed(body) {
        return Ok(Format::Adjacency);
    }
    let counts_rows =
        |first| body.iter().zip(first..).all(|(row, wanted)| number(&row.cells[0]) == Some(wanted));
    let is_numbered = is_even
        && wide().nth(3).is_some()
        && (counts_rows(0) || counts_rows(1))
        && body.iter().all(|row| cell(&row, 1) != cell(&row, 2));
    let others = body.table().likelier_ends(0).or(is_numbered.then_some([1, 2]));
    if others.is_none() && !can_be_lists && can_be_data && are_weights && first_wide.cells.len() == 3 {
        return Ok(Format::Edges);
    }
    let ways = [
        others.map(|[u, v]| match is_even {
            true => format!("an edge between its cells {0} and {1} (pass --ends {0},{1})", u + 1, v + 1),
            false => "a source, a kind of link and its targets (pass --input-format sif)".to_owned(),
        }),
        (can_be_lists || is_even || has_words || widths.iter().all(|&width| width <= 3))
            .then(|| "an edge with a weight or label (pass --input-format edges)".to_owned()),
        can_be_lists.then(|| "a vertex with its neighbours (pass --input-format adjacency)".to_owned()),
    ];
    let quotes =
        if has_words && rows.style == SPACED { "; a name with a space needs double quotes" } else { "" };
    rows.document.point(first_wide.source);
    let shown = excerpt(first_wide.source.trim());
    match &Vec::from_iter(ways.into_iter().flatten())[..] {
        [] => refuse!("{shown} is more than an edge, but in an adjacency list no two lines start alike"),
        [way] => refuse!("{shown} has more than two vertices, unless it is {way}{quotes}"),
        ways => refuse!("{shown} can be {}{quotes}", ways.join(", or ")),
    }
}

pub(super) fn edges(body: &Body, options: &ReadOptions) -> Result<List> {
    let mut builder = Builder::lenient(body.rows.document, options);
    let mentions = body.table().read(body.ends, options, &mut builder)?;
    Ok(List { format: Format::Edges, graph: builder.finish()?, mentions })
}
