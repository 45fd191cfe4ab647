mod documents;
mod edge_tables;
mod formats;
mod lines;
mod lists;
mod lots;
mod readings;
mod round_trips;

use std::io::Cursor;

use wintable_base::Result;
use wintable_graph::Graph;

use super::{Format, ReadOptions, read};
use crate::text::Text;

fn read_bytes(name: &str, bytes: impl Into<Vec<u8>>, options: ReadOptions) -> Vec<Result<Graph>> {
    let graphs =
        Text::new(name, Cursor::new(bytes.into()), &Default::default()).and_then(|text| read(text, options));
    graphs.map_or_else(|error| vec![Err(error)], |graphs| graphs.without_rows().collect())
}

/// The edges by their names, then the isolated vertices: `0-1 1-2 3`.
fn describe(graph: &Graph) -> String {
    let edges = graph.edges().map(|(u, v)| format!("{}-{}", graph.name(u), graph.name(v)));
    let alone = (0..graph.vertex_count()).filter(|&v| graph.degree(v) == 0).map(|v| graph.name(v).into());
    edges.chain(alone).collect::<Vec<_>>().join(" ")
}

fn outcome(name: &str, text: &str, options: ReadOptions) -> String {
    let show =
        |graph: Result<Graph>| graph.map_or_else(|error| format!("!{error}"), |graph| describe(&graph));
    read_bytes(name, text, options).into_iter().map(show).collect::<Vec<_>>().join(" | ")
}

/// Each text gives the graphs described, or after `!` an error that holds those words.
#[track_caller]
fn check_with(options: ReadOptions, cases: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for &(text, expected) in cases {
        let found = outcome("file", text, options.clone());
        let is_right = expected
            .strip_prefix('!')
            .map_or(found == expected, |words| found.starts_with('!') && found.contains(words));
        if !is_right {
            faults.push(format!("{:?} gave {found:?}, not {expected:?}", wintable_base::excerpt(text)));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_with(ReadOptions::default(), cases);
}

fn told(format: Format) -> ReadOptions {
    ReadOptions { format: Some(format), ..ReadOptions::default() }
}
