//! The random families. A change to what is drawn here, or to its order, changes users' graphs.

use super::{graph_where, graph_with};
use crate::Graph;
use crate::random::Random;

/// Up to this degree a random pairing is free of loops and double edges often enough to wait for.
const PAIRING_DEGREES: usize = 5;
const SWITCHES_PER_EDGE: usize = 50;

/// Uniform among the graphs with exactly `p` edges.
pub(super) fn with_edges(n: usize, p: usize, random: &mut Random) -> Graph {
    let absent = n * n.saturating_sub(1) / 2 - p;
    if absent < p {
        return with_edges(n, absent, random).complement();
    }
    let mut graph = graph_with(n, []);
    let mut edges = 0;
    while edges < p {
        let (u, v) = (random.below(n), random.below(n));
        if u != v && !graph.has_edge(u, v) {
            graph.join(u, v);
            edges += 1;
        }
    }
    graph
}

/// Uniform among the trees on `0..n`, each of which has exactly one Prüfer sequence.
pub(super) fn tree(n: usize, random: &mut Random) -> Graph {
    let sequence: Vec<usize> = (2..n).map(|_| random.below(n)).collect();
    let mut degree = vec![1; n];
    sequence.iter().for_each(|&v| degree[v] += 1);
    let mut graph = graph_with(n, []);
    // The highest vertex is never the lowest leaf, so it is an end of the last edge.
    for parent in sequence.into_iter().chain((n > 1).then(|| n - 1)) {
        let leaf = degree.iter().position(|&d| d == 1).expect("a tree has a leaf");
        graph.join(leaf, parent);
        degree[leaf] -= 1;
        degree[parent] -= 1;
    }
    graph
}

pub(super) fn regular(n: usize, degree: usize, random: &mut Random) -> Graph {
    let absent = n - 1 - degree;
    if absent < degree {
        regular(n, absent, random).complement()
    } else if degree <= PAIRING_DEGREES {
        by_pairing(n, degree, random)
    } else {
        by_switching(n, degree, random)
    }
}

/// Exactly uniform: every simple graph comes from equally many pairings of the edges' ends.
fn by_pairing(n: usize, degree: usize, random: &mut Random) -> Graph {
    let mut ends: Vec<usize> = (0..n * degree).map(|end| end / degree).collect();
    'attempt: loop {
        let mut graph = graph_with(n, []);
        for second in (1..ends.len()).step_by(2) {
            random.draw_into(&mut ends, second);
            let (u, v) = (ends[second - 1], ends[second]);
            if u == v || graph.has_edge(u, v) {
                continue 'attempt;
            }
            graph.join(u, v);
        }
        return graph;
    }
}

/// Nearly uniform: swapping the ends of two edges is a symmetric walk that reaches every regular
/// graph, so it tends to the uniform distribution, provided that refused swaps count as steps.
fn by_switching(n: usize, degree: usize, random: &mut Random) -> Graph {
    let circulant = |u: usize, v: usize| {
        let gap = (v - u).min(n - (v - u));
        gap <= degree / 2 || (degree % 2 == 1 && 2 * gap == n)
    };
    let name = random.permutation(n);
    let mut edges: Vec<_> = graph_where(n, circulant).edges().map(|(u, v)| (name[u], name[v])).collect();
    let cell = |u: usize, v: usize| u.min(v) * n + u.max(v);
    let mut joined = vec![false; n * n];
    edges.iter().for_each(|&(u, v)| joined[cell(u, v)] = true);
    for _ in 0..SWITCHES_PER_EDGE * edges.len() {
        let (first, end) = (random.below(edges.len()), random.below(2 * edges.len()));
        let ((a, b), (c, d)) = (edges[first], edges[end / 2]);
        let (c, d) = if end % 2 == 0 { (c, d) } else { (d, c) };
        if a != c && b != d && !joined[cell(a, c)] && !joined[cell(b, d)] {
            (joined[cell(a, b)], joined[cell(c, d)]) = (false, false);
            (joined[cell(a, c)], joined[cell(b, d)]) = (true, true);
            (edges[first], edges[end / 2]) = ((a, c), (b, d));
        }
    }
    graph_with(n, edges)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::families::Shape::*;
    use crate::random::assert_uniform;

    #[test]
    fn every_labelled_graph_is_equally_likely() {
        for (shape, kinds) in [
            (WithEdges { n: 4, p: 2 }, 15),
            (WithEdges { n: 5, p: 7 }, 120),
            (WithProbability { n: 4, prob: 0.5 }, 64),
            (Tree { n: 5 }, 125),
            (Regular { n: 6, degree: 2 }, 70),
            (Regular { n: 6, degree: 3 }, 70),
        ] {
            assert_uniform((0..60 * kinds as u64).map(|sample| shape.graph(sample)), kinds);
        }
    }

    #[test]
    fn switching_is_uniform_where_all_graphs_can_be_counted() {
        let mut random = Random::new("switching");
        assert_uniform((0..4_000).map(|_| by_switching(6, 3, &mut random)), 70);
    }

    #[test]
    fn regular_graphs_have_their_degree() {
        let small = (1..=16).flat_map(|n| (0..n).map(move |degree| (n, degree)));
        for (n, degree) in small.chain([(1024, 5), (200, 99), (1024, 1020)]).filter(|(n, d)| n * d % 2 == 0) {
            let graph = Regular { n, degree }.graph(0);
            assert!((0..n).all(|v| graph.degree(v) == degree), "n={n} degree={degree}");
        }
    }

    #[test]
    fn the_smallest_sizes_work() {
        for n in 1..=3 {
            assert_eq!(Tree { n }.graph(0).edge_count(), n - 1);
            assert_eq!(WithProbability { n, prob: 0.0 }.graph(0), WithEdges { n, p: 0 }.graph(0));
            assert_eq!(WithProbability { n, prob: 1.0 }.graph(0), Complete { n }.graph(0));
        }
    }
}
