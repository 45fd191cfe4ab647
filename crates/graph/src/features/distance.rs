//! The features that a breadth-first search finds.

use crate::Graph;
use crate::vertex_set::Set;
use crate::width::Width;

pub(super) fn components<W: Width>(graph: &Graph) -> usize {
    Set::<W>::all(graph).components(graph).count()
}

/// The greatest distance between two vertices, if the graph is connected.
pub(super) fn diameter<W: Width>(graph: &Graph) -> Option<usize> {
    let (n, mut diameter) = (graph.vertex_count(), 0);
    let [mut distance, mut queue, mut bound] = [(); 3].map(|()| W::numbers(n));
    bound.as_mut().fill(u16::MAX);
    for start in 0..n {
        if bound[start] > diameter {
            let farthest = distances::<W>(graph, start, &mut distance, &mut queue)?;
            diameter = diameter.max(farthest);
            // No vertex is farther from `v` than the way through `start`.
            let bounds = bound.as_mut()[..n].iter_mut().zip(distance.as_ref());
            bounds.for_each(|(bound, distance)| *bound = (distance + farthest).min(*bound));
        }
    }
    (n > 0).then_some(diameter.into())
}

/// Finds the `distance` of each vertex from `start`, and returns the greatest, unless one is out of reach.
fn distances<W: Width>(
    graph: &Graph,
    start: usize,
    distance: &mut W::Numbers,
    queue: &mut W::Numbers,
) -> Option<u16> {
    let (mut unseen, mut done, mut seen) = (Set::<W>::all(graph), 0, 1);
    unseen.remove(start);
    (queue[0], distance[start]) = (start as u16, 0);
    while seen < graph.vertex_count() {
        let u = usize::from(*queue.as_ref()[..seen].get(done)?);
        for v in unseen.iter_in(W::row(graph, u)) {
            (queue[seen], distance[v]) = (v as u16, distance[u] + 1);
            seen += 1;
        }
        unseen.subtract(W::row(graph, u));
        done += 1;
    }
    Some(distance[queue[seen - 1].into()])
}

/// An odd cycle shows as an edge inside one layer.
pub(super) fn is_bipartite<W: Width>(graph: &Graph) -> bool {
    let all = Set::<W>::all(graph);
    let mut starts = all.components(graph).filter_map(|component| component.first());
    starts.all(|start| all.layers(graph, start).all(|layer| !has_inner_edge(graph, &layer)))
}

/// The length of a shortest cycle, if there is one.
pub(super) fn girth<W: Width>(graph: &Graph) -> Option<usize> {
    let (mut rest, mut shortest) = (Set::<W>::all(graph), usize::MAX);
    while let Some(start) = rest.first().filter(|_| shortest > 3) {
        let mut previous = Set::<W>::empty(graph);
        for (depth, layer) in rest.layers(graph, start).enumerate() {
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
        // No cycle through `start` is shorter than that, so the search goes on without it.
        if shortest > 3 {
            remove_with_its_leaves(graph, &mut rest, start);
        }
    }
    (shortest != usize::MAX).then_some(shortest)
}

/// Removes `vertex`, and then each vertex that this leaves with fewer than two neighbours: it is on no cycle.
fn remove_with_its_leaves<W: Width>(graph: &Graph, rest: &mut Set<W>, vertex: usize) {
    let mut suspects = Set::<W>::neighbours(graph, vertex);
    rest.remove(vertex);
    while let Some(v) = suspects.first() {
        suspects.remove(v);
        if rest.contains(v) && rest.count_in(W::row(graph, v)) < 2 {
            rest.remove(v);
            suspects.add(W::row(graph, v));
        }
    }
}

fn has_inner_edge<W: Width>(graph: &Graph, set: &Set<W>) -> bool {
    set.iter().any(|v| set.meets(W::row(graph, v)))
}
