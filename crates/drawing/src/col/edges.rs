//! The course of each edge: straight, or bent round the vertices that lie in its way.

use super::placement::{Point, distance};

/// How far an edge keeps from the middle of other vertices, which are at least 1 apart.
const CLEARANCE: f64 = 0.37;
/// How far past the outermost vertices an edge may swing.
const OVERHANG: f64 = 0.44;
/// How far the middle of an edge may leave the straight line, the least first.
const BENDS: [f64; 12] = [0.2, -0.2, 0.32, -0.32, 0.43, -0.43, 0.6, -0.6, 0.8, -0.8, 1.1, -1.1];
/// More vertices than this leave no room between them, and would take long to try.
pub(super) const MOST_VERTICES: usize = 64;
const STEPS: u32 = 32;

/// The control point of the quadratic curve from `u` to `v`, unless a straight line is as good.
pub fn bend(points: &[Point], (u, v): (usize, usize)) -> Option<Point> {
    if points.len() > MOST_VERTICES {
        return None;
    }
    let (a, b) = (points[u], points[v]);
    let (right, bottom) = points.iter().fold((0.0, 0.0), |(x, y), point| (point.0.max(x), point.1.max(y)));
    let control = |bend: f64| {
        let scale = 2.0 * bend / distance(a, b);
        (a.0.midpoint(b.0) + scale * (b.1 - a.1), a.1.midpoint(b.1) + scale * (a.0 - b.0))
    };
    let is_inside = |(x, y): Point| x.min(y) >= -OVERHANG && (x - right).max(y - bottom) <= OVERHANG;
    let room = |bend: f64| {
        let is_possible = course(a, control(bend), b).all(is_inside);
        if is_possible { clearance(points, (u, v), control(bend)).min(CLEARANCE) } else { 0.0 }
    };
    let mut best = (room(0.0), None);
    for bend in BENDS {
        if best.0 >= CLEARANCE {
            break;
        }
        let room = room(bend);
        if room > best.0 {
            best = (room, Some(control(bend)));
        }
    }
    best.1
}

fn course(a: Point, control: Point, b: Point) -> impl Iterator<Item = Point> {
    (1..STEPS).map(|step| f64::from(step) / f64::from(STEPS)).map(move |t| {
        let mix = |a: f64, control: f64, b: f64| (1.0 - t) * ((1.0 - t) * a + 2.0 * t * control) + t * t * b;
        (mix(a.0, control.0, b.0), mix(a.1, control.1, b.1))
    })
}

/// How near the curve comes to any other vertex.
fn clearance(points: &[Point], (u, v): (usize, usize), control: Point) -> f64 {
    let others = || (0..points.len()).filter(|&other| other != u && other != v).map(|other| points[other]);
    let gaps = course(points[u], control, points[v])
        .flat_map(|place| others().map(move |other| distance(place, other)));
    gaps.fold(f64::INFINITY, f64::min)
}

#[cfg(test)]
mod tests {
    use wintable_graph::Family;

    use super::*;
    use crate::col::layout;

    #[test]
    fn no_edge_of_a_small_graph_passes_under_a_vertex() {
        const TOKEN_RADIUS: f64 = 0.25;
        let mut bent = 0;
        for graph in Family::random_with_probability(4..=14, [0.2, 0.3, 0.5, 0.7, 0.9]).graphs().unwrap() {
            let points = layout(&graph);
            for (u, v) in graph.edges() {
                let control = bend(&points, (u, v)).inspect(|_| bent += 1);
                let straight = (points[u].0.midpoint(points[v].0), points[u].1.midpoint(points[v].1));
                assert!(clearance(&points, (u, v), control.unwrap_or(straight)) > TOKEN_RADIUS, "{graph:?}");
            }
        }
        assert!(bent > 20, "{bent}");
    }
}
