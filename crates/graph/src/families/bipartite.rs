//! Complete bipartite graphs.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result};

use super::band::letters;
use super::members::Members;
use super::sequence::{Case, Sequences};
use super::{About, Definition, Family, Nature, Strip, graph_with, two_sided};
use crate::Graph;

static ABOUT: About = About {
    name: "bipartite",
    help: "Every vertex of one side joined to every vertex of the other",
    example: "--left 1..3 --right 4",
    nature: Nature::Fixed,
};

#[derive(Clone, Debug, Default)]
struct Bipartite {
    left: Option<Range>,
    right: Option<Range>,
    n: Option<Range>,
}

impl Family {
    /// Complete bipartite graphs. The vertices of the left side come first.
    pub fn bipartite(left: impl Into<Range>, right: impl Into<Range>) -> Self {
        Self::new(&ABOUT, Bipartite { left: Some(left.into()), right: Some(right.into()), n: None })
    }
}

pub(super) fn blank() -> Family {
    Family::new(&ABOUT, Bipartite::default())
}

impl Parameters for Bipartite {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        vec![
            Parameter::new("left", "RANGE", &mut self.left, "Vertices on the first side"),
            Parameter::new("right", "RANGE", &mut self.right, "Vertices on the second side"),
            Parameter::new("n", "RANGE", &mut self.n, "Vertices in all, in place of one side or both"),
        ]
    }
}

impl Bipartite {
    fn sides(&self) -> [two_sided::Side<'_>; 2] {
        [("left", &self.left, 1), ("right", &self.right, 1)]
    }
}

impl Definition for Bipartite {
    fn members(&self) -> Result<Members> {
        two_sided::members(self.sides(), &self.n, ("plus", |a, b| a + b), Default::default(), graph)
    }

    fn sequences(&self, sequences: &mut Sequences) -> Result<()> {
        two_sided::each_sequence(self.sides(), &self.n, |fixed, hubs, open| {
            sequences.add(fixed, open, 1, |length| {
                let spokes: Vec<_> = letters(hubs)?.iter().map(|hub| format!("{hub}-0")).collect();
                Ok(Case::Strip(Strip::new(1).every(&spokes.join(","))?, length))
            })
        })
    }
}

pub(super) fn graph(left: usize, right: usize) -> Graph {
    graph_with(left + right, (0..left).flat_map(|u| (left..left + right).map(move |v| (u, v))))
}
