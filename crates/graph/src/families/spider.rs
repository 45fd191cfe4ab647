//! Spiders: paths that start at one centre.

use wintable_base::parameters::{Parameter, Parameters};
use wintable_base::{Range, Result, refuse};

use super::band::letters;
use super::members::{LIMIT, Members, member};
use super::sequence::{Case, Sequences, open};
use super::slashed::{self, Slashed};
use super::{About, Definition, Family, Nature, Strip, graph_with};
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

    fn sequences(&self, sequences: &mut Sequences) -> Result<()> {
        let mut others = self.legs.clone();
        let Some(place) = others.0.iter().position(|leg| leg.open().is_some()) else { return Ok(()) };
        let Some(lengths) = open("legs", &others.0.remove(place), 1)? else { return Ok(()) };
        for legs in slashed::combinations(others.parts("legs")?) {
            let numbers = (1..).filter(|&number| number != place + 1);
            let fixed: Vec<_> =
                numbers.zip(&legs).map(|(number, leg)| format!("leg{number}={leg}")).collect();
            sequences.add(&fixed.join(" "), (&format!("leg{}", place + 1), lengths), 1, |length| {
                // The centre and the other legs are the extras.
                let letters = letters(1 + legs.iter().sum::<usize>())?;
                let body: String =
                    graph(&legs).edges().map(|(u, v)| format!(",{}-{}", letters[u], letters[v])).collect();
                Ok(Case::Strip(Strip::new(1).next("0-0")?.first(&format!("a-0{body}"))?, length))
            })?;
        }
        Ok(())
    }
}

fn graph(legs: &[usize]) -> Graph {
    let starts_leg = legs.iter().flat_map(|&length| (0..length).map(|place| place == 0));
    let edges = starts_leg.zip(1..).map(|(starts_leg, v)| (if starts_leg { 0 } else { v - 1 }, v));
    graph_with(1 + legs.iter().sum::<usize>(), edges)
}
