//! The families that involve no chance.

use super::graph_with;
use crate::Graph;

/// Which lines of a lattice close up into cycles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrap {
    Nothing,
    Rows,
    Both,
}

/// Row `r`, column `c` is vertex `r * cols + c`.
pub(super) fn lattice(rows: usize, cols: usize, wrap: Wrap) -> Graph {
    let cells = || (0..rows).flat_map(|r| (0..cols).map(move |c| (r, c)));
    let across = (cells().filter(|&(_, c)| c + 1 < cols || wrap != Wrap::Nothing))
        .map(|(r, c)| (r * cols + c, r * cols + (c + 1) % cols));
    let down = (cells().filter(|&(r, _)| r + 1 < rows || wrap == Wrap::Both))
        .map(|(r, c)| (r * cols + c, (r + 1) % rows * cols + c));
    graph_with(rows * cols, across.chain(down))
}

pub(super) fn bipartite(left: usize, right: usize) -> Graph {
    graph_with(left + right, (0..left).flat_map(|u| (left..left + right).map(move |v| (u, v))))
}

pub(super) fn wheel(n: usize) -> Graph {
    graph_with(n, (1..n).flat_map(|v| [(0, v), (v, v % (n - 1) + 1)]))
}

pub(super) fn hypercube(dim: usize) -> Graph {
    graph_with(1 << dim, (0..1 << dim).flat_map(|v| (0..dim).map(move |bit| (v, v ^ (1 << bit)))))
}

pub(super) fn petersen(ring: usize, k: usize) -> Graph {
    let edges = |v| [(v, (v + 1) % ring), (v, ring + v), (ring + v, ring + (v + k) % ring)];
    graph_with(2 * ring, (0..ring).flat_map(edges))
}

#[cfg(test)]
mod tests {
    use crate::graph::families::Shape::*;

    #[test]
    fn families_keep_their_numbering() {
        for (shape, expected) in [
            (Cycle { n: 4 }, "01 03 12 23"),
            (Star { n: 4 }, "01 02 03"),
            (Path { n: 3 }, "01 12"),
            (Complete { n: 3 }, "01 02 12"),
            (Wheel { n: 5 }, "01 02 03 04 12 14 23 34"),
            (Bipartite { left: 2, right: 2 }, "02 03 12 13"),
            (Grid { rows: 2, cols: 3 }, "01 03 12 14 25 34 45"),
            (Cylinder { rows: 2, cols: 3 }, "01 02 03 12 14 25 34 35 45"),
            (Torus { rows: 3, cols: 3 }, "01 02 03 06 12 14 17 25 28 34 35 36 45 47 58 67 68 78"),
            (Hypercube { dim: 2 }, "01 02 13 23"),
            (Petersen { n: 10, k: 2 }, "01 04 05 12 16 23 27 34 38 49 57 58 68 69 79"),
        ] {
            let edges: Vec<_> = shape.graph(0).edges().map(|(u, v)| format!("{u}{v}")).collect();
            assert_eq!(edges.join(" "), expected, "{shape:?}");
        }
    }
}
