//! A small graph neural network that guesses a position's value and its best moves.
//!
//! It only decides what the search tries first, so a bad guess costs time and never an answer.
//! Each vertex starts from the numbers of its links to shared, my and their vertices, and mixes its
//! state with the sum of its links' states a few times. `training.rs` makes the weights.

use std::sync::LazyLock;

use super::bits::Bits;
use super::board::{Board, Room};
use super::cpu::Cpu;

pub(super) const LANES: usize = 16;
pub(super) const LAYERS: usize = 3;
/// More links than this count as this many.
pub(super) const MOST_LINKS: usize = 7;

/// The state of a vertex, or a row of weights: one vector register on the widest CPUs.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; LANES]);

impl Row {
    /// Never fused, so that every CPU rounds alike and visits the same nodes.
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        *self = Self(std::array::from_fn(|lane| self.0[lane] + other.0[lane] * factor));
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let half: [f32; 8] = std::array::from_fn(|i| self.0[i] * other.0[i] + self.0[i + 8] * other.0[i + 8]);
        let quarter: [f32; 4] = std::array::from_fn(|i| half[i] + half[i + 4]);
        (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
    }
}

/// Where the weights of one kind of vertex stand among its rows.
pub(super) mod layout {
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
    /// What taking the vertex adds to the value.
    pub const GAIN: usize = VALUE + 1;
    /// How likely taking the vertex is to win with the shortest proof, as a logit.
    pub const PROMISE: usize = VALUE + 2;
    pub const ROWS: usize = VALUE + 3;
}

/// The weights for shared, my and their vertices.
pub(super) type Weights = [[Row; layout::ROWS]; 3];

/// The stored weights are little-endian 16-bit multiples of this.
pub(super) const WEIGHT_UNIT: f32 = 1.0 / 2048.0;

pub(super) fn decode(bytes: &[u8]) -> Box<Weights> {
    let mut weights = Box::new([[Row::default(); layout::ROWS]; 3]);
    let lanes = weights.as_flattened_mut().iter_mut().flat_map(|row| &mut row.0);
    for (lane, &pair) in lanes.zip(bytes.as_chunks().0) {
        *lane = f32::from(i16::from_le_bytes(pair)) * WEIGHT_UNIT;
    }
    weights
}

static WEIGHTS: LazyLock<Box<Weights>> = LazyLock::new(|| decode(include_bytes!("weights.bin")));

/// Shared, my and their vertices, each with the vertices that they can be linked to.
#[inline(always)]
pub(super) fn kinds<const W: usize>(room: Room<W>) -> [(Bits<W>, Bits<W>); 3] {
    let Room { mine, theirs } = room;
    [(mine & theirs, mine | theirs), (mine - theirs, mine), (theirs - mine, theirs)]
}

/// The sum of the states of `links`, and the factor that keeps it in range in a dense graph.
#[inline(always)]
pub(super) fn gather<const W: usize>(states: &States<W>, links: Bits<W>) -> (Row, f32) {
    let mut sum = Row::default();
    for u in links {
        sum.add_scaled(&states[u / 64 % W][u % 64], 1.0);
    }
    (sum, MOST_LINKS as f32 / links.len().max(MOST_LINKS) as f32)
}

pub(super) type States<const W: usize> = [[Row; 64]; W];

/// The network and the states of its last run.
pub(super) struct Network<const W: usize> {
    cpu: Cpu,
    weights: &'static Weights,
    pub states: Vec<States<W>>,
    sums: Vec<States<W>>,
}

impl<const W: usize> Network<W> {
    pub fn new(cpu: Cpu) -> Self {
        let blank = [[Row::default(); 64]; W];
        Self { cpu, weights: &WEIGHTS, states: vec![blank; LAYERS + 1], sums: vec![blank] }
    }

    /// About what `room` is worth.
    pub fn guess(&mut self, board: &Board<W>, room: Room<W>) -> f32 {
        self.cpu.run_wide(
            #[inline(always)]
            || {
                self.run(self.weights, board, room, room.vertices());
                self.value(self.weights, room)
            },
        )
    }

    /// Calls `rated` with each of the shared `moves` and its promise.
    pub fn rate(
        &mut self,
        board: &Board<W>,
        room: Room<W>,
        moves: Bits<W>,
        mut rated: impl FnMut(usize, f32),
    ) {
        self.cpu.run_wide(
            #[inline(always)]
            || {
                self.run(self.weights, board, room, moves);
                for v in moves {
                    rated(v, self.output(self.weights, 0, layout::PROMISE, v));
                }
            },
        );
    }

    /// Computes the last states of the vertices in `wanted`.
    #[inline(always)]
    pub fn run(&mut self, weights: &Weights, board: &Board<W>, room: Room<W>, wanted: Bits<W>) {
        let kinds = kinds(room);
        let inputs = &mut self.states[0];
        for ((vertices, linkable), rows) in kinds.into_iter().zip(weights) {
            for v in vertices {
                let (links, mut state) = (board.neighbours(v) & linkable, Row::default());
                for kind in 0..3 {
                    state.add_scaled(&rows[layout::input(kind, (links & kinds[kind].0).len())], 1.0);
                }
                inputs[v / 64 % W][v % 64] = state;
            }
        }
        let sums = &mut self.sums[0];
        for layer in 0..LAYERS {
            let [before, after] = &mut self.states[layer..layer + 2] else { unreachable!() };
            let needed = if layer + 1 == LAYERS { wanted } else { room.vertices() };
            for (vertices, linkable) in kinds {
                for v in vertices & needed {
                    let (sum, factor) = gather(before, board.neighbours(v) & linkable);
                    sums[v / 64 % W][v % 64] = Row(sum.0.map(|lane| lane * factor));
                }
            }
            for ((vertices, _), rows) in kinds.into_iter().zip(weights) {
                let rows = &rows[layout::layer(layer)..layout::layer(layer + 1)];
                for v in vertices & needed {
                    let (word, bit) = (v / 64 % W, v % 64);
                    after[word][bit] = mix(rows, &before[word][bit], &sums[word][bit]);
                }
            }
        }
    }

    /// One output for vertex `v`, which is of this `kind`.
    #[inline(always)]
    pub fn output(&self, weights: &Weights, kind: usize, head: usize, v: usize) -> f32 {
        self.states[LAYERS][v / 64 % W][v % 64].dot(&weights[kind][head])
    }

    /// The guess of what `part`, all of which the last run wanted, is worth.
    #[inline(always)]
    pub fn value(&self, weights: &Weights, part: Room<W>) -> f32 {
        let mut value = 0.0;
        for ((vertices, _), rows) in kinds(part).into_iter().zip(weights) {
            value += gather(&self.states[LAYERS], vertices).0.dot(&rows[layout::VALUE]);
        }
        value
    }
}

#[inline(always)]
fn mix(rows: &[Row], own: &Row, links: &Row) -> Row {
    let (mut first, mut second) = (rows[2 * LANES], *own);
    for lane in 0..LANES {
        first.add_scaled(&rows[lane], own.0[lane]);
        second.add_scaled(&rows[LANES + lane], links.0[lane]);
    }
    first.add_scaled(&second, 1.0);
    Row(first.0.map(|lane| if lane > 0.0 { lane } else { 0.0 }))
}
