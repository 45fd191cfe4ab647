//! Circulant graphs: a circle of vertices, each joined to those a few given steps away.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result};

use super::band::Band;
use super::members::{Members, length, member, sizes};
use super::sequence::{Case, Sequences, open};
use super::slashed::{self, Slashed};
use super::{About, Definition, Family, Nature, graph_with, order};
use crate::Graph;

static ABOUT: About = About {
    name: "circulant",
    help: "Vertex v joined to v+j mod n, for each jump j",
    example: "--n 7..9 --jumps 1/2..3",
    nature: Nature::Fixed,
};

#[derive(Clone, Debug)]
struct Circulant {
    n: Range,
    jumps: Slashed,
}

impl Family {
    /// Vertex `v` is joined to `v + j` mod `n` for each jump `j`, with every combination of these jumps.
    pub fn circulant(n: impl Into<Range>, jumps: impl IntoIterator<Item = Range>) -> Self {
        Self::new(&ABOUT, Circulant { n: n.into(), jumps: Slashed(jumps.into_iter().collect()) })
    }
}

impl Parameters for Circulant {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let jumps = Parameter::new("jumps", "RANGE/...", &mut self.jumps, "Each jump, as in 1/2..5");
        vec![order(&mut self.n), jumps.required()]
    }
}

impl Definition for Circulant {
    fn members(&self) -> Result<Members> {
        let (orders, parts) = (sizes("n", &self.n, 1)?, self.jumps.parts("jumps")?);
        let asked = length(&self.n).saturating_mul(slashed::count(&parts));
        let possible = move |n: usize| -> Vec<Vec<usize>> {
            parts.iter().map(|part| part.iter().copied().filter(|jump| jump % n != 0).collect()).collect()
        };
        let count = orders.clone().map(|n| slashed::count(&possible(n))).fold(0, u128::saturating_add);
        let members = orders.flat_map(move |n| {
            slashed::combinations(possible(n))
                .map(move |jumps| member(slashed::params("jump", &jumps), move |_| graph(n, &jumps)))
        });
        Ok(Members::new(count, members)
            .out_of(asked, "a jump that is a multiple of n joins a vertex to itself"))
    }

    fn sequences(&self, sequences: &mut Sequences) -> Result<()> {
        let Some(orders) = open("n", &self.n, 1)? else { return Ok(()) };
        for jumps in slashed::combinations(self.jumps.parts("jumps")?) {
            let period = jumps.iter().copied().fold(1, usize::max);
            let edges = |_| jumps.iter().map(|&jump| (0, 0, jump)).collect();
            let band = Band { height: 1, period, is_ring: true, edges: &edges };
            sequences.add(&slashed::params("jump", &jumps), ("n", orders), period, |n| {
                if jumps.iter().any(|jump| jump % n == 0) {
                    return Ok(Case::Impossible);
                }
                band.case(n, || graph(n, &jumps))
            })?;
        }
        Ok(())
    }
}

fn graph(n: usize, jumps: &[usize]) -> Graph {
    graph_with(n, jumps.iter().flat_map(|jump| (0..n).map(move |v| (v, (v + jump) % n))))
}
