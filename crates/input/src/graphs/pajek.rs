//! Pajek: `*Vertices N` and their labels, then sections of edges between their numbers.

use wintable_base::{Error, Result, excerpt, refuse};
use wintable_graph::Graph;

use super::builder::Builder;
use super::matrix::weight;
use super::{ReadOptions, directed};
use crate::text::{Document, content};

/// The name of the section that a line starts, in lower case, and the rest of the line.
fn heading(line: &str) -> Option<(String, &str)> {
    let line = line.strip_prefix('*')?;
    let (name, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    Some((name.to_lowercase(), rest))
}

pub(super) fn starts(line: &str) -> bool {
    heading(line).is_some_and(|(name, _)| name == "vertices" || name == "network") || is_other_object(line)
}

/// What a project file holds beside its networks. Each has a `*Vertices` of its own.
fn is_other_object(line: &str) -> bool {
    let objects = ["partition", "vector", "permutation", "cluster", "hierarchy"];
    heading(line).is_some_and(|(name, _)| objects.contains(&&*name))
}

pub(super) fn next_graph<'a>(
    document: &'a Document,
    rest: &mut &'a str,
    options: &ReadOptions,
) -> Result<Option<Graph>> {
    let is = |line: &str, wanted: &str| heading(line).is_some_and(|(name, _)| name == wanted);
    // A project may start with other objects than a network.
    if content(rest).next().is_some_and(is_other_object) {
        let Some(network) = content(rest).find(|line| is(line, "network")) else {
            refuse!("this project of Pajek has no '*Network'");
        };
        document.take_before(rest, Some(network));
    }
    let next = content(rest).skip(1).find(|line| is(line, "network"));
    let text = document.take_before(rest, next);
    let mut lines =
        content(text).filter(|line| !is(line, "network")).take_while(|line| !is_other_object(line));
    let Some(first) = lines.next() else { return Ok(None) };
    document.point(first);
    let counts = heading(first).filter(|(name, _)| name == "vertices").unwrap_or_default().1;
    let mut counts = counts.split_whitespace().map_while(|count| count.parse().ok());
    let Some(n) = counts.next() else {
        refuse!("Pajek starts with '*Vertices N', not with {}", excerpt(first))
    };
    let mut network = Network {
        builder: Builder::new(document, options),
        arcs: Builder::new(document, options),
        n,
        first_mode: counts.next().filter(|&count| count < n).unwrap_or(0),
    };
    network.builder.declare_numbers(1, n)?;
    network.arcs.declare_numbers(1, n)?;
    let mut labels = Vec::from_iter((1..=n).map(|v| v.to_string()));
    let (mut section, mut lines) = (first, lines.peekable());
    loop {
        let body = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with('*')));
        let body = body.inspect(|line| document.point(line));
        match &*heading(section).unwrap_or_default().0 {
            "vertices" if std::ptr::eq(section, first) => network.read_labels(body, &mut labels)?,
            kind @ ("edges" | "arcs" | "edgeslist" | "arcslist") => network.read_edges(body, kind)?,
            "matrix" => network.read_matrix(body)?,
            _ => refuse!("{} is no section of one Pajek network", excerpt(section)),
        }
        let Some(next) = lines.next() else { break };
        document.point(next);
        section = next;
    }
    if network.arcs.require_symmetry("").is_err() {
        return Err(directed());
    }
    network.builder.relabel(labels);
    network.builder.finish().map(Some)
}

struct Network<'a> {
    builder: Builder<'a>,
    /// The links that have a direction, each of which needs its reverse.
    arcs: Builder<'a>,
    n: usize,
    /// In a network with two modes, the vertices of the first. A matrix then joins these to the others.
    first_mode: usize,
}

impl Network<'_> {
    fn vertex(&self, word: Option<&str>) -> Result<usize> {
        let word = word.ok_or_else(|| Error::input("the line is cut off: an edge has two ends"))?;
        match word.parse() {
            Ok(number) if (1..=self.n).contains(&number) => Ok(number - 1),
            _ => refuse!("{} is not among the vertices, 1 to {}", excerpt(word), self.n),
        }
    }

    fn link(&mut self, u: usize, v: usize, is_arc: bool) -> Result<()> {
        if is_arc {
            self.arcs.link(u, v)?;
            self.arcs.place_here(u);
        }
        self.builder.link(u, v)
    }

    fn read_labels<'a>(&self, lines: impl Iterator<Item = &'a str>, labels: &mut [String]) -> Result<()> {
        for line in lines {
            let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let v = self.vertex(Some(number))?;
            let label = match rest.trim_start().strip_prefix('"') {
                Some(quoted) => quoted.split('"').next(),
                None => rest.split_whitespace().next(),
            };
            labels[v] = label.unwrap_or(number).to_owned();
        }
        Ok(())
    }

    /// A pair a line, with its weight and style; or in a list, a vertex and its neighbours.
    fn read_edges<'a>(&mut self, lines: impl Iterator<Item = &'a str>, kind: &str) -> Result<()> {
        for line in lines {
            // `2:` puts the line in a relation.
            let mut words = line.split_whitespace().skip_while(|word| word.ends_with(':'));
            let u = self.vertex(words.next())?;
            let mut link = |word| self.link(u, self.vertex(word)?, kind.starts_with("arcs"));
            match kind.ends_with("list") {
                true => words.try_for_each(|word| link(Some(word)))?,
                false => link(words.next())?,
            }
        }
        Ok(())
    }

    fn read_matrix<'a>(&mut self, lines: impl Iterator<Item = &'a str>) -> Result<()> {
        let (offset, mut count) = (self.first_mode, 0);
        let (rows, columns) = (if offset > 0 { offset } else { self.n }, self.n - offset);
        for word in lines.flat_map(str::split_whitespace) {
            let Some(value) = weight(word) else { refuse!("{} is no entry of a matrix", excerpt(word)) };
            if value != 0.0 && count < rows * columns {
                self.link(count / columns, offset + count % columns, offset == 0)?;
            }
            count += 1;
        }
        if count != rows * columns {
            refuse!("a matrix of {rows} by {columns} is due, but {count} entries follow");
        }
        Ok(())
    }
}
