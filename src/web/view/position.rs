//! A game's latest position, with the moves that led to it and those that may follow.

use serde::Serialize;

use super::drawable::{Drawable, SlideChoice};
use super::moves::LegalMove;
use super::scene::{Audience, Scene};
use super::side::Side;
use crate::games::Rules;
use crate::record::AnyGame;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MoveLog {
    first_number: u32,
    first_side: Side,
    moves: Vec<String>,
}

impl MoveLog {
    pub fn of(game: &AnyGame) -> Self {
        with_game!(game, game => Self {
            first_number: game.start().move_number(),
            first_side: game.start().side_to_move().into(),
            moves: game.history().map(|(position, mv)| position.san(mv)).collect(),
        })
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardPosition {
    scene: Scene,
    log: MoveLog,
    moves: Vec<LegalMove>,
    slides: Vec<SlideChoice>,
}

impl BoardPosition {
    pub fn of(game: &AnyGame, audience: Audience, may_move: bool) -> Self {
        let choices = || with_game!(game, game => (LegalMove::all(game.position()), game.position().slide_choices()));
        let (moves, slides) = may_move.then(choices).unwrap_or_default();
        Self { scene: Scene::of(game, audience), log: MoveLog::of(game), moves, slides }
    }
}
