//! A quick match between two evaluations. It compares their judgement and ignores their speed.

use std::path::PathBuf;

use anyhow::Result;
use kachel::Variant;
use kachel::internals::record::opening::random_opening;
use kachel::internals::tournament::Pentanomial;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rayon::prelude::*;

use super::adjudication::Adjudication;
use super::playout::{self, Repetitions, SelfPlayer};
use crate::any_evaluator::{AnyEvaluator, Trainable};

#[derive(clap::Args)]
pub struct DuelArgs {
    /// The network to judge; if none, the handcrafted evaluation
    network: Option<PathBuf>,
    /// Its opponent; if none, the handcrafted evaluation
    opponent: Option<PathBuf>,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Each opening is played twice, colours swapped
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    /// The first player has this many times the nodes
    #[arg(long, default_value_t = 1)]
    odds: u64,
    /// For Schachen: how many of the players, from the first on, see the whole deal
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=2))]
    open_deal: u8,
    /// For sliding-gap
    #[arg(long, value_enum, default_value_t)]
    repetitions: Repetitions,
}

pub fn run(args: &DuelArgs) -> Result<()> {
    kachel::with_rules!(args.variant, G => duel::<G>(args))
}

fn duel<G: Trainable>(args: &DuelArgs) -> Result<()> {
    let ours = AnyEvaluator::new(G::VARIANT, args.network.as_deref())?;
    let theirs = AnyEvaluator::new(G::VARIANT, args.opponent.as_deref())?;
    let progress = super::progress_bar(args.games.div_ceil(2));
    let play_pair = |pair: u64| {
        let start = random_opening::<G>(&mut StdRng::seed_from_u64(pair));
        let [as_white, as_black] = [[0, 1], [1, 0]].map(|seats: [u8; 2]| {
            let mut players = seats.map(|number| {
                let (evaluator, odds) = if number == 0 { (&ours, args.odds) } else { (&theirs, 1) };
                let mut player =
                    SelfPlayer::new(evaluator.clone(), odds * args.nodes, args.repetitions);
                player.sees_all = number < args.open_deal;
                player
            });
            playout::play(start.clone(), &mut players, Adjudication::Wins)
                .map(|record| record.white_half_points)
        });
        progress.inc(1);
        Ok(usize::from(as_white? + 2 - as_black?))
    };
    let outcomes =
        (0..args.games.div_ceil(2)).into_par_iter().map(play_pair).collect::<Result<Vec<_>>>()?;
    progress.finish_and_clear();

    let mut pairs = Pentanomial::default();
    for &half_points in &outcomes {
        pairs.0[half_points] += 1;
    }
    let games = 2 * outcomes.len();
    let percent = 50.0 * outcomes.iter().sum::<usize>() as f64 / games as f64;
    println!("{games} games: {percent:.1}%, {pairs} Elo; pairs by half points {:?}", pairs.0);
    Ok(())
}
