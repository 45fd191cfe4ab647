//! The two layouts of what is kept for each vertex. Code that is generic over them is written once, and a graph
//! that fits in a word runs it without loops over words, and without the heap.

use std::fmt::Debug;

use smallvec::{SmallVec, smallvec};

use crate::Graph;

pub trait Width: Clone + Debug + Eq {
    /// A bit for each vertex.
    type Words: Clone + Debug + Eq + AsRef<[u64]> + AsMut<[u64]>;
    /// A number for each vertex, and perhaps some to spare.
    type Numbers: Clone + Debug + std::ops::IndexMut<usize, Output = u16> + AsRef<[u16]> + AsMut<[u16]>;

    fn words(n: usize) -> Self::Words;

    fn numbers(n: usize) -> Self::Numbers;

    /// The word that holds vertex `v`.
    fn word_of(v: usize) -> usize;

    /// [`Graph::row`].
    fn row(graph: &Graph, v: usize) -> &[u64];
}

/// For up to 64 vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Narrow;

/// For any graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wide;

impl Width for Narrow {
    type Words = [u64; 1];
    type Numbers = [u16; 64];

    #[inline(always)]
    fn words(_: usize) -> Self::Words {
        [0]
    }

    #[inline(always)]
    fn numbers(_: usize) -> Self::Numbers {
        [0; 64]
    }

    #[inline(always)]
    fn word_of(_: usize) -> usize {
        0
    }

    #[inline(always)]
    fn row(graph: &Graph, v: usize) -> &[u64] {
        std::slice::from_ref(&graph.words()[v])
    }
}

impl Width for Wide {
    type Words = SmallVec<[u64; 2]>;
    type Numbers = Vec<u16>;

    #[inline]
    fn words(n: usize) -> Self::Words {
        smallvec![0; n.div_ceil(64)]
    }

    fn numbers(n: usize) -> Self::Numbers {
        vec![0; n]
    }

    #[inline(always)]
    fn word_of(v: usize) -> usize {
        v / 64
    }

    #[inline(always)]
    fn row(graph: &Graph, v: usize) -> &[u64] {
        graph.row(v)
    }
}

/// `narrowest!(function(graph, ..))` calls a function that is generic over a [`Width`] with the one that suits `graph`.
macro_rules! narrowest {
    ($function:ident($graph:expr $(, $argument:expr)*)) => {
        match $graph.vertex_count() {
            ..=64 => $function::<$crate::width::Narrow>($graph $(, $argument)*),
            _ => $function::<$crate::width::Wide>($graph $(, $argument)*),
        }
    };
}
pub(crate) use narrowest;
