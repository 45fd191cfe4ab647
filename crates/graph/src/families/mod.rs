//! Named families of graphs. Their numbering and their seeded samples are promised for ever.
//!
//! A family is one file: its parameters, which of their values are possible, and its graphs. With a
//! line in [`Family::all`], the command line and studies have it too.

mod band;
mod bipartite;
mod by_order;
mod circulant;
mod connected;
mod hypercube;
mod lattice;
mod members;
mod petersen;
mod random;
mod regular;
mod sampling;
mod sequence;
#[cfg(test)]
mod sequence_tests;
mod shape;
mod slashed;
mod spider;
mod strip;
#[cfg(test)]
mod tests;
mod tree;
mod two_sided;

use std::fmt::Debug;

use wintable_base::parameters::{Parameter, Parameters, check};
use wintable_base::{Error, Notices, Range, Result, refuse};

pub use self::lattice::Lattice;
use self::members::Members;
pub use self::members::{Recipe, Recipes};
pub use self::sampling::Draw;
use self::sampling::Sampling;
use self::sequence::Sequences;
pub use self::sequence::{Run, Sequence};
pub use self::shape::{Shape, parameter, parameters};
pub use self::strip::Strip;
use crate::Graph;

/// A family of graphs with the values of its parameters, such as the cycles on 3 to 12 vertices.
///
/// Each function has the name of its family on the command line, and gives the same graphs in the
/// same order. The values are checked when the graphs are asked for.
///
/// ```
/// # use wintable_graph::Family;
/// let sizes: Vec<_> = Family::grid(3, 2..=4).graphs()?.map(|grid| grid.vertex_count()).collect();
/// assert_eq!(sizes, [6, 9, 12]);
/// assert_eq!(Family::random(12, [10, 20]).samples(50).seed(1).graphs()?.count(), 100);
/// # Ok::<(), wintable_base::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Family {
    about: &'static About,
    definition: Box<dyn AnyDefinition>,
    sampling: Sampling,
}

/// What is true of a family whatever its parameters.
#[derive(Debug)]
pub struct About {
    pub name: &'static str,
    pub help: &'static str,
    /// Flags that show its use.
    pub example: &'static str,
    pub nature: Nature,
}

/// What the parameters of a family's member stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// One graph.
    Fixed,
    /// Several graphs of a list.
    Listed,
    /// A distribution, from which graphs are drawn by seed and sample.
    Sampled,
}

/// The parameters of one family, but for those of sampling.
trait Definition: Parameters + Debug + Send + Sync {
    /// Checks the parameters as a whole, and lists their combinations without building a graph.
    fn members(&self) -> Result<Members>;

    /// Adds a sequence for each combination of the closed ranges. Just one range is open, and if the
    /// family is no strip in that parameter, this adds none.
    fn sequences(&self, _: &mut Sequences) -> Result<()> {
        Ok(())
    }
}

trait AnyDefinition: Definition {
    fn boxed(&self) -> Box<dyn AnyDefinition>;
}

impl<T: Definition + Clone + 'static> AnyDefinition for T {
    fn boxed(&self) -> Box<dyn AnyDefinition> {
        Box::new(self.clone())
    }
}

impl Family {
    /// Every family, with its parameters yet to be filled in.
    pub fn all() -> Vec<Self> {
        let none = Range::default;
        vec![
            Self::cycle(none()),
            Self::star(none()),
            random::blank(),
            Self::path(none()),
            Self::complete(none()),
            bipartite::blank(),
            Self::wheel(none()),
            lattice::GRID.blank(),
            lattice::CYLINDER.blank(),
            lattice::TORUS.blank(),
            hypercube::blank(),
            Self::petersen(10, 2),
            Self::strip(Strip::default(), none()),
            Self::spider([]),
            Self::circulant(none(), []),
            Self::connected(none()),
            Self::tree(none()),
            Self::regular(none(), none()),
        ]
    }

    /// The family of this name among [`Family::all`].
    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|family| family.about.name == name)
    }

    fn new(about: &'static About, definition: impl Definition + Clone + 'static) -> Self {
        Self { about, definition: Box::new(definition), sampling: Sampling::default() }
    }

    /// Draws samples 0 to `count - 1` of each member of a random family, and not just the first.
    pub fn samples(self, count: u64) -> Self {
        Self { sampling: Sampling { samples: count, sample: None, ..self.sampling }, ..self }
    }

    /// Draws only this sample of each member of a random family.
    pub fn sample(self, sample: u64) -> Self {
        Self { sampling: Sampling { samples: 1, sample: Some(sample), ..self.sampling }, ..self }
    }

    /// Draws with this seed, and not with 0. Two seeds give unrelated sets of graphs.
    pub fn seed(self, seed: u64) -> Self {
        Self { sampling: Sampling { seed, ..self.sampling }, ..self }
    }

    /// The graphs, built one at a time. Fails if a parameter is out of range, or leaves no graph.
    pub fn graphs(&self) -> Result<impl Iterator<Item = Graph> + Send + use<>> {
        Ok(self.recipes(&Notices::default())?.iter.map(|recipe| recipe.build()))
    }

    #[doc(hidden)]
    pub fn about(&self) -> &'static About {
        self.about
    }

    /// The seed, if the family is a random one.
    pub fn drawn_with(&self) -> Option<u64> {
        (self.about.nature == Nature::Sampled).then_some(self.sampling.seed)
    }

    /// Checks the whole request, and lists its graphs without building any.
    #[doc(hidden)]
    pub fn recipes(&self, notices: &Notices) -> Result<Recipes> {
        check(&mut self.clone())?;
        self.refuse_idle_sampling()?;
        let is_sampled = self.about.nature == Nature::Sampled;
        self.definition.members()?.recipes(self.about.name, is_sampled.then_some(self.sampling), notices)
    }

    fn refuse_idle_sampling(&self) -> Result<()> {
        if self.about.nature != Nature::Sampled && self.sampling != Sampling::default() {
            refuse!("{} is no random family, so it takes neither a seed nor samples", self.about.name);
        }
        Ok(())
    }

    /// The names of the numbers in its `params`, each with whether it is always whole.
    pub fn numbers(&self) -> Result<Vec<(String, bool)>> {
        let first = self.recipes(&Notices::default())?.iter.next();
        let numbers = first.iter().flat_map(|recipe| parameters(recipe.params()));
        let numbers = numbers.filter(|(_, value)| value.parse::<f64>().is_ok());
        Ok(numbers.map(|(name, _)| (name.to_owned(), name != random::PROBABILITY)).collect())
    }

    /// The first graph.
    pub fn graph(&self) -> Result<Graph> {
        self.graphs()?.next().ok_or_else(|| Error::input("there is no such graph"))
    }
}

impl Clone for Family {
    fn clone(&self) -> Self {
        Self { definition: self.definition.boxed(), ..*self }
    }
}

impl Parameters for Family {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let mut parameters = self.definition.parameters();
        if self.about.nature == Nature::Sampled {
            parameters.extend(self.sampling.parameters());
        }
        parameters
    }
}

/// The parameter `n` as most families have it.
fn order(n: &mut Range) -> Parameter<'_> {
    Parameter::new("n", "RANGE", n, "Vertices in all: 7, 4..64, 4..64:2 or 3,5,9..12").required()
}

fn graph_with(n: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    Graph::from_edges(n, edges).expect("a member has possible parameters")
}

/// Asks `joined` about the pairs (0, 1), (0, 2), ... (1, 2), ... in that order.
fn graph_where(n: usize, mut joined: impl FnMut(usize, usize) -> bool) -> Graph {
    let mut graph = graph_with(n, []);
    for u in 0..n {
        (u + 1..n).filter(|&v| joined(u, v)).for_each(|v| graph.join(u, v));
    }
    graph
}
