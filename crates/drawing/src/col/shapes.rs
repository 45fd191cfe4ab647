//! Where the vertices go if their family says how they lie.

use std::f64::consts::{PI, TAU};

use wintable_graph::families::{Lattice, Shape};
use wintable_graph::{Graph, breadth_first};

use super::edges::MOST_VERTICES;
use super::placement::{Point, circle, distance};

/// The height of an equilateral triangle whose sides are 1.
const HEIGHT: f64 = 0.866_025_403_784_438_6;

/// A point for each vertex, at any scale. `None` if the shape is unknown, or does not fit the graph.
pub(super) fn of(graph: &Graph) -> Option<Vec<Point>> {
    let n = graph.vertex_count();
    match graph.shape() {
        Shape::Free => None,
        Shape::Circle => Some(circle(n)),
        Shape::Lattice { cols, lattice } => {
            let cols = usize::from(cols);
            Some((0..n).map(|v| in_lattice(lattice, v / cols, v % cols)).collect())
        }
        Shape::Strip { width, length, is_ring } => {
            let (width, length) = (usize::from(width), usize::from(length));
            let extras = n.checked_sub(width * length)?;
            Some(if is_ring { ring(width, length, extras) } else { row(graph, width, length) })
        }
    }
}

fn in_lattice(lattice: Lattice, row: usize, column: usize) -> Point {
    let (x, y) = (column as f64, row as f64);
    match lattice {
        Lattice::Square | Lattice::King => (x, y),
        Lattice::Triangular => (x - y / 2.0, y * HEIGHT),
        // A row is a zigzag, whose lower corners have the edges that lead down.
        Lattice::Hexagonal => {
            (x * HEIGHT, y * 1.5 + if (row + column).is_multiple_of(2) { 0.5 } else { 0.0 })
        }
    }
}

/// Each unit is a column. An extra vertex stands before the first, after the last, or above them all.
fn row(graph: &Graph, width: usize, length: usize) -> Vec<Point> {
    // Wider steps keep the edges that skip a row clear of the vertices in it.
    let step = if width > 2 { 1.25 } else { 1.0 };
    let (units, right) = (width * length, (length - 1) as f64 * step);
    // In a large picture no edge bends, so there the unit does, if an edge would pass through one of its vertices.
    let skips = graph.edges().any(|(u, v)| v < units && u / width == v / width && v > u + 1);
    let bow = if skips && graph.vertex_count() > MOST_VERTICES { 0.9 / (width - 1) as f64 } else { 0.0 };
    let place = |v: usize| {
        let (unit, row) = ((v / width) as f64, (v % width) as f64);
        (unit * step + bow * row * ((width - 1) as f64 - row), row)
    };
    let mut points: Vec<_> = (0..units).map(place).collect();
    for extra in units..graph.vertex_count() {
        // Along a tail, the first extra that touches the units says where the tail goes.
        let touches = |v: usize| graph.neighbours(v).filter(move |&other| other < units);
        let mut nearby = breadth_first(graph, extra).filter(|&v| v >= units).enumerate();
        let (away, joint) = nearby.find(|&(_, v)| touches(v).next().is_some()).unwrap_or((0, extra));
        let is_in = |unit: usize| touches(joint).all(|v| v / width == unit);
        let level = touches(joint).next().map_or(0.0, |v| points[v].1);
        let (mut point, outwards) = match (is_in(0), is_in(length - 1)) {
            (true, _) => ((-1.0 - away as f64, level), (0.0, 1.0)),
            (_, true) => ((right + 1.0 + away as f64, level), (0.0, 1.0)),
            _ => ((right / 2.0, -(right / 4.0).max(1.0)), (0.0, -1.0)),
        };
        while points.iter().any(|&other| distance(point, other) < 0.99) {
            point = (point.0 + outwards.0, point.1 + outwards.1);
        }
        points.push(point);
    }
    points
}

/// Each unit is a spoke, with its vertex 0 inside. The extra vertices stand in the middle.
fn ring(width: usize, length: usize, extras: usize) -> Vec<Point> {
    let radius_for = |count: usize| if count > 1 { 0.5 / (PI / count as f64).sin() } else { 0.0 };
    let inner = radius_for(length).max(if extras > 0 { radius_for(extras) + 1.0 } else { 0.0 });
    let at = |radius: f64, turn: f64| (radius * (TAU * turn).sin(), -radius * (TAU * turn).cos());
    // A wide triangle needs room between its layers, since their edges pass close to the inner corners.
    let gap = if length == 3 { 1.6 } else { 1.0 };
    let units =
        (0..width * length).map(|v| at(inner + gap * (v % width) as f64, (v / width) as f64 / length as f64));
    units.chain((0..extras).map(|k| at(radius_for(extras), k as f64 / extras as f64))).collect()
}
