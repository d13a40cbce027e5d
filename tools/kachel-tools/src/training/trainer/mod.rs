//! Trains a network on the CPU. Each position touches only a few rows of the first layer, which
//! general tensor libraries cannot exploit as well as two plain loops do.

pub mod adam;
mod factors;
mod model;
mod sample;
mod schedule;
mod weights;

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use kachel::Variant;
use kachel::internals::eval::nnue::Shape;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::data::{self, Samples, Source};
use crate::any_evaluator::read_network;
use adam::cosine_rate;
use model::Model;
use sample::{BoardSample, Example, Sample, TableSample, unpack};
pub use schedule::Schedule;
use weights::Weights;

/// Writes the network `from` in a `shape` that may be larger. Sliding-gap may start from chess.
pub fn grow(from: &Path, shape: Shape, first_schedule: &Schedule, out: &Path) -> Result<()> {
    let ancestor = match shape.variant {
        Variant::Chess | Variant::SlidingGap => Variant::Chess,
        Variant::Schachen => Variant::Schachen,
    };
    let network = read_network(from, shape.variant)
        .or_else(|why| read_network(from, ancestor).or(Err(why)))?;
    ensure!(
        !first_schedule.freeze_outputs || network.shape().neurons == shape.neurons,
        "new neurons would stay silent in a stage with `freeze_outputs`"
    );
    let mut weights = Weights::random(shape, &mut StdRng::seed_from_u64(0));
    weights.take_over(&network)?;
    super::write_whole(out, &weights.quantised().to_bytes())
}

/// Trains on `from` a network, or from random weights. `out` is written after every epoch.
pub fn train(
    source: &Source,
    shape: Shape,
    schedule: &Schedule,
    from: Option<&Path>,
    out: &Path,
    seed: u64,
) -> Result<()> {
    let (variant, mut random) = (shape.variant, StdRng::seed_from_u64(seed));
    let mut weights = Weights::random(shape, &mut random);
    if let Some(path) = from {
        weights.take_over(&read_network(path, variant)?)?;
    }
    let trainer = Trainer::new(weights, schedule);
    match variant {
        Variant::Schachen => {
            trainer.run(data::load::<Schachen, _>(source, TableSample::new)?, out, random)
        }
        Variant::SlidingGap => {
            trainer.run(data::load::<Gap, _>(source, BoardSample::with_gap)?, out, random)
        }
        Variant::Chess => {
            trainer.run(data::load::<Chess, _>(source, BoardSample::new)?, out, random)
        }
    }
}

struct Trainer<'a> {
    model: Model,
    shape: Shape,
    schedule: &'a Schedule,
    frozen_rows: usize,
    steps: usize,
}

impl<'a> Trainer<'a> {
    fn new(weights: Weights, schedule: &'a Schedule) -> Self {
        let (shape, model) = (weights.shape, Model::new(weights, schedule.epsilon));
        Self { model, shape, schedule, frozen_rows: 0, steps: 0 }
    }

    fn run(mut self, samples: Samples<impl Sample>, out: &Path, mut random: StdRng) -> Result<()> {
        let (Samples { mut training, validation }, epochs) = (samples, self.schedule.epochs.get());
        let all_steps = epochs * training.len().div_ceil(self.schedule.batch.get());
        let loss = self.pass(&validation, None);
        eprintln!("{}; before: validation loss {loss:.6}", self.shape);
        if self.schedule.self_distillation > 0.0 {
            self.fit_new_inputs(&mut training, &mut random);
            self.distil(&mut training);
        }
        for epoch in 1..=epochs {
            let started = Instant::now();
            training.shuffle(&mut random);
            let loss = self.pass(&training, Some(all_steps));
            let per_second = training.len() as f64 / started.elapsed().as_secs_f64();
            super::write_whole(out, &self.model.weights().quantised().to_bytes())?;
            eprintln!(
                "epoch {epoch}: training loss {loss:.6}, validation loss {:.6}, {per_second:.0} positions a second",
                self.pass(&validation, None),
            );
        }
        Ok(())
    }

    /// Trains the inputs that the network has just gained, and only those, for one epoch. The network
    /// has no opinion on them that is worth keeping, so this comes before self-distillation.
    fn fit_new_inputs(&mut self, samples: &mut [impl Sample], random: &mut StdRng) {
        let weights = self.model.weights();
        let Some(frozen_rows) = weights.first_new_input() else { return };
        samples.shuffle(random);
        let schedule = self.schedule.without_distillation();
        let mut trainer = Trainer { frozen_rows, ..Trainer::new(weights, &schedule) };
        let loss = trainer.pass(samples, Some(samples.len().div_ceil(schedule.batch.get())));
        eprintln!("new inputs: training loss {loss:.6}");
        self.model = Model::new(trainer.model.weights(), self.schedule.epsilon);
    }

    /// Moves the targets toward the network's own predictions (self-distillation).
    fn distil(&mut self, samples: &mut [impl Sample]) {
        let mut batch = Vec::new();
        for samples in samples.chunks_mut(self.schedule.batch.get()) {
            unpack(samples, &self.shape, &mut batch);
            for (sample, points) in samples.iter_mut().zip(self.model.predict(&batch)) {
                let target = sample.target_mut();
                *target += self.schedule.self_distillation * (points - *target);
            }
        }
    }

    /// The mean squared error on the samples. If the run's steps are given, it learns from them.
    fn pass(&mut self, samples: &[impl Sample], all_steps: Option<usize>) -> f64 {
        let (mut batch, mut loss) = (Vec::new(), 0.0);
        for samples in samples.chunks(self.schedule.batch.get()) {
            unpack(samples, &self.shape, &mut batch);
            let predictions = self.model.predict(&batch);
            let errors =
                batch.iter().zip(&predictions).map(|(example, points)| points - example.target);
            loss += errors.map(|error| f64::from(error * error)).sum::<f64>();
            if let Some(all_steps) = all_steps {
                self.steps += 1;
                // The first steps are small, since the optimiser knows nothing of the slopes yet.
                let peak = self.schedule.learning_rate * (self.steps as f32 / 50.0).min(1.0);
                let rate = cosine_rate(peak, self.steps as f32 / all_steps as f32);
                let slope =
                    |(example, &points): (&Example, _)| self.schedule.slope(points, example.target);
                let slopes: Vec<_> = batch.iter().zip(&predictions).map(slope).collect();
                self.model.learn(&batch, &slopes, rate, self.schedule, self.frozen_rows);
            }
        }
        loss / samples.len() as f64
    }
}

#[cfg(test)]
mod tests;
