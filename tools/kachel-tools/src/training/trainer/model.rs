//! The forward pass, the backward pass and the optimiser's step.
//!
//! The neurons are cut into slices that fit the registers. Slices share nothing but the final sum,
//! so each thread takes whole ones, and needs no gradient of its own.

use kachel::internals::board::cpu::{AnyCpu, Cpu};
use kachel::internals::board::memory::prefetch;
use kachel::internals::eval::nnue::Shape;
use kachel::internals::eval::nnue::network::OUTPUTS;
use rayon::prelude::*;

use super::Schedule;
use super::adam::Adam;
use super::factors::Factoriser;
use super::sample::Example;
use super::weights::{Weights, limit};
use crate::training::target::sigmoid;

const SLICE: usize = 64;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Lanes([f32; SLICE]);

impl Lanes {
    const ZERO: Self = Self([0.0; SLICE]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..SLICE {
            self.0[lane] += other.0[lane];
        }
    }

    #[inline(always)]
    fn add_times(&mut self, other: &Self, times: f32) {
        for lane in 0..SLICE {
            self.0[lane] += times * other.0[lane];
        }
    }
}

fn numbers(rows: &mut [Lanes]) -> &mut [f32] {
    // SAFETY: `Lanes` is `SLICE` floats with no padding, since their size is a multiple of 64.
    unsafe { std::slice::from_raw_parts_mut(rows.as_mut_ptr().cast(), rows.len() * SLICE) }
}

/// The examples in order. Their inputs lie all over the heap, so they are asked for ahead of time.
#[inline(always)]
fn prefetched(batch: &[Example]) -> impl Iterator<Item = &Example> {
    const INPUTS_PER_CACHE_LINE: usize = 32;
    batch.iter().enumerate().map(|(index, example)| {
        for inputs in batch.get(index + 3).iter().flat_map(|later| &later.inputs) {
            inputs.iter().step_by(INPUTS_PER_CACHE_LINE).chain(inputs.last()).for_each(prefetch);
        }
        example
    })
}

/// What training has added to some rows.
struct Parameters {
    rows: Vec<Lanes>,
    gradient: Vec<Lanes>,
    adam: Adam,
}

impl Parameters {
    fn new(rows: usize, epsilon: f32) -> Self {
        let zeros = vec![Lanes::ZERO; rows];
        Self { rows: zeros.clone(), gradient: zeros, adam: Adam::new(rows * SLICE, epsilon) }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32, weight_decay: f32) {
        self.adam.step(numbers(&mut self.rows), numbers(&mut self.gradient), rate, weight_decay);
        self.gradient.fill(Lanes::ZERO);
    }
}

/// A weight is its start, plus its own change, plus those of its factors. So weight decay pulls
/// toward what was learned before and toward related weights, unless the start decays too.
struct Slice {
    weights: Vec<Lanes>,
    start: Vec<Lanes>,
    own: Parameters,
    factors: Parameters,
    /// For each example of the batch: both sides' clipped neurons, and this slice's part of the sum.
    activations: Vec<[Lanes; 2]>,
    outputs: Vec<f32>,
}

impl Slice {
    #[inline(always)]
    fn forward(&mut self, shape: &Shape, batch: &[Example]) {
        self.activations.resize(batch.len(), [Lanes::ZERO; 2]);
        self.outputs.clear();
        for (example, activations) in prefetched(batch).zip(&mut self.activations) {
            let mut products = [0.0; 16];
            for (side, activations) in activations.iter_mut().enumerate() {
                let mut sums = self.weights[shape.bias_row()];
                for &input in &example.inputs[side] {
                    sums.add(&self.weights[usize::from(input)]);
                }
                let weights = &self.weights[shape.output_row(example.output) + side];
                for lane in 0..SLICE {
                    sums.0[lane] = sums.0[lane].clamp(0.0, 1.0);
                }
                for (clipped, weights) in
                    sums.0.as_chunks::<16>().0.iter().zip(weights.0.as_chunks::<16>().0)
                {
                    for lane in 0..16 {
                        products[lane] += clipped[lane] * clipped[lane] * weights[lane];
                    }
                }
                *activations = sums;
            }
            self.outputs.push(products.iter().sum());
        }
    }

    /// `slopes` are those of the loss by each example's sum.
    #[inline(always)]
    fn backward(&mut self, shape: &Shape, batch: &[Example], slopes: &[f32]) {
        let gradient = &mut self.own.gradient[..];
        for ((example, activations), &slope) in prefetched(batch).zip(&self.activations).zip(slopes)
        {
            for (side, activations) in activations.iter().enumerate() {
                let output_row = shape.output_row(example.output) + side;
                let (weights, mut by_weight, mut by_sum) =
                    (&self.weights[output_row], Lanes::ZERO, Lanes::ZERO);
                for lane in 0..SLICE {
                    let clipped = activations.0[lane];
                    let unless_saturated = if clipped < 1.0 { clipped } else { 0.0 };
                    by_weight.0[lane] = slope * clipped * clipped;
                    by_sum.0[lane] = 2.0 * slope * unless_saturated * weights.0[lane];
                }
                gradient[output_row].add(&by_weight);
                gradient[shape.bias_row()].add(&by_sum);
                for &input in &example.inputs[side] {
                    gradient[usize::from(input)].add(&by_sum);
                }
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, shape: &Shape, factoriser: &Factoriser, rate: f32, weight_decay: f32) {
        for (slopes, factors) in self.own.gradient.iter().zip(&factoriser.of_row) {
            for &factor in factors {
                self.factors.gradient[factor].add(slopes);
            }
        }
        self.own.step(rate, weight_decay);
        self.factors.step(rate, weight_decay);
        for (row, factors) in factoriser.of_row.iter().enumerate() {
            let (mut sums, limit) = (self.start[row], limit(shape, row));
            sums.add_times(&self.own.rows[row], factoriser.own_scale(shape, row));
            for &factor in factors {
                sums.add_times(&self.factors.rows[factor], factoriser.scales[factor]);
            }
            for lane in 0..SLICE {
                self.weights[row].0[lane] = sums.0[lane].max(-limit).min(limit);
            }
        }
    }
}

pub struct Model {
    shape: Shape,
    factoriser: Factoriser,
    slices: Vec<Slice>,
    output_biases: [f32; OUTPUTS],
    bias_adam: Adam,
}

/// Runs a method on each slice, on all threads and with the widest vectors.
macro_rules! on_slices {
    ($slices:expr, $slice:ident => $work:expr) => {
        $slices.par_iter_mut().for_each(|$slice| {
            kachel::with_cpu!(AnyCpu::best(), cpu => cpu.run(#[inline(always)] || $work));
        })
    };
}

impl Model {
    pub fn new(Weights { shape, rows, output_biases }: Weights, epsilon: f32) -> Self {
        let factoriser = Factoriser::new(&shape);
        let slice = |number: usize| {
            let start: Vec<_> = rows.iter().map(|row| Lanes(row.as_chunks().0[number])).collect();
            let (own, factors) = (
                Parameters::new(rows.len(), epsilon),
                Parameters::new(factoriser.scales.len(), epsilon),
            );
            Slice {
                weights: start.clone(),
                start,
                own,
                factors,
                activations: Vec::new(),
                outputs: Vec::new(),
            }
        };
        let slices = (0..shape.neurons / SLICE).map(slice).collect();
        let bias_adam = Adam::new(OUTPUTS, epsilon);
        Self { shape, factoriser, slices, output_biases, bias_adam }
    }

    pub fn weights(&self) -> Weights {
        let row = |row: usize| self.slices.iter().flat_map(|slice| slice.weights[row].0).collect();
        let rows = (0..self.shape.rows()).map(row).collect();
        Weights { shape: self.shape, rows, output_biases: self.output_biases }
    }

    /// The points that the network expects in each example.
    pub fn predict(&mut self, batch: &[Example]) -> Vec<f32> {
        on_slices!(self.slices, slice => slice.forward(&self.shape, batch));
        let points = |(index, example): (usize, &Example)| {
            let sum: f32 = self.slices.iter().map(|slice| slice.outputs[index]).sum();
            sigmoid(example.base + sum + self.output_biases[example.output])
        };
        batch.iter().enumerate().map(points).collect()
    }

    /// Takes one step down the loss's `slopes` by the outputs of the last call of [`Self::predict`].
    /// The first `frozen_rows` stay as they are.
    pub fn learn(
        &mut self,
        batch: &[Example],
        slopes: &[f32],
        rate: f32,
        schedule: &Schedule,
        frozen_rows: usize,
    ) {
        let Schedule { weight_decay, decay_to_zero, freeze_outputs, .. } = *schedule;
        on_slices!(self.slices, slice => {
            slice.backward(&self.shape, batch, slopes);
            slice.own.gradient[..frozen_rows].fill(Lanes::ZERO);
            if freeze_outputs {
                slice.own.gradient[self.shape.output_row(0)..].fill(Lanes::ZERO);
            }
            if decay_to_zero {
                for weight in numbers(&mut slice.start[..self.shape.inputs()]) {
                    *weight *= 1.0 - rate * weight_decay;
                }
            }
            slice.step(&self.shape, &self.factoriser, rate, weight_decay);
        });
        let mut by_bias = [0.0; OUTPUTS];
        batch.iter().zip(slopes).for_each(|(example, slope)| by_bias[example.output] += slope);
        self.bias_adam.step(&mut self.output_biases, &by_bias, rate, 0.0);
    }
}
