//! The data generator. A shard depends only on the seed and its number, so a stopped run goes on
//! with the shards that are missing.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use kachel::Variant;
use kachel::internals::games::Hidden;
use kachel::internals::record::OpeningFile;
use kachel::internals::record::opening::{random_opening, random_opening_from};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::adjudication::Adjudication;
use super::playout::{self, Repetitions, Trainee};
use super::shard;
use crate::contestant::{Contestant, Trainable};

const GAMES_PER_SHARD: u64 = 200;

#[derive(clap::Args)]
pub struct SelfplayArgs {
    /// The folder for the shards
    folder: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Rounded up to whole shards
    #[arg(long)]
    games: u64,
    /// Evaluate with this network rather than with the handcrafted terms
    #[arg(long)]
    network: Option<PathBuf>,
    #[command(flatten)]
    generator: Generator,
}

#[derive(clap::Args)]
pub struct Generator {
    /// No iteration starts after this many nodes
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    /// Play up to this many plies of each search's PV before the next search. In chess 5 or more
    /// make far better data
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    stride: u8,
    /// Break most games off after the middlegame, where chess is mostly decided. Their results are
    /// then guesses
    #[arg(long)]
    middlegames: bool,
    /// Start from these openings, each followed by a few random plies
    #[arg(long)]
    openings: Option<PathBuf>,
    /// For sliding-gap
    #[arg(long, value_enum, default_value_t)]
    repetitions: Repetitions,
    /// Runs with the same seed play the same openings
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
}

pub fn run(args: &SelfplayArgs) -> Result<()> {
    let shards = args.games.div_ceil(GAMES_PER_SHARD);
    let progress = super::progress_bar(shards);
    let wants = |shard| {
        progress.set_position(shard);
        Ok(shard < shards)
    };
    args.generator.play(args.variant, args.network.as_deref(), &args.folder, &wants)?;
    progress.finish_and_clear();
    Ok(())
}

impl Generator {
    /// Plays shard after shard on all threads, for as long as `wants` the next one's number.
    pub fn play(
        &self,
        variant: Variant,
        network: Option<&Path>,
        folder: &Path,
        wants: &(dyn Fn(u64) -> Result<bool> + Sync),
    ) -> Result<()> {
        let contestant = Contestant::new(variant, network)?;
        kachel::with_rules!(variant, G => self.play_shards::<G>(&contestant, folder, wants))
    }

    fn play_shards<G: Trainable>(
        &self,
        contestant: &Contestant,
        folder: &Path,
        wants: &(dyn Fn(u64) -> Result<bool> + Sync),
    ) -> Result<()> {
        ensure!(
            self.stride == 1 || !G::Hidden::EXISTS,
            "--stride must be 1 in {}: a PV only guesses the other player's turns",
            G::VARIANT
        );
        ensure!(
            !self.middlegames || !G::Hidden::EXISTS,
            "--middlegames cannot be used in {}: the number of men does not tell a game's stage",
            G::VARIANT
        );
        let read = |path| OpeningFile::<G>::read(path, false);
        let openings = self.openings.as_deref().map(read).transpose()?;
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let (next, positions) = (AtomicU64::new(0), AtomicU64::new(0));
        let work = |_: rayon::BroadcastContext| loop {
            let number = next.fetch_add(1, Relaxed);
            if !wants(number)? {
                return Ok(());
            }
            let path = folder.join(format!(
                "{}-{}-{number:06}.{}",
                G::VARIANT,
                self.seed,
                shard::EXTENSION
            ));
            if !path.exists() {
                let searched = self.play_shard(contestant, openings.as_ref(), number, &path)?;
                positions.fetch_add(searched as u64, Relaxed);
            }
        };
        rayon::broadcast(work).into_iter().collect::<Result<()>>()?;
        eprintln!("{} new positions", positions.into_inner());
        Ok(())
    }

    /// Returns the number of positions that were searched.
    fn play_shard<G: Trainable>(
        &self,
        contestant: &Contestant,
        openings: Option<&OpeningFile<G>>,
        number: u64,
        path: &Path,
    ) -> Result<usize> {
        let mut random = StdRng::seed_from_u64(u64::from(self.seed) << 32 | number);
        // Players who know different things cannot share what they learn.
        let trainee = |_| {
            let mut trainee = Trainee::new(contestant.clone(), self.nodes, self.repetitions);
            trainee.stride = self.stride.into();
            trainee
        };
        let mut players: Vec<_> = (0..=u8::from(G::Hidden::EXISTS)).map(trainee).collect();
        let usual = if self.middlegames { Adjudication::Endgames } else { Adjudication::Wins };
        let game = |_| {
            let start = match openings {
                Some(file) => random_opening_from(file, &mut random),
                None => random_opening(&mut random),
            };
            playout::play(start, &mut players, usual.or_later(&mut random))
        };
        let records = (0..GAMES_PER_SHARD).map(game).collect::<Result<Vec<_>>>()?;
        super::write_whole(path, &shard::encode(&records))?;
        Ok(records.iter().flat_map(|record| &record.moves).filter(|ply| ply.1.is_some()).count())
    }
}
