//! The network in floating point, as it is while it learns.

use std::array::from_fn;

use crate::solver::board::{Board, View};
use crate::solver::network::layer::{LANES, WEIGHT_BITS};
use crate::solver::network::{LAYERS, MOST_LINKS, kinds, layout};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct FloatLanes(pub [f32; LANES]);

impl FloatLanes {
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        *self = Self(from_fn(|lane| self.0[lane] + other.0[lane] * factor));
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| a * b).sum()
    }
}

/// A number for each weight, in the order of `weights.bin`.
#[derive(Clone)]
pub struct FloatWeights(pub Box<[[FloatLanes; layout::ROWS]; 3]>);

impl FloatWeights {
    pub fn zero() -> Self {
        Self(Box::new([[FloatLanes::default(); layout::ROWS]; 3]))
    }

    pub fn lanes(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.as_flattened_mut().iter_mut().flat_map(|row| &mut row.0)
    }

    pub fn encode(&mut self) -> Vec<u8> {
        self.lanes()
            .flat_map(|lane| ((*lane * (1 << WEIGHT_BITS) as f32).round() as i16).to_le_bytes())
            .collect()
    }
}

/// All that one run of a weights has computed.
pub struct Pass {
    pub states: [[FloatLanes; 64]; LAYERS + 1],
    /// The scaled sum of each vertex's links, and its scale.
    pub sums: [[(FloatLanes, f32); 64]; LAYERS],
}

impl Pass {
    pub fn new() -> Self {
        Self {
            states: [[FloatLanes::default(); 64]; LAYERS + 1],
            sums: [[(FloatLanes::default(), 0.0); 64]; LAYERS],
        }
    }

    #[inline(always)]
    pub fn run(&mut self, weights: &FloatWeights, board: &Board<1>, view: View<1>) {
        for ((vertices, _), rows) in kinds(view).into_iter().zip(weights.0.iter()) {
            for v in vertices {
                self.states[0][v] = FloatLanes::default();
                for (kind, (others, _)) in kinds(view).into_iter().enumerate() {
                    let links = (board.links(view, v) & others).len();
                    self.states[0][v].add_scaled(&rows[layout::input(kind, links)], 1.0);
                }
            }
        }
        for layer in 0..LAYERS {
            for v in view.vertices() {
                let (links, mut sum) = (board.links(view, v), FloatLanes::default());
                let factor = MOST_LINKS as f32 / links.len().max(MOST_LINKS) as f32;
                links.for_each(|u| sum.add_scaled(&self.states[layer][u], factor));
                self.sums[layer][v] = (sum, factor);
            }
            for ((vertices, _), rows) in kinds(view).into_iter().zip(weights.0.iter()) {
                let rows = &rows[layout::layer(layer)..][..=2 * LANES];
                for v in vertices {
                    let (own, sum) = (&self.states[layer][v], &self.sums[layer][v].0);
                    let (mut first, mut second) = (rows[2 * LANES], *own);
                    for lane in 0..LANES {
                        first.add_scaled(&rows[lane], own.0[lane]);
                        second.add_scaled(&rows[LANES + lane], sum.0[lane]);
                    }
                    self.states[layer + 1][v] =
                        FloatLanes(from_fn(|lane| (first.0[lane] + second.0[lane]).max(0.0)));
                }
            }
        }
    }

    #[inline(always)]
    pub fn promise(&self, weights: &FloatWeights, v: usize) -> f32 {
        self.states[LAYERS][v].dot(&weights.0[0][layout::PROMISE])
    }

    #[inline(always)]
    pub fn value(&self, weights: &FloatWeights, view: View<1>) -> f32 {
        let mut value = 0.0;
        for ((vertices, _), rows) in kinds(view).into_iter().zip(weights.0.iter()) {
            let mut sum = FloatLanes::default();
            vertices.for_each(|v| sum.add_scaled(&self.states[LAYERS][v], 1.0));
            value += sum.dot(&rows[layout::VALUE]);
        }
        value
    }
}
