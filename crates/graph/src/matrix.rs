//! A graph as an adjacency matrix of bits.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};
use wintable_base::{Result, refuse};

use crate::families::Shape;

const INLINE_WORDS: usize = 12;

/// An undirected graph without loops, on the vertices `0..n`.
///
/// ```
/// # use wintable_graph::Graph;
/// let mut graph = Graph::new(3)?;
/// graph.add_edge(0, 2)?;
/// assert!(graph.has_edge(2, 0));
/// assert_eq!(graph.edge_count(), 1);
/// # Ok::<(), wintable_base::Error>(())
/// ```
#[derive(Debug)]
pub struct Graph {
    n: usize,
    /// A row of `n.div_ceil(64)` words for each vertex. Small graphs come by the billion, so they
    /// take no allocation.
    rows: SmallVec<[u64; INLINE_WORDS]>,
    /// The user's names, where they differ from the numbers.
    names: Option<Arc<[String]>>,
    /// Only for drawing, so two graphs that differ in it are equal.
    shape: Shape,
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (self.n, &self.rows, &self.names) == (other.n, &other.rows, &other.names)
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.n, &self.rows, &self.names).hash(state);
    }
}

impl Clone for Graph {
    /// `SmallVec` would clone word by word, which shows when a reader keeps each of a billion graphs.
    fn clone(&self) -> Self {
        Self {
            n: self.n,
            rows: SmallVec::from_slice(&self.rows),
            names: self.names.clone(),
            shape: self.shape,
        }
    }
}

impl Graph {
    /// The most vertices that a graph may have.
    pub const MAX_VERTICES: usize = 1024;

    /// A graph with `n` vertices and no edge. Fails above [`Graph::MAX_VERTICES`].
    pub fn new(n: usize) -> Result<Self> {
        if n > Self::MAX_VERTICES {
            refuse!("{n} vertices are more than the limit of {}", Self::MAX_VERTICES);
        }
        let rows = smallvec![0; n * n.div_ceil(64)];
        Ok(Self { n, rows, names: None, shape: Shape::Free })
    }

    /// A graph with `n` vertices and these edges.
    pub fn from_edges(n: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        let mut graph = Self::new(n)?;
        for (u, v) in edges {
            graph.add_edge(u, v)?;
        }
        Ok(graph)
    }

    /// Joins `u` and `v`, unless they are joined already. Fails on a loop or a missing vertex.
    pub fn add_edge(&mut self, u: usize, v: usize) -> Result<()> {
        self.require_vertex(u.max(v))?;
        if u == v {
            refuse!("vertex {} is joined to itself", self.name(u));
        }
        self.join(u, v);
        Ok(())
    }

    /// The number of vertices, n.
    pub fn vertex_count(&self) -> usize {
        self.n
    }

    /// The number of edges, p.
    pub fn edge_count(&self) -> usize {
        count_bits(&self.rows) / 2
    }

    /// Whether `u` and `v` are joined; false if either does not exist.
    #[inline]
    pub fn has_edge(&self, u: usize, v: usize) -> bool {
        u < self.n && v < self.n && self.row(u)[v / 64] >> (v % 64) & 1 == 1
    }

    /// The neighbours of `v`, ascending.
    ///
    /// # Panics
    /// If `v` is not a vertex.
    pub fn neighbours(&self, v: usize) -> impl Iterator<Item = usize> + '_ {
        self.row(v).iter().enumerate().flat_map(|(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                rest &= rest - 1;
                Some(index * 64 + bit)
            })
        })
    }

    /// Every edge once, as `(u, v)` with `u < v`, ascending.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.n).flat_map(|u| self.neighbours(u).filter(move |&v| u < v).map(move |v| (u, v)))
    }

    /// The number of neighbours of `v`.
    pub fn degree(&self, v: usize) -> usize {
        count_bits(self.row(v))
    }

    /// The neighbours of `v` as a bit set: vertex `u` is bit `u % 64` of word `u / 64`.
    #[inline]
    pub fn row(&self, v: usize) -> &[u64] {
        let words = self.n.div_ceil(64);
        &self.rows[v * words..(v + 1) * words]
    }

    /// All rows, one after the other.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.rows
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.rows
    }

    /// The graph whose row `v` is what `fill` makes of zeros. The rows must agree with each other.
    #[inline]
    pub(crate) fn from_rows(n: usize, mut fill: impl FnMut(usize, &mut [u64])) -> Self {
        let words = n.div_ceil(64);
        let mut rows = match n * words {
            all @ ..=INLINE_WORDS => SmallVec::from_buf_and_len([0; INLINE_WORDS], all),
            all => smallvec![0; all],
        };
        let all = rows.as_mut_slice();
        (0..n).for_each(|v| fill(v, &mut all[v * words..][..words]));
        Self { n, rows, names: None, shape: Shape::Free }
    }

    /// [`Graph::add_edge`] for two vertices that are known to exist and to differ.
    #[inline]
    #[doc(hidden)]
    pub fn join(&mut self, u: usize, v: usize) {
        #[cfg(test)]
        assert!(u != v && u.max(v) < self.n);
        let words = self.n.div_ceil(64);
        self.rows[u * words + v / 64] |= 1 << (v % 64);
        self.rows[v * words + u / 64] |= 1 << (u % 64);
    }

    /// The most vertices whose pairs fit in a word.
    pub(crate) const MOST_IN_A_WORD: usize = 11;

    /// Gives a graph that small, and without edges, one for each bit in the order (0,1), (0,2), (1,2), (0,3)
    /// and so on, with no branch on any. Returns the bits that are beyond its pairs.
    #[inline]
    pub(crate) fn join_pairs(&mut self, bits: u64) -> u64 {
        let mut rows = [0_u16; 16];
        for v in 1..Self::MOST_IN_A_WORD {
            let lower = (bits >> (v * (v - 1) / 2)) as u16 & ((1 << v) - 1);
            for (u, row) in rows.iter_mut().enumerate() {
                *row |= if lower & 1 << u != 0 { 1 << v } else { 0 } | if u == v { lower } else { 0 };
            }
        }
        self.rows.iter_mut().zip(rows).for_each(|(word, row)| *word = row.into());
        bits & u64::MAX << (self.n * self.n.saturating_sub(1) / 2)
    }

    /// Fails unless the graph has the vertex `v`.
    pub fn require_vertex(&self, v: usize) -> Result<()> {
        if v >= self.n {
            refuse!("vertex {v} does not exist: the graph has {} vertices, from 0", self.n);
        }
        Ok(())
    }

    /// Gives the vertices the user's names: one each, all different.
    pub fn with_names(mut self, names: Vec<String>) -> Self {
        assert_eq!(names.len(), self.n);
        let numbered = names.iter().enumerate().all(|(v, name)| *name == v.to_string());
        self.names = (!numbered).then(|| names.into());
        self
    }

    /// Says how the vertices lie, for drawings.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// How the vertices lie, as far as the graph's family knows.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The user's names of the vertices, unless they are just their numbers.
    pub fn names(&self) -> Option<&[String]> {
        self.names.as_deref()
    }

    /// What the user calls vertex `v`.
    pub fn name(&self, v: usize) -> Cow<'_, str> {
        match &self.names {
            Some(names) => Cow::Borrowed(&names[v]),
            None => Cow::Owned(v.to_string()),
        }
    }

    /// The memory that the graph holds outside itself.
    pub fn heap_bytes(&self) -> usize {
        let names = self.names().into_iter().flatten().map(|name| name.len() + 40);
        usize::from(self.rows.spilled()) * self.rows.len() * 8 + names.sum::<usize>()
    }
}

fn count_bits(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}
