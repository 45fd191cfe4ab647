//! Exact properties of a graph, for the columns of a table.

mod distance;
mod independence;
mod matching;
#[cfg(test)]
mod tests;

use std::fmt::{Display, Write};

use wintable_base::workers::{Context, Stopped};

use self::distance::{components, diameter, girth, is_bipartite};
use self::independence::independence_number;
use super::symmetry::{Symmetry, has_pairing};
use super::vertex_set::Set;
use super::width::{Width, narrowest};
use crate::Graph;

/// One property: its column, and how to compute it.
#[derive(Debug)]
pub struct Feature {
    pub name: &'static str,
    pub meaning: &'static str,
    pub measure: Measure,
}

type Search<T> = fn(&Graph, &Context) -> Result<T, Stopped>;

#[derive(Clone, Copy, Debug)]
pub enum Measure {
    /// Quick on any graph; `None` where it does not apply.
    Count(fn(&Graph) -> Option<usize>),
    Test(fn(&Graph) -> bool),
    CostlyCount(Search<usize>),
    CostlyBigCount(Search<num_bigint::BigUint>),
    CostlyTest(Search<bool>),
}

pub static FEATURES: [Feature; 13] = [
    Feature {
        name: "components",
        meaning: "The number of connected components",
        measure: Measure::Count(|graph| Some(narrowest!(components(graph)))),
    },
    Feature {
        name: "isolated",
        meaning: "The number of vertices without a neighbour",
        measure: Measure::Count(|graph| Some(degrees(graph).filter(|&degree| degree == 0).count())),
    },
    Feature {
        name: "leaves",
        meaning: "The number of vertices with one neighbour",
        measure: Measure::Count(|graph| Some(degrees(graph).filter(|&degree| degree == 1).count())),
    },
    Feature {
        name: "min_degree",
        meaning: "The smallest degree",
        measure: Measure::Count(|graph| degrees(graph).min()),
    },
    Feature {
        name: "max_degree",
        meaning: "The largest degree",
        measure: Measure::Count(|graph| degrees(graph).max()),
    },
    Feature {
        name: "triangles",
        meaning: "The number of triangles",
        measure: Measure::Count(|graph| Some(narrowest!(triangles(graph)))),
    },
    Feature {
        name: "girth",
        meaning: "The length of a shortest cycle; empty if there is no cycle",
        measure: Measure::Count(|graph| narrowest!(girth(graph))),
    },
    Feature {
        name: "diameter",
        meaning: "The greatest distance between two vertices; empty if the graph is not connected",
        measure: Measure::Count(|graph| narrowest!(diameter(graph))),
    },
    Feature {
        name: "bipartite",
        meaning: "Whether the graph has no cycle of odd length",
        measure: Measure::Test(|graph| narrowest!(is_bipartite(graph))),
    },
    Feature {
        name: "independence",
        meaning: "The most vertices of which no two are adjacent",
        measure: Measure::CostlyCount(|graph, context| narrowest!(independence_number(graph, context))),
    },
    Feature {
        name: "matching",
        meaning: "The most edges of which no two share a vertex",
        measure: Measure::CostlyCount(matching::matching_number),
    },
    Feature {
        name: "automorphisms",
        meaning: "The number of automorphisms",
        measure: Measure::CostlyBigCount(|graph, context| Ok(Symmetry::of(graph, context)?.automorphisms)),
    },
    Feature {
        name: "pairing",
        meaning: "Whether an automorphism swaps each vertex with another or maps it to a neighbour, \
                  which proves that P2 wins the graph without tokens",
        measure: Measure::CostlyTest(has_pairing),
    },
];

impl Feature {
    /// Appends the feature's value to `cell`.
    pub fn write(&self, graph: &Graph, context: &Context, cell: &mut String) -> Result<(), Stopped> {
        // Writing to a string cannot fail.
        let mut put = |value: &dyn Display| write!(cell, "{value}").unwrap_or_default();
        match self.measure {
            Measure::Count(count) => count(graph).into_iter().for_each(|count| put(&count)),
            Measure::Test(test) => put(&test(graph)),
            Measure::CostlyCount(count) => put(&count(graph, context)?),
            Measure::CostlyBigCount(count) => put(&count(graph, context)?),
            Measure::CostlyTest(test) => put(&test(graph, context)?),
        }
        Ok(())
    }
}

fn degrees(graph: &Graph) -> impl Iterator<Item = usize> + '_ {
    (0..graph.vertex_count()).map(|v| graph.degree(v))
}

fn triangles<W: Width>(graph: &Graph) -> usize {
    let below = |u: usize| {
        let mut lower = Set::<W>::neighbours(graph, u);
        lower.keep_below(u);
        lower.iter().map(|v| lower.count_in(W::row(graph, v))).sum::<usize>() / 2
    };
    (0..graph.vertex_count()).map(below).sum()
}
