//! Chess positions that put one question to a player. They come from book lines and random play.

use kachel::Status;
use kachel::internals::board::{Kind, see};
use kachel::internals::engine::book::random_line;
use kachel::internals::games::chess::{Chess, Move};
use kachel::internals::games::{Rules, Searchable, StartOptions};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;

const MAX_RANDOM_PLIES: usize = 40;

#[derive(Clone, Copy, Debug)]
pub enum Question {
    TakesFreePiece,
    RescuesPiece,
    AllowsMate,
}

impl Question {
    /// Whether a move does what the puzzle is named for.
    pub fn is_met_by(self, position: &Chess, mv: Move) -> bool {
        match self {
            Self::TakesFreePiece => takes_free_piece(position, mv),
            Self::RescuesPiece => !any_move(&position.play(mv), takes_free_piece),
            Self::AllowsMate => any_move(&position.play(mv), mates),
        }
    }

    /// A position in which the question arises and can be answered either way.
    pub fn draw(self, rng: &mut Random) -> Chess {
        loop {
            let position = random_position(rng);
            if position.status() == Status::Ongoing
                && !position.in_check()
                && self.arises_in(&position)
                && any_move(&position, |position, mv| self.is_met_by(position, mv))
                && any_move(&position, |position, mv| !self.is_met_by(position, mv))
            {
                return position;
            }
        }
    }

    fn arises_in(self, position: &Chess) -> bool {
        match self {
            Self::TakesFreePiece => true,
            Self::RescuesPiece => is_rescue_best(position),
            Self::AllowsMate => any_move(&position.play_null_move(), mates),
        }
    }
}

fn random_position(rng: &mut Random) -> Chess {
    let mut position = random_line(Chess::start(StartOptions::default()), rng).position().clone();
    for _ in 0..rng.random_range(1..=MAX_RANDOM_PLIES) {
        if let Some(&mv) = position.legal_moves().choose(rng) {
            position = position.play(mv);
        }
    }
    position
}

fn any_move(position: &Chess, holds: impl Fn(&Chess, Move) -> bool) -> bool {
    position.legal_moves().into_iter().any(|mv| holds(position, mv))
}

/// Whether a piece hangs, and there is nothing better to do: no mate, no free piece to take, and no
/// exchange that wins a piece's worth, such as a bishop for a queen.
fn is_rescue_best(position: &Chess) -> bool {
    any_move(&position.play_null_move(), takes_free_piece)
        && !any_move(position, takes_free_piece)
        && !any_move(position, |position, mv| position.see_ge(mv, see::value(Kind::Knight)))
        && !any_move(position, mates)
}

/// A free piece is a knight, bishop, rook or queen that nothing defends.
fn takes_free_piece(position: &Chess, mv: Move) -> bool {
    let (board, owner) = (position.board(), !position.side_to_move());
    position.victim(mv).is_some_and(|victim| victim != Kind::Pawn)
        && (board.attackers(mv.to(), board.occupied()) & board.color(owner)).is_empty()
}

fn mates(position: &Chess, mv: Move) -> bool {
    let next = position.play(mv);
    next.in_check() && !next.has_legal_move()
}
