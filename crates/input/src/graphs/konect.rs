//! KONECT: `% sym` or `% bip`, perhaps `% EDGES ROWS COLUMNS`, then an edge a line, with vertices from 1.
//!
//! In a `dynamic` network a line is an event: `+1` adds the edge, `-1` takes it away, and a time may follow.

use rustc_hash::FxHashMap;
use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::{Builder, too_many_vertices};
use super::matrix::weight;
use super::{Format, ReadOptions, directed};
use crate::text::{Document, content, counts};

fn kind(line: &str) -> Option<&str> {
    line.strip_prefix('%')?.split_whitespace().next().filter(|kind| matches!(*kind, "sym" | "asym" | "bip"))
}

pub(super) fn is_banner(line: &str) -> bool {
    kind(line).is_some()
}

pub(super) fn read(document: &Document, text: &str, options: &ReadOptions) -> Result<Graph> {
    let mut comments = text.lines().map(str::trim).skip_while(|line| !is_banner(line));
    let banner = comments.next().unwrap_or_default();
    if kind(banner) == Some("asym") && options.format != Some(Format::Edges) {
        document.point(banner);
        refuse!("{}: pass --input-format edges to drop the directions", directed());
    }
    // Each side of a bipartite graph counts from 1.
    let sides = if kind(banner) == Some("bip") { ["L", "R"] } else { ["", ""] };
    let size = comments.next().and_then(|line| Some((line, counts(line.strip_prefix('%')?)?)));
    let mut builder = Builder::new(document, options);
    if let Some((line, counts)) = &size {
        document.point(line);
        for (side, &count) in sides.iter().zip(&counts[1..]) {
            if count > Graph::MAX_VERTICES {
                return Err(too_many_vertices());
            }
            (1..=count).try_for_each(|number| builder.vertex(&format!("{side}{number}")).map(drop))?;
        }
    }
    let (declared, mut found) = (builder.len(), 0);
    let is_dynamic = banner.split_whitespace().any(|word| word == "dynamic");
    // For each pair, the time of its last event, and whether that added it.
    let mut last_events = FxHashMap::default();
    for line in content(text) {
        document.point(line);
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let mut ends = words.by_ref().map(str::parse::<u64>);
        let (Some(Ok(u)), Some(Ok(v))) = (ends.next(), ends.next()) else {
            refuse!("{} is no edge of KONECT, which starts with two numbers", excerpt(line));
        };
        let (u, v) =
            (builder.vertex(&format!("{}{u}", sides[0]))?, builder.vertex(&format!("{}{v}", sides[1]))?);
        if is_dynamic && u != v {
            let Some(change @ (1.0 | -1.0)) = words.next().and_then(weight) else {
                refuse!("in a dynamic network, +1 or -1 follows the ends, but not in {}", excerpt(line));
            };
            let event = (words.next().and_then(weight).unwrap_or(0.0), change > 0.0);
            let last = last_events.entry((u.min(v), u.max(v))).or_insert(event);
            *last = if event.0 >= last.0 { event } else { *last };
        } else {
            builder.link(u, v)?;
        }
        if declared > 0 && builder.len() > declared {
            refuse!("{} has an end beyond the vertices that the file declares", excerpt(line));
        }
        found += 1;
    }
    if let Some((line, counts)) = size.filter(|(_, counts)| counts[0] != found) {
        document.point(line);
        refuse!("this line promises {} edges, but {found} follow", counts[0]);
    }
    if is_dynamic {
        document.point(banner);
        document.remark("read as it stands after its last event");
    }
    last_events
        .into_iter()
        .filter(|(_, (_, is_added))| *is_added)
        .try_for_each(|((u, v), _)| builder.link(u, v))?;
    builder.finish()
}
