//! Ends chess games by Syzygy tablebases.

use std::any::Any;
use std::path::PathBuf;

use super::ending::GameEnd;
use crate::engine::syzygy::Syzygy;
use crate::games::Rules;
use crate::games::chess::Chess;

#[derive(Clone, Debug)]
pub struct TablebaseRule {
    /// Folders, separated as in `PATH`.
    pub path: PathBuf,
    pub most_pieces: usize,
    /// Whether a win counts that the fifty-move rule would spoil.
    pub ignores_fifty_moves: bool,
    /// The only results that end a game, if not all do.
    pub only: Option<TablebaseResults>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TablebaseResults {
    Wins,
    Draws,
}

impl TablebaseRule {
    pub fn judge<G: Rules>(&self, tablebases: &Syzygy, position: &G) -> Option<GameEnd> {
        let position = (position as &dyn Any).downcast_ref::<Chess>()?;
        // The tables know neither castling nor a clock that has run.
        if position.halfmove_clock() > 0
            || position.pieces().len() > self.most_pieces
            || position.fen().split(' ').nth(2) != Some("-")
        {
            return None;
        }
        let result = tablebases.probe_wdl(position)?;
        let is_decided = result.abs() == 2 || result != 0 && self.ignores_fifty_moves;
        let kind = if is_decided { TablebaseResults::Wins } else { TablebaseResults::Draws };
        let winner = if result > 0 { position.side_to_move() } else { !position.side_to_move() };
        self.only
            .is_none_or(|only| only == kind)
            .then_some(GameEnd::Tablebase(is_decided.then_some(winner)))
    }

    /// Match files hold a hash of this. The tables may move between runs.
    pub fn identity(&self) -> serde_json::Value {
        serde_json::json!([
            self.most_pieces,
            self.ignores_fifty_moves,
            self.only.map(|only| only as u8)
        ])
    }
}
