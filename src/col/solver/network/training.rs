//! Makes `weights.bin` from nothing but the solver's own results on random graphs:
//!
//! ```sh
//! cargo test --release --lib train_the_network -- --ignored --nocapture
//! ```

use std::array::from_fn;

use super::super::board::Board;
use super::super::cpu::{Cpu, LANES};
use super::super::score::ONE;
use super::draft::{Draft, Pass, Row};
use super::lessons::{Course, Lesson};
use super::{LAYERS, Network, Weights, kinds, layout};
use crate::random::Random;

/// The new graphs of each round, and its passes over all lessons so far. A round's weights guide
/// the next round's searches.
const ROUNDS: [(usize, usize); 3] = [(50, 20), (200, 15), (1500, 50)];
const BATCH: usize = 64;
const FIRST_RATE: f32 = 0.005;
/// What a squared error in the value counts, beside the cross-entropy of the moves.
const VALUE_WEIGHT: f32 = 1.5;

fn random_draft(random: &mut Random) -> Draft {
    let mut draft = Draft::zero();
    for (index, lane) in draft.lanes().enumerate() {
        let is_input = index / LANES % layout::ROWS < layout::layer(0);
        *lane = (random.below(2001) as f32 / 1000.0 - 1.0) * if is_input { 0.4 } else { 0.1 };
    }
    draft
}

/// The weights with each layer's two matrices transposed, for the way back.
fn transposed(weights: &Draft) -> Draft {
    let mut result = weights.clone();
    for (rows, result) in weights.0.iter().zip(result.0.iter_mut()) {
        for start in (0..LAYERS).flat_map(|layer| [layout::layer(layer), layout::layer(layer) + LANES]) {
            for lane in 0..LANES {
                result[start + lane] = Row(from_fn(|other| rows[start + other].0[lane]));
            }
        }
    }
    result
}

/// The slope of the loss over one batch, by back-propagation.
struct Gradient<'a> {
    weights: &'a Draft,
    transposed: Draft,
    slopes: Draft,
    /// Of the value, and of the moves.
    losses: [f32; 2],
}

impl<'a> Gradient<'a> {
    fn new(weights: &'a Draft) -> Self {
        Self { weights, transposed: transposed(weights), slopes: Draft::zero(), losses: [0.0; 2] }
    }

    #[inline(always)]
    fn add(&mut self, pass: &mut Pass, board: &Board<1>, lesson: &Lesson) {
        let kinds = kinds(lesson.room);
        pass.run(self.weights, board, lesson.room);
        let mut above = self.add_outputs(pass, lesson);
        for layer in (0..LAYERS).rev() {
            let (before, after) = (&pass.states[layer], &pass.states[layer + 1]);
            let mut below = [Row::default(); 64];
            for (kind, (vertices, linkable)) in kinds.into_iter().enumerate() {
                let slopes = &mut self.slopes.0[kind][layout::layer(layer)..];
                let rows = &self.transposed.0[kind][layout::layer(layer)..];
                for v in vertices {
                    let slope = Row(from_fn(|i| if after[v].0[i] > 0.0 { above[v].0[i] } else { 0.0 }));
                    let links = board.neighbours(v) & linkable;
                    let (sum, factor) = pass.sums[layer][v];
                    let (mut to_own, mut to_links) = (slope, Row::default());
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
    fn add_outputs(&mut self, pass: &Pass, lesson: &Lesson) -> [Row; 64] {
        let mut slopes = [Row::default(); 64];
        let mut pass_back = |kind: usize, head: usize, v: usize, slope: f32| {
            self.slopes.0[kind][head].add_scaled(&pass.states[LAYERS][v], slope);
            slopes[v].add_scaled(&self.weights.0[kind][head], slope);
        };
        let error = pass.value(self.weights, lesson.room) - lesson.value;
        self.losses[0] += VALUE_WEIGHT * error * error;
        for (kind, (vertices, _)) in kinds(lesson.room).into_iter().enumerate() {
            vertices.for_each(|v| pass_back(kind, layout::VALUE, v, 2.0 * VALUE_WEIGHT * error));
        }
        let odds = |v: usize| f64::from(pass.promise(self.weights, v)).exp();
        let total: f64 = lesson.moves.iter().map(|&(v, _)| odds(v)).sum();
        for &(v, share) in &lesson.moves {
            let chance = odds(v) / total;
            self.losses[1] -= share * chance.ln() as f32;
            pass_back(0, layout::PROMISE, v, chance as f32 - share);
        }
        slopes
    }
}

/// Adam (Kingma and Ba), at a rate that falls to zero.
fn study(weights: &mut Draft, course: &mut Course, passes: usize, random: &mut Random) {
    let (cpu, steps) = (Cpu::detect(), passes * course.lessons.len().div_ceil(BATCH));
    let mut pass = Pass::new();
    let (mut means, mut squares, mut step) = (Draft::zero(), Draft::zero(), 0);
    for _ in 0..passes {
        random.shuffle(&mut course.lessons);
        let mut losses = [0.0; 2];
        for batch in course.lessons.chunks(BATCH) {
            let mut gradient = Gradient::new(weights);
            for lesson in batch {
                cpu.run_wide(
                    #[inline(always)]
                    || gradient.add(&mut pass, &course.boards[lesson.board], lesson),
                );
            }
            losses = from_fn(|index| losses[index] + gradient.losses[index] / course.lessons.len() as f32);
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
        println!("{} lessons, losses {losses:?}", course.lessons.len());
    }
}

#[test]
#[ignore = "takes minutes, and overwrites weights.bin"]
fn train_the_network() {
    let mut random = Random::new("training");
    let (mut weights, mut course) = (random_draft(&mut random), Course::default());
    for (graphs, passes) in ROUNDS {
        course.extend(graphs, Box::leak(Box::new(Weights::decode(&weights.encode()))), &mut random);
        study(&mut weights, &mut course, passes, &mut random);
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/col/solver/network/weights.bin");
    std::fs::write(path, weights.encode()).unwrap();
}

fn short_course() -> Course {
    let (mut course, mut random) = (Course::default(), Random::new("short course"));
    while course.lessons.iter().filter(|lesson| lesson.moves.len() > 1).count() < 20 {
        course.extend(1, Weights::trained(), &mut random);
    }
    course
}

#[test]
fn the_search_runs_the_network_that_was_trained() {
    let mut random = Random::new("rounding");
    let (mut draft, course, mut pass) = (random_draft(&mut random), short_course(), Pass::new());
    let weights = Box::leak(Box::new(Weights::decode(&draft.encode())));
    let close = |number: i32, exact: f32| assert!((number as f32 / ONE as f32 - exact).abs() < 0.05);
    for (cpu, lesson) in Cpu::all().into_iter().cycle().zip(&course.lessons) {
        let (mut network, board, room) =
            (Network::new(cpu, weights), &course.boards[lesson.board], lesson.room);
        pass.run(&draft, board, room);
        close(network.guess(board, room), pass.value(&draft, room));
        network.rate(board, room, room.shared(), |v, promise| close(promise, pass.promise(&draft, v)));
    }
}

#[test]
fn a_step_against_the_gradient_lowers_the_loss_as_it_predicts() {
    let mut random = Random::new("gradient");
    let (mut weights, course) = (random_draft(&mut random), short_course());
    let measure = |weights: &Draft| {
        let (mut gradient, mut pass) = (Gradient::new(weights), Pass::new());
        for lesson in &course.lessons {
            gradient.add(&mut pass, &course.boards[lesson.board], lesson);
        }
        (gradient.losses[0] + gradient.losses[1], gradient.slopes)
    };
    let (before, mut slopes) = measure(&weights);
    let predicted = before / 500.0;
    let step = predicted / slopes.lanes().map(|slope| *slope * *slope).sum::<f32>();
    weights.lanes().zip(slopes.lanes()).for_each(|(weight, slope)| *weight -= step * *slope);
    let gained = before - measure(&weights).0;
    assert!((gained / predicted - 1.0).abs() < 0.05, "{gained} for {predicted}");
}
