//! The neural network: two hidden layers, and three outputs.
//!
//! `weights.bin` has four of them, by [`kind_of`]. Each is its layers in order, and a layer is a row of
//! weights for each input, then a row of biases. A weight is a little-endian `i16`, in units of 1 / [`ONE`].

use std::sync::LazyLock;

use super::features::FEATURES;
use super::{Forecast, exp2};

pub(super) const KINDS: usize = 4;
pub(super) const FIRST: usize = 32;
pub(super) const SECOND: usize = 16;
/// The odds as a power of 2, the two kinds of work, and one that fills a register.
pub(super) const OUTPUTS: usize = 4;
pub(super) const ONE: f32 = 512.0;

/// The same counts mean other things when the empty cells are odd, and when the mover needs a win.
#[inline(always)]
pub(super) fn kind_of(is_odd: bool, needs_win: bool) -> usize {
    2 * usize::from(is_odd) + usize::from(needs_win)
}

#[repr(C, align(64))]
pub(in crate::solver) struct Network {
    first: [[i16; FIRST]; FEATURES + 1],
    second: [[f32; SECOND]; FIRST + 1],
    last: [[f32; OUTPUTS]; SECOND + 1],
}

impl Network {
    #[inline(always)]
    pub fn built_in() -> &'static [Self; KINDS] {
        static NETWORKS: LazyLock<[Network; KINDS]> =
            LazyLock::new(|| Network::read(include_bytes!("weights.bin")));
        &NETWORKS
    }

    pub fn read(bytes: &[u8]) -> [Self; KINDS] {
        let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || weights.next().unwrap_or_default();
        std::array::from_fn(|_| {
            let mut network = Self { first: [[0; _]; _], second: [[0.0; _]; _], last: [[0.0; _]; _] };
            network.first.as_flattened_mut().fill_with(&mut next);
            network.second.as_flattened_mut().fill_with(|| f32::from(next()) / ONE);
            network.last.as_flattened_mut().fill_with(|| f32::from(next()) / ONE);
            network
        })
    }

    #[inline(always)]
    pub(super) fn forecast(&self, features: &[i16; FEATURES]) -> Forecast {
        // An overflow would only spoil a guess. Saturating also makes the compiler keep the sums in registers.
        let mut sums = self.first[FEATURES];
        for (feature, weights) in features.iter().zip(&self.first) {
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum = sum.saturating_add(feature.wrapping_mul(*weight));
            }
        }
        let mut first = [0.0; FIRST];
        for (neuron, sum) in first.iter_mut().zip(sums) {
            *neuron = f32::from(sum.max(0)) * (1.0 / ONE);
        }
        let mut second = layer(&first, &self.second);
        second.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        forecast_of(layer(&second, &self.last))
    }
}

#[inline(always)]
pub(super) fn layer<const WIDTH: usize>(inputs: &[f32], rows: &[[f32; WIDTH]]) -> [f32; WIDTH] {
    let mut sums = rows[inputs.len()];
    for (input, weights) in inputs.iter().zip(rows) {
        for (sum, weight) in sums.iter_mut().zip(weights) {
            *sum += input * weight;
        }
    }
    sums
}

#[inline(always)]
pub(super) fn forecast_of([odds, work_to_reach, work_to_miss, _]: [f32; OUTPUTS]) -> Forecast {
    Forecast { chance: 1.0 / (1.0 + exp2(-odds.clamp(-14.0, 14.0))), work_to_reach, work_to_miss }
}
