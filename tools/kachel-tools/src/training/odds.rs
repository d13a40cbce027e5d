//! Fits the model behind `UCI_ShowWDL` to saved games, by maximum likelihood.

use anyhow::Result;
use kachel::internals::engine::OddsModel;

use super::data::{self, Label};

#[derive(clap::Args)]
pub struct FitOddsArgs {
    #[command(flatten)]
    source: data::Source,
}

pub fn run(args: &FitOddsArgs) -> Result<()> {
    let labels =
        kachel::with_rules!(args.source.target.variant, G => data::load(&args.source, |_: &G, label| label))?
            .training;
    let (mut model, mut step) = (OddsModel::of(args.source.target.variant), 32.0);
    let mut least = surprise(model, &labels);
    while step >= 0.5 {
        let neighbours = [(step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)]
            .map(|(a, b)| OddsModel { even_win: model.even_win + a, width: model.width + b });
        let valid =
            neighbours.into_iter().filter(|model| model.even_win > 0.0 && model.width > 0.0);
        match valid
            .map(|model| (model, surprise(model, &labels)))
            .find(|&(_, surprise)| surprise < least)
        {
            Some(better) => (model, least) = better,
            None => step /= 2.0,
        }
    }
    println!("even_win {:.0}, width {:.0}", model.even_win, model.width);
    Ok(())
}

/// The negative logarithm of the chance that the model gives to the games' results.
fn surprise(model: OddsModel, labels: &[Label]) -> f64 {
    let chance = |label: &Label| {
        let [win, loss] = [label.score, -label.score].map(|lead| model.win_chance(lead.into()));
        [loss, 1.0 - win - loss, win][usize::from(label.half_points)]
    };
    labels.iter().map(|label| -chance(label).max(1e-4).ln()).sum()
}
