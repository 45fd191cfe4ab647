//! The rule by which a list is read: a reading must account for every line and every count.
//! If exactly one does, it is taken. Otherwise the file is refused, with the flag for each.

use wintable_base::parameters::Value;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::counts::Counts;
use super::header::below_titles;
use super::rows::Rows;
use super::{List, Style, comments, counted};
use crate::graphs::{Format, Look, ReadOptions, Reader, geoda, matrix_market, metis, multiline, sif};
use crate::text::{Attempt, Document, content, extension};

/// How much a text looks like a format, if at all.
type Glance = fn(&str) -> Option<Look>;

struct Reading {
    format: Format,
    what: &'static str,
    look: Look,
    attempt: Attempt<Graph>,
}

/// `None` if the text holds nothing.
pub(super) fn read(document: &Document, text: &str, options: &ReadOptions) -> Result<Option<List>> {
    comments::check(document, text, options)?;
    let (counts, text) = Counts::in_head(text, options);
    if content(text).next().is_none() && counts.is_empty() && options.vertices.is_none() {
        return comments::check_signed_names(document, text).map(|()| None);
    }
    let rows = Rows::new(document, text, Style::guess(text))?;
    // With --header-lines the user has said where the rows start.
    if options.header_lines.is_some() {
        return counts.read(rows, options).map(Some);
    }
    counted::check_other_counts(rows, options)?;
    choose(rows, document.attempt(|| counts.read(rows, options)), other_readings(rows, options)).map(Some)
}

/// The formats that the text can be in, of those that would also pass for a plain list.
fn other_readings(rows: Rows, options: &ReadOptions) -> Vec<Reading> {
    let (document, text) = (rows.document, rows.text);
    let others: [(_, _, Glance, Reader); 6] = [
        (Format::Gwt, "GeoDa's GWT", geoda::gwt_look, geoda::read_gwt),
        (Format::Gal, "GeoDa's GAL", geoda::gal_look, geoda::read_gal),
        (Format::Sif, "Cytoscape's SIF", sif::look, sif::read),
        (Format::Metis, "METIS", metis::look, metis::read),
        (Format::MatrixMarket, "Matrix Market", matrix_market::look, matrix_market::read),
        (Format::Multiline, "a multi-line adjacency list", multiline::look, multiline::read),
    ];
    let others = others.into_iter().filter(|&(format, ..)| format == Format::Gwt || !options.names_columns());
    let others = others.filter_map(|(format, what, look, read)| {
        Some(Reading {
            format,
            what,
            look: look(text)?,
            attempt: document.attempt(|| read(document, text, options)),
        })
    });
    let counted = counted::look(rows).map(|look| Reading {
        format: Format::Counted,
        what: "a list under its counts",
        look,
        attempt: document.attempt(|| counted::read(rows, options)),
    });
    others.chain(counted).collect()
}

fn choose(rows: Rows, plain: Attempt<List>, readings: Vec<Reading>) -> Result<List> {
    let document = rows.document;
    let (mut whole, broken): (Vec<_>, Vec<_>) =
        readings.into_iter().partition(|it| it.attempt.result.is_ok());
    let body = below_titles(rows);
    let titles = if body.text.len() < rows.text.len() { document.line_of(body.text) } else { 0 };
    if whole.is_empty() {
        let Some(Reading { what, attempt, .. }) = broken.into_iter().find(|it| it.look == Look::Distinct)
        else {
            return document.adopt(plain);
        };
        let Err(error) = document.adopt(attempt) else { unreachable!("this reading is broken") };
        match plain.result {
            Ok(_) => refuse!("{error} (read as {what}; pass --header-lines {titles} if it is a plain list)"),
            Err(_) => refuse!("{error} (read as {what})"),
        }
    }
    let is_named =
        |reading: &Reading| reading.format == Format::Metis && extension(document.name()) == "graph";
    if whole.iter().any(is_named) {
        whole.retain(is_named);
        whole[0].look = Look::Distinct;
    }
    let is_distinct = whole.iter().any(|reading| reading.look == Look::Distinct);
    whole.dedup_by(|one, other| one.attempt.result.as_ref().ok() == other.attempt.result.as_ref().ok());
    let differs = |list: &List| whole[0].attempt.result.as_ref().ok() != Some(&list.graph);
    let plain_differs = !is_distinct && plain.result.as_ref().is_ok_and(differs);
    let first = content(body.text).next().unwrap_or_default();
    document.point(first);
    if whole.len() > 1 || plain_differs {
        let ways = whole.iter().map(|it| format!("{} (pass --input-format {})", it.what, it.format.text()));
        let plain = plain_differs.then(|| format!("a plain list (pass --header-lines {titles})"));
        refuse!("{} can start {}", excerpt(first), Vec::from_iter(ways.chain(plain)).join(", or "));
    }
    let Reading { format, what, attempt, .. } = whole.remove(0);
    document.remark(format_args!("read as {what}"));
    document.adopt(attempt).map(|graph| List { format, mentions: graph.edge_count(), graph })
}
