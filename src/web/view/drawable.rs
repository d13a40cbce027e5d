//! What only some of the games have to show or to explain.

use serde::Serialize;

use super::side::BySide;
use crate::board::{Color, Kind, Piece};
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::games::{Point, Rules};
use crate::record::AnyGame;

/// A player's tiles off the table, as FEN letters with `?` for a hidden one.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tiles {
    hand: String,
    deck: u32,
    pub lost: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SlideChoice {
    section: usize,
    legal: bool,
}

pub trait Drawable: Rules {
    const HAS_CASTLING: bool = true;

    /// Of the rooks that may still castle.
    fn castling_squares(&self) -> Vec<Point> {
        Vec::new()
    }

    fn en_passant_square(&self) -> Option<Point> {
        None
    }

    /// Where a pawn's rank does not tell whether it has moved.
    fn unmoved_pawn_squares(&self) -> Vec<Point> {
        Vec::new()
    }

    fn gap_number(&self) -> Option<usize> {
        None
    }

    fn is_in_gap(&self, _square: Point) -> bool {
        false
    }

    fn slide_choices(&self) -> Vec<SlideChoice> {
        Vec::new()
    }

    /// If the move is a slide: the section that it names, and the way of each square that goes.
    fn slide_of(_mv: Self::Move) -> Option<(usize, Vec<[Point; 2]>)> {
        None
    }

    fn tiles(&self) -> Option<BySide<Tiles>> {
        None
    }

    /// Why the mover's pawn on a square has no double step, if it has none.
    fn lacks_double_step(&self, pawn: Point) -> Option<&'static str>;

    /// The game's own rule against a piece's going to an empty square that it could reach in chess.
    fn forbids(&self, _kind: Kind, _from: Point, _to: Point) -> Option<String> {
        None
    }
}

pub fn has_hands(game: &AnyGame) -> bool {
    with_game!(game, game => game.position().tiles().is_some())
}

const HAS_MOVED: &str = "A pawn steps twice only on its first move.";

impl Drawable for Chess {
    fn castling_squares(&self) -> Vec<Point> {
        self.castling_rooks().into_iter().map(Point::from).collect()
    }

    fn en_passant_square(&self) -> Option<Point> {
        self.en_passant().map(Point::from)
    }

    fn lacks_double_step(&self, pawn: Point) -> Option<&'static str> {
        (pawn.rank != self.side_to_move().pick(2, 7)).then_some(HAS_MOVED)
    }
}

impl Drawable for Gap {
    fn castling_squares(&self) -> Vec<Point> {
        self.castling_rooks().into_iter().map(Point::from).collect()
    }

    fn en_passant_square(&self) -> Option<Point> {
        self.en_passant().map(Point::from)
    }

    fn unmoved_pawn_squares(&self) -> Vec<Point> {
        self.unmoved_pawns().into_iter().map(Point::from).collect()
    }

    fn gap_number(&self) -> Option<usize> {
        Some(self.gap_section().number())
    }

    fn is_in_gap(&self, square: Point) -> bool {
        self.gap().into_iter().any(|it| square == it.into())
    }

    fn slide_choices(&self) -> Vec<SlideChoice> {
        let slides = self.slides().iter();
        slides
            .map(|&it| SlideChoice { section: it.named.number(), legal: self.allows(it) })
            .collect()
    }

    fn slide_of(mv: Self::Move) -> Option<(usize, Vec<[Point; 2]>)> {
        let slide = mv.slide()?;
        let paths = slide.carried.into_iter().map(|from| [from, slide.destination(from)]);
        Some((slide.named.number(), paths.map(|path| path.map(Point::from)).collect()))
    }

    fn lacks_double_step(&self, pawn: Point) -> Option<&'static str> {
        (!self.unmoved_pawn_squares().contains(&pawn)).then_some(HAS_MOVED)
    }
}

impl Drawable for Schachen {
    const HAS_CASTLING: bool = false;

    fn tiles(&self) -> Option<BySide<Tiles>> {
        Some(BySide::from_fn(|owner: Color| {
            let letter = |tile: Option<Kind>| tile.map_or('?', |it| Piece::new(owner, it).letter());
            let stock = self.stock(owner);
            let [hand, lost] = [stock.hand, stock.lost].map(|it| it.tiles().map(letter).collect());
            Tiles { hand, deck: stock.deck.size(), lost }
        }))
    }

    fn lacks_double_step(&self, _pawn: Point) -> Option<&'static str> {
        Some("In Schachen a pawn never steps twice.")
    }

    fn forbids(&self, kind: Kind, from: Point, to: Point) -> Option<String> {
        let touches =
            |at: Point| at != from && (at.file - to.file).abs().max((at.rank - to.rank).abs()) == 1;
        if kind == Kind::King && to.rank - from.rank == self.side_to_move().pick(-1, 1) {
            Some("A king goes backward only to capture.".into())
        } else if self.pieces().iter().any(|&(at, _)| touches(at)) {
            None
        } else {
            Some(format!("A move must end beside another tile, and {to} touches none."))
        }
    }
}
