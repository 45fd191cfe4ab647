//! Finding that a long graph repeats itself: that it is a member of some strip, whatever its numbering.
//!
//! 1. Vertices with very many neighbours are set aside as hubs.
//! 2. In the middle of the rest, a *shift* is found: a map that keeps the edges, and moves along the graph.
//! 3. Its orbits are the rows of a unit.
//! 4. That unit is repeated in both directions as far as it fits. What is left are the extras.
//!
//! These steps only guess. The strip's member is then built, and compared with the graph edge by edge.

mod shift;
#[cfg(test)]
mod tests;
mod unit;

use self::unit::Unit;
use crate::{Graph, Strip};

/// A vertex with more neighbours is a hub.
const MOST_NEIGHBOURS: usize = 24;
const LETTERS: usize = 26;

/// A graph as a member of a strip.
#[derive(Debug)]
pub struct Repetition {
    pub strip: Strip,
    pub length: usize,
    /// For each vertex of the member, its number in the graph.
    pub vertices: Vec<usize>,
}

/// The graph without its hubs, which keep their numbers but have no edge here.
struct Body {
    neighbours: Vec<Vec<usize>>,
    /// For each vertex, a bit for each hub beside it.
    hubs: Vec<u32>,
}

impl Body {
    fn looks_alike(&self, u: usize, v: usize) -> bool {
        self.hubs[u] == self.hubs[v] && self.neighbours[u].len() == self.neighbours[v].len()
    }
}

impl Repetition {
    /// Nothing if the graph is no long member of a narrow strip, or if that was not noticed.
    pub fn of(graph: &Graph) -> Option<Self> {
        let n = graph.vertex_count();
        let hubs = Vec::from_iter((0..n).filter(|&v| graph.degree(v) > MOST_NEIGHBOURS));
        if hubs.len() > LETTERS {
            return None;
        }
        let neighbours =
            |v: usize| graph.neighbours(v).filter(|u| !hubs.contains(u) && !hubs.contains(&v)).collect();
        let beside =
            |v: usize| hubs.iter().fold(0, |bits, &hub| bits << 1 | u32::from(graph.has_edge(v, hub)));
        let body = Body { neighbours: (0..n).map(neighbours).collect(), hubs: (0..n).map(beside).collect() };
        let mut units = Vec::from_iter(shift::shifts(&body).filter_map(|shift| Unit::of(&body, &shift)));
        units.sort_by_key(Unit::width);
        units.iter().find_map(|unit| Self::describe(graph, unit, unit.repeated(&body)))
    }

    /// The strip that has these `units`, if there is one.
    fn describe(graph: &Graph, unit: &Unit, units: Vec<Vec<usize>>) -> Option<Self> {
        let (width, length, mut vertices) = (unit.width(), units.len(), units.concat());
        let mut is_extra = vec![true; graph.vertex_count()];
        vertices.iter().for_each(|&v| is_extra[v] = false);
        let extras = Vec::from_iter((0..graph.vertex_count()).filter(|&v| is_extra[v]));
        if extras.len() > LETTERS || length < 4 {
            return None;
        }
        let letter = |extra: usize| char::from(b'a' + extra as u8);
        let spell = |edges: &mut dyn Iterator<Item = String>| Vec::from_iter(edges).join(",");
        let pairs = |left: usize, right: usize| (0..left).flat_map(move |a| (0..right).map(move |b| (a, b)));
        let is_joined =
            |unit: usize, (extra, v): (usize, usize)| graph.has_edge(extras[extra], units[unit][v]);
        let to_extras = |unit: usize, is_everywhere: bool| {
            let edges = pairs(extras.len(), width).filter(move |&edge| {
                is_joined(unit, edge) && (0..length).all(|unit| is_joined(unit, edge)) == is_everywhere
            });
            edges.map(|(extra, v)| format!("{}-{v}", letter(extra)))
        };
        let among_extras =
            pairs(extras.len(), extras.len()).filter(|&(a, b)| a < b && graph.has_edge(extras[a], extras[b]));
        let among_extras = among_extras.map(|(a, b)| format!("{}-{}", letter(a), letter(b)));
        let own = |further: isize| {
            let edges =
                unit.edges.iter().filter(move |&&(a, b, units)| units == further && (units > 0 || a < b));
            edges.map(|(a, b, _)| format!("{a}-{b}"))
        };
        let strip = Strip::new(width).inside(&spell(&mut own(0))).ok()?.next(&spell(&mut own(1))).ok()?;
        let strip = strip.first(&spell(&mut to_extras(0, false).chain(among_extras))).ok()?;
        let strip = strip
            .last(&spell(&mut to_extras(length - 1, false)))
            .ok()?
            .every(&spell(&mut to_extras(0, true)))
            .ok()?;
        vertices.extend(&extras);
        let renumbered = graph.induced(&vertices);
        let strip =
            [strip.clone(), strip.ring()].into_iter().find(|strip| strip.graph(length) == renumbered)?;
        Some(Self { strip, length, vertices })
    }
}
