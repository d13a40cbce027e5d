//! `kachel analyse`: annotates the games of a file.

mod output;

use std::collections::VecDeque;
use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::limit::SearchArgs;
use crate::board::memory::most_threads;
use crate::engine::EngineError;
use crate::engine::analysis::{Analyst, AnalystPool, Judgement, PendingReview};
use crate::games::{Rules, Variant};
use crate::record::pgn::{Fault, Reader, Record, Wanted};
use crate::record::{AnyGame, FileError, TypedGame};

/// Games are read ahead until each analyst has this many plies waiting.
const PLIES_AHEAD: usize = 100;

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

/// A game that the pool is working on.
struct PendingGame {
    number: usize,
    /// With one more, so that a game with no moves counts too.
    plies: usize,
    /// One for each part between null moves.
    reviews: Vec<PendingReview>,
    write: Box<WriteGame>,
}

type WriteGame = dyn FnOnce(&[Judgement]) -> String;

impl PendingGame {
    fn start<G: Rules>(record: Record, pool: &AnalystPool, is_json: bool) -> Result<Self, Fault>
    where
        AnyGame: From<TypedGame<G>>,
    {
        let (mut parts, last) = record.play_with_passes::<G>()?;
        parts.push(last);
        let write = if is_json { output::json } else { output::pgn };
        Ok(Self {
            number: record.number,
            plies: record.moves.len() + 1,
            reviews: parts.iter().map(|part| pool.submit(part.clone().into())).collect(),
            write: Box::new(move |judgements| write(&record, &parts, judgements)),
        })
    }

    fn finish(self, progress: &ProgressBar) -> Result<(), Box<dyn Error>> {
        progress.set_message(format!("game {}", self.number));
        let mut judgements = Vec::new();
        for review in self.reviews {
            judgements.extend(review.wait(|moves| progress.inc(moves as u64))?);
        }
        let text = (self.write)(&judgements);
        Ok(progress.suspend(|| io::stdout().write_all(text.as_bytes()))?)
    }
}

pub fn run(args: &Args) -> super::Outcome {
    let mut reader = Reader::of(Wanted::Notes, super::replay::open(&args.file)?);
    let analysts = analysts(args)?;
    let plies_ahead = PLIES_AHEAD * analysts.len();
    let (pool, progress) = (AnalystPool::new(analysts)?, progress_bar());
    let (mut pending, mut exit_code) = (VecDeque::<PendingGame>::new(), None);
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
        match variant
            .and_then(|it| with_rules!(it, G => PendingGame::start::<G>(record, &pool, args.json)))
        {
            Ok(game) => pending.push_back(game),
            Err(fault) => {
                complain("error", &fault);
                exit_code = Some(ExitCode::FAILURE);
            }
        }
        exit_code.get_or_insert(ExitCode::SUCCESS);
        while pending.iter().skip(1).map(|game| game.plies).sum::<usize>() >= plies_ahead
            && let Some(oldest) = pending.pop_front()
        {
            oldest.finish(&progress)?;
        }
    };
    pending.into_iter().try_for_each(|game| game.finish(&progress))?;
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
    let style = ProgressStyle::with_template("{spinner} {msg}, {human_pos} plies judged");
    style.map_or_else(|_| ProgressBar::hidden(), |style| ProgressBar::no_length().with_style(style))
}
