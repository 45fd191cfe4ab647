//! Makes the network's weights from nothing but the solver's own results on random graphs.
//! `examples/train.rs` runs it.

mod examples;
mod float;

use std::array::from_fn;

use wintable_base::cpu::Level;
use wintable_base::with_cpu;
use wintable_base::{Notices, Random};

use self::examples::{Example, TrainingSet};
use self::float::{FloatLanes, FloatWeights, Pass};
use crate::solver::board::Board;
use crate::solver::network::layer::LANES;
use crate::solver::network::{LAYERS, Weights, kinds, layout};

const BATCH: usize = 64;
const FIRST_RATE: f32 = 0.005;
/// What a squared error in the value counts, beside the cross-entropy of the moves.
const VALUE_WEIGHT: f32 = 1.5;

fn random_weights(random: &mut Random) -> FloatWeights {
    let mut weights = FloatWeights::zero();
    for (index, lane) in weights.lanes().enumerate() {
        let is_input = index / LANES % layout::ROWS < layout::layer(0);
        *lane = (random.below(2001) as f32 / 1000.0 - 1.0) * if is_input { 0.4 } else { 0.1 };
    }
    weights
}

/// The weights with each layer's two matrices transposed, for the way back.
fn transposed(weights: &FloatWeights) -> FloatWeights {
    let mut result = weights.clone();
    for (rows, result) in weights.0.iter().zip(result.0.iter_mut()) {
        for start in (0..LAYERS).flat_map(|layer| [layout::layer(layer), layout::layer(layer) + LANES]) {
            for lane in 0..LANES {
                result[start + lane] = FloatLanes(from_fn(|other| rows[start + other].0[lane]));
            }
        }
    }
    result
}

/// The slope of the loss over one batch, by back-propagation.
struct Gradient<'a> {
    weights: &'a FloatWeights,
    transposed: FloatWeights,
    slopes: FloatWeights,
    /// Of the value, and of the moves.
    losses: [f32; 2],
}

impl<'a> Gradient<'a> {
    fn new(weights: &'a FloatWeights) -> Self {
        Self { weights, transposed: transposed(weights), slopes: FloatWeights::zero(), losses: [0.0; 2] }
    }

    #[inline(always)]
    fn add(&mut self, pass: &mut Pass, board: &Board<1>, example: &Example) {
        let kinds = kinds(example.view);
        pass.run(self.weights, board, example.view);
        let mut above = self.add_outputs(pass, example);
        for layer in (0..LAYERS).rev() {
            let (before, after) = (&pass.states[layer], &pass.states[layer + 1]);
            let mut below = [FloatLanes::default(); 64];
            for (kind, (vertices, linkable)) in kinds.into_iter().enumerate() {
                let slopes = &mut self.slopes.0[kind][layout::layer(layer)..];
                let rows = &self.transposed.0[kind][layout::layer(layer)..];
                for v in vertices {
                    let slope =
                        FloatLanes(from_fn(|i| if after[v].0[i] > 0.0 { above[v].0[i] } else { 0.0 }));
                    let links = board.neighbours(v) & linkable;
                    let (sum, factor) = pass.sums[layer][v];
                    let (mut to_own, mut to_links) = (slope, FloatLanes::default());
                    for lane in 0..LANES {
                        slopes[lane].add_scaled(&slope, before[v].0[lane]);
                        slopes[LANES + lane].add_scaled(&slope, sum.0[lane]);
                        to_own.add_scaled(&rows[lane], slope.0[lane]);
                        to_links.add_scaled(&rows[LANES + lane], slope.0[lane]);
                    }
                    slopes[2 * LANES].add_scaled(&slope, 1.0);
                    below[v].add_scaled(&to_own, 1.0);
                    for u in links {
                        below[u].add_scaled(&to_links, factor);
                    }
                }
            }
            above = below;
        }
        for ((vertices, linkable), slopes) in kinds.into_iter().zip(self.slopes.0.iter_mut()) {
            for v in vertices {
                for (kind, (others, _)) in kinds.into_iter().enumerate() {
                    let links = (board.neighbours(v) & linkable & others).len();
                    slopes[layout::input(kind, links)].add_scaled(&above[v], 1.0);
                }
            }
        }
    }

    /// Adds the losses, and returns their slope at the last states.
    #[inline(always)]
    fn add_outputs(&mut self, pass: &Pass, example: &Example) -> [FloatLanes; 64] {
        let mut slopes = [FloatLanes::default(); 64];
        let mut pass_back = |kind: usize, head: usize, v: usize, slope: f32| {
            self.slopes.0[kind][head].add_scaled(&pass.states[LAYERS][v], slope);
            slopes[v].add_scaled(&self.weights.0[kind][head], slope);
        };
        let error = pass.value(self.weights, example.view) - example.value;
        self.losses[0] += VALUE_WEIGHT * error * error;
        for (kind, (vertices, _)) in kinds(example.view).into_iter().enumerate() {
            vertices.for_each(|v| pass_back(kind, layout::VALUE, v, 2.0 * VALUE_WEIGHT * error));
        }
        let odds = |v: usize| f64::from(pass.promise(self.weights, v)).exp();
        let total: f64 = example.moves.iter().map(|&(v, _)| odds(v)).sum();
        for &(v, share) in &example.moves {
            let chance = odds(v) / total;
            self.losses[1] -= share * chance.ln() as f32;
            pass_back(0, layout::PROMISE, v, chance as f32 - share);
        }
        slopes
    }
}

/// Adam (Kingma and Ba), at a rate that falls to zero.
fn descend(
    weights: &mut FloatWeights,
    set: &mut TrainingSet,
    passes: usize,
    random: &mut Random,
    notices: &Notices,
) {
    let (cpu, steps) = (Level::fastest(), passes * set.examples.len().div_ceil(BATCH));
    let mut pass = Pass::new();
    let (mut means, mut squares, mut step) = (FloatWeights::zero(), FloatWeights::zero(), 0);
    for _ in 0..passes {
        random.shuffle(&mut set.examples);
        let mut losses = [0.0; 2];
        for batch in set.examples.chunks(BATCH) {
            let mut gradient = Gradient::new(weights);
            for example in batch {
                with_cpu!(cpu, || gradient.add(&mut pass, &set.boards[example.board], example));
            }
            losses = from_fn(|index| losses[index] + gradient.losses[index] / set.examples.len() as f32);
            step += 1;
            let rate = FIRST_RATE * (step as f32 / 200.0).min(1.0 - step as f32 / steps as f32);
            let mut slopes = gradient.slopes;
            let moments = means.lanes().zip(squares.lanes());
            for ((weight, slope), (mean, square)) in weights.lanes().zip(slopes.lanes()).zip(moments) {
                // The tiny term keeps the moments of an unused weight from going subnormal.
                let slope = *slope + 1e-12;
                *mean += 0.1 * (slope - *mean);
                *square += 0.005 * (slope * slope - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-4);
            }
        }
        notices.tell(format_args!("{} examples, losses {losses:?}", set.examples.len()));
    }
}

/// The bytes of `weights.bin`. It takes minutes, and tells the losses after each pass.
#[cfg(feature = "training")]
pub fn train(notices: &Notices) -> Vec<u8> {
    /// The new graphs of each round, and its passes over all examples so far. A round's weights guide
    /// the next round's searches.
    const ROUNDS: [(usize, usize); 3] = [(50, 20), (200, 15), (2500, 36)];
    let mut random = Random::new("training");
    let (mut weights, mut set) = (random_weights(&mut random), TrainingSet::default());
    for (graphs, passes) in ROUNDS {
        set.extend(graphs, Box::leak(Box::new(Weights::decode(&weights.encode()))), &mut random);
        descend(&mut weights, &mut set, passes, &mut random, notices);
    }
    weights.encode()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::network::Network;
    use crate::solver::score::ONE;

    /// The loss, and its slopes.
    fn measure(weights: &FloatWeights, set: &TrainingSet) -> (f32, FloatWeights) {
        let (mut gradient, mut pass) = (Gradient::new(weights), Pass::new());
        for example in &set.examples {
            gradient.add(&mut pass, &set.boards[example.board], example);
        }
        (gradient.losses[0] + gradient.losses[1], gradient.slopes)
    }

    fn small_set() -> TrainingSet {
        let (mut set, mut random) = (TrainingSet::default(), Random::new("short set"));
        while set.examples.iter().filter(|example| example.moves.len() > 1).count() < 20 {
            set.extend(1, Weights::trained(), &mut random);
        }
        set
    }

    #[test]
    fn the_search_runs_the_network_that_was_trained() {
        let mut random = Random::new("rounding");
        let (mut weights, set, mut pass) = (random_weights(&mut random), small_set(), Pass::new());
        let rounded = Box::leak(Box::new(Weights::decode(&weights.encode())));
        let close = |number: i64, exact: f32| assert!((number as f32 / ONE as f32 - exact).abs() < 0.05);
        for (cpu, example) in Level::supported().collect::<Vec<_>>().into_iter().cycle().zip(&set.examples) {
            let (mut network, board, view) =
                (Network::new(cpu, rounded), &set.boards[example.board], example.view);
            pass.run(&weights, board, view);
            close(network.guess(board, view), pass.value(&weights, view));
            network.rate(board, view, view.shared(), |v, promise| close(promise, pass.promise(&weights, v)));
        }
    }

    #[test]
    fn a_step_against_the_gradient_lowers_the_loss_as_it_predicts() {
        let mut random = Random::new("gradient");
        let (mut weights, set) = (random_weights(&mut random), small_set());
        let (before, mut slopes) = measure(&weights, &set);
        let predicted = before / 500.0;
        let step = predicted / slopes.lanes().map(|slope| *slope * *slope).sum::<f32>();
        weights.lanes().zip(slopes.lanes()).for_each(|(weight, slope)| *weight -= step * *slope);
        let gained = before - measure(&weights, &set).0;
        assert!((gained / predicted - 1.0).abs() < 0.05, "{gained} for {predicted}");
    }

    #[test]
    fn training_lowers_the_loss() {
        let mut random = Random::new("descent");
        let (mut weights, mut set) = (random_weights(&mut random), small_set());
        let before = measure(&weights, &set).0;
        descend(&mut weights, &mut set, 8, &mut random, &Notices::default());
        assert!(measure(&weights, &set).0 < before);
    }
}
