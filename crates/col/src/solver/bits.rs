//! The widths of the sets of vertices.

pub use wintable_base::bits::Bits;
use wintable_graph::Graph;

/// The words of a set that holds any accepted graph.
pub const WIDEST: usize = Graph::MAX_VERTICES.div_ceil(64);

/// The words of the sets for a user's graph on `n` vertices. Each width is compiled separately, so there are few.
pub fn words_for(n: usize) -> usize {
    if n <= 128 { n.div_ceil(64).max(1) } else { WIDEST }
}
