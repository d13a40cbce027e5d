//! The actions of playing a game.

use std::sync::Mutex;

use serde::Deserialize;

use super::study::Line;
use super::table::ActionTable;
use super::{App, Named, NoFields, Seen, lock, sentence};
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::game::board_game::BoardGame;
use crate::web::game::info::{is_id, now};
use crate::web::game::searches::{BoardEngine, Choice, Role};
use crate::web::game::settings::GameSettings;
use crate::web::game::study::Study;
use crate::web::game::{export, paste, typed_move};
use crate::web::storage::duplicates;
use crate::web::storage::library_game::LibraryGame;
use crate::web::view::moves::{Arrow, Preview};
use crate::web::view::scene::Scene;
use crate::web::view::side::Side;

#[derive(Default)]
pub struct Engines {
    opponent: Mutex<BoardEngine>,
    /// Its own engine, so that a hint neither waits for the opponent nor teaches it anything.
    hints: Mutex<BoardEngine>,
}

pub fn add_actions(table: &mut ActionTable) {
    table.command("state", |app, NoFields {}| app.visit(|_| Ok(())));
    table.query("new", "remark", begin);
    table.command("move", play);
    table.command("reply", |app, seen| reply(app, &seen));
    table.query("hint", "hint", |app, seen| hint(app, &seen));
    table.query("uncover", "position", |app, seen| app.on_turn(&seen, |it| Ok(it.uncovered())));
    table.command("clock", run_clock);
    table.command("take-back", |app, Named { id }| app.on_game(&id, BoardGame::take_back));
    table.command("resign", |app, Resignation { id, side }| app.on_game(&id, |it| it.resign(side)));
    table.command("reset", reset);
    table.query("preview", "preview", preview);
    table.query("complete", "candidates", complete);
    table.query("look", "scene", look);
    table.query("ladders", "ladders", |app, NoFields {}| {
        Ok(app.visit(|saves| saves.statistics().ladders()))
    });
    table.query("statistics", "statistics", |app, NoFields {}| {
        Ok(app.visit(|saves| saves.statistics().totals()))
    });
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct NewGame {
    settings: GameSettings,
    /// A game or a position to go on from.
    text: Option<String>,
    /// Where the player is, as in `2024.02.29`. Without it, the date in Greenwich.
    date: Option<String>,
}

/// The result tells what was left out of the text.
fn begin(app: &App, NewGame { settings, text, date }: NewGame) -> Result<Option<String>, Refusal> {
    let Some(text) = text else {
        let new = dated(BoardGame::fresh(settings)?, date)?;
        app.visit(|saves| saves.put_on_board(new));
        return Ok(None);
    };
    let pasted = paste::read(&text, settings.variant)?;
    if paste::has_several_games(&text) {
        return Err("This text has several games. Import them, and choose one.".into());
    }
    let remarks = pasted.remarks(0);
    app.visit(|saves| {
        let original = export::original_id(&pasted).and_then(|id| saves.find(id).ok()?.played());
        let mut new = dated(BoardGame::pasted(settings, &pasted, original.as_ref())?, date)?;
        // The game that is played has only moves, so the library keeps the text as it is.
        if pasted.is_annotated() {
            let study = Study::imported(pasted.tree, now(), 1)?;
            let id = duplicates::add_new(saves, vec![LibraryGame::Study(study)])?.first;
            match id.filter(|_| new.outcome().is_some()) {
                Some(id) if saves.open(&id).is_ok() => return Ok(None),
                Some(id) => new.set_id(id),
                None => {}
            }
        }
        saves.put_on_board(new);
        Ok(remarks.as_ref().map(sentence))
    })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Reset {
    id: String,
    date: Option<String>,
}

fn reset(app: &App, Reset { id, date }: Reset) -> Result<(), Refusal> {
    app.visit(|saves| {
        let new = saves.current_as(&id)?.again()?;
        saves.put_on_board(dated(new, date)?);
        Ok(())
    })
}

fn dated(mut game: BoardGame, date: Option<String>) -> Result<BoardGame, Refusal> {
    date.map_or(Ok(()), |day| game.set_date(day))?;
    Ok(game)
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct PlayerMove {
    id: String,
    revision: u32,
    #[serde(rename = "move")]
    text: String,
    /// The milliseconds on the mover's clock.
    left: Option<u32>,
}

fn play(app: &App, PlayerMove { id, revision, text, left }: PlayerMove) -> Result<(), Refusal> {
    app.on_turn(&Seen { id, revision }, |current| current.play(&text, left))
}

/// Waits for the engine's move.
fn reply(app: &App, seen: &Seen) -> Result<(), Refusal> {
    // Taken first, so that a second tab finds the move made and does not think again.
    let mut opponent = lock(&app.game.opponent);
    let current = app.on_state(seen, |current| Ok(current.clone()))?;
    if !current.engine_to_move() {
        return Err("It is not the engine's turn.".into());
    }
    let (settings, left) = (current.info().settings, current.time_left());
    let role = Role::Play(settings.opponent);
    let Choice { best, time } = opponent.think(current.game(), role, left.zip(settings.clock))?;
    let left = left.map(|left| left.saturating_sub(time.as_millis() as u32));
    app.on_state(seen, |current| current.play(&best, left))
}

fn hint(app: &App, seen: &Seen) -> Result<Arrow, Refusal> {
    let game = app.on_turn(seen, |current| Ok(current.game().clone()))?;
    let best = lock(&app.game.hints).think(&game, Role::Hint, None)?.best;
    app.on_turn(seen, |current| {
        current.mark_assisted();
        Ok(Arrow::new(&game, &best)?)
    })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Resignation {
    id: String,
    side: Option<Side>,
}

/// A window's word on the clock. Only one window keeps the time, so that a pause there holds.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct ClockReport {
    id: String,
    revision: u32,
    window: String,
    /// The milliseconds of the player to move.
    left: Option<u32>,
    handover: Option<Handover>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Handover {
    /// The player has turned to this window.
    Take,
    /// The window closes.
    Release,
}

fn run_clock(app: &App, report: ClockReport) -> Result<(), Refusal> {
    let ClockReport { id, revision, window, left, handover } = report;
    if !is_id(&window) {
        return Err("A window is named by letters and digits.".into());
    }
    app.on_game(&id, |current| {
        if handover == Some(Handover::Take) {
            current.release_clock();
        }
        if !current.keeps_time(&window) {
            return Ok(());
        }
        let is_current = current.info().revision == revision && !current.engine_to_move();
        if let Some(left) = left.filter(|_| is_current) {
            current.run_clock_to(left);
        }
        if handover == Some(Handover::Release) {
            current.release_clock();
        }
        Ok(())
    })
}

/// Where a move is tried: in the game on the board, or at the end of a line.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct MoveQuestion {
    id: Option<String>,
    revision: Option<u32>,
    line: Option<Line>,
    #[serde(rename = "move")]
    text: String,
}

impl MoveQuestion {
    /// The game, and the text of the move.
    fn resolve(self, app: &App) -> Result<(AnyGame, String), Refusal> {
        let seen =
            Seen { id: self.id.unwrap_or_default(), revision: self.revision.unwrap_or_default() };
        let on_the_board = || app.on_turn(&seen, |current| Ok(current.game().clone()));
        Ok((self.line.as_ref().map_or_else(on_the_board, Line::played_out)?, self.text))
    }
}

/// The table after the first half of a Schachen turn.
fn preview(app: &App, question: MoveQuestion) -> Result<Preview, Refusal> {
    let (game, text) = question.resolve(app)?;
    with_game!(&game, game => Preview::new(game, &text))
}

/// The moves that a typed text may mean, or why there are none.
fn complete(app: &App, question: MoveQuestion) -> Result<Vec<String>, Refusal> {
    let (game, text) = question.resolve(app)?;
    typed_move::candidates(&game, &text)
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AtPly {
    id: String,
    ply: usize,
}

/// An earlier position of the game.
fn look(app: &App, AtPly { id, ply }: AtPly) -> Result<Scene, Refusal> {
    app.on_game(&id, |current| Ok(current.scene_at(ply)))
}
