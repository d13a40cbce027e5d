//! The network in floating point: its forward and backward pass, and its quantised file.

use anyhow::{Result, ensure};
use kachel::internals::eval::nnue::inputs::{INPUTS, OUTPUTS};
use kachel::internals::eval::nnue::network::{HIDDEN, QA, QB};
use rand::RngExt;
use rand::rngs::StdRng;

use super::sample::Sample;
use crate::training::data::sigmoid;

/// Sums are kept in registers this many at a time.
const TILE: usize = 64;
const LANES: usize = 16;

// The rows of a model, in the order of a network file. Then come two rows that all outputs add to
// their own, so that what they have in common is learned from all positions.
const HIDDEN_BIASES: usize = INPUTS;
const OUTPUT_WEIGHTS: usize = HIDDEN_BIASES + 1;
const OUTPUT_BIASES: usize = OUTPUT_WEIGHTS + 2 * OUTPUTS;
const SHARED_WEIGHTS: usize = OUTPUT_BIASES + 1;
const ROWS: usize = SHARED_WEIGHTS + 2;

const MAX_OUTPUT_WEIGHT: f32 = 127.0 / QB as f32;
/// No sum of 36 such weights and a bias overflows 16 bits.
const MAX_INPUT_WEIGHT: f32 = 3.4;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Row([f32; HIDDEN]);

/// All parameters, or one number for each of them.
#[derive(Clone)]
pub struct Model(Vec<Row>);

impl Model {
    pub fn zeroed() -> Self {
        Self(vec![Row([0.0; HIDDEN]); ROWS])
    }

    pub fn random(random: &mut StdRng) -> Self {
        let mut model = Self::zeroed();
        for neuron in 0..HIDDEN {
            // The gap's inputs stay zero, so that a chess network starts out ignoring it.
            for row in &mut model.0[..12 * 64] {
                row.0[neuron] = random.random_range(-0.04..0.04);
            }
            model.0[HIDDEN_BIASES].0[neuron] = 0.1;
            let weight = random.random_range(-0.08..0.08);
            model.0[SHARED_WEIGHTS].0[neuron] = weight;
            model.0[SHARED_WEIGHTS + 1].0[neuron] = -weight;
        }
        model
    }

    pub fn numbers(&mut self) -> &mut [f32] {
        // SAFETY: a row is `HIDDEN` floats with no padding, since their size is a multiple of 64.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), ROWS * HIDDEN) }
    }

    /// Keeps the weights within what the quantised network can hold.
    #[inline(always)]
    pub fn clip(&mut self) {
        for weight in &mut self.numbers()[..OUTPUT_WEIGHTS * HIDDEN] {
            *weight = weight.clamp(-MAX_INPUT_WEIGHT, MAX_INPUT_WEIGHT);
        }
        for row in 0..2 * OUTPUTS {
            let shared = self.0[SHARED_WEIGHTS + row % 2].0;
            for (weight, shared) in self.0[OUTPUT_WEIGHTS + row].0.iter_mut().zip(shared) {
                *weight = (*weight + shared).clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT) - shared;
            }
        }
    }

    /// The squared error on a sample. Its slope by each parameter is added to `gradient`, if given.
    #[inline(always)]
    pub fn learn(&self, sample: &Sample, gradient: Option<&mut Self>) -> f32 {
        let (inputs, output) = (sample.inputs(), sample.output());
        let mut activations = [Row([0.0; HIDDEN]); 2];
        let mut weights = activations;
        let mut lanes = [0.0; LANES];
        for side in 0..2 {
            for start in (0..HIDDEN).step_by(TILE) {
                let mut sums = *self.0[HIDDEN_BIASES].tile(start);
                for input in &inputs {
                    add(&mut sums, self.0[usize::from(input[side])].tile(start));
                }
                for (activation, sum) in activations[side].tile_mut(start).iter_mut().zip(&sums) {
                    *activation = sum.clamp(0.0, 1.0);
                }
            }
            weights[side] = self.0[OUTPUT_WEIGHTS + 2 * output + side];
            add(&mut weights[side].0, &self.0[SHARED_WEIGHTS + side].0);
            let chunks = activations[side].0.as_chunks::<LANES>().0.iter();
            for (activations, weights) in chunks.zip(weights[side].0.as_chunks::<LANES>().0) {
                for lane in 0..LANES {
                    lanes[lane] += activations[lane] * activations[lane] * weights[lane];
                }
            }
        }
        let predicted = sigmoid(lanes.iter().sum::<f32>() + self.0[OUTPUT_BIASES].0[output]);
        let error = predicted - sample.target;
        let Some(gradient) = gradient else { return error * error };

        let slope = error * predicted * (1.0 - predicted);
        gradient.0[OUTPUT_BIASES].0[output] += slope;
        for side in 0..2 {
            for start in (0..HIDDEN).step_by(TILE) {
                let (activations, weights) =
                    (activations[side].tile(start), weights[side].tile(start));
                let (mut by_weight, mut by_sum) = ([0.0; TILE], [0.0; TILE]);
                for (neuron, &activation) in activations.iter().enumerate() {
                    by_weight[neuron] = slope * activation * activation;
                    let unclipped = if activation < 1.0 { activation } else { 0.0 };
                    by_sum[neuron] = 2.0 * slope * unclipped * weights[neuron];
                }
                add(gradient.0[OUTPUT_WEIGHTS + 2 * output + side].tile_mut(start), &by_weight);
                add(gradient.0[SHARED_WEIGHTS + side].tile_mut(start), &by_weight);
                add(gradient.0[HIDDEN_BIASES].tile_mut(start), &by_sum);
                for input in &inputs {
                    add(gradient.0[usize::from(input[side])].tile_mut(start), &by_sum);
                }
            }
        }
        error * error
    }

    /// The bytes of a network file.
    pub fn quantised(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (index, row) in self.0[..OUTPUT_BIASES].iter().enumerate() {
            let mut row = row.0;
            if index >= OUTPUT_WEIGHTS {
                add(&mut row, &self.0[SHARED_WEIGHTS + (index - OUTPUT_WEIGHTS) % 2].0);
            }
            bytes.extend(
                row.iter().flat_map(|weight| ((weight * unit(index)).round() as i16).to_le_bytes()),
            );
        }
        let biases = &self.0[OUTPUT_BIASES].0[..16];
        bytes.extend(
            biases
                .iter()
                .flat_map(|bias| ((bias * unit(OUTPUT_BIASES)).round() as i32).to_le_bytes()),
        );
        bytes
    }

    /// Takes over a network file. If that is narrower, the other neurons keep their inputs and
    /// start with no say in the output.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let width = bytes.len() / (2 * OUTPUT_BIASES);
        ensure!(
            (1..=HIDDEN).contains(&width) && bytes.len() == 2 * OUTPUT_BIASES * width + 64,
            "not a network file"
        );
        let (weights, biases) = bytes.split_at(bytes.len() - 64);
        self.0[OUTPUT_WEIGHTS..].fill(Row([0.0; HIDDEN]));
        for (index, row) in weights.chunks(2 * width).enumerate() {
            for (weight, &bytes) in self.0[index].0.iter_mut().zip(row.as_chunks().0) {
                *weight = f32::from(i16::from_le_bytes(bytes)) / unit(index);
            }
        }
        for (bias, &bytes) in self.0[OUTPUT_BIASES].0.iter_mut().zip(biases.as_chunks().0) {
            *bias = i32::from_le_bytes(bytes) as f32 / unit(OUTPUT_BIASES);
        }
        Ok(())
    }
}

/// The integer that stands for 1.0 in a row of a network file.
fn unit(row: usize) -> f32 {
    match row {
        ..OUTPUT_WEIGHTS => QA.into(),
        OUTPUT_WEIGHTS..OUTPUT_BIASES => QB.into(),
        _ => f32::from(QA) * f32::from(QB),
    }
}

impl Row {
    #[inline(always)]
    fn tile(&self, start: usize) -> &[f32; TILE] {
        &self.0.as_chunks().0[start / TILE]
    }

    #[inline(always)]
    fn tile_mut(&mut self, start: usize) -> &mut [f32; TILE] {
        &mut self.0.as_chunks_mut().0[start / TILE]
    }
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for lane in 0..N {
        sums[lane] += terms[lane];
    }
}
