//! What a strip is. A theorem's graphs are built here, from nothing but the description that its claim prints.

use std::fmt;

use super::MOST_VERTICES;
use super::set::Set;
use crate::input::{Input, Result, require};

const FLAGS: [&str; 5] = ["inside", "next", "first", "last", "every"];
const LETTERS: usize = 26;

/// Copies of a unit with the vertices `0..width`, in a row or a ring, and some extra vertices.
///
/// The *member* of length `n` has `n` units. Vertex `v` of unit `k` is `k * width + v`, and the extras follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strip {
    pub width: usize,
    pub is_ring: bool,
    /// For each of [`FLAGS`]. The end `width` is the letter a, `width + 1` is b, and so on.
    edges: [Vec<[usize; 2]>; 5],
    /// The ends that are letters, ascending. Each is one extra vertex.
    letters: Vec<usize>,
}

impl Strip {
    pub(super) fn read(input: &mut Input) -> Result<Self> {
        let (width, is_ring) =
            (input.below(MOST_VERTICES, "the width")? + 1, input.below(2, "a switch")? == 1);
        let mut edges = [const { Vec::new() }; 5];
        for (flag, edges) in FLAGS.into_iter().zip(&mut edges) {
            let ends = width + if matches!(flag, "inside" | "next") { 0 } else { LETTERS };
            for _ in 0..input.below(ends * ends + 1, "the number of edges")? {
                let edge = [input.below(ends, "an edge's end")?, input.below(ends, "an edge's end")?];
                require!(edge[0] != edge[1] || flag == "next", "the strip has a loop");
                edges.push(edge);
            }
        }
        let is_used = |letter: &usize| edges.iter().flatten().any(|edge| edge.contains(letter));
        Ok(Self { width, is_ring, letters: (width..width + LETTERS).filter(is_used).collect(), edges })
    }

    pub(super) fn shortest(&self) -> usize {
        if self.is_ring { 3 } else { 1 }
    }

    pub(super) fn vertex_count(&self, length: usize) -> usize {
        length * self.width + self.letters.len()
    }

    /// The neighbours of each vertex in the member of this length.
    pub(super) fn member<const W: usize>(&self, length: usize) -> Vec<Set<W>> {
        let mut neighbours = vec![Set::EMPTY; self.vertex_count(length)];
        let vertex = |unit: usize, end: usize| match self.letters.binary_search(&end) {
            Ok(extra) => length * self.width + extra,
            Err(_) => unit % length * self.width + end,
        };
        let before_next = 0..length - usize::from(!self.is_ring);
        // For each flag: the units that have its edges, and how many units further the second end is.
        let places = [(0..length, 0), (before_next, 1), (0..1, 0), (length - 1..length, 0), (0..length, 0)];
        for (edges, (units, further)) in self.edges.iter().zip(places) {
            for (unit, &[a, b]) in units.flat_map(|unit| edges.iter().map(move |edge| (unit, edge))) {
                let (u, v) = (vertex(unit, a), vertex(unit + further, b));
                neighbours[u].insert(v);
                neighbours[v].insert(u);
            }
        }
        neighbours
    }

    /// The edges inside, next, first, last and every, each as in `0-1,a-2`.
    pub fn spelling(&self) -> [String; 5] {
        let end = |end: usize| match end.checked_sub(self.width) {
            Some(letter) => char::from(b'a' + letter as u8).to_string(),
            None => end.to_string(),
        };
        let edge = |&[a, b]: &[usize; 2]| format!("{}-{}", end(a), end(b));
        self.edges.each_ref().map(|edges| Vec::from_iter(edges.iter().map(edge)).join(","))
    }

    pub(super) fn json(&self) -> String {
        let flags = FLAGS.into_iter().zip(self.spelling());
        let edges: String = flags.map(|(flag, edges)| format!(r#","{flag}":"{edges}""#)).collect();
        format!(r#"{{"width":{}{edges},"ring":{}}}"#, self.width, self.is_ring)
    }
}

/// The flags that describe it on the command line.
impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--width {}", self.width)?;
        for (flag, edges) in FLAGS.into_iter().zip(self.spelling()).filter(|(_, edges)| !edges.is_empty()) {
            write!(f, " --{flag} {edges}")?;
        }
        f.write_str(if self.is_ring { " --ring" } else { "" })
    }
}
