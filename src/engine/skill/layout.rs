//! The little that a level must know about a game to play it like the other two.

use super::expert::{Expert, Experts};
use crate::board::{Color, Kind, Square};
use crate::eval::Evaluator;
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::games::{Point, Searchable};

/// The defaults are those of a game on the 8x8 board.
pub trait Layout: Searchable {
    /// The ratings that Easy, Normal and Hard play like, as measured against the dial.
    const LEVEL_RATINGS: [u32; 3];

    fn expert(experts: &mut Experts) -> &mut Expert<impl Evaluator<Self>>;

    /// Two points with the centre halfway between them.
    fn centre(&self) -> [Point; 2] {
        [Square::A1.into(), Square::H8.into()]
    }

    /// The rank on which the pawns of `side` promote.
    fn goal_rank(&self, side: Color) -> i32 {
        side.pick(8, 1)
    }

    /// The rank on which the pieces of `side` start, if there is one.
    fn home_rank(side: Color) -> Option<i32> {
        Some(side.pick(1, 8))
    }

    fn may_castle(&self, _side: Color) -> bool {
        false
    }

    /// How many pieces of a kind `side` has yet to bring into play.
    fn in_reserve(&self, _side: Color, _kind: Kind) -> i32 {
        0
    }
}

impl Layout for Chess {
    const LEVEL_RATINGS: [u32; 3] = [0, 250, 1500];

    fn expert(experts: &mut Experts) -> &mut Expert<impl Evaluator<Self>> {
        &mut experts.chess
    }

    fn may_castle(&self, side: Color) -> bool {
        (self.castling_rooks() & self.board().color(side)).any()
    }
}

impl Layout for Gap {
    const LEVEL_RATINGS: [u32; 3] = [0, 300, 1450];

    fn expert(experts: &mut Experts) -> &mut Expert<impl Evaluator<Self>> {
        &mut experts.gap
    }

    fn may_castle(&self, side: Color) -> bool {
        (self.castling_rooks() & self.board().color(side)).any()
    }
}

impl Layout for Schachen {
    const LEVEL_RATINGS: [u32; 3] = [0, 300, 1050];

    fn expert(experts: &mut Experts) -> &mut Expert<impl Evaluator<Self>> {
        &mut experts.schachen
    }

    fn centre(&self) -> [Point; 2] {
        Color::ALL.map(|side| self.table().king(side))
    }

    fn goal_rank(&self, side: Color) -> i32 {
        self.table().king(!side).rank
    }

    fn home_rank(_side: Color) -> Option<i32> {
        None
    }

    /// What is neither on the table nor lost is in the hand or the deck, seen or not.
    fn in_reserve(&self, side: Color, kind: Kind) -> i32 {
        let stock = self.stock(side);
        let shown = stock.hand.count(Some(kind)) + stock.deck.count(Some(kind));
        (shown + stock.unseen(self.table(), side, kind)) as i32
    }
}
