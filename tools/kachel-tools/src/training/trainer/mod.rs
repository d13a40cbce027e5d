//! Trains a network on the CPU. Each position touches only a few rows of the first layer, which
//! general tensor libraries cannot exploit as well as two plain loops do.

pub mod adam;
mod factors;
mod model;
mod sample;
mod weights;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use kachel::Variant;
use kachel::internals::eval::nnue::{FeatureSet, Network, Shape};
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::bounds::{non_negative, positive, share};
use super::data::{self, Samples, Source};
use super::target::bounded;
use crate::contestant::read_network;
use adam::cosine_rate;
use model::Model;
use sample::{BoardSample, Example, Sample, TableSample, unpack};
use weights::Weights;

#[derive(clap::Args)]
pub struct TrainArgs {
    #[command(flatten)]
    source: Source,
    /// The network file to write. It is written after every epoch, as a checkpoint
    #[arg(long)]
    out: PathBuf,
    /// Train on from this network or checkpoint, which may be smaller
    #[arg(long)]
    from: Option<PathBuf>,
    #[command(flatten)]
    schedule: Schedule,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What to train and for how long. The shape is that of the network trained on from, or the least.
#[derive(clap::Args)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag of the command line")]
pub struct Schedule {
    /// A multiple of 256
    #[arg(long)]
    neurons: Option<usize>,
    /// 1 or 8
    #[arg(long)]
    king_buckets: Option<usize>,
    /// Add inputs for which piece attacks or defends which, and for motifs such as a safe check
    #[arg(long)]
    threats: bool,
    /// Add those, and inputs for the shots of the side to move, such as a mate or a skewer
    #[arg(long)]
    shots: bool,
    /// Keep two more bits of each input's weights. Those of threats are then cut off at 0.12
    #[arg(long)]
    fine: bool,
    #[arg(long, default_value_t = 3)]
    epochs: usize,
    /// The learning rate at the start; it falls on a cosine
    #[arg(long, default_value_t = 0.0004, value_parser = non_negative)]
    rate: f32,
    /// The pull toward the weights that training began with
    #[arg(long, default_value_t = 0.25, value_parser = non_negative)]
    weight_decay: f32,
    /// Pull the inputs' weights toward zero instead, which clears out what earlier training learned
    /// by heart. It takes many positions and a high rate to learn the rest again
    #[arg(long)]
    forget: bool,
    /// Leave the outputs' weights as they are. A file holds them so coarsely that to round them
    /// anew costs more than a short training gains by them
    #[arg(long)]
    keep_outputs: bool,
    /// How much the new targets count against what the network already thinks. It stands for all
    /// the games that it has learned from, so a short round deserves little trust
    #[arg(long, default_value_t = 1.0, value_parser = share)]
    trust: f32,
    /// Adam's epsilon. The higher it is, the slower rare inputs learn, and the less by heart
    #[arg(long, default_value_t = 0.2, value_parser = positive)]
    epsilon: f32,
    /// The error in points beyond which a position pulls no harder (a pseudo-Huber loss). Most
    /// of the largest errors are tactics that no network can see
    #[arg(long, default_value_t = 0.15, value_parser = positive)]
    outlier: f32,
    #[arg(long, default_value_t = 8192, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
}

impl Schedule {
    fn shape(&self, variant: Variant, from: Option<Shape>) -> Result<Shape> {
        let features = match (self.shots, self.threats) {
            (true, _) => FeatureSet::Tactics,
            (_, true) => FeatureSet::Threats,
            _ => FeatureSet::Pieces,
        };
        let shape = Shape {
            neurons: self.neurons.or(from.map(|shape| shape.neurons)).unwrap_or(256),
            king_buckets: self.king_buckets.or(from.map(|shape| shape.king_buckets)).unwrap_or(1),
            variant,
            features: from.map_or(features, |shape| shape.features.max(features)),
            is_fine: self.fine || from.is_some_and(|shape| shape.is_fine),
        };
        let most = Shape::MAX_NEURONS;
        ensure!(
            !self.keep_outputs || from.is_some_and(|from| from.neurons == shape.neurons),
            "--keep-outputs needs a network to train on from, and no further neurons"
        );
        ensure!(self.trust >= 1.0 || from.is_some(), "--trust needs a network to train on from");
        ensure!(
            shape.is_valid(),
            "a network has a multiple of 256 neurons up to {most}, and 1 or 8 king buckets; \
             in Schachen it has one, and no threats"
        );
        Ok(shape)
    }

    /// The slope of the loss by the network's output, which a sigmoid has turned into `points`.
    fn slope(&self, points: f32, target: f32) -> f32 {
        bounded(points - target, self.outlier) * points * (1.0 - points)
    }
}

pub fn run(args: &TrainArgs) -> Result<()> {
    train(&args.source, &args.schedule, args.from.as_deref(), &args.out, args.seed)
}

pub fn train(
    source: &Source,
    schedule: &Schedule,
    from: Option<&Path>,
    out: &Path,
    seed: u64,
) -> Result<()> {
    let (variant, mut random) = (source.target.variant, StdRng::seed_from_u64(seed));
    let ancestor = if variant == Variant::SlidingGap { Variant::Chess } else { variant };
    let read =
        |path| read_network(path, variant).or_else(|why| read_network(path, ancestor).or(Err(why)));
    let from = from.map(read).transpose()?;
    let shape = schedule.shape(variant, from.as_ref().map(Network::shape))?;
    let mut weights = Weights::random(shape, &mut random);
    from.map(|network| weights.take_over(&network)).transpose()?;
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
    steps: usize,
}

impl<'a> Trainer<'a> {
    fn new(weights: Weights, schedule: &'a Schedule) -> Self {
        let (shape, model) = (weights.shape, Model::new(weights, schedule.epsilon));
        Self { model, shape, schedule, steps: 0 }
    }

    fn run(mut self, samples: Samples<impl Sample>, out: &Path, mut random: StdRng) -> Result<()> {
        let (Samples { mut training, validation }, Schedule { epochs, batch, .. }) =
            (samples, self.schedule);
        let all_steps = epochs * training.len().div_ceil(*batch as usize);
        let loss = self.pass(&validation, None);
        eprintln!("{}; before: validation loss {loss:.6}", self.shape);
        if self.schedule.trust < 1.0 {
            self.temper(&mut training);
        }
        for epoch in 1..=*epochs {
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

    /// Moves the targets toward the network's own predictions (self-distillation).
    fn temper(&mut self, samples: &mut [impl Sample]) {
        let mut batch = Vec::new();
        for samples in samples.chunks_mut(self.schedule.batch as usize) {
            unpack(samples, &self.shape, &mut batch);
            for (sample, points) in samples.iter_mut().zip(self.model.predict(&batch)) {
                let target = sample.target_mut();
                *target = points + self.schedule.trust * (*target - points);
            }
        }
    }

    /// The mean squared error on the samples. If the run's steps are given, it learns from them.
    fn pass(&mut self, samples: &[impl Sample], all_steps: Option<usize>) -> f64 {
        let (mut batch, mut loss) = (Vec::new(), 0.0);
        for samples in samples.chunks(self.schedule.batch as usize) {
            unpack(samples, &self.shape, &mut batch);
            let predictions = self.model.predict(&batch);
            let errors =
                batch.iter().zip(&predictions).map(|(example, points)| points - example.target);
            loss += errors.map(|error| f64::from(error * error)).sum::<f64>();
            if let Some(all_steps) = all_steps {
                self.steps += 1;
                // The first steps are small, since the optimiser knows nothing of the slopes yet.
                let peak = self.schedule.rate * (self.steps as f32 / 50.0).min(1.0);
                let rate = cosine_rate(peak, self.steps as f32 / all_steps as f32);
                let slope =
                    |(example, &points): (&Example, _)| self.schedule.slope(points, example.target);
                let slopes: Vec<_> = batch.iter().zip(&predictions).map(slope).collect();
                self.model.learn(&batch, &slopes, rate, self.schedule);
            }
        }
        loss / samples.len() as f64
    }
}

#[cfg(test)]
mod tests;
