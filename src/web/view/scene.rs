//! A position in the terms that the page draws.

use std::collections::BTreeMap;

use serde::Serialize;

use super::drawable::{Drawable, Tiles};
use super::last_move::LastMove;
use super::side::{BySide, Side};
use crate::board::{Color, Kind, Piece};
use crate::games::Rules;
use crate::record::AnyGame;

/// Who looks at the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Player(Color),
    /// Two people at once, who may see neither hand.
    Both,
    /// The game is over, and nothing is secret.
    Anyone,
}

impl Audience {
    /// Every scene is made from a position that has passed through here.
    pub fn view<G: Rules>(self, position: &G) -> G {
        match self {
            Self::Player(player) => position.seen_by(player),
            Self::Both => position.seen_by(Color::White).seen_by(Color::Black),
            Self::Anyone => position.clone(),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    pieces: BTreeMap<String, char>,
    turn: Side,
    /// The square of a king in check.
    check: Option<String>,
    /// The squares of the rooks that may still castle.
    castling: Vec<String>,
    gap: Option<usize>,
    tiles: Option<BySide<Tiles>>,
    taken: BySide<String>,
    /// White's lead in pawns.
    material: i32,
    last: Option<LastMove>,
}

impl Scene {
    pub fn of(game: &AnyGame, audience: Audience) -> Self {
        with_game!(game, game => Self::after(game.start(), game.moves(), audience))
    }

    /// The position that `moves` lead to.
    pub fn after<G: Drawable>(start: &G, moves: &[G::Move], audience: Audience) -> Self {
        let (mut position, mut last) = (start.clone(), None);
        let mut victims = Vec::new();
        for (&mv, ply) in moves.iter().zip(1..) {
            let (parts, side) = (position.parts(mv), position.side_to_move());
            victims.extend(parts.captured.map(|kind| Piece::new(!side, kind)));
            last = (ply == moves.len()).then(|| LastMove::new(&position, mv));
            position = position.play(mv);
        }
        victims.sort_unstable_by(|a, b| b.cmp(a));
        let taken = BySide::from_fn(|taker| {
            victims.iter().filter(|it| it.color() != taker).map(|it| it.letter()).collect()
        });

        let view = audience.view(&position);
        let (pieces, turn, tiles) = (view.pieces(), view.side_to_move(), view.tiles());
        let king = pieces.iter().find(|(_, piece)| *piece == Piece::new(turn, Kind::King));
        let material = match &tiles {
            // Tiles in a hand or a deck are still their owner's.
            Some(BySide { white, black }) => {
                -lead(white.lost.chars().chain(black.lost.chars()).filter_map(Piece::from_letter))
            }
            None => lead(pieces.iter().map(|&(_, piece)| piece)),
        };
        Self {
            pieces: pieces.iter().map(|(at, piece)| (at.to_string(), piece.letter())).collect(),
            turn: turn.into(),
            check: king.filter(|_| view.in_check()).map(|(at, _)| at.to_string()),
            castling: view.castling_squares().iter().map(ToString::to_string).collect(),
            gap: view.gap_number(),
            tiles,
            taken,
            material,
            last,
        }
    }
}

fn lead(pieces: impl Iterator<Item = Piece>) -> i32 {
    pieces.map(|it| it.kind().value_in_pawns() as i32 * it.color().pick(1, -1)).sum()
}
