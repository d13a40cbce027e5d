//! A game as text, the way a save holds it. It has the whole deal.

use serde::{Deserialize, Serialize};

use crate::games::Variant;
use crate::record::AnyGame;
use crate::web::Refusal;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameText {
    pub start: String,
    pub chess960: bool,
    /// In UCI text.
    pub moves: Vec<String>,
}

impl GameText {
    pub fn of(game: &AnyGame) -> Self {
        Self { start: game.start_fen(), chess960: game.is_chess960(), moves: game.moves() }
    }

    pub fn play(&self, variant: Variant) -> Result<AnyGame, Refusal> {
        let mut game = AnyGame::parse(variant, &self.start, self.chess960)?.position;
        self.moves.iter().try_for_each(|text| game.play_uci(text))?;
        Ok(game)
    }
}
