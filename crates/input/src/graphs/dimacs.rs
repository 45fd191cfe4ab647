//! DIMACS: `p edge VERTICES EDGES`, then `e U V` for each edge, with vertices from 1.

use wintable_base::{Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::{Builder, too_many_vertices};
use super::{ReadOptions, directed};
use crate::text::{Document, content};

/// The first words of a line: enough to tell every kind.
fn words(line: &str) -> Vec<String> {
    line.split_whitespace().take(5).map(str::to_lowercase).collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_comment(line: &str) -> bool {
    line.strip_prefix(['c', 'C']).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

pub(super) fn is_problem_line(line: &str) -> bool {
    matches!(&words(line)[..], [p, kind, n, _] if p == "p" && !is_number(kind) && is_number(n))
}

pub(super) fn is_body(line: &str) -> bool {
    matches!(&words(line)[..], [e, u, v, ..] if e == "e" && is_number(u) && is_number(v))
}

pub(super) fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let next = rest.lines().filter(|line| is_problem_line(line)).nth(1);
    let text = document.take_before(rest, next);
    let mut lines = content(text).filter(|line| !is_comment(line));
    let Some(problem) = lines.next() else { return Ok(None) };
    document.point(problem);
    if !is_problem_line(problem) {
        refuse!("DIMACS starts with 'p edge VERTICES EDGES', not with {}", excerpt(problem));
    }
    let counts = words(problem);
    if matches!(&*counts[1], "cnf" | "sat" | "wcnf") {
        refuse!("this is a formula, not a graph");
    }
    let mut builder = Builder::new(document, options);
    builder.declare_numbers(1, counts[2].parse().map_err(|_| too_many_vertices())?)?;
    let Ok(promised) = counts[3].parse::<usize>() else {
        refuse!("{} is no number of edges", excerpt(&counts[3]))
    };
    let mut found = 0;
    for line in lines {
        document.point(line);
        let words = words(line);
        let (u, v) = match &words[..] {
            [kind, u, v, ..] if kind == "e" => (u, v),
            [u, v] if is_number(u) => (u, v),
            [kind, ..] if kind == "a" => return Err(directed()),
            // A vertex's weight or position, the geometry, or a generator's parameter.
            [kind, _, ..] if matches!(&**kind, "n" | "v" | "d" | "x") => continue,
            _ => refuse!("{} is cut off, or no line of DIMACS: an edge is 'e U V'", excerpt(line)),
        };
        let (u, v) = (builder.declared(u)?, builder.declared(v)?);
        builder.link(u, v)?;
        found += 1;
    }
    let graph = builder.finish()?;
    document.point(problem);
    if found < promised {
        refuse!("the file is cut off: this line promises {promised} edges, but {found} follow");
    } else if found != promised && graph.edge_count() != promised {
        refuse!("this line promises {promised} edges, but {found} follow");
    }
    Ok(Some(graph))
}
