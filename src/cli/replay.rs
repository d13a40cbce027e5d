//! `kachel replay`: checks the games of a file.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::ProgressBar;

use super::input::{InputArgs, progress_bar};
use crate::games::{Rules, Status, Variant};
use crate::record::FileError;
use crate::record::pgn::{Fault, GameResult, Reader, Record};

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
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> super::Outcome {
    let mut reader = Reader::new(args.input.open(&args.file)?);
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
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

struct Checked {
    status: Status,
    position: String,
    warnings: Vec<String>,
}

fn check<G: Rules>(record: &Record) -> Result<Checked, Fault> {
    let (position, status) = record.end::<G>()?;
    let mut warnings = record.setup::<G>()?.map(|setup| setup.dropped).unwrap_or_default();
    warnings.extend(record.doubt.iter().map(ToString::to_string));
    let by_rules = match status {
        Status::Checkmate => GameResult::Win(!position.side_to_move()),
        _ => GameResult::Draw,
    };
    // Players may agree, resign or lose on time in any position but these.
    if matches!(status, Status::Checkmate | Status::Stalemate)
        && let Some(written) = record.result
        && ![GameResult::Unfinished, by_rules].contains(&written)
    {
        warnings.push(format!("the result {} contradicts the {status}", written.word()));
    }
    Ok(Checked { status, position: position.fen(), warnings })
}
