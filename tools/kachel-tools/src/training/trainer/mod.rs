//! Trains a network on the CPU. Each position touches only a few rows of the first layer, which
//! general tensor libraries cannot exploit as well as two plain loops do.

pub mod adam;
mod factors;
mod model;
mod sample;
mod weights;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use kachel::Variant;
use kachel::internals::eval::nnue::{Network, Shape};
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::data::{self, Samples, Source};
use crate::contestant::read_network;
use adam::cosine_rate;
use model::Model;
use sample::{Example, Sample};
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
pub struct Schedule {
    /// A multiple of 256
    #[arg(long)]
    neurons: Option<usize>,
    /// 1 or 8
    #[arg(long)]
    king_buckets: Option<usize>,
    /// Add inputs for which piece attacks or defends which
    #[arg(long)]
    threats: bool,
    #[arg(long, default_value_t = 3)]
    epochs: usize,
    /// The learning rate at the start; it falls on a cosine
    #[arg(long, default_value_t = 0.0004)]
    rate: f32,
    /// The pull toward the weights that training began with
    #[arg(long, default_value_t = 0.25)]
    weight_decay: f32,
    #[arg(long, default_value_t = 8192, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
}

impl Schedule {
    fn shape(&self, variant: Variant, from: Option<Shape>) -> Result<Shape> {
        let shape = Shape {
            neurons: self.neurons.or(from.map(|shape| shape.neurons)).unwrap_or(256),
            king_buckets: self.king_buckets.or(from.map(|shape| shape.king_buckets)).unwrap_or(1),
            has_gap: variant == Variant::SlidingGap,
            has_threats: self.threats || from.is_some_and(|shape| shape.has_threats),
        };
        let most = Shape::MAX_NEURONS;
        ensure!(
            shape.is_valid(),
            "a network has 1 or 8 king buckets, and a multiple of 256 neurons up to {most}"
        );
        Ok(shape)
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
    // Any game may start from a network for chess.
    let read = |path| {
        read_network(path, variant).or_else(|why| read_network(path, Variant::Chess).or(Err(why)))
    };
    let from = from.map(read).transpose()?;
    let shape = schedule.shape(variant, from.as_ref().map(Network::shape))?;
    let mut weights = Weights::random(shape, &mut random);
    from.map(|network| weights.take_over(&network)).transpose()?;
    let Samples { mut training, validation } = match variant {
        Variant::Chess => data::load::<Chess, _>(source, Sample::new)?,
        Variant::SlidingGap => data::load::<Gap, _>(source, Sample::new)?,
        variant => bail!("{variant} has no network"),
    };

    let mut trainer = Trainer { model: Model::new(weights), shape, schedule, steps: 0 };
    let all_steps = schedule.epochs * training.len().div_ceil(schedule.batch as usize);
    eprintln!("{shape}; before: validation loss {:.6}", trainer.pass(&validation, None));
    for epoch in 1..=schedule.epochs {
        let started = Instant::now();
        training.shuffle(&mut random);
        let loss = trainer.pass(&training, Some(all_steps));
        let per_second = training.len() as f64 / started.elapsed().as_secs_f64();
        super::write_whole(out, &trainer.model.weights().quantised().to_bytes())?;
        eprintln!(
            "epoch {epoch}: training loss {loss:.6}, validation loss {:.6}, {per_second:.0} positions a second",
            trainer.pass(&validation, None),
        );
    }
    Ok(())
}

struct Trainer<'a> {
    model: Model,
    shape: Shape,
    schedule: &'a Schedule,
    steps: usize,
}

impl Trainer<'_> {
    /// The mean squared error on the samples. If the run's steps are given, it learns from them.
    fn pass(&mut self, samples: &[Sample], all_steps: Option<usize>) -> f64 {
        let (mut batch, mut loss) = (Vec::new(), 0.0);
        for samples in samples.chunks(self.schedule.batch as usize) {
            batch.resize(samples.len(), Example::default());
            batch
                .par_iter_mut()
                .zip(samples)
                .for_each(|(example, sample)| sample.unpack(&self.shape, example));
            let predictions = self.model.predict(&batch);
            let errors =
                batch.iter().zip(&predictions).map(|(example, points)| points - example.target);
            loss += errors.map(|error| f64::from(error * error)).sum::<f64>();
            if let Some(all_steps) = all_steps {
                self.steps += 1;
                // The first steps are small, since the optimiser knows nothing of the slopes yet.
                let peak = self.schedule.rate * (self.steps as f32 / 50.0).min(1.0);
                let rate = cosine_rate(peak, self.steps as f32 / all_steps as f32);
                self.model.learn(&batch, &predictions, rate, self.schedule.weight_decay);
            }
        }
        loss / samples.len() as f64
    }
}

#[cfg(test)]
mod tests;
