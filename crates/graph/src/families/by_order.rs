//! The families with one graph for each number of vertices.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result};

use super::members::{Members, member, sizes};
use super::sequence::{Case, Sequences, open};
use super::{About, Definition, Family, Lattice, Nature, Strip, bipartite, graph_with, lattice, order};
use crate::Graph;

#[derive(Clone, Debug)]
struct ByOrder {
    n: Range,
    least: usize,
    build: fn(usize) -> Graph,
    /// Where there is one, a strip with units of one vertex.
    strip: Option<fn() -> Result<Strip>>,
}

impl Family {
    /// Cycles, in which vertex `k` is joined to `k + 1` mod `n`, for `n` from 3.
    pub fn cycle(n: impl Into<Range>) -> Self {
        static ABOUT: About = About {
            name: "cycle",
            help: "Vertex k joined to k+1 mod n",
            example: "--n 3..12",
            nature: Nature::Fixed,
        };
        let build = |n| lattice::CYLINDER.graph(Lattice::Square, 1, n);
        Self::new(
            &ABOUT,
            ByOrder { n: n.into(), least: 3, build, strip: Some(|| Strip::new(1).ring().next("0-0")) },
        )
    }

    /// Stars on `n` vertices in all, whose centre is 0.
    pub fn star(n: impl Into<Range>) -> Self {
        static ABOUT: About = About {
            name: "star",
            help: "The centre 0 joined to all other vertices",
            example: "--n 4..10:2",
            nature: Nature::Fixed,
        };
        let build = |n| bipartite::graph(1, n - 1);
        Self::new(
            &ABOUT,
            ByOrder { n: n.into(), least: 1, build, strip: Some(|| Strip::new(1).every("c-0")) },
        )
    }

    /// Paths, in which vertex `k` is joined to `k + 1`.
    pub fn path(n: impl Into<Range>) -> Self {
        static ABOUT: About = About {
            name: "path",
            help: "Vertex k joined to k+1",
            example: "--n 1..12",
            nature: Nature::Fixed,
        };
        let build = |n| lattice::GRID.graph(Lattice::Square, 1, n);
        Self::new(&ABOUT, ByOrder { n: n.into(), least: 1, build, strip: Some(|| Strip::new(1).next("0-0")) })
    }

    /// Complete graphs.
    pub fn complete(n: impl Into<Range>) -> Self {
        static ABOUT: About = About {
            name: "complete",
            help: "Every two vertices joined",
            example: "--n 1..6",
            nature: Nature::Fixed,
        };
        let build = |n| graph_with(n, []).complement();
        Self::new(&ABOUT, ByOrder { n: n.into(), least: 1, build, strip: None })
    }

    /// Wheels on `n` vertices in all, from 4, whose hub is 0.
    pub fn wheel(n: impl Into<Range>) -> Self {
        static ABOUT: About = About {
            name: "wheel",
            help: "The hub 0 joined to a cycle on the other vertices",
            example: "--n 4..10",
            nature: Nature::Fixed,
        };
        let build = |n| graph_with(n, (1..n).flat_map(|v| [(0, v), (v, v % (n - 1) + 1)]));
        let strip = || Strip::new(1).ring().next("0-0")?.every("c-0");
        Self::new(&ABOUT, ByOrder { n: n.into(), least: 4, build, strip: Some(strip) })
    }
}

impl Graph {
    /// The cycle in which vertex `k` is joined to `k + 1` mod `n`. Fails if `n < 3`.
    pub fn cycle(n: usize) -> Result<Self> {
        Family::cycle(n).graph()
    }

    /// The star on `n` vertices in all, whose centre is 0. Fails if `n` is 0.
    pub fn star(n: usize) -> Result<Self> {
        Family::star(n).graph()
    }
}

impl Parameters for ByOrder {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        vec![order(&mut self.n)]
    }
}

impl Definition for ByOrder {
    fn members(&self) -> Result<Members> {
        let build = self.build;
        Ok(Members::of(sizes("n", &self.n, self.least)?, move |n| member("", move |_| build(n))))
    }

    fn sequences(&self, sequences: &mut Sequences) -> Result<()> {
        let (Some(strip), Some(orders)) = (self.strip, open("n", &self.n, self.least)?) else {
            return Ok(());
        };
        let strip = strip()?;
        sequences.add("", ("n", orders), 1, |n| {
            Ok(match n - strip.vertex_count(0) {
                0 => Case::Small((self.build)(n)),
                length => Case::Strip(strip.clone(), length),
            })
        })
    }
}
