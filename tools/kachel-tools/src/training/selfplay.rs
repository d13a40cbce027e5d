//! The data generator. A shard depends only on the seed and its number, so a stopped run goes on
//! with the shards that are missing.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use kachel::Variant;
use kachel::internals::record::opening::random_opening;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::data::SHARD_EXTENSION;
use super::playout::{self, Repetitions, Trainee};
use crate::contestant::{Contestant, Trainable};

const GAMES_PER_SHARD: u64 = 200;
/// The share of games that are played to the end, so that won endings are seen too.
const PLAYED_OUT: f64 = 0.12;

#[derive(clap::Args)]
pub struct SelfplayArgs {
    /// The folder for the shards
    folder: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Rounded up to whole shards
    #[arg(long)]
    games: u64,
    /// No iteration starts after this many nodes
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    /// For sliding-gap
    #[arg(long, value_enum, default_value_t)]
    repetitions: Repetitions,
    /// Evaluate with this network rather than with the handcrafted terms
    #[arg(long)]
    network: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub fn run(args: &SelfplayArgs) -> Result<()> {
    kachel::with_rules!(args.variant, G => generate::<G>(args))
}

fn generate<G: Trainable>(args: &SelfplayArgs) -> Result<()> {
    let contestant = Contestant::new::<G>(args.network.as_deref())?;
    std::fs::create_dir_all(&args.folder)
        .with_context(|| format!("cannot create {}", args.folder.display()))?;
    let shards = args.games.div_ceil(GAMES_PER_SHARD);
    let (progress, positions) = (super::progress_bar(shards), AtomicU64::new(0));
    (0..shards).par_bridge().try_for_each(|shard| -> Result<()> {
        let name = format!("{}-{}-{shard:06}.{SHARD_EXTENSION}", args.variant, args.seed);
        let path = args.folder.join(name);
        if !path.exists() {
            let mut random = StdRng::seed_from_u64(u64::from(args.seed) << 32 | shard);
            let mut player = [Trainee::new(contestant.clone(), args.nodes, args.repetitions)];
            let mut text = String::new();
            for _ in 0..GAMES_PER_SHARD {
                let start = random_opening::<G>(&mut random);
                let record = playout::play(start, &mut player, !random.random_bool(PLAYED_OUT))?;
                positions.fetch_add(record.moves.len() as u64, Relaxed);
                text += &record.line();
            }
            super::write_whole(&path, text.as_bytes())?;
        }
        progress.set_message(format!("shards, {} new positions", positions.load(Relaxed)));
        progress.inc(1);
        Ok(())
    })?;
    progress.finish_and_clear();
    eprintln!("{shards} shards, {} new positions", positions.into_inner());
    Ok(())
}
