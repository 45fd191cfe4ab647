//! Sets of vertices as bits, and the walks over a graph that work a word at a time.

use smallvec::{SmallVec, smallvec};

use crate::Graph;

/// A subset of one graph's vertices, laid out like [`Graph::row`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexSet(SmallVec<[u64; 2]>);

impl VertexSet {
    pub fn empty(graph: &Graph) -> Self {
        Self(smallvec![0; graph.vertex_count().div_ceil(64)])
    }

    pub fn of(graph: &Graph, vertices: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(graph);
        vertices.into_iter().for_each(|v| set.insert(v));
        set
    }

    pub fn all(graph: &Graph) -> Self {
        Self::of(graph, 0..graph.vertex_count())
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn insert(&mut self, v: usize) {
        self.0[v / 64] |= 1 << (v % 64);
    }

    pub fn remove(&mut self, v: usize) {
        self.0[v / 64] &= !(1 << (v % 64));
    }

    pub fn contains(&self, v: usize) -> bool {
        self.0[v / 64] >> (v % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.count_in(&self.0)
    }

    pub fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        members(self.0.iter().copied())
    }

    /// The members that are also in `row`, ascending.
    pub fn iter_in<'a>(&'a self, row: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
        members(self.0.iter().zip(row).map(|(a, b)| a & b))
    }

    pub fn count_in(&self, row: &[u64]) -> usize {
        self.0.iter().zip(row).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    pub fn meets(&self, row: &[u64]) -> bool {
        self.0.iter().zip(row).any(|(a, b)| a & b != 0)
    }

    pub fn keep(&mut self, row: &[u64]) {
        self.0.iter_mut().zip(row).for_each(|(a, b)| *a &= b);
    }

    pub fn keep_below(&mut self, v: usize) {
        self.0[v / 64] &= (1 << (v % 64)) - 1;
        self.0[v / 64 + 1..].fill(0);
    }

    pub fn add(&mut self, row: &[u64]) {
        self.0.iter_mut().zip(row).for_each(|(a, b)| *a |= b);
    }

    pub fn subtract(&mut self, row: &[u64]) {
        self.0.iter_mut().zip(row).for_each(|(a, b)| *a &= !b);
    }

    pub fn toggle(&mut self, row: &[u64]) {
        self.0.iter_mut().zip(row).for_each(|(a, b)| *a ^= b);
    }

    /// The members at distance 0, 1, 2, ... from `start`, along paths inside this set.
    pub fn layers<'g>(&self, graph: &'g Graph, start: usize) -> impl Iterator<Item = Self> + use<'g> {
        let mut unseen = self.clone();
        std::iter::successors(Some(Self::of(graph, [start])), move |layer| {
            unseen.subtract(layer.words());
            let mut next = Self::empty(graph);
            layer.iter().for_each(|v| next.add(graph.row(v)));
            next.keep(unseen.words());
            next.first().map(|_| next)
        })
    }

    /// The connected components of the subgraph on this set, by their lowest vertex.
    pub fn components<'g>(&self, graph: &'g Graph) -> impl Iterator<Item = Self> + use<'g> {
        let mut rest = self.clone();
        std::iter::from_fn(move || {
            let mut component = Self::empty(graph);
            rest.layers(graph, rest.first()?).for_each(|layer| component.add(layer.words()));
            rest.subtract(component.words());
            Some(component)
        })
    }

    /// False if a greedy cover takes fewer than `size` cliques. An independent set has at most one
    /// vertex in each clique.
    pub fn may_hold_independent(&self, graph: &Graph, size: usize) -> bool {
        let mut rest = self.clone();
        (0..size).all(|_| {
            let mut candidates = rest.clone();
            let found = candidates.first().is_some();
            while let Some(v) = candidates.first() {
                rest.remove(v);
                candidates.keep(graph.row(v));
            }
            found
        })
    }

    /// The subgraph on this set, with its vertices renumbered in order.
    pub fn subgraph(&self, graph: &Graph) -> Graph {
        graph.induced(&self.iter().collect::<Vec<_>>())
    }
}

fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let mut words = words.enumerate();
    let (mut index, mut rest) = (0, 0u64);
    std::iter::from_fn(move || {
        while rest == 0 {
            (index, rest) = words.next()?;
        }
        let bit = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(index * 64 + bit)
    })
}

impl Graph {
    /// The subgraph whose vertex `i` is `vertices[i]`. Given every vertex, it renumbers the graph.
    pub fn induced(&self, vertices: &[usize]) -> Graph {
        let mut number: SmallVec<[usize; 16]> = smallvec![0; self.vertex_count()];
        let mut earlier = VertexSet::empty(self);
        let mut graph = Graph::new(vertices.len()).expect("a subgraph is no larger than its graph");
        for (index, &v) in vertices.iter().enumerate() {
            earlier.iter_in(self.row(v)).for_each(|u| graph.join(number[u], index));
            number[v] = index;
            earlier.insert(v);
        }
        graph
    }

    /// The graph with exactly the edges that this one lacks.
    pub fn complement(&self) -> Graph {
        let mut graph = Graph::new(self.vertex_count()).expect("it has the size of a graph");
        for v in 0..self.vertex_count() {
            (0..v).filter(|&u| !self.has_edge(v, u)).for_each(|u| graph.join(u, v));
        }
        graph
    }
}
