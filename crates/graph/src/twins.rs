//! Twins: vertices that have the same neighbours, each other apart. Swapping two is an automorphism.

use smallvec::SmallVec;

use crate::Graph;

/// The twins of each vertex of one graph.
#[derive(Default)]
pub struct Twins {
    /// The highest twin below each vertex.
    previous: SmallVec<[Option<u16>; 16]>,
}

impl Twins {
    pub fn of(graph: &Graph) -> Self {
        let previous = |v: usize| (0..v).rfind(|&u| are_twins(graph, u, v)).map(|u| u as u16);
        Self { previous: (0..graph.vertex_count()).map(previous).collect() }
    }

    /// The twins below `v`, descending. The default knows of none.
    #[inline]
    pub fn below(&self, v: usize) -> impl Iterator<Item = usize> + '_ {
        let previous = |&v: &usize| self.previous.get(v).copied().flatten().map(usize::from);
        std::iter::successors(previous(&v), previous)
    }
}

#[inline]
pub(crate) fn are_twins(graph: &Graph, u: usize, v: usize) -> bool {
    let bit = |vertex: usize, word: usize| u64::from(vertex / 64 == word) << (vertex % 64);
    let mut words = graph.row(u).iter().zip(graph.row(v)).enumerate();
    words.all(|(word, (a, b))| (a ^ b) & !(bit(u, word) | bit(v, word)) == 0)
}
