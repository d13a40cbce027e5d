//! The data generator. A shard depends only on the seed and its number, so a stopped run goes on
//! with the shards that are missing.

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use kachel::Variant;
use kachel::internals::games::{Hidden, Searchable};
use kachel::internals::record::OpeningFile;
use kachel::internals::record::opening::{random_opening, random_opening_from};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::adjudication::Adjudication;
use super::playout::{self, Repetitions, SelfPlayer};
use super::recipe::Recipe;
use super::shard;
use crate::any_evaluator::{AnyEvaluator, Trainable};

const GAMES_PER_SHARD: u64 = 200;

#[derive(clap::Args)]
pub struct DatagenArgs {
    /// The games are like those of the last stage that plays any
    recipe: PathBuf,
    /// The folder for the shards
    folder: PathBuf,
    /// The network that plays
    #[arg(long)]
    network: PathBuf,
    #[arg(long)]
    games: u64,
    /// Runs with the same seed play the same openings, so give each its own
    #[arg(long)]
    seed: u16,
}

pub fn run(args: &DatagenArgs) -> Result<()> {
    let recipe = Recipe::read(&args.recipe)?;
    let play = recipe.stages.iter().rev().find_map(|stage| stage.play.as_ref());
    let play = play.context("no stage of the recipe plays games")?;
    let datagen = Datagen { variant: recipe.variant, play, seed: args.seed, round: 0 };
    datagen.run(Some(&args.network), args.games, &args.folder)
}

/// How the games of a recipe's stage are played.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// No iteration starts after this many nodes.
    nodes: u64,
    /// Up to this many plies of each search's PV are played before the next search. The positions
    /// are then less alike, and are those on which a search has relied.
    pv_plies: Option<NonZeroU8>,
    /// Most games are broken off after the middlegame. Their results are then guesses.
    #[serde(default)]
    middlegames: bool,
    /// Games start from these, each followed by a few random plies.
    pub openings: Option<PathBuf>,
    /// For sliding-gap.
    #[serde(default)]
    repetitions: Repetitions,
}

impl Play {
    fn pv_plies(&self) -> usize {
        self.pv_plies.map_or(1, NonZeroU8::get).into()
    }

    pub fn check(&self, variant: Variant) -> Result<()> {
        if kachel::with_rules!(variant, G => <<G as Searchable>::Hidden as Hidden<G>>::EXISTS) {
            ensure!(
                self.pv_plies() == 1,
                "in {variant} a PV only guesses the other player's turns"
            );
            ensure!(!self.middlegames, "in {variant} the number of pieces does not tell the phase");
        }
        Ok(())
    }
}

pub struct Datagen<'a> {
    pub variant: Variant,
    pub play: &'a Play,
    pub seed: u16,
    pub round: u32,
}

impl Datagen<'_> {
    /// Plays shard after shard on all threads.
    pub fn run(&self, network: Option<&Path>, games: u64, folder: &Path) -> Result<()> {
        let evaluator = AnyEvaluator::new(self.variant, network)?;
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        kachel::with_rules!(self.variant, G => self.play_shards::<G>(&evaluator, games, folder))
    }

    fn play_shards<G: Trainable>(
        &self,
        evaluator: &AnyEvaluator,
        games: u64,
        folder: &Path,
    ) -> Result<()> {
        let read = |path| OpeningFile::<G>::read(path, false);
        let openings = self.play.openings.as_deref().map(read).transpose()?;
        let (progress, next) = (super::progress_bar(games), AtomicU64::new(0));
        let work = |_: rayon::BroadcastContext| loop {
            let number = next.fetch_add(1, Relaxed);
            let games = games.saturating_sub(number * GAMES_PER_SHARD).min(GAMES_PER_SHARD);
            if games == 0 {
                return Ok(());
            }
            let Self { variant, seed, round, .. } = *self;
            let name = format!("{variant}-{seed}-{round}-{number:06}.{}", shard::EXTENSION);
            let path = folder.join(name);
            if !path.exists() {
                let seed = u64::from(seed) << 48 | u64::from(round) << 32 | number;
                let records = self.play_shard(evaluator, openings.as_ref(), seed, games)?;
                super::write_whole(&path, &shard::encode(&records))?;
            }
            progress.inc(games);
        };
        rayon::broadcast(work).into_iter().collect::<Result<()>>()?;
        progress.finish_and_clear();
        Ok(())
    }

    fn play_shard<G: Trainable>(
        &self,
        evaluator: &AnyEvaluator,
        openings: Option<&OpeningFile<G>>,
        seed: u64,
        games: u64,
    ) -> Result<Vec<shard::Record<G>>> {
        let (play, mut random) = (self.play, StdRng::seed_from_u64(seed));
        // Players who know different things cannot share what they learn.
        let player = |_| {
            let mut player = SelfPlayer::new(evaluator.clone(), play.nodes, play.repetitions);
            player.pv_plies = play.pv_plies();
            player
        };
        let mut players: Vec<_> = (0..=u8::from(G::Hidden::EXISTS)).map(player).collect();
        let usual = if play.middlegames { Adjudication::Endgames } else { Adjudication::Wins };
        let game = |_| {
            let start = match openings {
                Some(file) => random_opening_from(file, &mut random),
                None => random_opening(&mut random),
            };
            playout::play(start, &mut players, usual.or_later(&mut random))
        };
        (0..games).map(game).collect()
    }
}
