//! LGL: `# VERTEX`, then a line of `NEIGHBOUR [WEIGHT]` for each of its edges.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::ReadOptions;
use super::builder::{Builder, number};
use super::matrix::weight;
use crate::text::Document;

enum Line<'a> {
    Vertex(&'a str),
    Neighbour(&'a str),
}

/// Each line that is not blank, and what it says if it is LGL.
fn lines(text: &str) -> impl Iterator<Item = (&str, Option<Line<'_>>)> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| {
        let mut words = line.trim_start_matches('#').split_whitespace();
        let parsed = match (line.starts_with('#'), words.next(), words.next().map(weight), words.next()) {
            (true, Some(name), None, None) => Some(Line::Vertex(name)),
            (false, Some(name), None | Some(Some(_)), None) => Some(Line::Neighbour(name)),
            _ => None,
        };
        (line, parsed)
    })
}

/// Whether the comments may be LGL's vertices: they name the kind of thing that the other lines start with.
pub(super) fn resembles(text: &str) -> bool {
    let Some((_, Some(Line::Vertex(first)))) = lines(text).next() else { return false };
    let is_alike = |name: &str| number(name).is_some() == number(first).is_some();
    lines(text)
        .all(|(_, line)| matches!(line, Some(Line::Vertex(name) | Line::Neighbour(name)) if is_alike(name)))
        && lines(text).any(|(_, line)| matches!(line, Some(Line::Neighbour(..))))
        && lines(text).all(|(line, _)| !line.contains([',', ';', '|', ':']) && !line.contains("--"))
        && !lines(text).all(|(line, _)| line.starts_with('#') || line.contains('-'))
}

pub(super) fn read(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let (mut builder, mut current) = (Builder::new(document, options), None);
    for (source, line) in lines(text) {
        document.point(source);
        match (line, current) {
            (Some(Line::Vertex(name)), _) => current = Some(builder.vertex(name)?),
            (Some(Line::Neighbour(name)), Some(u)) => {
                let v = builder.vertex(name)?;
                builder.link(u, v)?;
            }
            _ => refuse!("LGL has '# VERTEX' and then a neighbour a line, not {}", excerpt(source)),
        }
    }
    builder.finish()
}
