//! Walking through a graph.

use smallvec::SmallVec;

use crate::Graph;
use crate::vertex_set::VertexSet;

/// The vertices in the order that a breadth-first search meets them, neighbours ascending. It looks at no
/// more of the graph than the vertices that are asked for need.
#[inline]
pub fn breadth_first(graph: &Graph, start: usize) -> impl Iterator<Item = usize> + '_ {
    let mut unmet = VertexSet::all(graph);
    unmet.remove(start);
    let mut met = SmallVec::<[u16; 16]>::new();
    met.push(start as u16);
    let mut expanded = 0;
    std::iter::once(start).chain(std::iter::from_fn(move || {
        loop {
            let next = unmet.iter_in(graph.row((*met.get(expanded)?).into())).next();
            if let Some(next) = next {
                unmet.remove(next);
                met.push(next as u16);
                return Some(next);
            }
            expanded += 1;
        }
    }))
}
