//! `kachel analyse`: annotates the games of a file.

mod output;

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::limit::SearchArgs;
use crate::board::memory::most_threads;
use crate::engine::EngineError;
use crate::engine::analysis::{Analyst, AnalystPool, Review, Verdict};
use crate::games::{Rules, Variant};
use crate::record::pgn::{Fault, Reader, Record, Wanted};
use crate::record::{AnyGame, FileError, TypedGame};

#[derive(clap::Args)]
#[command(after_help = "\
Prints each game again, with an evaluation for each move, a mark and a better line for each fault,
and each player's accuracy. With no limit, a move takes a core about a tenth of a second.

Examples:
  kachel analyse games.pgn > annotated.pgn
  kachel analyse games.pgn --movetime 1000 --option Hash=256 --json")]
pub struct Args {
    /// A PGN file or a bare list of moves; - reads standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// The variant of games with no Variant tag [default: the one that their text implies]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
    #[command(flatten)]
    search: SearchArgs,
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// Print one JSON object for each game, a line each
    #[arg(long)]
    json: bool,
}

type WriteGame = Box<dyn FnOnce(&[Verdict]) -> String>;

fn start<G: Rules>(record: &Record, is_json: bool) -> Result<(WriteGame, Review), Fault>
where
    AnyGame: From<TypedGame<G>>,
{
    let (number, tree) = (record.number, record.tree(G::VARIANT)?);
    let (mut parts, last) = record.play_with_passes::<G>()?;
    parts.push(last);
    let write = if is_json { output::json } else { output::pgn };
    let review = Review::new(&parts.iter().cloned().map(AnyGame::from).collect::<Vec<_>>());
    Ok((Box::new(move |verdicts| write(number, tree, &parts, verdicts)), review))
}

/// Prints the oldest game, and says whether there was one.
fn finish(
    pool: &mut AnalystPool<(usize, WriteGame)>,
    progress: &ProgressBar,
) -> Result<bool, Box<dyn Error>> {
    let show = |(number, _): &(usize, _), share: f64| {
        progress.set_message(format!("game {number}, {:.0}%", 100.0 * share));
    };
    let Some(((_, write), verdicts)) = pool.next_done(show)? else { return Ok(false) };
    progress.suspend(|| io::stdout().write_all(write(&verdicts).as_bytes()))?;
    Ok(true)
}

pub fn run(args: &Args) -> super::Outcome {
    let mut reader = Reader::of(Wanted::Everything, super::replay::open(&args.file)?);
    let (mut pool, progress) = (AnalystPool::new(analysts(args)?)?, progress_bar());
    let mut exit_code = None;
    let end = loop {
        let record = match reader.next_game() {
            Ok(Some(record)) => record,
            end => break end,
        };
        let number = record.number;
        let complain = |kind: &str, fault: &Fault| {
            let error = reader.lines().error_at(fault.line, format!("game {number}: {fault}"));
            let _ = progress.suspend(|| writeln!(io::stderr(), "{kind}: {error}"));
        };
        if let Some(doubt) = &record.doubt {
            complain("warning", doubt);
        }
        let variant = record.variant(args.variant);
        match variant.and_then(|it| with_rules!(it, G => start::<G>(&record, args.json))) {
            Ok((write, review)) => pool.submit((number, write), review),
            Err(fault) => {
                complain("error", &fault);
                exit_code = Some(ExitCode::FAILURE);
            }
        }
        exit_code.get_or_insert(ExitCode::SUCCESS);
        if pool.is_full() {
            finish(&mut pool, &progress)?;
        }
    };
    while finish(&mut pool, &progress)? {}
    progress.finish_and_clear();
    end?;
    Ok(exit_code.ok_or_else(|| FileError::new(&args.file, "there is no game in it"))?)
}

/// Enough of them to keep the cores busy.
fn analysts(args: &Args) -> Result<Vec<Analyst>, EngineError> {
    let (variant, search) = (args.variant.unwrap_or_default(), &args.search);
    let new = || Analyst::new(variant, search.limits(), &search.options);
    let (first, cores) = (new()?, std::thread::available_parallelism().map_or(1, usize::from));
    let count = args.concurrency.map_or(cores / first.threads(), usize::from);
    // Each has a thread that waits and one that searches.
    let others = (1..count.min(most_threads() / 2)).map(|_| new());
    [Ok(first)].into_iter().chain(others).collect()
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg}");
    style.map_or_else(|_| ProgressBar::hidden(), |style| ProgressBar::no_length().with_style(style))
}
