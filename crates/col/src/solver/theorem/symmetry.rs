//! The symmetries of a strip that hold at every length: they treat all units alike.

use wintable_graph::{Graph, Strip};

/// Lays one member on another: its units in a row from `start` on, which wraps round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub start: usize,
    pub is_backwards: bool,
    /// The image of each vertex of a unit, and then of each extra, both from 0. Empty if none moves.
    pub order: Vec<usize>,
}

/// The choices after which the search for symmetries gives up. A wide unit has too many orders to try.
const MOST_CHOICES: usize = 1 << 16;

/// A search for the automorphisms of one member that move its units in a given way.
struct Orders<'a> {
    graph: &'a Graph,
    width: usize,
    /// The image of each unit.
    units: Vec<usize>,
    must_pair: bool,
    order: Vec<usize>,
    choices: usize,
}

impl Orders<'_> {
    /// The vertices that stand at this place of `order`, each with its image.
    fn moved(&self, place: usize) -> impl Iterator<Item = (usize, usize)> {
        let (width, extras, image) = (self.width, self.units.len() * self.width, self.order[place]);
        let count = if place < width { self.units.len() } else { 1 };
        (0..count).map(move |unit| match place.checked_sub(width) {
            None => (unit * width + place, self.units[unit] * width + image),
            Some(extra) => (extras + extra, extras + image),
        })
    }

    /// Whether the last choice keeps the edges among the vertices that have images, and can pair them.
    fn fits(&self) -> bool {
        let (graph, last) = (self.graph, self.order.len() - 1);
        self.moved(last).all(|(v, to)| {
            graph.degree(v) == graph.degree(to)
                && !(self.must_pair && v == to)
                && (0..=last).flat_map(|place| self.moved(place)).all(|(u, image)| {
                    let is_unpaired = (u == to && image != v && !graph.has_edge(v, to))
                        || (image == v && u != to && !graph.has_edge(u, v));
                    (u == v) == (image == to)
                        && graph.has_edge(u, v) == graph.has_edge(image, to)
                        && !(self.must_pair && is_unpaired)
                })
        })
    }

    fn extend(&mut self, most: usize, found: &mut Vec<Vec<usize>>) {
        let extras = self.graph.vertex_count() - self.units.len() * self.width;
        if self.order.len() == self.width + extras {
            return found.push(self.order.clone());
        }
        for image in 0..if self.order.len() < self.width { self.width } else { extras } {
            self.order.push(image);
            self.choices += 1;
            if found.len() < most && self.choices < MOST_CHOICES && self.fits() {
                self.extend(most, found);
            }
            self.order.pop();
        }
    }
}

/// Up to `most` automorphisms of `graph` that move its units as `start` and `is_backwards` say.
fn automorphisms(
    graph: &Graph,
    [width, length]: [usize; 2],
    (start, is_backwards): (usize, bool),
    must_pair: bool,
    most: usize,
) -> impl Iterator<Item = Placement> + use<> {
    let stride = if is_backwards { length - 1 } else { 1 };
    let (units, mut found) = ((0..length).map(|unit| (start + unit * stride) % length).collect(), Vec::new());
    Orders { graph, width, units, must_pair, order: Vec::new(), choices: 0 }.extend(most, &mut found);
    found.into_iter().map(move |order| Placement { start, is_backwards, order })
}

/// A pairing of the member of this length, of a kind that the checker accepts for longer members too.
pub fn pairing(strip: &Strip, length: usize) -> Option<Placement> {
    let graph = strip.graph(length);
    let ways = [(0, false), (length - 1, true)].into_iter().chain(strip.is_ring().then_some((1, false)));
    ways.flat_map(|way| automorphisms(&graph, [strip.width(), length], way, true, 1)).next()
}

/// Symmetries of the units between the ends, the identity first. Each `start` is 0, and no extra moves.
pub fn between_ends(strip: &Strip) -> Vec<Placement> {
    let (width, extras) = (strip.width(), strip.vertex_count(0));
    let units = strip.graph(4).induced(&Vec::from_iter(width..3 * width));
    let found = [(0, false), (1, true)].map(|way| automorphisms(&units, [width, 2], way, false, 24));
    let complete = |Placement { is_backwards, mut order, .. }| {
        order.extend(0..extras);
        Placement { start: 0, is_backwards, order }
    };
    found.into_iter().flatten().map(complete).collect()
}
