//! The actions of the analysis board, the lessons and the review.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::table::ActionTable;
use super::{App, Named, lock, sentence};
use crate::games::Variant;
use crate::record::AnyGame;
use crate::record::pgn::Tree;
use crate::web::Refusal;
use crate::web::game::board_game::fresh_start;
use crate::web::game::info::now;
use crate::web::game::study::Study;
use crate::web::game::{deal, paste, typed_move};
use crate::web::storage::backup;
use crate::web::storage::library::MISSING;
use crate::web::storage::library_game::LibraryGame;
use crate::web::storage::saves::Saves;
use crate::web::study::best_lines::BestLines;
use crate::web::study::drafts;
use crate::web::study::edit::Change;
use crate::web::study::position::StudyPosition;
use crate::web::study::recent::Recent;
use crate::web::study::review::{self, Reviews};
use crate::web::study::view::StudyView;

#[derive(Default)]
pub struct Engines {
    /// By window, so that two windows do not stop each other's search.
    best_lines: Mutex<Recent<BestLines>>,
    reviews: Mutex<Reviews>,
}

pub fn add_actions(table: &mut ActionTable) {
    table.query("analyse", "view", |app, Named { id }| app.visit(|saves| open(saves, &id)));
    table.query("draft", "found", |_, text| draft(text));
    table.query("annotate", "view", annotate);
    table.query("review", "review", |app, target| review(app, &target));
    table.query("retry", "retried", |_, Retry { line, text }| {
        review::retry(line.played_out()?, &text)
    });
    table.query("study", "study", |app, line: Line| {
        let game = line.played_out()?;
        app.visit(|saves| count_as_help(saves, &game));
        Ok(StudyPosition::of(&game))
    });
    table.query("best-lines", "lines", |app, LineInWindow { window, line }| {
        let game = line.played_out()?;
        lock(&app.study.best_lines).get_or_insert(&window, || Ok(BestLines::default()))?.of(&game)
    });
    table.command("stop-lines", |app, Window { window }| {
        lock(&app.study.best_lines).get(&window).into_iter().for_each(BestLines::stop);
        Ok(())
    });
}

/// A position on the analysis board or in a lesson. The page holds it, and nothing of it is kept.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Line {
    variant: Variant,
    /// Whatever can be pasted. Without any, the game's usual start.
    text: Option<String>,
    /// One more move.
    #[serde(rename = "move")]
    next: Option<String>,
}

impl Line {
    pub fn played_out(&self) -> Result<AnyGame, Refusal> {
        let mut game = match &self.text {
            Some(text) => deal::fill(&paste::read(text, self.variant)?.tree.main_game()),
            None => fresh_start(self.variant),
        };
        self.next.iter().try_for_each(|text| typed_move::play(&mut game, text))?;
        Ok(game)
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LineInWindow {
    window: String,
    line: Line,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Window {
    window: String,
}

/// A move to judge at the end of a line.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Retry {
    line: Line,
    #[serde(rename = "move")]
    text: String,
}

/// To analyse the position of the game on the board is help, by whatever way it came.
fn count_as_help(saves: &mut Saves, analysed: &AnyGame) {
    if let Some(current) = saves.current().filter(|current| current.stands_as(analysed)) {
        current.mark_assisted();
    }
}

/// A game of the library, or one that goes there with its first change.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Target {
    id: String,
    /// As the view had it.
    draft: Option<String>,
}

impl Target {
    pub fn find(&self, saves: &mut Saves) -> Result<LibraryGame, Refusal> {
        match (saves.find(&self.id), &self.draft) {
            (Err(why), Some(text)) if why.to_string() == MISSING => {
                Ok(LibraryGame::Study(Study::entered(self.id.clone(), paste::read_tree(text)?)?))
            }
            (found, _) => found,
        }
    }
}

fn open(saves: &mut Saves, id: &str) -> Result<StudyView, Refusal> {
    match saves.find(id)? {
        LibraryGame::Played(mut game) if game.outcome().is_none() => {
            game.mark_assisted();
            let view = drafts::of_live_game(saves, &game);
            saves.keep(LibraryGame::Played(game));
            view
        }
        finished => {
            let study = finished.study()?;
            count_as_help(saves, &study.tree().main_game());
            Ok(StudyView::of(&study).dealt(&study))
        }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct DraftText {
    variant: Variant,
    /// Whatever can be pasted, or its start. Without any, the game's usual start.
    text: Option<String>,
    /// Where the player is, as in `2024.02.29`.
    date: String,
}

/// What a pasted text is.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Found {
    /// Whether it has more than one game.
    several: bool,
    /// If it is only a position. All else is to be imported.
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<StudyView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
}

fn draft(DraftText { variant, text, date }: DraftText) -> Result<Found, Refusal> {
    let (start, remark) = match text {
        None => (fresh_start(variant), None),
        Some(text) if backup::is_backup(&text) || paste::has_several_games(&text) => {
            return Ok(Found { several: true, ..Found::default() });
        }
        Some(text) => {
            let pasted = paste::read(&text, variant)?;
            if pasted.is_annotated() || pasted.tree.main_line().next().is_some() {
                return Ok(Found::default());
            }
            (deal::fill(&pasted.tree.main_game()), pasted.remarks(0).as_ref().map(sentence))
        }
    };
    Ok(Found { several: false, view: Some(drafts::of_position(&start, &date)?), remark })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Annotation {
    target: Target,
    /// The address of a move.
    at: String,
    change: Change,
}

fn annotate(
    app: &App,
    Annotation { target, at, change }: Annotation,
) -> Result<StudyView, Refusal> {
    app.visit(|saves| {
        let mut study = target.find(saves)?.study()?;
        let is_closed = study.is_closed();
        let at = study.change(|tree| change.apply(tree, &at, is_closed))?;
        study.save.played = now();
        let view = StudyView::of(&study).at(at);
        saves.keep(LibraryGame::Study(study));
        Ok(view)
    })
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReviewProgress {
    /// From 0 to 1.
    progress: f64,
    /// Once the marks are in the library.
    game: Option<StudyView>,
}

/// Does a short piece of the review. The engine thinks with no lock on the library held.
fn review(app: &App, target: &Target) -> Result<ReviewProgress, Refusal> {
    let done = |study: &Study| ReviewProgress { progress: 1.0, game: Some(StudyView::of(study)) };
    let asked = app.visit(|saves| target.find(saves))?.study()?;
    if review::is_reviewed(asked.tree()) {
        return Ok(done(&asked));
    }
    let (progress, verdicts) = lock(&app.study.reviews).advance(asked.tree())?;
    let Some(verdicts) = verdicts else { return Ok(ReviewProgress { progress, game: None }) };
    app.visit(|saves| {
        let mut study = target.find(saves)?.study()?;
        if review::subject(study.tree()) != review::subject(asked.tree()) {
            return Ok(ReviewProgress { progress: 0.0, game: None });
        }
        study.change(|tree: &mut Tree| {
            crate::engine::analysis::annotate(tree, &verdicts);
            Ok(())
        })?;
        let progress = done(&study);
        saves.keep(LibraryGame::Study(study));
        Ok(progress)
    })
}
