//! `kachel replay`: checks the games of a file.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::ProgressBar;

use crate::games::{Rules, Status, Variant};
use crate::record::pgn::{Fault, GameResult, Reader, Record};
use crate::record::{FileError, Lines};

#[derive(clap::Args)]
#[command(after_help = "\
Prints one line for each game: its status, a tab, and its final position.

Examples:
  kachel replay games.pgn
  kachel replay log.txt --variant sliding-gap")]
pub struct Args {
    /// A PGN file or a bare list of moves; - reads standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// The variant of games with no Variant tag [default: the one that their text implies]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
}

pub fn run(args: &Args) -> super::Outcome {
    let mut reader = Reader::new(open(&args.file)?);
    let mut out = BufWriter::new(io::stdout().lock());
    // On a terminal the games' own lines show the progress.
    let progress = if io::stdout().is_terminal() { ProgressBar::hidden() } else { progress_bar() };
    let mut exit_code = None;
    while let Some(record) = reader.next_game()? {
        let mut complain = |kind: &str, line: usize, reason: &dyn std::fmt::Display| {
            let message =
                reader.lines().error_at(line, format!("game {}: {reason}", record.number));
            let _ = progress.suspend(|| writeln!(io::stderr(), "{kind}: {message}"));
            out.flush()
        };
        match record.variant(args.variant).and_then(|v| with_rules!(v, G => check::<G>(&record))) {
            Ok(Checked { status, position, warnings }) => {
                warnings
                    .iter()
                    .try_for_each(|warning| complain("warning", record.line, warning))?;
                writeln!(out, "{status}\t{position}")?;
                exit_code.get_or_insert(ExitCode::SUCCESS);
            }
            Err(fault) => {
                complain("error", fault.line, &fault)?;
                exit_code = Some(ExitCode::FAILURE);
            }
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    out.flush()?;
    Ok(exit_code.ok_or_else(|| FileError::new(&args.file, "there is no game in it"))?)
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Lines<'static>, FileError> {
    if path == Path::new("-") {
        return Ok(Lines::new(io::stdin(), Path::new("standard input")));
    }
    Lines::open(path)
}

/// Counts games.
pub fn progress_bar() -> ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{spinner} {human_pos} games");
    let bar =
        style.map_or_else(|_| ProgressBar::hidden(), |s| ProgressBar::no_length().with_style(s));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

struct Checked {
    status: Status,
    position: String,
    warnings: Vec<String>,
}

fn check<G: Rules>(record: &Record) -> Result<Checked, Fault> {
    let (_, game) = record.play_with_passes::<G>()?;
    let mut warnings = record.setup::<G>()?.map(|setup| setup.dropped).unwrap_or_default();
    warnings.extend(record.doubt.iter().map(ToString::to_string));
    let status = game.status();
    // Players may agree, resign or lose on time in any position but these.
    if matches!(status, Status::Checkmate | Status::Stalemate)
        && let Some(written) = record.result
        && ![GameResult::Unfinished, GameResult::of(&game)].contains(&written)
    {
        warnings.push(format!("the result {} contradicts the {status}", written.word()));
    }
    Ok(Checked { status, position: game.position().fen(), warnings })
}
