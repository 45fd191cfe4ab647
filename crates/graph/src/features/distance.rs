//! The features that a breadth-first search finds.

use crate::Graph;
use crate::vertex_set::Set;
use crate::width::Width;

pub(super) fn components<W: Width>(graph: &Graph) -> usize {
    Set::<W>::all(graph).components(graph).count()
}

/// The greatest distance between two vertices, if the graph is connected.
pub(super) fn diameter<W: Width>(graph: &Graph) -> Option<usize> {
    let all = Set::<W>::all(graph);
    let farthest = |v| all.layers(graph, v).count() - 1;
    (components::<W>(graph) == 1).then(|| all.iter().map(farthest).max())?
}

/// An odd cycle shows as an edge inside one layer.
pub(super) fn is_bipartite<W: Width>(graph: &Graph) -> bool {
    let all = Set::<W>::all(graph);
    let mut starts = all.components(graph).filter_map(|component| component.first());
    starts.all(|start| all.layers(graph, start).all(|layer| !has_inner_edge(graph, &layer)))
}

/// The length of a shortest cycle, if there is one.
pub(super) fn girth<W: Width>(graph: &Graph) -> Option<usize> {
    let all = Set::<W>::all(graph);
    let mut shortest = usize::MAX;
    for start in all.iter() {
        let mut previous = Set::<W>::empty(graph);
        for (depth, layer) in all.layers(graph, start).enumerate() {
            if shortest <= (2 * depth).max(3) {
                break;
            }
            // Two paths from `start` meet. That bounds the girth, exactly so on a shortest cycle.
            if layer.iter().any(|v| previous.count_in(W::row(graph, v)) > 1) {
                shortest = 2 * depth;
            } else if has_inner_edge(graph, &layer) {
                shortest = 2 * depth + 1;
            }
            previous = layer;
        }
    }
    (shortest != usize::MAX).then_some(shortest)
}

fn has_inner_edge<W: Width>(graph: &Graph, set: &Set<W>) -> bool {
    set.iter().any(|v| set.meets(W::row(graph, v)))
}
