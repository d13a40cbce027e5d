//! Finds what a PGN file holds of a match.

use std::collections::HashSet;

use super::identity::Identity;
use crate::games::excerpt;
use crate::record::pgn::{GameResult, Reader, Record};
use crate::record::{FileError, Lines};
use crate::tournament::PgnConfig;
use crate::tournament::schedule::Plan;
use crate::tournament::stats::ScoredGame;

#[derive(Default)]
pub struct Resumed {
    /// In the order of the file.
    pub games: Vec<ScoredGame>,
    /// How many games of a shared file are not counted.
    pub others: usize,
    /// The first line of a last game that was cut off.
    pub cut_off: Option<usize>,
}

/// In a shared file the last run of the match counts, and all other games are passed over.
pub fn read(
    reader: &mut Reader,
    identity: &mut Identity,
    plan: &Plan,
    config: &PgnConfig,
) -> Result<Resumed, FileError> {
    let (mut resumed, mut numbers) = (Resumed::default(), HashSet::new());
    let mut last_line = 0;
    while let Some(record) = reader.next_game()? {
        let lines = reader.lines();
        let refusal = |number, line, reason| {
            lines.error_at(line, format!("cannot resume from game {number}: {reason}"))
        };
        if let Some(line) = resumed.cut_off.take().filter(|_| !config.is_shared) {
            return Err(refusal(record.number - 1, line, "it has no result".into()));
        }
        let is_whole = record.result.is_some()
            && !lines.line().trim_end().ends_with(" 1/2")
            && lines.line().trim() != "1/2";
        let (seed, line_before) =
            (identity.known_seed(), std::mem::replace(&mut last_line, lines.number()));
        let admitted = if !is_whole && ends_before_identity(&record, lines, &config.event) {
            Ok(())
        } else {
            identity.admit(&record.tags, config.is_shared && is_whole)
        };
        let game = match admitted {
            Err(_) if config.is_shared => Ok(None),
            Err(reason) => Err(reason),
            Ok(()) if is_whole => scored_game(&record, plan).map(Some),
            Ok(()) if record.line == line_before => Err("it has no result".into()),
            Ok(()) => {
                resumed.cut_off = Some(record.line);
                Ok(None)
            }
        };
        if let Some(game) = game.map_err(|reason| refusal(record.number, record.line, reason))? {
            if numbers.contains(&game.game) && !config.is_shared {
                return Err(refusal(
                    record.number,
                    record.line,
                    "its round stands twice in the file".into(),
                ));
            } else if numbers.contains(&game.game) || identity.known_seed() != seed {
                numbers.clear();
                resumed.games.clear();
            }
            numbers.insert(game.game);
            resumed.games.push(game);
        }
        resumed.others =
            record.number - resumed.games.len() - usize::from(resumed.cut_off.is_some());
    }
    Ok(resumed)
}

/// Whether a game begins as ours do, but is cut off before the tags that name its match.
fn ends_before_identity(record: &Record, lines: &Lines, event: &str) -> bool {
    if record.tags.is_empty() {
        return record.line == lines.number()
            && format!("[Event \"{event}\"]").starts_with(lines.line());
    }
    let Record { tags, moves, .. } = record;
    tags.get("Event") == Some(event) && tags.get("MatchSeed").is_none() && moves.is_empty()
}

fn scored_game(record: &Record, plan: &Plan) -> Result<ScoredGame, String> {
    if let Some(fault) = &record.fault {
        return Err(fault.to_string());
    }
    let round = record.tags.get("MatchGame").or(record.tags.get("Round"));
    let game = round.and_then(|round| round.parse::<usize>().ok()?.checked_sub(1));
    let game = game.ok_or("its round is no number")?;
    if !plan.includes(game) {
        return Err("it is beyond the number that --games asks for".into());
    }
    let result = GameResult::of_tags(&record.tags).filter(|&tagged| record.result == Some(tagged));
    Ok(ScoredGame {
        game,
        half_points: result.and_then(GameResult::half_points).ok_or("its result is unclear")?,
        ending: excerpt(record.tags.get("Ending").ok_or("it has no Ending tag")?),
    })
}
