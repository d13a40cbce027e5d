//! The little that a level must know about a game to play it like the other two.

use super::expert::Expert;
use crate::board::{Color, Kind, Square};
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::games::{Point, Searchable};
use crate::search::{Listener, Outcome, Request, Signals};

/// The defaults are those of a game on the 8x8 board.
pub trait Layout: Searchable {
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

    /// The expert's choice, if it plays this game.
    fn consult(
        _expert: &mut Expert,
        _nodes: u64,
        _request: &Request<Self>,
        _signals: &Signals,
        _listener: &mut Listener<Self::Move>,
    ) -> Option<Outcome<Self::Move>> {
        None
    }
}

impl Layout for Chess {
    fn may_castle(&self, side: Color) -> bool {
        (self.castling_rooks() & self.board().color(side)).any()
    }

    fn consult(
        expert: &mut Expert,
        nodes: u64,
        request: &Request<Self>,
        signals: &Signals,
        listener: &mut Listener<Self::Move>,
    ) -> Option<Outcome<Self::Move>> {
        expert.search(nodes, request, signals, listener)
    }
}

impl Layout for Gap {
    fn may_castle(&self, side: Color) -> bool {
        (self.castling_rooks() & self.board().color(side)).any()
    }
}

impl Layout for Schachen {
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
