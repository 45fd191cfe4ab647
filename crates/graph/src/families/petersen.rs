//! Generalised Petersen graphs.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result};

use super::band::Band;
use super::members::{Members, length, member, sizes, up_to};
use super::sequence::{Case, Sequences, open};
use super::{About, Definition, Family, Nature, graph_with};
use crate::Graph;

static ABOUT: About = About {
    name: "petersen",
    help: "Generalised Petersen graphs: two rings of n/2 vertices, joined by spokes",
    example: "--n 10..14:2 --k 1,2",
    nature: Nature::Fixed,
};

#[derive(Clone, Debug)]
struct Petersen {
    n: Range,
    k: Range,
}

impl Family {
    /// Two rings of `n / 2` vertices, joined by spokes; the inner one has steps of `k`. The Petersen
    /// graph itself is `petersen(10, 2)`.
    pub fn petersen(n: impl Into<Range>, k: impl Into<Range>) -> Self {
        Self::new(&ABOUT, Petersen { n: n.into(), k: k.into() })
    }
}

impl Parameters for Petersen {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let order = "Vertices in all, an even number: the Petersen graph itself has 10";
        vec![
            Parameter::new("n", "RANGE", &mut self.n, order),
            Parameter::new("k", "RANGE", &mut self.k, "The step of the inner ring, below n/4"),
        ]
    }
}

impl Definition for Petersen {
    fn members(&self) -> Result<Members> {
        let steps = self.k.clone();
        let orders = sizes("n", &self.n, 6)?.filter(|n| n % 2 == 0);
        let cases =
            orders.flat_map(move |n| up_to(&steps, (n - 1) / 4).filter(|&k| k > 0).map(move |k| (n, k)));
        let members = Members::of(cases, |(n, k)| member(format!("k={k}"), move |_| graph(n / 2, k)));
        let rule = "--n counts the vertices of both rings, so it is even, and k is from 1 to below n/4";
        Ok(members.out_of(length(&self.n) * length(&self.k), rule))
    }

    fn sequences(&self, sequences: &mut Sequences) -> Result<()> {
        let Some(orders) = open("n", &self.n, 6)? else { return Ok(()) };
        for k in sizes("k", &self.k, 1)? {
            let band = Band {
                height: 2,
                period: k,
                is_ring: true,
                edges: &|_| vec![(0, 0, 1), (0, 1, 0), (1, 1, k)],
            };
            sequences.add(&format!("k={k}"), ("n", orders), 2 * k, |n| {
                if n % 2 == 1 || n <= 4 * k {
                    return Ok(Case::Impossible);
                }
                band.case(n / 2, || graph(n / 2, k))
            })?;
        }
        Ok(())
    }
}

fn graph(ring: usize, k: usize) -> Graph {
    let edges = |v| [(v, (v + 1) % ring), (v, ring + v), (ring + v, ring + (v + k) % ring)];
    graph_with(2 * ring, (0..ring).flat_map(edges))
}
