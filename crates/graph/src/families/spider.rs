//! Spiders: paths that start at one centre.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result, refuse};

use super::members::{LIMIT, Members, member};
use super::slashed::{self, Slashed};
use super::{About, Definition, Family, Nature, graph_with};
use crate::Graph;

static ABOUT: About = About {
    name: "spider",
    help: "Legs that start at the centre 0, each numbered outwards",
    example: "--legs 1/2..4/2..4",
    nature: Nature::Fixed,
};

#[derive(Clone, Debug)]
struct Spider {
    legs: Slashed,
}

impl Family {
    /// Spiders with every combination of these lengths of legs. The centre is 0, and then comes each leg
    /// in turn, numbered outwards.
    pub fn spider(legs: impl IntoIterator<Item = Range>) -> Self {
        Self::new(&ABOUT, Spider { legs: Slashed(legs.into_iter().collect()) })
    }
}

impl Parameters for Spider {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        vec![
            Parameter::new(
                "legs",
                "RANGE/...",
                &mut self.legs,
                "The vertices of each leg, as in 1/3..20/3..20",
            )
            .required(),
        ]
    }
}

impl Definition for Spider {
    fn members(&self) -> Result<Members> {
        let parts = self.legs.parts("legs")?;
        let most = 1 + self.legs.0.iter().map(Range::max).sum::<u64>();
        if most > LIMIT as u64 {
            refuse!("--legs {} has up to {most} vertices, past the limit of {LIMIT}", self.legs);
        }
        let member = |legs: Vec<usize>| member(slashed::params("leg", &legs), move |_| graph(&legs));
        Ok(Members::new(slashed::count(&parts), slashed::combinations(parts).map(member)))
    }
}

fn graph(legs: &[usize]) -> Graph {
    let starts_leg = legs.iter().flat_map(|&length| (0..length).map(|place| place == 0));
    let edges = starts_leg.zip(1..).map(|(starts_leg, v)| (if starts_leg { 0 } else { v - 1 }, v));
    graph_with(1 + legs.iter().sum::<usize>(), edges)
}
