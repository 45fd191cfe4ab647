//! Random graphs, with a given number of edges or with each edge present by chance.

use std::fmt;
use std::str::FromStr;

use wintable_base::parameters::{Parameter, Parameters, TextValue};
use wintable_base::{Error, Random, Range, Result, refuse};

use super::members::{Members, length, member, sizes, up_to};
use super::{About, Definition, Family, Nature, graph_where, graph_with, order};
use crate::Graph;

/// The one parameter of any family that need not be whole.
pub(super) const PROBABILITY: &str = "prob";

static ABOUT: About = About {
    name: "random",
    help: "Uniform graphs with p edges, or with each edge present by chance",
    example: "--n 10 --p 5..25:10 --samples 20 --seed 1",
    nature: Nature::Sampled,
};

#[derive(Clone, Debug, Default)]
struct RandomGraphs {
    n: Range,
    p: Option<EdgeCounts>,
    prob: Vec<Probability>,
}

#[derive(Clone, Debug)]
enum EdgeCounts {
    All,
    These(Range),
}

#[derive(Clone, Copy, Debug)]
struct Probability(f64);

impl Family {
    /// Graphs with exactly `p` edges, each equally likely. A `p` that is too large for some `n` is
    /// left out there.
    pub fn random(n: impl Into<Range>, p: impl Into<Range>) -> Self {
        Self::new(
            &ABOUT,
            RandomGraphs { n: n.into(), p: Some(EdgeCounts::These(p.into())), prob: Vec::new() },
        )
    }

    /// Graphs in which each edge is present by chance, for each of these probabilities.
    pub fn random_with_probability(
        n: impl Into<Range>,
        probabilities: impl IntoIterator<Item = f64>,
    ) -> Self {
        let prob = probabilities.into_iter().map(Probability::new).collect();
        Self::new(&ABOUT, RandomGraphs { n: n.into(), p: None, prob })
    }
}

impl Graph {
    /// A uniformly random graph with exactly `p` edges. Fails if `p > n * (n - 1) / 2`.
    ///
    /// It is the graph of the table row with this `seed` and `sample`, on every machine and in every release.
    pub fn random(n: usize, p: usize, seed: u64, sample: u64) -> Result<Self> {
        Family::random(n, p).seed(seed).sample(sample).graph()
    }
}

pub(super) fn blank() -> Family {
    Family::new(&ABOUT, RandomGraphs::default())
}

impl Parameters for RandomGraphs {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let (p, prob) = (
            "The number of edges, or `all` for every number",
            "The probability of each edge: 0.3, or a list such as 0.1,0.2",
        );
        vec![
            order(&mut self.n),
            Parameter::new("p", "RANGE|all", &mut self.p, p).one_of("density"),
            Parameter::new("prob", "LIST", &mut self.prob, prob).one_of("density"),
        ]
    }
}

impl Definition for RandomGraphs {
    fn members(&self) -> Result<Members> {
        let pairs = |n: usize| n * (n - 1) / 2;
        let orders = sizes("n", &self.n, 1)?;
        let largest = self.n.max() as usize;
        let counts = match &self.p {
            None => return by_chance(orders, self.prob.clone()),
            Some(EdgeCounts::All) => (0..=pairs(largest)).into(),
            Some(EdgeCounts::These(counts)) => counts.clone(),
        };
        let count = orders.clone().map(|n| u128::from(counts.count_up_to(pairs(n) as u64))).sum();
        let asked =
            if matches!(self.p, Some(EdgeCounts::All)) { count } else { length(&self.n) * length(&counts) };
        if count == 0 || (count < asked && self.n.min() == self.n.max()) {
            let (p, most) = (counts.max(), pairs(largest));
            refuse!("--p {p} is too large: {largest} vertices have at most n(n-1)/2 = {most} edges");
        }
        let member =
            |n, p| member("", move |draw| with_edges(n, p, &mut draw.of(format_args!("random n={n} p={p}"))));
        let members = orders.flat_map(move |n| up_to(&counts, pairs(n)).map(move |p| member(n, p)));
        Ok(Members::new(count, members).out_of(asked, "p is at most n(n-1)/2"))
    }
}

fn by_chance(
    orders: impl Iterator<Item = usize> + Clone + Send + 'static,
    probabilities: Vec<Probability>,
) -> Result<Members> {
    if probabilities.is_empty() {
        refuse!("there is no probability");
    }
    let cases = orders.flat_map(move |n| probabilities.clone().into_iter().map(move |prob| (n, prob.0)));
    let members = Members::of(cases, |(n, prob)| {
        member(format!("{PROBABILITY}={prob}"), move |draw| {
            let mut random = draw.of(format_args!("random n={n} prob={prob}"));
            graph_where(n, |_, _| random.chance(prob))
        })
    });
    Ok(members.with_varying_edges())
}

/// Uniform among the graphs with exactly `p` edges.
fn with_edges(n: usize, p: usize, random: &mut Random) -> Graph {
    let absent = n * n.saturating_sub(1) / 2 - p;
    if absent < p {
        return with_edges(n, absent, random).complement();
    }
    let mut graph = graph_with(n, []);
    let mut edges = 0;
    while edges < p {
        let (u, v) = (random.below(n), random.below(n));
        if u != v && !graph.has_edge(u, v) {
            graph.join(u, v);
            edges += 1;
        }
    }
    graph
}

impl FromStr for EdgeCounts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim() == "all" {
            return Ok(Self::All);
        }
        if text.replace("..", " ").contains('.') {
            refuse!("--p counts edges: for the probability of an edge, use --prob");
        }
        text.parse().map(Self::These)
    }
}

impl fmt::Display for EdgeCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::These(counts) => counts.fmt(f),
        }
    }
}

impl TextValue for EdgeCounts {
    fn check(&self) -> Result<()> {
        match self {
            Self::All => Ok(()),
            Self::These(counts) => counts.check(),
        }
    }
}

impl Probability {
    fn new(probability: f64) -> Self {
        // Adding 0 makes -0 the same request as 0.
        Self(probability + 0.0)
    }

    fn refusal(text: impl fmt::Display) -> Error {
        Error::input(format!("'{text}' is no probability from 0 to 1: for a number of edges, use --p"))
    }
}

impl FromStr for Probability {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let probability = text.trim().parse().ok().map(Self::new);
        probability.filter(|probability| probability.check().is_ok()).ok_or_else(|| Self::refusal(text))
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TextValue for Probability {
    fn check(&self) -> Result<()> {
        if (0.0..=1.0).contains(&self.0) { Ok(()) } else { Err(Self::refusal(self)) }
    }
}
