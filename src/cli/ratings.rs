//! `kachel ratings`: rates the players of PGN files.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::input::{InputArgs, progress_bar};
use crate::record::FileError;
use crate::record::pgn::{GameResult, Reader, Record, Wanted};
use crate::tournament::stats::ratings::{Crosstable, GameCounts, Ratings};

#[derive(clap::Args)]
#[command(after_help = "\
Reads only tags and results, so the games may be of any variant and from any program.

Examples:
  kachel ratings tournament.pgn
  kachel ratings old.pgn new.pgn --anchor 'Stockfish 17=3600' --json")]
pub struct Args {
    /// PGN files; - reads standard input
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Give this player this rating; repeat it for more players [default: the mean is 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    anchor: Vec<(String, f64)>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
}

fn anchor(text: &str) -> Result<(String, f64), &'static str> {
    let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1e6);
    let anchor =
        text.rsplit_once('=').and_then(|(name, rest)| Some((name.trim().into(), elo(rest)?)));
    anchor.ok_or("expected NAME=ELO, such as Stockfish=3600")
}

pub fn run(args: &Args) -> super::Outcome {
    let (mut crosstable, progress) = (Crosstable::default(), progress_bar());
    for path in &args.files {
        let mut reader = Reader::of(Wanted::Results, args.input.open(path)?);
        // For each kind of trouble, the line of its first game and the number of games.
        let (mut troubles, mut is_empty) = (BTreeMap::new(), true);
        while let Some(record) = reader.next_game()? {
            if let Err(trouble) = add(&record, &mut crosstable) {
                troubles.entry(trouble).or_insert((record.line, 0_u64)).1 += 1;
            }
            is_empty = false;
            progress.inc(1);
        }
        let mut warnings: Vec<_> = troubles
            .into_iter()
            .map(|(trouble, (line, games))| {
                let which = if games == 1 {
                    "1 game".into()
                } else {
                    format!("{games} games, from here on,")
                };
                reader.lines().error_at(line, format!("{which} {trouble}"))
            })
            .collect();
        warnings.extend(is_empty.then(|| FileError::new(path, "there is no game in it")));
        for warning in warnings {
            let _ = progress.suspend(|| writeln!(io::stderr(), "warning: {warning}"));
        }
    }
    progress.finish_and_clear();
    if crosstable.names().is_empty() {
        return Err("there is no finished game between two named players".into());
    }
    let ratings = Ratings::new(&crosstable, &args.anchor)?;
    let report = if args.json { ratings.json().to_string() } else { ratings.table() };
    writeln!(io::stdout(), "{report}")?;
    Ok(ExitCode::SUCCESS)
}

/// Counts a game if it can, and says what is wrong with it.
fn add(record: &Record, crosstable: &mut Crosstable) -> Result<(), &'static str> {
    let name = |side| record.tags.get(side).map(str::trim).filter(|name| !["", "?"].contains(name));
    let (Some(white), Some(black)) = (name("White"), name("Black")) else {
        return Err("left out for want of a player's name");
    };
    let half_points =
        match [GameResult::of_tags(&record.tags), record.result].map(|r| r?.half_points()) {
            _ if white == black => return Err("left out: both players have the same name"),
            [Some(tag), Some(end)] if tag != end => {
                return Err("left out: the Result tag and the result after the moves differ");
            }
            [tag, end] => tag.or(end).ok_or("left out: unfinished, or lost by both sides")?,
        };
    crosstable.add([white, black], GameCounts::of_game(half_points));
    record
        .fault
        .as_ref()
        .map_or(Ok(()), |_| Err("counted despite a fault, which kachel replay names"))
}
