//! Fits Schachen's policy: a softmax over the merits of all turns should give the one that was played.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use kachel::internals::board::Kind;
use kachel::internals::games::schachen::policy::{
    COLUMNS, MERIT_UNIT, MeritTally, Site, TERM_COUNT, step_terms,
};
use kachel::internals::games::schachen::{Move, Schachen};
use kachel::internals::games::{Rules, Searchable};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::trainer::adam::{Adam, cosine_rate};
use super::{data, shard};

const BATCH: usize = 128;
/// With a greater lead, any turn will do.
const MAX_SCORE: i32 = 900;

#[derive(clap::Args)]
pub struct FitPolicyArgs {
    /// Folders of shards, from searches that were deep enough to try every turn
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The `policy_weights.rs` to write
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 3)]
    epochs: usize,
}

/// Terms, each with the kinds that it applies to.
#[derive(Default)]
struct TermList(Vec<(usize, u32)>);

impl MeritTally for TermList {
    fn add(&mut self, term: usize, kinds: u32) {
        self.0.push((term, kinds));
    }
}

impl TermList {
    fn places(self, kind: Kind) -> impl Iterator<Item = usize> {
        let own = self.0.into_iter().filter(move |(_, kinds)| kinds >> kind.index() & 1 != 0);
        own.map(move |(term, _)| term * COLUMNS + kind.index())
    }
}

/// For each turn: the places of its weights, and whether it was played.
fn choices(view: &Schachen, played: Move) -> Vec<(Vec<usize>, bool)> {
    let cache = view.check_info();
    let choice = |turn: Move| {
        let mut places: Vec<_> =
            step_terms::<TermList>(view, &cache, turn).places(turn.mover).collect();
        if let Some(drop) = turn.drop {
            let site = Site::<TermList>::new(view, &cache, drop.to);
            places.extend(site.of_turn(view, &cache, turn).places(drop.kind));
        }
        (places, turn == played)
    };
    view.legal_moves().into_iter().map(choice).collect()
}

/// Adds the slopes of the cross-entropy to `gradient`, and gives that loss.
fn learn(choices: &[(Vec<usize>, bool)], weights: &[f32], gradient: &mut [f32]) -> f32 {
    let odds_of = |places: &[usize]| places.iter().map(|&place| weights[place]).sum::<f32>().exp();
    let odds: Vec<_> = choices.iter().map(|(places, _)| odds_of(places)).collect();
    let (total, mut loss) = (odds.iter().sum::<f32>(), 0.0);
    for ((places, was_played), odds) in choices.iter().zip(odds) {
        let (share, target) = (odds / total, f32::from(*was_played));
        loss -= target * share.ln();
        for &place in places {
            gradient[place] += share - target;
        }
    }
    loss
}

pub fn run(args: &FitPolicyArgs) -> Result<()> {
    let mut samples = Vec::new();
    for folder in &args.folders {
        for path in data::shards(folder)? {
            for record in shard::read::<Schachen>(&path)? {
                let mut position = record.start;
                for (turn, score) in record.moves {
                    let side = position.side_to_move();
                    if score.is_some_and(|score| score.abs() <= MAX_SCORE)
                        && position.stock(side).hand.size() > 0
                    {
                        samples.push((position.seen_by(side), turn));
                    }
                    position = position.play(turn);
                }
            }
        }
    }
    ensure!(!samples.is_empty(), "the folders hold too few games");
    let mut weights = vec![0.0; TERM_COUNT * COLUMNS];
    let (mut adam, mut random) = (Adam::new(weights.len(), 0.3), StdRng::seed_from_u64(0));
    for epoch in 0..args.epochs {
        samples.shuffle(&mut random);
        let mut loss = 0.0;
        for (number, batch) in samples.chunks(BATCH).enumerate() {
            let mut gradient = vec![0.0; weights.len()];
            for (view, played) in batch {
                loss += f64::from(learn(&choices(view, *played), &weights, &mut gradient));
            }
            let done = epoch as f32 + (number * BATCH) as f32 / samples.len() as f32;
            adam.step(&mut weights, &gradient, cosine_rate(0.05, done / args.epochs as f32), 0.005);
        }
        let turns = samples.len();
        eprintln!(
            "epoch {}: cross-entropy {:.3} over {turns} turns",
            epoch + 1,
            loss / turns as f64
        );
    }
    super::write_whole(&args.out, source(&weights).as_bytes())
}

fn source(weights: &[f32]) -> String {
    let mut text = String::from(
        "//! The policy's weights for each term, from pawn to king. `fit-policy` writes this file.\n\n\
         use super::policy::{COLUMNS, TERM_COUNT};\n\n\
         #[rustfmt::skip]\npub static WEIGHTS: [[i16; COLUMNS]; TERM_COUNT] = [\n",
    );
    let merits: Vec<_> =
        weights.iter().map(|weight| (weight * MERIT_UNIT as f32).round() as i16).collect();
    for line in merits.chunks(2 * COLUMNS) {
        let terms: Vec<_> = line.chunks(COLUMNS).map(|term| format!("{term:?},")).collect();
        let _ = writeln!(text, "    {}", terms.join(" "));
    }
    text + "];\n"
}

#[cfg(test)]
mod tests {
    use kachel::internals::games::StartOptions;

    use super::*;

    #[test]
    fn the_slopes_lead_from_a_blind_guess_to_the_turn_that_was_played() {
        let start = Schachen::start(StartOptions::default());
        let choices = choices(&start, start.parse_uci("d3d4,N@d3").unwrap());
        let mut weights = vec![0.0; TERM_COUNT * COLUMNS];
        let mut step = || {
            let mut gradient = vec![0.0; weights.len()];
            let loss = learn(&choices, &weights, &mut gradient);
            weights.iter_mut().zip(gradient).for_each(|(weight, slope)| *weight -= 0.2 * slope);
            loss
        };
        assert!((step() - (choices.len() as f32).ln()).abs() < 1e-4);
        assert!(std::iter::repeat_with(step).nth(100).unwrap() < 0.1);
    }
}
