//! What each engine is told of the game: the `position` command.

use crate::board::Color;
use crate::games::{Conventions, Rules, StartOptions};

/// A position, and the moves since.
pub struct PositionCommand<G> {
    start: G,
    /// As UCI text, each with a blank before it.
    moves: String,
    last_move: Option<String>,
    is_startpos: bool,
}

impl<G: Rules> PositionCommand<G> {
    pub fn new(start: &G) -> Self {
        let is_startpos = Conventions::of(G::VARIANT).has_one_start
            && *start == G::start(StartOptions::default());
        Self { start: start.clone(), moves: String::new(), last_move: None, is_startpos }
    }

    pub fn record(&mut self, before: &G, mv: G::Move) {
        let text = before.uci(mv);
        if (Conventions::of(G::VARIANT).renews_view)(&before.parts(mv)) {
            self.start = before.play(mv);
            self.moves.clear();
        } else {
            self.moves.extend([" ", &text]);
        }
        self.last_move = Some(text);
    }

    pub fn last_move(&self) -> Option<&str> {
        self.last_move.as_deref()
    }

    /// The command for `player`, with one more move if it is to ponder on that.
    pub fn command(&self, player: Color, guess: Option<&str>) -> String {
        let mut command = if self.is_startpos {
            "position startpos".into()
        } else {
            format!("position fen {}", self.start.seen_by(player).fen())
        };
        if !self.moves.is_empty() || guess.is_some() {
            command.extend([" moves", &self.moves]);
        }
        if let Some(guess) = guess {
            command.extend([" ", guess]);
        }
        command
    }
}
