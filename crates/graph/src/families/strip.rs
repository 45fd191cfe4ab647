//! Strips: copies of one unit in a row or a ring, with extra vertices at the ends or beside every unit.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use wintable_base::parameters::{Parameter, Parameters, TextValue};
use wintable_base::{Error, Range, Result, excerpt, refuse};

use super::members::{LIMIT, Members, length, member, sizes};
use super::sequence::{Case, Sequences, open};
use super::{About, Definition, Family, Nature, graph_with};
use crate::Graph;

static ABOUT: About = About {
    name: "strip",
    help: "Your own family: copies of one unit in a row or a ring",
    example: "--width 2 --inside 0-1 --next 0-0,1-1 --first a-0 --length 1..8",
    nature: Nature::Fixed,
};

/// A unit with the vertices `0..width`, and the edges within and between its copies.
///
/// Edges are written as in `0-1,1-2`. Vertex `v` of unit `k` is `k * width + v`. In `first`, `last` and
/// `every`, a letter is one extra vertex. The extras come after all units, in alphabetical order.
///
/// ```
/// # use wintable_graph::{Family, Strip};
/// let ladder_with_a_leaf = Strip::new(2).inside("0-1")?.next("0-0,1-1")?.first("a-0")?;
/// assert_eq!(Family::strip(ladder_with_a_leaf, 3).graph()?.edge_count(), 8);
/// # Ok::<(), wintable_base::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Strip {
    width: usize,
    inside: Option<Edges>,
    next: Option<Edges>,
    first: Option<Edges>,
    last: Option<Edges>,
    every: Option<Edges>,
    is_ring: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Extra(char),
    Vertex(usize),
}

/// As typed, but without repeats. They are shown in order, so that one strip has one spelling in a table.
#[derive(Clone, Debug, Default)]
struct Edges(Vec<[End; 2]>);

impl Strip {
    /// Units of `width` vertices, with no edge yet.
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    /// The edges within each unit.
    pub fn inside(self, edges: &str) -> Result<Self> {
        Ok(Self { inside: Some(edges.parse()?), ..self })
    }

    /// `a-b` joins `a` in each unit to `b` in the next.
    pub fn next(self, edges: &str) -> Result<Self> {
        Ok(Self { next: Some(edges.parse()?), ..self })
    }

    /// The edges of the first unit alone.
    pub fn first(self, edges: &str) -> Result<Self> {
        Ok(Self { first: Some(edges.parse()?), ..self })
    }

    /// The edges of the last unit alone.
    pub fn last(self, edges: &str) -> Result<Self> {
        Ok(Self { last: Some(edges.parse()?), ..self })
    }

    /// The edges that join each unit to the extra vertices.
    pub fn every(self, edges: &str) -> Result<Self> {
        Ok(Self { every: Some(edges.parse()?), ..self })
    }

    /// Lets the first unit follow the last. Lengths then start at 3.
    pub fn ring(self) -> Self {
        Self { is_ring: true, ..self }
    }

    /// The parameter that users mean by `first` or `last` with this value, in a request about a strip.
    /// With a number, these keep their usual meaning: the rows to stop after, and the last move.
    pub fn parameter_for(name: &str, value: &str) -> Option<&'static str> {
        let names = [("first", "first-unit"), ("last", "last-unit")];
        names
            .into_iter()
            .find(|names| names.0 == name && value.trim().parse::<u64>().is_err())
            .map(|names| names.1)
    }

    /// The vertices of one unit.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether the first unit follows the last.
    pub fn is_ring(&self) -> bool {
        self.is_ring
    }

    /// The vertices of the member with `length` units.
    pub fn vertex_count(&self, length: usize) -> usize {
        length * self.width + self.extras().len()
    }

    /// The edges inside, next, first, last and every, as typed. The end `width` is the letter a, and so on.
    pub fn edges(&self) -> [Vec<[usize; 2]>; 5] {
        let number = |end| match end {
            End::Vertex(vertex) => vertex,
            End::Extra(letter) => self.width + (letter as usize - 'a' as usize),
        };
        [&self.inside, &self.next, &self.first, &self.last, &self.every]
            .map(|edges| edges.iter().flat_map(|edges| &edges.0).map(|edge| edge.map(number)).collect())
    }

    /// Each kind of edge under the name of its flag.
    fn kinds(&self) -> impl Iterator<Item = (&'static str, &Edges)> {
        let Self { inside, next, first, last, every, .. } = self;
        let kinds = [("inside", inside), ("next", next), ("first", first), ("last", last), ("every", every)];
        kinds.into_iter().filter_map(|(name, edges)| Some((name, edges.as_ref()?)))
    }

    fn extras(&self) -> BTreeSet<End> {
        let ends = self.kinds().flat_map(|(_, edges)| edges.0.iter().flatten().copied());
        ends.filter(|end| matches!(end, End::Extra(_))).collect()
    }

    /// Fails if an edge is impossible.
    pub fn check(&self) -> Result<()> {
        if !(1..=LIMIT).contains(&self.width) {
            refuse!("--width {} is not from 1 to {LIMIT}", self.width);
        }
        for (flag, &[u, v]) in
            self.kinds().flat_map(|(flag, edges)| edges.0.iter().map(move |edge| (flag, edge)))
        {
            for end in [u, v] {
                match end {
                    End::Vertex(vertex) if vertex >= self.width => refuse!(
                        "--{flag} {u}-{v}: a unit of width {} has no vertex {vertex}, since they count from 0",
                        self.width
                    ),
                    End::Extra(_) if matches!(flag, "inside" | "next") => {
                        refuse!("--{flag} {u}-{v}: a letter may stand only in --first, --last and --every")
                    }
                    _ if u == v && flag != "next" => {
                        refuse!("--{flag} {u}-{v}: it joins a vertex to itself, and Col allows no loops")
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// The whole description, so that a row tells its strip from any other.
    fn params(&self, length: usize) -> String {
        let kinds = self.kinds().filter(|(_, edges)| !edges.0.is_empty());
        let edges: String = kinds.map(|(name, edges)| format!(" {name}={edges}")).collect();
        format!("width={}{edges}{} length={length}", self.width, if self.is_ring { " ring=true" } else { "" })
    }

    /// The member with `length` units. Panics unless the strip passes [`Strip::check`] and has such a member.
    pub fn graph(&self, length: usize) -> Graph {
        let extras = self.extras();
        let number = |unit: usize, end| match end {
            End::Vertex(vertex) => unit % length * self.width + vertex,
            extra => length * self.width + extras.range(..extra).count(),
        };
        let mut all = Vec::new();
        for (flag, edges) in self.kinds() {
            let (units, step) = match flag {
                "next" => (0..length - usize::from(!self.is_ring), 1),
                "first" => (0..1, 0),
                "last" => (length - 1..length, 0),
                _ => (0..length, 0),
            };
            for unit in units {
                all.extend(edges.0.iter().map(|&[u, v]| (number(unit, u), number(unit + step, v))));
            }
        }
        graph_with(length * self.width + extras.len(), all)
    }
}

#[derive(Clone, Debug, Default)]
struct Strips {
    strip: Strip,
    length: Range,
}

impl Family {
    /// The graphs that have `length` units of `strip`.
    pub fn strip(strip: Strip, length: impl Into<Range>) -> Self {
        Self::new(&ABOUT, Strips { strip, length: length.into() })
    }
}

impl Parameters for Strips {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let Strip { width, inside, next, first, last, every, is_ring } = &mut self.strip;
        vec![
            Parameter::new("width", "U", width, "The vertices of one unit, which are 0 to U-1").required(),
            Parameter::new("inside", "EDGES", inside, "Edges within each unit, as in 0-1,1-2"),
            Parameter::new("next", "EDGES", next, "a-b joins a in each unit to b in the next"),
            Parameter::new("length", "RANGE", &mut self.length, "The number of units").required(),
            Parameter::switch("ring", is_ring, "The first unit follows the last; lengths start at 3"),
            Parameter::new(
                "first-unit",
                "EDGES",
                first,
                "Or just --first EDGES: the edges of the first unit alone. A letter is an extra vertex",
            ),
            Parameter::new(
                "last-unit",
                "EDGES",
                last,
                "Or just --last EDGES: the edges of the last unit alone",
            ),
            Parameter::new("every", "EDGES", every, "Edges of each unit, as to a hub in c-0"),
        ]
    }
}

impl Definition for Strips {
    fn members(&self) -> Result<Members> {
        let strip = Arc::new(self.strip.clone());
        strip.check()?;
        let longest = self.length.max();
        let vertices = u128::from(longest) * strip.width as u128 + strip.extras().len() as u128;
        if vertices > LIMIT as u128 {
            refuse!("--length {longest} has {vertices} vertices, past the limit of {LIMIT}");
        }
        let least = strip.shortest();
        let lengths = sizes("length", &self.length, 1)?.filter(move |&length| length >= least);
        let members = Members::of(lengths, move |length| {
            let strip = Arc::clone(&strip);
            member(strip.params(length), move |_| strip.graph(length))
        });
        Ok(members.out_of(length(&self.length), "a ring has at least 3 units"))
    }

    fn sequences(&self, sequences: &mut Sequences) -> Result<()> {
        let (strip, Some(lengths)) = (&self.strip, open("length", &self.length, 1)?) else { return Ok(()) };
        strip.check()?;
        sequences.add(strip.params(0).trim_end_matches("length=0"), ("length", lengths), 1, |length| {
            Ok(if length < strip.shortest() { Case::Impossible } else { Case::Strip(strip.clone(), length) })
        })
    }
}

impl TextValue for Edges {}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let edge = |edge: &str| {
            let end = |end: &str| match (end.trim().parse(), end.trim().parse()) {
                (Ok(vertex), _) => Ok(End::Vertex(vertex)),
                (_, Ok(letter @ 'a'..='z')) => Ok(End::Extra(letter)),
                _ => refuse!(
                    "in {}, {} is no vertex's number and no letter from a to z",
                    excerpt(edge),
                    excerpt(end)
                ),
            };
            match edge.split('-').collect::<Vec<_>>()[..] {
                [u, v] if !u.is_empty() && !v.is_empty() => Ok([end(u)?, end(v)?]),
                _ => refuse!("{} is no edge: write edges as in 0-1,1-2", excerpt(edge)),
            }
        };
        let edges = text.split([',', ';']).map(str::trim).filter(|edge| !edge.is_empty());
        // `0-1 1-2` is two edges, and `0 - 1` is one.
        let edges = edges
            .flat_map(|part| part.split(move |c| c == ' ' && part.split(' ').all(|word| word.len() > 2)));
        let (mut edges, mut seen) = (edges.map(edge).collect::<Result<Vec<_>>>()?, BTreeSet::new());
        edges.retain(|&edge| seen.insert(edge));
        Ok(Self(edges))
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &BTreeSet::from_iter(&self.0)
                .iter()
                .map(|[u, v]| format!("{u}-{v}"))
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Extra(letter) => letter.fmt(f),
            Self::Vertex(vertex) => vertex.fmt(f),
        }
    }
}

impl Strip {
    /// The length of the shortest member.
    pub fn shortest(&self) -> usize {
        if self.is_ring { 3 } else { 1 }
    }

    /// Its edges inside, next, first, last and every, each as in `0-1,a-2`.
    #[doc(hidden)]
    pub fn spelling(&self) -> [String; 5] {
        let kinds = [&self.inside, &self.next, &self.first, &self.last, &self.every];
        kinds.map(|edges| edges.as_ref().map(Edges::to_string).unwrap_or_default())
    }
}
