//! The symmetries of a position: those of its links that keep who may take each vertex.

use wintable_base::workers::{Context, Stopped};
use wintable_graph::Graph;
use wintable_graph::symmetry::{automorphism, orbits};

use crate::solver::board::{Board, View};

/// A position's vertices, numbered from 0, and the links between them.
pub struct LinkGraph {
    vertices: Vec<usize>,
    owners: Vec<u64>,
    graph: Graph,
}

impl LinkGraph {
    pub fn of<const W: usize>(board: &Board<W>, view: View<W>) -> Self {
        let vertices: Vec<usize> = view.vertices().collect();
        let mut graph = Graph::new(vertices.len()).expect("a part of a graph is within the limit");
        for (i, &v) in vertices.iter().enumerate() {
            for u in board.links(view, v).take_while(|&u| u < v) {
                graph.join(i, vertices.partition_point(|&other| other < u));
            }
        }
        let owners = view.vertices().map(|v| u64::from(view.mine.has(v)) + 2 * u64::from(view.theirs.has(v)));
        Self { vertices, owners: owners.collect(), graph }
    }

    /// For each vertex in turn, a number below their count that is equal exactly within an orbit.
    pub fn orbits(&self, context: &Context) -> Result<Vec<usize>, Stopped> {
        orbits(&self.graph, |i| self.owners[i], context)
    }

    /// Each vertex and its image, under a symmetry that takes one of two vertices of an orbit to the other.
    pub fn symmetry(&self, ends: [usize; 2], context: &Context) -> Result<Vec<(usize, usize)>, Stopped> {
        let ends = ends.map(|v| self.vertices.partition_point(|&other| other < v));
        let images = automorphism(&self.graph, |i| self.owners[i], ends, context)?;
        Ok(self.vertices.iter().zip(images).map(|(&v, image)| (v, self.vertices[image])).collect())
    }
}
