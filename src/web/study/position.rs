//! A position on the analysis board or in a lesson, where nothing is hidden.

use serde::Serialize;

use crate::games::Variant;
use crate::record::AnyGame;
use crate::web::game::export;
use crate::web::game::info::GameOver;
use crate::web::view::position::BoardPosition;
use crate::web::view::scene::Audience;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StudyPosition {
    #[serde(flatten)]
    position: BoardPosition,
    variant: Variant,
    /// These and the moves of the log are the text of the game.
    tags: String,
    fen: String,
    outcome: Option<GameOver>,
}

impl StudyPosition {
    pub fn of(game: &AnyGame) -> Self {
        Self {
            position: BoardPosition::of(game, Audience::Anyone, true),
            variant: game.variant(),
            tags: export::start_tags(game),
            fen: game.fen(),
            outcome: GameOver::of(game),
        }
    }
}
