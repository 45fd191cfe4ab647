//! A small graph neural network that guesses a position's value and its best moves.
//!
//! It only decides what the search tries first, so a bad guess costs time and never an answer.
//! Each vertex starts from the numbers of its links to shared, my and their vertices, and mixes its
//! state with the sum of its links' states a few times. All of it is in integers, which may wrap,
//! so every CPU visits the same nodes. `train/` makes the weights.

pub mod layer;

use std::array::from_fn;
use std::sync::LazyLock;

use smallvec::SmallVec;
use wintable_base::cpu::Level;
use wintable_base::{stage, with_cpu};

use self::layer::{LANES, Lanes, Layer, WEIGHT_BITS};
use crate::solver::bits::Bits;
use crate::solver::board::{Board, View};
use crate::solver::rules::NETWORK;
use crate::solver::score::{FRACTION_BITS, Number};

pub const LAYERS: usize = 3;
/// More links than this count as this many.
pub const MOST_LINKS: usize = 7;
/// The binary digits after the point in a state.
const STATE_BITS: u32 = 8;

/// `weights.bin` holds rows of little-endian 16-bit weights, for shared, my and their vertices in
/// turn. This is where they stand among the rows of one kind.
pub mod layout {
    use super::{LANES, LAYERS, MOST_LINKS};

    pub const fn input(kind: usize, links: usize) -> usize {
        kind * (MOST_LINKS + 1) + if links < MOST_LINKS { links } else { MOST_LINKS }
    }

    /// A row for each lane of the vertex's state, one for each lane of its links' sum, and a bias.
    pub const fn layer(layer: usize) -> usize {
        input(3, 0) + layer * (2 * LANES + 1)
    }

    /// The vertex's share of the position's value.
    pub const VALUE: usize = layer(LAYERS);
    /// How likely taking the vertex is to win with the shortest proof, as a logit.
    pub const PROMISE: usize = VALUE + 1;
    pub const ROWS: usize = VALUE + 2;
}

/// The weights for one kind of vertex.
struct Kind {
    inputs: [Lanes; layout::layer(0)],
    layers: [Layer; LAYERS],
    value: Lanes,
    promise: Lanes,
}

pub struct Weights([Kind; 3]);

impl Weights {
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Weights> = LazyLock::new(|| Weights::decode(include_bytes!("weights.bin")));
        &TRAINED
    }

    pub fn decode(bytes: &[u8]) -> Self {
        let weights = bytes.as_chunks().0;
        assert_eq!(weights.len(), 3 * layout::ROWS * LANES);
        Self(from_fn(|kind| {
            let weight = |row: usize, lane: usize| {
                i16::from_le_bytes(weights[(kind * layout::ROWS + row) * LANES + lane])
            };
            let layer = |start: usize| {
                // A layer adds to the state, which is the same as 1 more on the diagonal.
                let factor =
                    |from, to| weight(start + from, to).saturating_add(i16::from(from == to) << WEIGHT_BITS);
                let bias =
                    |to| (i32::from(weight(start + 2 * LANES, to)) << STATE_BITS) + (1 << WEIGHT_BITS) / 2;
                Layer::new(factor, bias)
            };
            Kind {
                inputs: from_fn(|row| {
                    from_fn(|lane| weight(row, lane).saturating_add(4) >> (WEIGHT_BITS - STATE_BITS))
                }),
                layers: from_fn(|index| layer(layout::layer(index))),
                value: from_fn(|lane| weight(layout::VALUE, lane)),
                promise: from_fn(|lane| weight(layout::PROMISE, lane)),
            }
        }))
    }
}

/// Shared, my and their vertices, each with the vertices that they can be linked to.
#[inline(always)]
pub fn kinds<const W: usize>(view: View<W>) -> [(Bits<W>, Bits<W>); 3] {
    let View { mine, theirs } = view;
    [(mine & theirs, mine | theirs), (mine - theirs, mine), (theirs - mine, theirs)]
}

/// A vertex's state and the sum of its links' states, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Cell([Lanes; 2]);

/// Up to four links of a vertex. The cell that stays zero stands for the others.
#[derive(Clone, Copy)]
struct Quad {
    vertex: u16,
    links: [u16; 4],
}

/// The network and the states of its last run.
pub struct Network<const W: usize> {
    cpu: Level,
    weights: &'static Weights,
    /// One for each vertex, and a last one that stays zero.
    cells: Box<[Cell]>,
    /// The links of each vertex, four at a time.
    quads: Vec<Quad>,
}

impl<const W: usize> Network<W> {
    pub fn new(cpu: Level, weights: &'static Weights) -> Self {
        Self { cpu, weights, cells: vec![Cell::default(); 64 * W + 1].into(), quads: Vec::new() }
    }

    /// About what `view` is worth.
    pub fn guess(&mut self, board: &Board<W>, view: View<W>) -> Number {
        Self::number(with_cpu!(self.cpu, || {
            stage!(NETWORK, self.run(board, view, view.vertices()));
            let mut value = 0_i32;
            for ((vertices, _), kind) in kinds(view).into_iter().zip(&self.weights.0) {
                vertices.each(
                    #[inline(always)]
                    |v| value = value.wrapping_add(self.output(v, &kind.value)),
                );
            }
            value
        }))
    }

    /// Calls `rated` with each of the shared `moves` and its promise.
    pub fn rate(
        &mut self,
        board: &Board<W>,
        view: View<W>,
        moves: Bits<W>,
        mut rated: impl FnMut(usize, Number),
    ) {
        with_cpu!(self.cpu, || {
            stage!(NETWORK, self.run(board, view, moves));
            for v in moves {
                rated(v, Self::number(self.output(v, &self.weights.0[0].promise)));
            }
        });
    }

    #[inline(always)]
    fn number(output: i32) -> Number {
        Number::from(output) << (u32::from(FRACTION_BITS) - STATE_BITS - WEIGHT_BITS)
    }

    #[inline(always)]
    fn output(&self, v: usize, head: &Lanes) -> i32 {
        let products = self.cells[v].0[0].iter().zip(head).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add)
    }

    /// Computes the last states of the vertices in `wanted`.
    #[inline(always)]
    fn run(&mut self, board: &Board<W>, view: View<W>, wanted: Bits<W>) {
        let (kinds, cells, quads) = (kinds(view), &mut self.cells[..=64 * W], &mut self.quads);
        let mut crowded = SmallVec::<[(usize, i32); 32]>::new();
        quads.clear();
        for ((vertices, _), weights) in kinds.iter().zip(&self.weights.0) {
            vertices.each(
                #[inline(always)]
                |v| {
                    let mut counts = [0; 3];
                    for (index, word) in board.link_words(&view, v) {
                        for kind in 0..3 { counts[kind] += (word & kinds[kind].0.0[index]).count_ones() as usize; }
                        let mut links = Bits([word]);
                        while !links.is_empty() {
                            let vertex = |bit: usize| if W > 1 && bit == 64 { 64 * W } else { 64 * index + bit } as u16;
                            let mut quad = Quad { vertex: v as u16, links: [0; 4] };
                            for link in &mut quad.links {
                                *link = vertex(links.next_or_end());
                            }
                            quads.push(quad);
                        }
                    }
                    let input = |kind: usize| weights.inputs[layout::input(kind, counts[kind])];
                    cells[v].0 = [sum(sum(input(0), input(1)), input(2)), [0; LANES]];
                    let count: usize = counts.iter().sum();
                    if count > MOST_LINKS {
                        crowded.push((v, ((MOST_LINKS << 12) / count) as i32));
                    }
                },
            );
        }
        for layer in 0..LAYERS {
            for quad in &*quads {
                let [a, b, c, d] = quad.links.map(|u| cells[usize::from(u).min(64 * W)].0[0]);
                let total = &mut cells[usize::from(quad.vertex) % (64 * W)].0[1];
                *total = sum(sum(sum(a, b), sum(c, d)), *total);
            }
            // In a dense graph, a sum is scaled down to that of `MOST_LINKS`.
            for &(v, factor) in &crowded {
                cells[v].0[1] = cells[v].0[1].map(|lane| ((i32::from(lane) * factor) >> 12) as i16);
            }
            let needed = if layer + 1 == LAYERS { wanted } else { view.vertices() };
            for ((vertices, _), weights) in kinds.iter().zip(&self.weights.0) {
                (*vertices & needed).each(
                    #[inline(always)]
                    |v| cells[v].0 = [weights.layers[layer].apply(self.cpu, &cells[v].0), [0; LANES]],
                );
            }
        }
    }
}

/// Were it to wrap, a vertex with dozens of links would look like any other.
#[inline(always)]
fn sum(a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| a[lane].saturating_add(b[lane]))
}
