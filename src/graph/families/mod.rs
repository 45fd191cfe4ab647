//! Named families of graphs. Their numbering and their seeded samples are promised for ever.

pub(crate) mod connected;
mod fixed;
mod sampled;

use crate::Graph;
use crate::random::Random;

/// A family with its parameters, which must be possible and within [`Graph::MAX_VERTICES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Cycle { n: usize },
    Star { n: usize },
    Path { n: usize },
    Complete { n: usize },
    Wheel { n: usize },
    Bipartite { left: usize, right: usize },
    Grid { rows: usize, cols: usize },
    Cylinder { rows: usize, cols: usize },
    Torus { rows: usize, cols: usize },
    Hypercube { dim: usize },
    Petersen { n: usize, k: usize },
    Connected { graph6: &'static str },
    WithEdges { n: usize, p: usize },
    WithProbability { n: usize, prob: f64 },
    Tree { n: usize },
    Regular { n: usize, degree: usize },
}

/// Which sample of a random family.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Draw {
    pub seed: u64,
    pub sample: u64,
}

/// All that determines one graph of a family. Nothing is built until [`Recipe::build`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Recipe {
    pub shape: Shape,
    /// Present for the random families.
    pub draw: Option<Draw>,
}

/// The graphs of one request, in order.
pub(crate) struct Recipes {
    pub count: u64,
    pub iter: Box<dyn Iterator<Item = Recipe> + Send>,
}

impl Recipe {
    pub fn family(&self) -> &'static str {
        match self.shape {
            Shape::Cycle { .. } => "cycle",
            Shape::Star { .. } => "star",
            Shape::Path { .. } => "path",
            Shape::Complete { .. } => "complete",
            Shape::Wheel { .. } => "wheel",
            Shape::Bipartite { .. } => "bipartite",
            Shape::Grid { .. } => "grid",
            Shape::Cylinder { .. } => "cylinder",
            Shape::Torus { .. } => "torus",
            Shape::Hypercube { .. } => "hypercube",
            Shape::Petersen { .. } => "petersen",
            Shape::Connected { .. } => "connected",
            Shape::WithEdges { .. } | Shape::WithProbability { .. } => "random",
            Shape::Tree { .. } => "tree",
            Shape::Regular { .. } => "regular",
        }
    }

    /// What the family, n and p do not say.
    pub fn params(&self) -> String {
        match self.shape {
            Shape::Bipartite { left, right } => format!("left={left} right={right}"),
            Shape::Grid { rows, cols } | Shape::Cylinder { rows, cols } | Shape::Torus { rows, cols } => {
                format!("rows={rows} cols={cols}")
            }
            Shape::Hypercube { dim } => format!("dim={dim}"),
            Shape::Petersen { k, .. } => format!("k={k}"),
            Shape::WithProbability { prob, .. } => format!("prob={prob}"),
            Shape::Regular { degree, .. } => format!("degree={degree}"),
            _ => String::new(),
        }
    }

    pub fn seed(&self) -> Option<u64> {
        self.draw.map(|draw| draw.seed)
    }

    pub fn sample(&self) -> Option<u64> {
        self.draw.map(|draw| draw.sample)
    }

    /// Whether samples with the same parameters differ in their number of edges.
    pub fn edges_vary(&self) -> bool {
        matches!(self.shape, Shape::WithProbability { .. })
    }

    pub fn build(&self) -> Graph {
        match self.shape {
            Shape::Cycle { n } => fixed::lattice(1, n, fixed::Wrap::Rows),
            Shape::Star { n } => fixed::bipartite(1, n - 1),
            Shape::Path { n } => fixed::lattice(1, n, fixed::Wrap::Nothing),
            Shape::Complete { n } => graph_where(n, |_, _| true),
            Shape::Wheel { n } => fixed::wheel(n),
            Shape::Bipartite { left, right } => fixed::bipartite(left, right),
            Shape::Grid { rows, cols } => fixed::lattice(rows, cols, fixed::Wrap::Nothing),
            Shape::Cylinder { rows, cols } => fixed::lattice(rows, cols, fixed::Wrap::Rows),
            Shape::Torus { rows, cols } => fixed::lattice(rows, cols, fixed::Wrap::Both),
            Shape::Hypercube { dim } => fixed::hypercube(dim),
            Shape::Petersen { n, k } => fixed::petersen(n / 2, k),
            Shape::Connected { graph6 } => connected::build(graph6),
            Shape::WithEdges { n, p } => sampled::with_edges(n, p, &mut self.stream(format!("n={n} p={p}"))),
            Shape::WithProbability { n, prob } => {
                let mut random = self.stream(format!("n={n} prob={prob}"));
                graph_where(n, |_, _| random.chance(prob))
            }
            Shape::Tree { n } => sampled::tree(n, &mut self.stream(format!("n={n}"))),
            Shape::Regular { n, degree } => {
                sampled::regular(n, degree, &mut self.stream(format!("n={n} degree={degree}")))
            }
        }
    }

    fn stream(&self, parameters: String) -> Random {
        let Draw { seed, sample } = self.draw.unwrap_or_default();
        Random::new(format!("{} {parameters} seed={seed} sample={sample}", self.family()))
    }
}

fn graph_with(n: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    Graph::from_edges(n, edges).expect("a shape has possible parameters")
}

/// Asks `joined` about the pairs (0, 1), (0, 2), ... (1, 2), ... in that order.
fn graph_where(n: usize, mut joined: impl FnMut(usize, usize) -> bool) -> Graph {
    let pairs = (0..n).flat_map(|u| (u + 1..n).map(move |v| (u, v)));
    graph_with(n, pairs.filter(|&(u, v)| joined(u, v)))
}

#[cfg(test)]
impl Shape {
    /// The graph of this shape; for a random family, this sample of seed 0.
    pub fn graph(self, sample: u64) -> Graph {
        Recipe { shape: self, draw: Some(Draw { seed: 0, sample }) }.build()
    }
}
