//! The actions of the coach's report and of the drill.

use std::sync::Mutex;

use serde::Deserialize;

use super::table::ActionTable;
use super::{App, NoFields, lock};
use crate::web::Refusal;
use crate::web::coach::puzzle::{Puzzle, PuzzleAnswer};
use crate::web::coach::reading::{self, Reading};
use crate::web::coach::report::{Coaching, LibraryPlayer};
use crate::web::game::info::now;
use crate::web::storage::saves::Saves;

pub type Cache = Mutex<Reading>;

pub fn add_actions(table: &mut ActionTable) {
    table.query("players", "players", |app, NoFields {}| {
        Ok(LibraryPlayer::all(&app.visit(reading::names)))
    });
    table.query("coach", "coaching", |app, Pupil { player }| {
        let mut reading = lock(&app.coach);
        app.visit(|saves| {
            reading.go_on(saves, player.as_deref());
            Ok(Coaching::new(&reading, saves.drill(), now()))
        })
    });
    table.query("puzzle", "puzzle", |app, at: AtPuzzle| {
        app.visit(|saves| Ok(at.find(saves)?.task()))
    });
    table.query("solve", "answer", |app, at| solve(app, &at));
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Pupil {
    /// With none, both sides of all games count.
    player: Option<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct AtPuzzle {
    id: String,
    ply: usize,
    /// To solve it with. With none, the player gives up.
    #[serde(rename = "move")]
    text: Option<String>,
    /// Whether the player has just failed it, so that this try does not count.
    again: Option<bool>,
}

impl AtPuzzle {
    fn find(&self, saves: &mut Saves) -> Result<Puzzle, Refusal> {
        Puzzle::find(&saves.find(&self.id)?.tree(), self.ply)
    }
}

fn solve(app: &App, at: &AtPuzzle) -> Result<PuzzleAnswer, Refusal> {
    app.visit(|saves| {
        let puzzle = at.find(saves)?;
        let answer = puzzle.answer(at.text.as_deref())?;
        if at.again != Some(true) {
            saves.change_drill(|drill| drill.record(puzzle.key(), answer.is_solved, now()));
        }
        Ok(answer)
    })
}
