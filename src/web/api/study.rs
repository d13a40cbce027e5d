//! The actions of the analysis board, the lessons and the review.

use std::sync::Mutex;

use serde::Deserialize;

use super::table::ActionTable;
use super::{App, Named, NoFields, lock};
use crate::games::Variant;
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::game::board_game::fresh_start;
use crate::web::game::{paste, typed_move};
use crate::web::study::best_lines::BestLines;
use crate::web::study::position::StudyPosition;
use crate::web::study::review::BoardReview;

#[derive(Default)]
pub struct Engines {
    best_lines: Mutex<BestLines>,
    review: Mutex<Option<BoardReview>>,
}

pub fn add_actions(table: &mut ActionTable) {
    table.query("analyse", "study", |app, Named { id }| {
        Ok(StudyPosition::of(&app.on_game(&id, |current| Ok(current.for_study()))?))
    });
    table.query("study", "study", |_, line: Line| Ok(StudyPosition::of(&line.played_out()?)));
    table.query("best-lines", "lines", |app, line: Line| {
        lock(&app.study.best_lines).of(&line.played_out()?)
    });
    table.command("stop-lines", |app, NoFields {}| {
        lock(&app.study.best_lines).stop();
        Ok(())
    });
    table.query("review", "step", |app, at| on_review(app, &at, |review| review.step(at.ply)));
    table.query("review-position", "study", |app, at| {
        Ok(StudyPosition::of(&on_review(app, &at, |review| review.first(at.ply))?))
    });
    table.query("retry", "retried", |app, at: InReview| {
        on_review(app, &at, |review| review.retry(at.ply, at.text.as_deref().unwrap_or_default()))
    });
}

/// A game on the analysis board or in a lesson. The page holds it, and nothing of it is kept.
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
            Some(text) => paste::read(text, self.variant)?.game(),
            None => fresh_start(self.variant),
        };
        self.next.iter().try_for_each(|text| typed_move::play(&mut game, text))?;
        Ok(game)
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct InReview {
    id: String,
    ply: usize,
    /// Whether the player accepts that a review makes an unfinished game count for nothing.
    #[serde(default)]
    early: bool,
    /// A move to judge in place of the one that was played.
    #[serde(rename = "move")]
    text: Option<String>,
}

/// A review that has begun goes on even if another game starts.
fn on_review<T>(
    app: &App,
    at: &InReview,
    act: impl FnOnce(&mut BoardReview) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let mut kept = lock(&app.study.review);
    let source = app.visit(|saves| match saves.current_as(&at.id) {
        Ok(current) if at.early && current.outcome().is_none() => {
            current.mark_assisted();
            Ok(current.clone())
        }
        _ => match saves.find(&at.id)? {
            found if found.outcome().is_some() => Ok(found),
            _ => Err::<_, Refusal>("A game can be reviewed once it is over.".into()),
        },
    })?;
    match &mut *kept {
        Some(review) if review.is_of(&source) => act(review),
        other => act(other.insert(BoardReview::new(&source)?)),
    }
}
