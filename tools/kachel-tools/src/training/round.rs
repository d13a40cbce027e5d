//! A whole round: play, train, play a match, and keep the winner.
//!
//! Each step leaves its result in the round's folder, so the same command goes on after a stop.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::data::Source;
use super::selfplay::Generator;
use super::target::Target;
use super::trainer::{self, Schedule};
use super::write_whole;
use crate::contestant::read_network;
use crate::matches::{self, MatchResult};

#[derive(clap::Args)]
pub struct RoundArgs {
    /// A folder of its own for each round
    folder: PathBuf,
    /// The network to start from. A winner replaces it
    #[arg(long)]
    network: PathBuf,
    /// The `kachel` program that plays the match
    #[arg(long)]
    engine: PathBuf,
    /// How long to play new games
    #[arg(long)]
    minutes: u32,
    /// Folders of earlier games to train on as well
    #[arg(long, num_args = 1..)]
    with: Vec<PathBuf>,
    /// The games of the match
    #[arg(long, default_value_t = 1000)]
    games: u32,
    /// A limit as `kachel match` takes it
    #[arg(long, default_value = "tc=0.5+0.005")]
    limit: String,
    #[command(flatten)]
    generator: Generator,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    schedule: Schedule,
}

pub fn run(args: &RoundArgs) -> Result<()> {
    let variant = args.target.variant;
    let [games, old, new] = ["games", "old.nnue", "new.nnue"].map(|name| args.folder.join(name));
    // Hours of play should not end in a program that does not start.
    let version = std::process::Command::new(&args.engine).arg("--version").output();
    version.with_context(|| format!("cannot start {}", args.engine.display()))?;
    if !old.exists() {
        read_network(&args.network, variant)?;
        fs::create_dir_all(&games).with_context(|| format!("cannot create {}", games.display()))?;
        write_whole(&old, &fs::read(&args.network)?)?;
    }
    if !new.exists() {
        play_for_minutes(args, &old, &games)?;
        let folders = args.with.iter().cloned().chain([games]).collect();
        let source = Source { folders, validate_on: None, target: args.target };
        let checkpoint = args.folder.join("checkpoint.nnue");
        trainer::train(
            &source,
            &args.schedule,
            Some(&old),
            &checkpoint,
            args.generator.seed.into(),
        )?;
        fs::rename(checkpoint, &new)?;
    }
    let MatchResult { games, wins, losses, elo, elo_error } = play_match(args, &new, &old)?;
    let figure = |elo: Option<f64>| elo.map_or("?".into(), |elo| format!("{elo:.0}"));
    println!(
        "{games} games: {wins} won, {losses} lost, {} +/- {} Elo",
        figure(elo),
        figure(elo_error)
    );
    if wins > losses {
        write_whole(&args.network, &fs::read(&new)?)?;
        println!(
            "The new network is now {}. Its bench signature is new too.",
            args.network.display()
        );
    } else {
        println!("The old network stays. Give these games to the next round by --with.");
    }
    Ok(())
}

/// The seconds that earlier runs have played count too.
fn play_for_minutes(args: &RoundArgs, network: &Path, games: &Path) -> Result<()> {
    let clock = args.folder.join("seconds");
    let before: u64 = if clock.exists() { fs::read_to_string(&clock)?.trim().parse()? } else { 0 };
    let (started, seconds) = (Instant::now(), 60 * u64::from(args.minutes));
    let progress = Mutex::new(super::progress_bar(seconds));
    let wants = |_| {
        let progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
        let played = (Duration::from_secs(before) + started.elapsed()).as_secs();
        if played != progress.position() {
            progress.set_position(played);
            write_whole(&clock, played.to_string().as_bytes())?;
        }
        Ok(played < seconds)
    };
    args.generator.play(args.target.variant, Some(network), games, &wants)
}

fn play_match(args: &RoundArgs, new: &Path, old: &Path) -> Result<MatchResult> {
    let pgn = args.folder.join("match.pgn");
    let mut command = matches::command(&args.engine, args.games, args.generator.seed.into());
    command.args(["--variant", args.target.variant.name()]).arg("--pgn").arg(&pgn);
    command.args(pgn.exists().then_some("--resume"));
    matches::quick_games(&mut command, &args.limit);
    for (name, network) in [("name=new", new), ("name=old", old)] {
        command.args(["--engine", name, &format!("option.EvalFile={}", network.display())]);
    }
    matches::run(command)
}
