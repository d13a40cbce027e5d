//! Fits the model behind `UCI_ShowWDL` to saved games, by maximum likelihood.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use kachel::Variant;
use kachel::internals::engine::{Facts, Playable, WdlModel};

use super::data::{self, Label, Source};
use super::target::Target;

#[derive(clap::Args)]
pub struct FitWdlArgs {
    /// Folders of games that were played to their end, or to a clear result
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    #[arg(long, default_value_t)]
    variant: Variant,
}

/// By material and score: how many positions were lost, drawn and won.
type Tallies = BTreeMap<(u32, i16), [f64; 3]>;

/// Scores are pooled in steps of this size.
const SCORE_STEP: f32 = 8.0;
/// How firmly a knot is held to the next. It decides only where there are few positions.
const STIFFNESS: f64 = 10.0;

pub fn run(args: &FitWdlArgs) -> Result<()> {
    let source = &Source { folders: args.folders.clone(), target: Target::default() };
    let samples = kachel::with_rules!(args.variant, G => data::load(source, |it: &G, label| (Playable::material(it), label)))?;
    let mut tallies = Tallies::new();
    for (material, Label { score, half_points, .. }) in samples.training {
        if score.abs() < 2000 {
            let score = ((f32::from(score) / SCORE_STEP).round() * SCORE_STEP) as i16;
            tallies.entry((material, score)).or_default()[usize::from(half_points)] += 1.0;
        }
    }
    let mut model = Facts::of(args.variant).wdl;
    let mut least = log_loss(&model, &tallies);
    for step in [1.3, 1.1, 1.03, 1.01] {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for index in 0..2 * model.knots.as_flattened().len() {
                let mut other = model;
                other.knots.as_flattened_mut()[index / 2] *=
                    if index % 2 == 0 { step } else { 1.0 / step };
                let log_loss = log_loss(&other, &tallies);
                if log_loss < least - 0.01 {
                    (model, least, has_moved) = (other, log_loss, true);
                }
            }
        }
    }
    println!("{:?}", model.knots.map(|knot| knot.map(f64::round)));
    Ok(())
}

/// The negative logarithm of the chance that the model gives to the games' results.
fn log_loss(model: &WdlModel, tallies: &Tallies) -> f64 {
    let bends = model
        .knots
        .windows(2)
        .flat_map(|two| [0, 1].map(|part| (two[0][part] / two[1][part]).ln()));
    let mut sum = STIFFNESS * bends.map(|bend| bend * bend).sum::<f64>();
    for (&(material, score), counts) in tallies {
        let [win, loss] = [score, -score].map(|lead| model.curve(material).win_chance(lead.into()));
        for (chance, count) in [loss, 1.0 - win - loss, win].into_iter().zip(counts) {
            sum -= count * chance.max(1e-4).ln();
        }
    }
    sum
}
