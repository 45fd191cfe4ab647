//! Sets of vertices as bits, and the walks over a graph that work a word at a time.

use smallvec::SmallVec;

use crate::Graph;
use crate::width::{Wide, Width, narrowest};

/// A subset of one graph's vertices, laid out like [`Graph::row`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set<W: Width>(W::Words);

/// A set for a graph of any size.
pub type VertexSet = Set<Wide>;

impl<W: Width> Set<W> {
    pub fn empty(graph: &Graph) -> Self {
        Self(W::words(graph.vertex_count()))
    }

    pub fn of(graph: &Graph, vertices: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(graph);
        vertices.into_iter().for_each(|v| set.insert(v));
        set
    }

    pub fn neighbours(graph: &Graph, v: usize) -> Self {
        let mut set = Self::empty(graph);
        set.add(W::row(graph, v));
        set
    }

    pub fn all(graph: &Graph) -> Self {
        let mut set = Self::empty(graph);
        for (index, word) in set.words_mut().iter_mut().enumerate() {
            *word = !u64::MAX.unbounded_shl((graph.vertex_count() - 64 * index) as u32);
        }
        set
    }

    pub fn words(&self) -> &[u64] {
        self.0.as_ref()
    }

    fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_mut()
    }

    pub fn insert(&mut self, v: usize) {
        self.words_mut()[W::word_of(v)] |= 1 << (v % 64);
    }

    pub fn remove(&mut self, v: usize) {
        self.words_mut()[W::word_of(v)] &= !(1 << (v % 64));
    }

    pub fn contains(&self, v: usize) -> bool {
        self.words()[W::word_of(v)] >> (v % 64) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.count_in(self.words())
    }

    pub fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    pub fn first(&self) -> Option<usize> {
        let (index, word) = self.words().iter().enumerate().find(|&(_, &word)| word != 0)?;
        Some(index * 64 + word.trailing_zeros() as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        members(self.words().iter().copied())
    }

    /// The members that are also in `row`, ascending.
    pub fn iter_in<'a>(&'a self, row: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
        members(self.words().iter().zip(row).map(|(a, b)| a & b))
    }

    pub fn count_in(&self, row: &[u64]) -> usize {
        self.words().iter().zip(row).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    pub fn meets(&self, row: &[u64]) -> bool {
        self.words().iter().zip(row).any(|(a, b)| a & b != 0)
    }

    pub fn keep(&mut self, row: &[u64]) {
        self.words_mut().iter_mut().zip(row).for_each(|(a, b)| *a &= b);
    }

    pub fn keep_below(&mut self, v: usize) {
        self.words_mut()[W::word_of(v)] &= (1 << (v % 64)) - 1;
        self.words_mut()[v / 64 + 1..].fill(0);
    }

    pub fn add(&mut self, row: &[u64]) {
        self.words_mut().iter_mut().zip(row).for_each(|(a, b)| *a |= b);
    }

    pub fn subtract(&mut self, row: &[u64]) {
        self.words_mut().iter_mut().zip(row).for_each(|(a, b)| *a &= !b);
    }

    pub fn toggle(&mut self, row: &[u64]) {
        self.words_mut().iter_mut().zip(row).for_each(|(a, b)| *a ^= b);
    }

    /// The members at distance 0, 1, 2, ... from `start`, along paths inside this set.
    pub fn layers<'g>(&self, graph: &'g Graph, start: usize) -> impl Iterator<Item = Self> + use<'g, W> {
        let mut unseen = self.clone();
        std::iter::successors(Some(Self::of(graph, [start])), move |layer| {
            unseen.subtract(layer.words());
            let mut next = Self::empty(graph);
            layer.iter().for_each(|v| next.add(W::row(graph, v)));
            next.keep(unseen.words());
            next.first().map(|_| next)
        })
    }

    /// The connected components of the subgraph on this set, by their lowest vertex.
    pub fn components<'g>(&self, graph: &'g Graph) -> impl Iterator<Item = Self> + use<'g, W> {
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
                candidates.keep(W::row(graph, v));
            }
            found
        })
    }

    /// The subgraph on this set, with its vertices renumbered in order.
    pub fn subgraph(&self, graph: &Graph) -> Graph {
        graph.induced(&self.iter().collect::<Vec<_>>())
    }
}

#[inline(always)]
fn members(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let (mut first, mut rest) = (0, words.next().unwrap_or(0));
    std::iter::from_fn(move || {
        while rest == 0 {
            (first, rest) = (first + 64, words.next()?);
        }
        let bit = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(first + bit)
    })
}

impl Graph {
    /// The subgraph whose vertex `i` is `vertices[i]`. Given every vertex, it renumbers the graph.
    pub fn induced(&self, vertices: &[usize]) -> Graph {
        let short = |&v: &usize| u16::try_from(v).expect("it is a vertex");
        self.induced_by(&vertices.iter().map(short).collect::<SmallVec<[u16; 16]>>())
    }

    pub(crate) fn induced_by(&self, vertices: &[u16]) -> Graph {
        if self.vertex_count() <= 16 {
            induced_of_tiny(self, vertices)
        } else {
            narrowest!(induced(self, vertices))
        }
    }

    /// The graph with exactly the edges that this one lacks.
    pub fn complement(&self) -> Graph {
        let mut graph = Graph::new(self.vertex_count()).expect("it has the size of a graph");
        graph.words_mut().copy_from_slice(self.words());
        graph.take_complement();
        graph
    }

    pub(crate) fn take_complement(&mut self) {
        narrowest!(take_complement(self));
    }
}

fn induced<W: Width>(graph: &Graph, vertices: &[u16]) -> Graph {
    let (mut number, kept) =
        (W::numbers(graph.vertex_count()), Set::<W>::of(graph, vertices.iter().map(|&v| v.into())));
    vertices.iter().enumerate().for_each(|(index, &v)| number[v.into()] = index as u16);
    Graph::from_rows(vertices.len(), |index, row| {
        for u in kept.iter_in(W::row(graph, vertices[index].into())).map(|u| usize::from(number[u])) {
            row[W::word_of(u)] |= 1 << (u % 64);
        }
    })
}

/// It works on all rows at once, with no branch on any edge.
fn induced_of_tiny(graph: &Graph, vertices: &[u16]) -> Graph {
    let (mut old, mut new) = ([0_u16; 16], [0_u16; 16]);
    old.iter_mut().zip(vertices).for_each(|(row, &v)| *row = graph.words()[usize::from(v)] as u16);
    for (index, &v) in vertices.iter().enumerate() {
        new = std::array::from_fn(|row| new[row] | (old[row] >> v & 1) << index);
    }
    Graph::from_rows(vertices.len(), |index, row| row[0] = new[index].into())
}

fn take_complement<W: Width>(graph: &mut Graph) {
    let all = Set::<W>::all(graph);
    for (v, row) in graph.words_mut().chunks_exact_mut(all.words().len().max(1)).enumerate() {
        row.iter_mut().zip(all.words()).for_each(|(word, all)| *word ^= all);
        row[W::word_of(v)] ^= 1 << (v % 64);
    }
}
