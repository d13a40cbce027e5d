//! Trains a network on the CPU. Each position touches only a few rows of the first layer, which
//! general tensor libraries cannot exploit as well as two plain loops do.

pub mod adam;
mod kinship;
mod model;
mod sample;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use kachel::Variant;
use kachel::internals::board::cpu::{AnyCpu, Cpu};
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::training::data::{self, Samples};
use adam::{Adam, cosine_rate};
use kinship::Kinship;
use model::Model;
use sample::Sample;

#[derive(clap::Args)]
pub struct TrainArgs {
    #[command(flatten)]
    source: data::Source,
    /// The network file to write. It is written after every epoch, as a checkpoint
    #[arg(long)]
    out: PathBuf,
    /// Train on from this network or checkpoint, which may be narrower
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 12)]
    epochs: usize,
    /// The learning rate at the start; it falls on a cosine
    #[arg(long, default_value_t = 0.0006)]
    rate: f32,
    #[arg(long, default_value_t = 0.25)]
    weight_decay: f32,
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &TrainArgs) -> Result<()> {
    let mut random = StdRng::seed_from_u64(args.seed);
    let mut model = Model::random(&mut random);
    if let Some(path) = &args.from {
        let loaded = std::fs::read(path).map_err(Into::into).and_then(|bytes| model.load(&bytes));
        loaded.with_context(|| format!("cannot read {}", path.display()))?;
    }
    let samples = match args.source.variant {
        Variant::Chess => data::load::<Chess, _>(&args.source, Sample::new)?,
        Variant::SlidingGap => data::load::<Gap, _>(&args.source, Sample::new)?,
        variant => bail!("{variant} has no network"),
    };
    kachel::with_cpu!(AnyCpu::best(), cpu => train(cpu, args, model, samples, random))
}

fn train(
    cpu: impl Cpu,
    args: &TrainArgs,
    mut model: Model,
    mut samples: Samples<Sample>,
    mut random: StdRng,
) -> Result<()> {
    let mut gradients = vec![Model::zeroed(); rayon::current_num_threads()];
    let mut optimisers = (Adam::new(model.numbers().len()), Kinship::new());
    let batches = samples.training.len().div_ceil(args.batch as usize);
    let validate = |model: &Model| {
        let losses =
            samples.validation.par_chunks(4096).map(|chunk| losses(cpu, model, chunk, None));
        losses.sum::<f64>() / samples.validation.len() as f64
    };
    eprintln!("before: validation loss {:.6}", validate(&model));

    for epoch in 0..args.epochs {
        let (started, mut loss) = (Instant::now(), 0.0);
        samples.training.shuffle(&mut random);
        for (index, batch) in samples.training.chunks(args.batch as usize).enumerate() {
            let shares =
                batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut gradients);
            loss += shares
                .map(|(share, gradient)| losses(cpu, &model, share, Some(gradient)))
                .sum::<f64>();
            let step = epoch * batches + index;
            // The first steps are small, since the optimiser knows nothing of the slopes yet.
            let peak = args.rate * ((step + 1) as f32 / 100.0).min(1.0);
            let rate = cosine_rate(peak, step as f32 / (args.epochs * batches) as f32);
            cpu.run(
                #[inline(always)]
                || descend(&mut model, &mut gradients, &mut optimisers, rate, args.weight_decay),
            );
        }
        crate::training::write_whole(&args.out, &model.quantised())?;
        eprintln!(
            "epoch {}: training loss {:.6}, validation loss {:.6}, {:.0} positions a second",
            epoch + 1,
            loss / samples.training.len() as f64,
            validate(&model),
            samples.training.len() as f64 / started.elapsed().as_secs_f64(),
        );
    }
    Ok(())
}

/// The sum of the squared errors.
fn losses(
    cpu: impl Cpu,
    model: &Model,
    samples: &[Sample],
    mut gradient: Option<&mut Model>,
) -> f64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut sum = 0.0;
            for sample in samples {
                sum += f64::from(model.learn(sample, gradient.as_deref_mut()));
            }
            sum
        },
    )
}

/// Takes one step against the sum of the threads' gradients, and zeroes them.
#[inline(always)]
fn descend(
    model: &mut Model,
    gradients: &mut [Model],
    (adam, kinship): &mut (Adam, Kinship),
    rate: f32,
    weight_decay: f32,
) {
    let [total, others @ ..] = gradients else { return };
    for other in others {
        for (total, slope) in total.numbers().iter_mut().zip(other.numbers()) {
            *total += std::mem::take(slope);
        }
    }
    kinship.step(model.numbers(), total.numbers(), rate);
    adam.step(model.numbers(), total.numbers(), rate, weight_decay);
    total.numbers().fill(0.0);
    model.clip();
}
