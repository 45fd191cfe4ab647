//! The flags of the graph families.

mod expand;

use std::str::FromStr;

use clap::{ArgGroup, Args, Subcommand};

use crate::error::{Error, Result, refuse};
use crate::range::Range;

#[derive(Clone, Debug, Subcommand)]
pub(crate) enum Family {
    /// Vertex k joined to k+1 mod n
    #[command(after_help = example("cycle --n 3..12"))]
    Cycle(Order),
    /// The centre 0 joined to all other vertices
    #[command(after_help = example("star --n 4..10:2"))]
    Star(Order),
    /// Uniform graphs with p edges, or with each edge present by chance
    #[command(after_help = example("random --n 10 --p 5..25:10 --samples 20 --seed 1"))]
    Random(RandomArgs),
    /// Vertex k joined to k+1
    #[command(after_help = example("path --n 1..12"))]
    Path(Order),
    /// Every two vertices joined
    #[command(after_help = example("complete --n 1..6"))]
    Complete(Order),
    /// Every vertex of one side joined to every vertex of the other
    #[command(after_help = example("bipartite --left 1..3 --right 4"))]
    Bipartite(Sides),
    /// The hub 0 joined to a cycle on the other vertices
    #[command(after_help = example("wheel --n 4..10"))]
    Wheel(Order),
    /// A rectangular grid, numbered row by row
    #[command(after_help = example("grid --rows 2,3 --cols 1..4"))]
    Grid(Lattice),
    /// A grid whose rows are cycles
    #[command(after_help = example("cylinder --rows 2 --cols 3..6"))]
    Cylinder(Lattice),
    /// A grid whose rows and columns are cycles
    #[command(after_help = example("torus --rows 3 --cols 3..5"))]
    Torus(Lattice),
    /// Vertices joined when their numbers differ in one bit
    #[command(after_help = example("hypercube --dim 1..4"))]
    Hypercube(Cube),
    /// Generalised Petersen graphs: two rings of n/2 vertices, joined by spokes
    #[command(after_help = example("petersen --n 10..14:2 --k 1,2"))]
    Petersen(Rings),
    /// Every connected graph on up to 7 vertices, numbered as by nauty's geng
    #[command(after_help = example("connected --n 4"))]
    Connected(Order),
    /// Uniformly random labelled trees
    #[command(after_help = example("tree --n 12 --samples 10"))]
    Tree(TreeArgs),
    /// Random graphs whose vertices all have the same degree
    #[command(after_help = example("regular --n 12 --degree 3 --samples 10"))]
    Regular(RegularArgs),
}

fn example(family: &str) -> String {
    format!("Example:\n  wintable col table {family}")
}

#[derive(Clone, Debug, Args)]
pub(crate) struct Order {
    /// Vertices in all: 7, 4..64, 4..64:2 or 3,5,9..12
    #[arg(long, value_name = "RANGE")]
    n: Range,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct Sampling {
    /// Draw samples 0 to N-1
    #[arg(long, value_name = "N", default_value_t = 1)]
    samples: u64,
    /// Draw only sample K
    #[arg(long, value_name = "K", conflicts_with = "samples")]
    sample: Option<u64>,
    /// Two seeds give unrelated sets of graphs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Debug, Args)]
#[command(group(ArgGroup::new("density").required(true).args(["p", "prob"])))]
pub(crate) struct RandomArgs {
    #[command(flatten)]
    order: Order,
    /// The number of edges, or `all` for every number
    #[arg(long, value_name = "RANGE|all")]
    p: Option<EdgeCounts>,
    /// The probability of each edge: 0.3, or a list such as 0.1,0.2
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = probability)]
    prob: Vec<f64>,
    #[command(flatten)]
    sampling: Sampling,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct TreeArgs {
    #[command(flatten)]
    order: Order,
    #[command(flatten)]
    sampling: Sampling,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct RegularArgs {
    #[command(flatten)]
    order: Order,
    /// The degree of every vertex
    #[arg(long, value_name = "RANGE")]
    degree: Range,
    #[command(flatten)]
    sampling: Sampling,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct Sides {
    /// Vertices on the first side
    #[arg(long, value_name = "RANGE")]
    left: Option<Range>,
    /// Vertices on the second side
    #[arg(long, value_name = "RANGE")]
    right: Option<Range>,
    /// Vertices in all, in place of one side or both
    #[arg(long, value_name = "RANGE")]
    n: Option<Range>,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct Lattice {
    /// The number of rows
    #[arg(long, value_name = "RANGE")]
    rows: Option<Range>,
    /// The number of columns
    #[arg(long, value_name = "RANGE")]
    cols: Option<Range>,
    /// Vertices in all, in place of --rows, --cols or both
    #[arg(long, value_name = "RANGE")]
    n: Option<Range>,
}

#[derive(Clone, Debug, Args)]
#[group(required = true, multiple = false)]
pub(crate) struct Cube {
    /// The dimension
    #[arg(long, value_name = "RANGE")]
    dim: Option<Range>,
    /// Vertices in all, a power of two
    #[arg(long, value_name = "RANGE")]
    n: Option<Range>,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct Rings {
    /// Vertices in all, an even number: the Petersen graph itself has 10
    #[arg(long, value_name = "RANGE", default_value = "10")]
    n: Range,
    /// The step of the inner ring, below n/4
    #[arg(long, value_name = "RANGE", default_value = "2")]
    k: Range,
}

#[derive(Clone, Debug)]
enum EdgeCounts {
    All,
    These(Range),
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

fn probability(text: &str) -> Result<f64> {
    match text.trim().parse::<f64>() {
        // `abs` makes -0 the same request as 0.
        Ok(prob) if (0.0..=1.0).contains(&prob) => Ok(prob.abs()),
        _ => refuse!("'{text}' is no probability from 0 to 1: for a number of edges, use --p"),
    }
}
