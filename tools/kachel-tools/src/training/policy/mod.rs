//! Fits a policy: a softmax over the logits of all moves should give the one that was played.

mod choices;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use kachel::Variant;
use kachel::internals::engine::Playable;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::policy::{COLUMNS, LOGIT_UNIT};
use kachel::internals::games::schachen::Schachen;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::data;
use super::trainer::adam::{Adam, cosine_rate};
use choices::{Choice, HasPolicy};

const BATCH: usize = 128;
/// With a greater lead, any move will do.
const MAX_SCORE: i32 = 900;

#[derive(clap::Args)]
pub struct FitPolicyArgs {
    /// Folders of games. In Schachen their searches must be deep enough to try every turn
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    #[arg(long, default_value_t = Variant::Schachen)]
    variant: Variant,
    /// The `policy_weights.rs` to write
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 3)]
    epochs: usize,
}

/// Adds the slopes of the cross-entropy to `gradient`, and gives that loss.
fn learn(choices: &[Choice], weights: &[f32], gradient: &mut [f32]) -> f32 {
    let likelihood_of =
        |places: &[usize]| places.iter().map(|&place| weights[place]).sum::<f32>().exp();
    let likelihoods: Vec<_> = choices.iter().map(|choice| likelihood_of(&choice.places)).collect();
    let (total, mut loss) = (likelihoods.iter().sum::<f32>(), 0.0);
    for (choice, likelihood) in choices.iter().zip(likelihoods) {
        let (share, target) = (likelihood / total, f32::from(choice.was_played));
        loss -= target * share.ln();
        for &place in &choice.places {
            gradient[place] += share - target;
        }
    }
    loss
}

pub fn run(args: &FitPolicyArgs) -> Result<()> {
    let weights = match args.variant {
        Variant::Chess => fit::<Chess>(args)?,
        Variant::Schachen => fit::<Schachen>(args)?,
        other @ Variant::SlidingGap => {
            bail!("{other} has no policy of its own: it uses that of chess")
        }
    };
    super::write_whole(&args.out, source(&weights).as_bytes())
}

/// The positions to learn from, each as its player saw it and with the move that a search chose.
fn samples<G: HasPolicy + Playable>(folders: &[PathBuf]) -> Result<Vec<(G, G::Move)>> {
    let mut samples = Vec::new();
    for folder in folders {
        for path in data::game_files(folder)? {
            for record in data::read_games::<G>(&path)? {
                let mut position = record.start;
                for (mv, score) in record.moves {
                    if score.is_some_and(|score| score.abs() <= MAX_SCORE) && position.teaches(mv) {
                        samples.push((position.seen_by(position.side_to_move()), mv));
                    }
                    position = position.play(mv);
                }
            }
        }
    }
    ensure!(!samples.is_empty(), "the folders hold too few games");
    Ok(samples)
}

fn fit<G: HasPolicy + Playable>(args: &FitPolicyArgs) -> Result<Vec<f32>> {
    let mut samples = samples::<G>(&args.folders)?;
    let mut weights = vec![0.0; G::TERM_COUNT * COLUMNS];
    let (mut adam, mut random) = (Adam::new(weights.len(), 0.3), StdRng::seed_from_u64(0));
    for epoch in 0..args.epochs {
        samples.shuffle(&mut random);
        let mut loss = 0.0;
        for (number, batch) in samples.chunks(BATCH).enumerate() {
            let mut gradient = vec![0.0; weights.len()];
            for (view, played) in batch {
                loss += f64::from(learn(&view.choices(*played), &weights, &mut gradient));
            }
            let done = epoch as f32 + (number * BATCH) as f32 / samples.len() as f32;
            adam.step(&mut weights, &gradient, cosine_rate(0.05, done / args.epochs as f32), 0.005);
        }
        let moves = samples.len();
        eprintln!(
            "epoch {}: cross-entropy {:.3} over {moves} moves",
            epoch + 1,
            loss / moves as f64
        );
    }
    Ok(weights)
}

fn source(weights: &[f32]) -> String {
    let mut text = String::from(
        "//! The policy's weights for each term, from pawn to king. `fit-policy` writes this file.\n\n\
         use super::policy::TERM_COUNT;\nuse crate::games::policy::COLUMNS;\n\n\
         #[rustfmt::skip]\npub static WEIGHTS: [[i16; COLUMNS]; TERM_COUNT] = [\n",
    );
    let logits: Vec<_> =
        weights.iter().map(|weight| (weight * LOGIT_UNIT as f32).round() as i16).collect();
    for line in logits.chunks(2 * COLUMNS) {
        let terms: Vec<_> = line.chunks(COLUMNS).map(|term| format!("{term:?},")).collect();
        let _ = writeln!(text, "    {}", terms.join(" "));
    }
    text + "];\n"
}

#[cfg(test)]
mod tests {
    use kachel::internals::games::StartOptions;

    use super::*;

    fn learns<G: HasPolicy>(played: &str) {
        let start = G::start(StartOptions::default());
        let choices = start.choices(start.parse_uci(played).unwrap());
        let mut weights = vec![0.0; G::TERM_COUNT * COLUMNS];
        let mut step = || {
            let mut gradient = vec![0.0; weights.len()];
            let loss = learn(&choices, &weights, &mut gradient);
            weights.iter_mut().zip(gradient).for_each(|(weight, slope)| *weight -= 0.2 * slope);
            loss
        };
        assert!((step() - (choices.len() as f32).ln()).abs() < 1e-4);
        assert!(std::iter::repeat_with(step).nth(100).unwrap() < 0.1);
    }

    #[test]
    fn the_slopes_lead_from_a_blind_guess_to_the_move_that_was_played() {
        learns::<Chess>("g1f3");
        learns::<Schachen>("d3d4,N@d3");
    }
}
