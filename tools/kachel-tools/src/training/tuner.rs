//! Fits a handcrafted evaluation by gradient descent. The evaluation is linear in its weights, so
//! each position is reduced once to its term counts.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use kachel::internals::board::Color;
use kachel::internals::eval::nnue::network::CENTIPAWNS;
use kachel::internals::eval::terms::{Counts, FULL_PHASE, FULL_SCALE, Taper, TermGroup, Terms};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::data::{self, Label};
use super::target::{Target, sigmoid};
use super::trainer::adam::{Adam, cosine_rate};
use crate::any_evaluator::Trainable;

const BATCH: usize = 4096;
/// In centipawns a step.
const RATE: f32 = 0.6;

#[derive(clap::Args)]
pub struct TuneArgs {
    /// Folders of games
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The `weights.rs` to write
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 30)]
    epochs: usize,
    /// Groups of terms that keep their weights
    #[arg(long)]
    keep: Vec<String>,
}

struct TermSample {
    /// Each term whose count differs between the sides, with White's surplus.
    terms: Box<[(u16, i16)]>,
    taper: Taper,
    /// White's expected points.
    target: f32,
}

impl TermSample {
    fn new<T: Terms>(position: &T::Position, label: Label) -> Self {
        use kachel::internals::games::Rules;
        let mut counts = Counts(vec![[0; 2]; T::WEIGHTS.len()]);
        let taper = T::count(position, &mut counts);
        let surpluses =
            (0..).zip(counts.0).map(|(term, [white, black])| (term, (white - black) as i16));
        let target = label.target;
        let target = if position.side_to_move() == Color::White { target } else { 1.0 - target };
        Self { terms: surpluses.filter(|&(_, surplus)| surplus != 0).collect(), taper, target }
    }

    /// White's predicted points, and how much the middlegame and the endgame weights count in it.
    fn predict(&self, weights: &[f32]) -> (f32, [f32; 2]) {
        let mut sums = [0.0; 2];
        for &(term, count) in &self.terms {
            sums[0] += f32::from(count) * weights[2 * usize::from(term)];
            sums[1] += f32::from(count) * weights[2 * usize::from(term) + 1];
        }
        let phase = self.taper.phase as f32 / FULL_PHASE as f32;
        let scale = self.taper.scale[usize::from(sums[1] < 0.0)] as f32 / FULL_SCALE as f32;
        let shares = [phase, (1.0 - phase) * scale];
        (sigmoid((sums[0] * shares[0] + sums[1] * shares[1]) / CENTIPAWNS as f32), shares)
    }
}

pub fn run(args: &TuneArgs) -> Result<()> {
    tune::<kachel::internals::eval::schachen::SchachenTerms>(args)
}

fn tune<T: Terms<Position: Trainable + kachel::internals::engine::Playable>>(
    args: &TuneArgs,
) -> Result<()> {
    // So few weights cannot memorise games, so they may learn much from the results.
    let target = Target { wdl_weight: 0.3, lambda: 0.7, ..Target::default() };
    let games = data::Source { folders: args.folders.clone(), target };
    let mut samples = data::load(&games, TermSample::new::<T>)?;
    let prior: Vec<f32> = T::WEIGHTS.iter().flat_map(|&(a, b)| [a.into(), b.into()]).collect();
    let (mut weights, mut adam) = (prior.clone(), Adam::new(prior.len(), 1e-8));
    let mut random = StdRng::seed_from_u64(0);
    let is_kept =
        |group: &TermGroup| args.keep.iter().any(|name| name.eq_ignore_ascii_case(group.name));
    let kept: Vec<bool> =
        T::GROUPS.iter().flat_map(|group| vec![is_kept(group); 2 * group.len]).collect();
    // Keeps a term that is seldom seen near its old weight; more data outweighs it.
    let pull = 0.06 * BATCH as f32 / samples.training.len() as f32;
    eprintln!("before: validation loss {:.6}", loss(&samples.validation, &weights));
    for epoch in 0..args.epochs {
        samples.training.shuffle(&mut random);
        for batch in samples.training.chunks(BATCH) {
            let mut gradient: Vec<f32> =
                weights.iter().zip(&prior).map(|(new, old)| pull * (new - old)).collect();
            for sample in batch {
                let (predicted, shares) = sample.predict(&weights);
                let slope = (predicted - sample.target) * predicted * (1.0 - predicted);
                for &(term, count) in &sample.terms {
                    gradient[2 * usize::from(term)] += slope * f32::from(count) * shares[0];
                    gradient[2 * usize::from(term) + 1] += slope * f32::from(count) * shares[1];
                }
            }
            gradient
                .iter_mut()
                .zip(&kept)
                .filter(|&(_, &kept)| kept)
                .for_each(|(slope, _)| *slope = 0.0);
            adam.step(
                &mut weights,
                &gradient,
                cosine_rate(RATE, epoch as f32 / args.epochs as f32),
                0.0,
            );
        }
        eprintln!(
            "epoch {}: validation loss {:.6}",
            epoch + 1,
            loss(&samples.validation, &weights)
        );
    }
    super::write_whole(&args.out, source(T::GROUPS, &weights).as_bytes())
}

fn loss(samples: &[TermSample], weights: &[f32]) -> f64 {
    let errors = samples.iter().map(|sample| f64::from(sample.predict(weights).0 - sample.target));
    errors.map(|error| error * error).sum::<f64>() / samples.len() as f64
}

fn source(groups: &[TermGroup], mut weights: &[f32]) -> String {
    let mut text = String::from(
        "//! Middlegame and endgame weights, in the order of the terms. The tuner writes this file.\n\n\
         use super::terms::TERM_COUNT;\nuse crate::eval::terms::Weight;\n\n\
         #[rustfmt::skip]\npub static WEIGHTS: [Weight; TERM_COUNT] = [\n",
    );
    for group in groups {
        let own;
        (own, weights) = weights.split_at(2 * group.len);
        let _ = writeln!(text, "    // {}", group.name);
        for row in own.chunks(16) {
            let pairs = row
                .chunks(2)
                .map(|pair| format!("({}, {}),", pair[0].round() as i16, pair[1].round() as i16));
            let _ = writeln!(text, "    {}", pairs.collect::<Vec<_>>().join(" "));
        }
    }
    text + "];\n"
}
