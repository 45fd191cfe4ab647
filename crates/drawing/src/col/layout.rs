//! Where the vertices go: as their family says, or else each component gets the most legible of several placements.

use wintable_base::Random;
use wintable_graph::{Graph, breadth_first};

use super::placement::{Point, circle, distance, path_lengths, radial, stress};
use super::shapes;
use crate::picture::shelve;

/// Comparing placements takes time quadratic in the edges; denser graphs go on a circle.
const MAX_COMPARED_EDGES: usize = 2500;

/// A point for each vertex. No coordinate is negative, and no two points are closer than 1.
pub fn layout(graph: &Graph) -> Vec<Point> {
    if let Some(points) = shapes::of(graph) {
        return normalised(points);
    }
    let n = graph.vertex_count();
    let (mut components, mut seen) = (Vec::new(), vec![false; n]);
    while let Some(first) = seen.iter().position(|&seen| !seen) {
        let mut vertices: Vec<_> = breadth_first(graph, first).collect();
        vertices.sort_unstable();
        vertices.iter().for_each(|&vertex| seen[vertex] = true);
        let index = |vertex| vertices.binary_search(&vertex).ok();
        let edges = graph.edges().filter_map(|(u, v)| index(u).zip(index(v)));
        let component = Graph::from_edges(vertices.len(), edges).expect("a part of a graph is a graph");
        components.push((connected(&component), vertices));
    }
    let sizes: Vec<_> =
        components.iter().map(|(points, _)| extent(points)).map(|(w, h)| (w + 1.0, h + 1.0)).collect();
    let width = (2.5 * sizes.iter().map(|(w, h)| w * h).sum::<f64>()).sqrt().max(6.0);
    let mut all = vec![(0.0, 0.0); n];
    for ((left, top), (points, vertices)) in shelve(&sizes, width).into_iter().zip(&components) {
        for (&vertex, (x, y)) in vertices.iter().zip(points) {
            all[vertex] = (left + x, top + y);
        }
    }
    all
}

fn connected(graph: &Graph) -> Vec<Point> {
    let (n, edges) = (graph.vertex_count(), graph.edges().collect::<Vec<_>>());
    if edges.len() > MAX_COMPARED_EDGES {
        return normalised(circle(n));
    }
    let lengths = path_lengths(graph);
    let regular = normalised(if edges.len() < n { radial(graph, &lengths) } else { circle(n) });
    // The regular placement gets a head start, since the eye likes its symmetry.
    let mut best = (clutter(&regular, &edges) - 0.5, regular);
    let mut random = Random::new("layout");
    for _ in 0..(200 / n).clamp(1, 12) {
        let points = normalised(upright(&stress(&lengths, &mut random), &edges));
        let clutter = clutter(&points, &edges);
        if clutter < best.0 {
            best = (clutter, points);
        }
    }
    best.1
}

/// How hard a placement is to read: edges through vertices, crossings, and wasted space.
fn clutter(points: &[Point], edges: &[(usize, usize)]) -> f64 {
    let side = |a: Point, b: Point, c: Point| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
    let (mut grazes, mut crossings, mut ink) = (0, 0, 0.0);
    for (index, &(u, v)) in edges.iter().enumerate() {
        let (a, b) = (points[u], points[v]);
        let length = distance(a, b);
        let between = |c: Point| (c.0 - a.0) * (c.0 - b.0) + (c.1 - a.1) * (c.1 - b.1) < 0.0;
        grazes += points.iter().filter(|&&c| between(c) && side(a, b, c).abs() < 0.33 * length).count();
        let crosses = |c, d| side(a, b, c) * side(a, b, d) < -1e-9 && side(c, d, a) * side(c, d, b) < -1e-9;
        crossings += edges[..index].iter().filter(|&&(s, t)| crosses(points[s], points[t])).count();
        ink += length;
    }
    8.0 * grazes as f64 + crossings as f64 + 3.0 * ink / edges.len().max(1) as f64
}

/// Turned so that an edge is level and the box is smallest, wider than tall, with low vertices at
/// the top left.
fn upright(points: &[Point], edges: &[(usize, usize)]) -> Vec<Point> {
    let level = |&(u, v): &(usize, usize)| {
        let (a, b) = (points[u], points[v]);
        let (cos, sin) = ((b.0 - a.0) / distance(a, b), (b.1 - a.1) / distance(a, b));
        points.iter().map(|&(x, y)| (x * cos + y * sin, y * cos - x * sin)).collect::<Vec<_>>()
    };
    let area = |points: &[Point]| {
        let (width, height) = extent(points);
        width * height
    };
    let smallest = edges.iter().map(level).min_by(|a, b| area(a).total_cmp(&area(b)));
    let mut points = smallest.unwrap_or_else(|| points.to_vec());
    let (width, height) = extent(&points);
    if height > width {
        points.iter_mut().for_each(|point| *point = (point.1, point.0));
    }
    let (first, last) = (points[0], points[points.len() - 1]);
    let flip = ((last.0 - first.0).signum(), (last.1 - first.1).signum());
    points.into_iter().map(|(x, y)| (x * flip.0, y * flip.1)).collect()
}

/// Moved to the corner, and scaled so that the closest two points are 1 apart.
fn normalised(points: Vec<Point>) -> Vec<Point> {
    let pairs =
        points.iter().enumerate().flat_map(|(v, &b)| points[..v].iter().map(move |&a| distance(a, b)));
    let closest = pairs.reduce(f64::min).unwrap_or(1.0);
    let (left, top) = corner(&points, f64::min);
    points.iter().map(|&(x, y)| ((x - left) / closest, (y - top) / closest)).collect()
}

fn extent(points: &[Point]) -> (f64, f64) {
    let (low, high) = (corner(points, f64::min), corner(points, f64::max));
    (high.0 - low.0, high.1 - low.1)
}

fn corner(points: &[Point], pick: fn(f64, f64) -> f64) -> Point {
    points.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use wintable_graph::{Family, Lattice, Strip};

    use super::*;

    #[test]
    fn vertices_keep_their_distance() {
        let graphs = Family::random_with_probability(1..=14, [0.0, 0.1, 0.2, 0.4, 0.8]).graphs().unwrap();
        for graph in graphs.chain(Graph::new(0)) {
            let points = layout(&graph);
            for (v, &point) in points.iter().enumerate() {
                assert!(point.0 >= 0.0 && point.1 >= 0.0);
                assert!(points[..v].iter().all(|&other| distance(point, other) > 0.999), "{graph:?}");
            }
        }
    }

    #[test]
    fn a_family_is_drawn_in_its_shape() {
        for lattice in [Lattice::Square, Lattice::Triangular, Lattice::Hexagonal] {
            let graph = Family::lattice(lattice, 5, 4).graph().unwrap();
            let points = layout(&graph);
            assert!(graph.edges().all(|(u, v)| (distance(points[u], points[v]) - 1.0).abs() < 1e-9));
        }
        let tails = || Strip::new(3).next("0-2")?.first("a-0,a-b,e-0")?.last("c-2")?.every("d-1,f-1");
        let graph = Family::strip(tails().unwrap(), 2).graph().unwrap();
        let lefts: Vec<_> = layout(&graph).iter().map(|point| point.0).collect();
        assert!([7, 6, 2, 9, 3, 8].map(|v| lefts[v]).is_sorted_by(|a, b| a < b), "{lefts:?}");
        for strip in [tails().unwrap(), tails().unwrap().ring()] {
            for graph in Family::strip(strip, 1..=6).graphs().unwrap() {
                assert!(layout(&graph).iter().all(|(x, y)| x.max(*y) < 12.0), "{graph:?}");
            }
        }
    }

    #[test]
    fn a_grid_is_drawn_in_rows_and_columns() {
        let edges = (0..15)
            .flat_map(|v| [(v, v + 1), (v, v + 5)])
            .filter(|&(u, v)| v < 15 && (v % 5 > 0 || v > u + 1));
        let graph = Graph::from_edges(15, edges).unwrap();
        let points = layout(&graph);
        for (u, v) in graph.edges() {
            let (across, down) = (points[v].0 - points[u].0, points[v].1 - points[u].1);
            assert!(if v == u + 1 { across > 4.0 * down.abs() } else { down > 4.0 * across.abs() });
        }
    }
}
