//! Finds what a PGN file holds of a match.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use super::identity::Identity;
use super::unfinished;
use crate::games::excerpt;
use crate::record::pgn::{GameResult, Reader, Record};
use crate::record::{FileError, Lines, append};
use crate::tournament::PgnConfig;
use crate::tournament::schedule::Plan;
use crate::tournament::stats::ScoredGame;

/// How far from the end of a file an unfinished game may begin.
const MAX_GAME_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub struct Resumed {
    /// In the order of the file.
    pub games: Vec<ScoredGame>,
    /// How many games of a shared file are not counted.
    pub others: usize,
    /// The `MatchPrograms` tag of the last game, or nothing.
    programs: String,
}

/// Gives the games of the match, and the length of the file without our unfinished last game.
pub fn read(
    file: &mut File,
    path: &Path,
    identity: &mut Identity,
    plan: &Plan,
    config: &PgnConfig,
) -> Result<(Resumed, u64), FileError> {
    let io_error = |error: io::Error| FileError::new(path, error);
    let length = file.metadata().map_err(io_error)?.len();
    let tail_start = length.saturating_sub(MAX_GAME_BYTES);
    let mut tail = append::read_range(file, tail_start, length).map_err(io_error)?;
    // After a power cut, zeros may stand where the end of our last game should be.
    while tail.pop_if(|byte| *byte == 0).is_some() {}
    let text_end = tail_start + tail.len() as u64;
    append::refuse_unless_text(file, text_end.max(1)).map_err(io_error)?;
    let unfinished = unfinished::find(&tail, &config.event);
    let games_end = unfinished.as_ref().map_or(text_end, |game| tail_start + game.start as u64);

    file.rewind().map_err(io_error)?;
    let mut reader = Reader::new(Lines::new(file.take(games_end), path));
    let (mut resumed, mut ends_with_ours) = whole_games(&mut reader, identity, plan, config)?;
    if let Some(game) = unfinished {
        let is_named = game.tags.get("MatchSeed").is_some();
        match if is_named { identity.admit(&game.tags, false) } else { Ok(()) } {
            Ok(()) => ends_with_ours = true,
            Err(_) if config.is_shared => {
                (resumed.others, ends_with_ours) = (resumed.others + 1, false);
            }
            Err(reason) => {
                let reason = format!("cannot resume from its last game: {reason}");
                return Err(FileError::new(path, reason));
            }
        }
    }
    identity.check_programs(&resumed.programs).map_err(|reason| FileError::new(path, reason))?;
    Ok((resumed, if ends_with_ours { games_end } else { length }))
}

/// In a shared file the last run of the match counts, and all other games are passed over. It also
/// says whether the last game is of the match.
fn whole_games(
    reader: &mut Reader,
    identity: &mut Identity,
    plan: &Plan,
    config: &PgnConfig,
) -> Result<(Resumed, bool), FileError> {
    let (mut resumed, mut numbers, mut is_ours) = (Resumed::default(), HashSet::new(), false);
    while let Some(record) = reader.next_game()? {
        let refusal = |reason: &str| {
            let reason = format!("cannot resume from game {}: {reason}", record.number);
            reader.lines().error_at(record.line, reason)
        };
        let (seed, is_whole) = (identity.known_seed(), record.result.is_some());
        let game = match identity.admit(&record.tags, config.is_shared && is_whole) {
            Ok(()) if is_whole => Some(scored_game(&record, plan).map_err(|why| refusal(&why))?),
            _ if config.is_shared => None,
            Ok(()) => return Err(refusal("it has no result; remove it, and it is played again")),
            Err(reason) => return Err(refusal(&reason)),
        };
        is_ours = game.is_some();
        if let Some(game) = game {
            if numbers.contains(&game.game) && !config.is_shared {
                return Err(refusal("its round stands twice in the file"));
            } else if numbers.contains(&game.game) || identity.known_seed() != seed {
                numbers.clear();
                resumed.games.clear();
            }
            numbers.insert(game.game);
            resumed.games.push(game);
            record.tags.get("MatchPrograms").unwrap_or_default().clone_into(&mut resumed.programs);
        }
        resumed.others = record.number - resumed.games.len();
    }
    Ok((resumed, is_ours))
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
