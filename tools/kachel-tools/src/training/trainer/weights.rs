//! A network's weights in floating point: from a file, grown to a larger shape, and back.

use anyhow::{Result, ensure};
use kachel::internals::eval::nnue::network::{OUTPUTS, QA, QB};
use kachel::internals::eval::nnue::{FeatureSet, Network, Shape};
use rand::RngExt;
use rand::rngs::StdRng;

const BIAS_UNIT: f32 = QA as f32 * QB as f32;

pub struct Weights {
    pub shape: Shape,
    /// One number for each neuron in each of the shape's rows.
    pub rows: Vec<Vec<f32>>,
    pub output_biases: [f32; OUTPUTS],
}

/// The integer that stands for 1.0 in a row.
fn unit(shape: &Shape, row: usize) -> f32 {
    f32::from(if row < shape.output_row(0) { QA << shape.fine_bits() } else { QB })
}

/// The largest weight that a row may hold. Real positions then keep their sums within 16 bits.
pub fn limit(shape: &Shape, row: usize) -> f32 {
    let is_narrow = row >= shape.output_row(0) || shape.threat_of_row(row).is_some();
    if is_narrow { 127.0 / unit(shape, row) } else { 3.4 }
}

impl Weights {
    /// Only the pieces' inputs start at random, and all king buckets alike.
    pub fn random(shape: Shape, random: &mut StdRng) -> Self {
        let mut draw = |bound: f32| -> Vec<f32> {
            (0..shape.neurons).map(|_| random.random_range(-bound..bound)).collect()
        };
        let mut rows = vec![vec![0.0; shape.neurons]; shape.rows()];
        for input in 0..12 * 64 {
            let row = draw(0.04);
            for bucket in 0..shape.king_buckets {
                rows[bucket * shape.inputs_per_bucket() + input].clone_from(&row);
            }
        }
        rows[shape.bias_row()].fill(0.1);
        let ours = draw(0.08);
        for output in 0..OUTPUTS {
            rows[shape.output_row(output)].clone_from(&ours);
            rows[shape.output_row(output) + 1] = ours.iter().map(|weight| -weight).collect();
        }
        Self { shape, rows, output_biases: [0.0; OUTPUTS] }
    }

    /// Takes over a network that may be smaller, and then judges exactly as it does: further
    /// neurons keep their inputs and start silent.
    pub fn take_over(&mut self, network: &Network) -> Result<()> {
        let (new, old) = (self.shape, network.shape());
        ensure!(
            new.neurons >= old.neurons
                && new.king_buckets >= old.king_buckets
                && new.threats() >= old.threats(),
            "a network cannot shrink, and this one has {old}"
        );
        for (row, weights) in self.rows.iter_mut().enumerate() {
            let source = if row < new.first_threat() {
                let (bucket, input) =
                    (row / new.inputs_per_bucket(), row % new.inputs_per_bucket());
                let bucket_start = bucket % old.king_buckets * old.inputs_per_bucket();
                (input < old.inputs_per_bucket()).then_some(bucket_start + input)
            } else if row < new.inputs() {
                Some(row - new.first_threat() + old.first_threat())
                    .filter(|&row| row < old.inputs())
            } else {
                Some(row - new.bias_row() + old.bias_row())
            };
            if row >= new.output_row(0) {
                weights.fill(0.0);
            }
            let unit = unit(&Shape { is_fine: old.is_fine, ..new }, row);
            for (weight, old) in
                weights.iter_mut().zip(source.into_iter().flat_map(|row| network.weights(row)))
            {
                *weight = f32::from(old) / unit;
            }
        }
        self.output_biases = network.output_biases.map(|bias| bias as f32 / BIAS_UNIT);
        Ok(())
    }

    /// The first of the inputs that came with a larger set of features, and have no weights yet.
    pub fn first_new_input(&self) -> Option<usize> {
        let rows = &self.rows[..self.shape.inputs()];
        let first = 1 + rows.iter().rposition(|row| row.iter().any(|&weight| weight != 0.0))?;
        let inputs_of = |features| Shape { features, ..self.shape }.inputs();
        FeatureSet::ALL.map(inputs_of).into_iter().find(|end| (first..rows.len()).contains(end))
    }

    pub fn quantised(&self) -> Network {
        let rounded = self.rows.iter().enumerate().flat_map(|(row, weights)| {
            let (unit, limit) = (unit(&self.shape, row), limit(&self.shape, row));
            weights.iter().map(move |weight| (weight.clamp(-limit, limit) * unit).round() as i16)
        });
        let biases = self.output_biases.map(|bias| (bias * BIAS_UNIT).round() as i32);
        Network::new(self.shape, &rounded.collect::<Vec<_>>(), biases)
    }
}
