//! `kachel perft`: counts the leaves of the move tree.

mod against;
mod job;
mod suite;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::error::ErrorKind;
use clap::{ValueHint, value_parser};

use super::Outcome;
use crate::games::{Conventions, Rules, StartOptions, Variant};
use crate::perft::{self, MAX_DEPTH, Stats};
use crate::tournament::suite::{Counter, PerftPeer};
use job::Job;

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
#[command(
    allow_negative_numbers = true,
    override_usage = "kachel perft DEPTH [OPTIONS]\n       kachel perft --suite FILE [OPTIONS]",
    after_help = "\
Examples:
  kachel perft 7
  kachel perft 3 --moves e2e4 e7e5 --divide --stats
  kachel perft 4 --variant sliding-gap
  kachel perft --suite tests/perft/chess.epd --max-depth 4
  kachel perft 5 --against stockfish
  kachel perft --suite tests/perft/chess.epd --max-depth 3 --against 'python3 engine.py'"
)]
pub struct Args {
    /// How many plies to play
    #[arg(required_unless_present = "suite", value_parser = depths())]
    depth: Option<u32>,
    /// chess, sliding-gap or schachen
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
    /// The position to start from [default: startpos]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, such as e4 or e2e4
    #[arg(long, value_name = "M", num_args = 0..)]
    moves: Vec<String>,
    /// Read X-FEN and Shredder FEN, and write castling as king takes rook
    #[arg(long)]
    chess960: bool,
    /// Print the count below each move
    #[arg(long)]
    divide: bool,
    /// Also count the captures, checks, mates and so on of the last ply (slow)
    #[arg(long)]
    stats: bool,
    /// How many threads count
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Remember counts in a table of this size; 0 for none
    #[arg(long, value_name = "MIB", default_value_t = 0, value_parser = value_parser!(u32).range(..=1 << 20))]
    hash: u32,
    /// Check each line of a file: FEN ;D1 n ;D2 n ...
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath,
        conflicts_with_all = ["depth", "fen", "moves", "divide", "stats"])]
    suite: Option<PathBuf>,
    /// With --suite: leave out the counts that lie deeper
    #[arg(long, value_name = "N", conflicts_with = "depth", value_parser = value_parser!(u32).range(1..))]
    max_depth: Option<u32>,
    /// Compare with this engine or perftree script, and find the first position where the moves differ
    #[arg(long, value_name = "ENGINE", value_hint = ValueHint::CommandName,
        conflicts_with_all = ["divide", "stats"])]
    against: Option<String>,
    /// With --against: run it for each answer as SCRIPT DEPTH FEN MOVES [default: if it knows no uci]
    #[arg(long, requires = "against")]
    perftree: bool,
    /// With --against: the engine's command, which the depth follows
    #[arg(long, value_name = "WORDS", requires = "against", default_value = "go perft")]
    command: String,
    /// With --against: the engine's arguments, which may also stand in quotes with its name
    #[arg(last = true, value_name = "ARG", requires = "against")]
    arguments: Vec<String>,
    /// With --against: how long to wait for an answer [default: 10, and 1 per million leaves]
    #[arg(long, value_name = "SECONDS", requires = "against", value_parser = value_parser!(u64).range(1..=1 << 30))]
    timeout: Option<u64>,
    #[command(flatten)]
    input: super::input::InputArgs,
}

fn depths() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(..=i64::from(MAX_DEPTH))
}

pub fn run(args: &Args) -> Outcome {
    if args.chess960 && !Conventions::of(args.variant).has_chess960 {
        let message = format!("--chess960 does not apply to {}\n", args.variant);
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message).into());
    }
    let job = Job::new(args.threads.into(), args.hash as usize)?;
    with_rules!(args.variant, G => run_by::<G>(args, &job))
}

fn run_by<G: Rules>(args: &Args, job: &Job) -> Outcome {
    let (position, depth) = (position::<G>(args)?, args.depth.unwrap_or_default());
    let config = args.against.as_deref().map(|name| against::config(args, name)).transpose()?;
    let peer = config.as_ref().map(|config| PerftPeer::start::<G>(config, args.chess960));
    match (&args.suite, peer.transpose()?.as_mut()) {
        (Some(file), peer) => suite::check::<G>(args, file, peer, job),
        (None, Some(peer)) => against::compare(peer, &position, depth, job),
        (None, None) => count(args, &position, depth, job),
    }
}

/// The position after `--fen` and `--moves`.
fn position<G: Rules>(args: &Args) -> Result<G, Box<dyn Error>> {
    let mut position = G::start(StartOptions { chess960: args.chess960, ..Default::default() });
    if let Some(fen) = args.fen.as_deref().filter(|fen| fen.trim() != "startpos") {
        let parsed = G::parse(fen, args.chess960).map_err(|error| format!("--fen: {error}"))?;
        for warning in parsed.dropped {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        position = parsed.position;
    }
    let words = args.moves.iter().flat_map(|list| list.split_whitespace());
    let texts = words.map(without_move_number).filter(|text| !text.is_empty());
    for (number, text) in (1..).zip(texts) {
        let mv = position.parse_uci(text).or_else(|_| position.parse_san(text));
        position = position.play(mv.map_err(|error| format!("--moves, move {number}: {error}"))?);
    }
    Ok(position)
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

fn count<G: Rules>(args: &Args, position: &G, depth: u32, job: &Job) -> Outcome {
    let started = Instant::now();
    let counts = job.divide(position, depth)?;
    let elapsed = started.elapsed();
    let leaves = if depth == 0 { 1 } else { perft::total(&counts) };

    let mut out = io::stdout().lock();
    if args.divide {
        let mut lines: Vec<_> = counts.iter().map(|&(mv, n)| (position.uci(mv), n)).collect();
        lines.sort_unstable();
        for (text, count) in lines {
            writeln!(out, "{text}: {count}")?;
        }
        writeln!(out)?;
    }
    if args.stats {
        write_stats(&mut out, &job.stats(position, depth)?, G::VARIANT)?;
    }
    writeln!(out, "Nodes searched: {leaves}")?;
    job.report_speed(leaves, elapsed);
    Ok(ExitCode::SUCCESS)
}

fn write_stats(out: &mut impl Write, stats: &Stats, variant: Variant) -> io::Result<()> {
    writeln!(out, "Captures: {}", stats.captures)?;
    writeln!(out, "En passant: {}", stats.en_passant)?;
    writeln!(out, "Castlings: {}", stats.castlings)?;
    writeln!(out, "Promotions: {}", stats.promotions)?;
    writeln!(out, "Checks: {}", stats.checks)?;
    writeln!(out, "Mates: {}", stats.mates)?;
    match variant {
        Variant::Chess => Ok(()),
        Variant::SlidingGap => writeln!(out, "Slides: {}", stats.slides),
        Variant::Schachen => writeln!(out, "Drops: {}", stats.drops),
    }
}
