//! The moves that the page may offer the player, and the ones that the engine suggests.

use serde::Serialize;

use super::drawable::Drawable;
use super::scene::{Audience, Scene};
use crate::board::Piece;
use crate::games::{MoveError, MoveParts, Point, Rules};
use crate::record::{AnyGame, TypedGame};
use crate::web::Refusal;

/// A legal move, without any drop: a position can have thousands of whole turns.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LegalMove {
    uci: String,
    from: String,
    to: String,
    /// The king may also castle by going on to this square.
    rook: Option<String>,
    capture: bool,
    promotions: String,
    /// The section that a slide names.
    section: Option<usize>,
}

impl LegalMove {
    pub fn all<G: Drawable>(position: &G) -> Vec<Self> {
        let mover = position.side_to_move();
        let choice = |mv| {
            let parts = position.parts(mv);
            let promotions = parts.promotions.into_iter().flatten();
            parts.drop.is_none().then(|| Self {
                uci: position.uci(mv),
                from: parts.from.to_string(),
                to: target(&parts).to_string(),
                rook: parts.castling_rook.map(|at| at.to_string()),
                capture: parts.captured.is_some(),
                promotions: promotions.map(|kind| Piece::new(mover, kind).letter()).collect(),
                section: G::slide_of(mv).map(|(section, _)| section),
            })
        };
        position.legal_moves().into_iter().filter_map(choice).collect()
    }
}

/// The square to pick. In Chess960 a castling king may go one square or none, so it is the rook's.
fn target(parts: &MoveParts) -> Point {
    let reach = parts.from.file.abs_diff(parts.to.file) + parts.from.rank.abs_diff(parts.to.rank);
    parts.castling_rook.filter(|_| reach < 2).unwrap_or(parts.to)
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DropChoice {
    uci: String,
    piece: char,
    square: String,
}

/// The table after the first half of a turn, and the drops that may follow.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    scene: Scene,
    drops: Vec<DropChoice>,
}

impl Preview {
    /// A move with a drop is refused: to show the tile drawn after it would give away the deck.
    pub fn new<G: Drawable>(game: &TypedGame<G>, uci: &str) -> Result<Self, Refusal> {
        let position = game.position();
        let step = position.parse_uci(uci)?;
        let (mover, step_parts) = (position.side_to_move(), position.parts(step));
        let continuation = |turn| {
            let parts = position.parts(turn);
            let (kind, at) = parts.drop?;
            (MoveParts { drop: None, ..parts } == step_parts).then(|| DropChoice {
                uci: position.uci(turn),
                piece: Piece::new(mover, kind).letter(),
                square: at.to_string(),
            })
        };
        let played = [game.moves(), &[step]].concat();
        if step_parts.drop.is_some() {
            return Err("A drop ends the turn, so it cannot be tried out.".into());
        }
        Ok(Self {
            scene: Scene::after(game.start(), &played, Audience::Player(mover)),
            drops: position.legal_moves().into_iter().filter_map(continuation).collect(),
        })
    }
}

/// A move to draw as an arrow.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arrow {
    san: String,
    from: String,
    to: String,
    slide: bool,
    drop: Option<String>,
}

impl Arrow {
    pub fn new(game: &AnyGame, uci: &str) -> Result<Self, MoveError> {
        with_game!(game, game => Ok(Self::of(game.position(), game.position().parse_uci(uci)?)))
    }

    pub fn of<G: Rules>(position: &G, mv: G::Move) -> Self {
        let parts = position.parts(mv);
        Self {
            san: position.san(mv),
            from: parts.from.to_string(),
            to: target(&parts).to_string(),
            slide: parts.mover.is_none(),
            drop: parts.drop.map(|(_, at)| at.to_string()),
        }
    }
}
