//! A whole library in one file of JSON lines: a head with the statistics and the drill, and then
//! a line for each game. Its JSON must stay readable.

use serde::{Deserialize, Serialize};

use super::drill::Drill;
use super::json_file::{LATEST_VERSION, check_version};
use super::library_game::LibraryGame;
use super::saves::Saves;
use crate::web::Refusal;
use crate::web::game::export;
use crate::web::game::import::{Batch, Bookmark, GAMES_AT_ONCE};
use crate::web::game::statistics::Statistics;
use crate::web::game::study::MAX_STUDY_BYTES;

const FIRST_FIELD: &str = "{\"kachelLibrary\":";
const MAX_LINE_BYTES: usize = 2 * MAX_STUDY_BYTES;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Head {
    /// The format's version.
    kachel_library: u32,
    statistics: Statistics,
    #[serde(default)]
    drill: Drill,
}

impl Head {
    pub fn line(saves: &mut Saves) -> Result<String, Refusal> {
        let (statistics, drill) = (saves.statistics(), saves.drill().clone());
        let head = Self { kachel_library: LATEST_VERSION, statistics, drill };
        Ok(serde_json::to_string(&head)? + "\n")
    }

    fn read(line: &str) -> Result<Self, Refusal> {
        let fields: serde_json::Value = serde_json::from_str(line)?;
        check_version(u32::deserialize(&fields["kachelLibrary"])?)?;
        Ok(serde_json::from_value(fields)?)
    }

    pub fn merge_into(&self, saves: &mut Saves) -> Result<(), Refusal> {
        saves.merge_statistics(&self.statistics)?;
        saves.change_drill(|drill| drill.merge(self.drill.clone()));
        Ok(())
    }
}

/// It has no tile of a live game that a download would not have.
pub fn line(game: &LibraryGame) -> Result<String, Refusal> {
    let json = match game {
        LibraryGame::Played(game) => serde_json::to_string(&game.backup()),
        LibraryGame::Study(study) => serde_json::to_string(&study.save),
    };
    Ok(json? + "\n")
}

pub fn is_backup(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(FIRST_FIELD)
}

/// The whole lines of a piece of the file, and the heads among them: files may have been joined.
pub fn read(
    text: &str,
    is_last: bool,
    at: &mut Bookmark,
) -> Result<(Batch<LibraryGame>, Vec<Head>), Refusal> {
    let (mut batch, mut heads) = (Batch::of(0), Vec::new());
    for line in text.split_inclusive('\n').take(GAMES_AT_ONCE) {
        if line.len() >= MAX_LINE_BYTES {
            return Err(format!("Line {} is too long for a library's file.", at.lines + 1).into());
        } else if !is_last && !line.ends_with('\n') {
            break;
        }
        (batch.used, at.lines) = (batch.used + line.len(), at.lines + 1);
        let line = line.trim_start_matches('\u{feff}').trim();
        if is_backup(line) {
            heads.push(Head::read(line).map_err(|why| format!("The file cannot be used: {why}."))?);
        } else if !line.is_empty() {
            at.games += 1;
            match serde_json::from_str(line).map_err(Refusal::from).and_then(LibraryGame::restore) {
                Ok(LibraryGame::Played(game)) => {
                    batch.remarks.extend(export::hides_both_hands(&game).then(|| {
                        let what =
                            "an unfinished game of Schachen for two is exported without its hands";
                        format!(
                            "Game {}: {what}. If it is new here, they are dealt anew.",
                            at.games
                        )
                    }));
                    batch.games.push(LibraryGame::Played(game.dealt()));
                }
                Ok(study) => batch.games.push(study),
                Err(why) => {
                    batch.faults.push(format!("Game {}, in line {}: {why}.", at.games, at.lines));
                }
            }
        }
    }
    Ok((batch, heads))
}
