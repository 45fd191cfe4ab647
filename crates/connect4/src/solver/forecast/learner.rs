//! One network while it learns: gradients by backpropagation, and steps by AdamW.

use wintable_base::Random;

use super::Forecast;
use super::features::FEATURES;
use super::network::{FIRST, ONE, OUTPUTS, SECOND, forecast_of, layer};

const DECAY: f32 = 0.01;
/// The factor by which each output is scaled, so that the network's own are all about equally large.
const UNITS: [f32; OUTPUTS] = [std::f32::consts::LOG2_E, 4.0, 4.0, 0.0];

/// The mean of a feature, and the factor that gives it a spread of about 1.
pub(super) type Scales = [(f32, f32); FEATURES];

/// A row for each input, then one of biases.
struct Layer<const WIDTH: usize> {
    weights: Vec<[f32; WIDTH]>,
    gradients: Vec<[f32; WIDTH]>,
    /// The running means of each gradient and of its square.
    moments: Vec<[f32; 2]>,
}

impl<const WIDTH: usize> Layer<WIDTH> {
    fn new(inputs: usize, spread: f32, random: &mut Random) -> Self {
        let row = |_| std::array::from_fn(|_| (random.below(2001) as f32 / 1000.0 - 1.0) * spread);
        let weights: Vec<_> = (0..inputs).map(row).chain([[0.2; WIDTH]]).collect();
        Self { gradients: vec![[0.0; _]; inputs + 1], moments: vec![[0.0; 2]; (inputs + 1) * WIDTH], weights }
    }

    fn add_gradients(&mut self, inputs: &[f32], errors: [f32; WIDTH]) {
        for (input, gradients) in inputs.iter().chain(&[1.0]).zip(&mut self.gradients) {
            gradients.iter_mut().zip(errors).for_each(|(gradient, error)| *gradient += input * error);
        }
    }

    fn input_errors<const INPUTS: usize>(
        &self,
        inputs: &[f32; INPUTS],
        errors: [f32; WIDTH],
    ) -> [f32; INPUTS] {
        let error =
            |input: usize| self.weights[input].iter().zip(errors).map(|(weight, error)| weight * error).sum();
        std::array::from_fn(|input| if inputs[input] > 0.0 { error(input) } else { 0.0 })
    }

    fn step(&mut self, rate: f32) {
        let gradients = self.gradients.as_flattened_mut().iter_mut().map(std::mem::take);
        for ((weight, gradient), [mean, square]) in
            self.weights.as_flattened_mut().iter_mut().zip(gradients).zip(&mut self.moments)
        {
            // The tiny terms keep the moments from numbers so small that they are slow.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.99 * *square + 0.01 * gradient * gradient + 1e-20;
            *weight -= rate * (*mean / (square.sqrt() + 1e-4) + DECAY * *weight);
        }
    }
}

pub(super) struct Learner(Layer<FIRST>, Layer<SECOND>, Layer<OUTPUTS>);

impl Learner {
    pub fn new(random: &mut Random) -> Self {
        Self(
            Layer::new(FEATURES, 0.15, random),
            Layer::new(FIRST, 0.3, random),
            Layer::new(SECOND, 0.05, random),
        )
    }

    fn activities(&self, inputs: &[f32; FEATURES]) -> ([f32; FIRST], [f32; SECOND], Forecast) {
        let active = |sum: f32| sum.max(0.0);
        let first = layer(inputs, &self.0.weights).map(active);
        let second = layer(&first, &self.1.weights).map(active);
        let outputs = layer(&second, &self.2.weights);
        (first, second, forecast_of(std::array::from_fn(|output| outputs[output] * UNITS[output])))
    }

    pub fn forecast(&self, inputs: &[f32; FEATURES]) -> Forecast {
        self.activities(inputs).2
    }

    /// Adds the gradients of one example. The error in the work to reach the goal is weighted by the chance
    /// of reaching it, and likewise for missing it.
    pub fn learn(&mut self, inputs: &[f32; FEATURES], target: Forecast) {
        let (first, second, own) = self.activities(inputs);
        let errors = [
            own.chance - target.chance,
            0.75 * (own.work_to_reach - target.work_to_reach) * (target.chance + 0.02),
            0.75 * (own.work_to_miss - target.work_to_miss) * (1.02 - target.chance),
            0.0,
        ];
        self.2.add_gradients(&second, errors);
        let errors = self.2.input_errors(&second, errors);
        self.1.add_gradients(&first, errors);
        self.0.add_gradients(inputs, self.1.input_errors(&first, errors));
    }

    pub fn step(&mut self, rate: f32) {
        self.0.step(rate);
        self.1.step(rate);
        self.2.step(rate);
    }

    /// As `network.rs` reads it, with the scales and the units worked in.
    pub fn bytes(&self, scales: &Scales) -> Vec<u8> {
        let (mut first, mut last) = (self.0.weights.clone(), self.2.weights.clone());
        let (rows, biases) = first.split_at_mut(FEATURES);
        for (row, (mean, factor)) in rows.iter_mut().zip(scales) {
            for (weight, bias) in row.iter_mut().zip(&mut biases[0]) {
                *weight = (*weight * factor * ONE).round() / ONE;
                *bias -= *weight * mean;
            }
        }
        last.iter_mut().flat_map(|row| row.iter_mut().zip(UNITS)).for_each(|(weight, unit)| *weight *= unit);
        let weights = [first.as_flattened(), self.1.weights.as_flattened(), last.as_flattened()].concat();
        weights.into_iter().flat_map(|weight| ((weight * ONE).round() as i16).to_le_bytes()).collect()
    }
}
