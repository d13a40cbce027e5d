//! The only thing that the baselines know about a position.

use kachel::internals::board::see::value;
use kachel::internals::board::{Color, Kind};
use kachel::internals::games::Searchable;
use kachel::internals::games::chess::Chess;
use kachel::internals::games::gap::Gap;
use kachel::internals::games::schachen::Schachen;

pub trait Material: Searchable {
    /// How many such pieces are in play.
    fn count(&self, color: Color, kind: Kind) -> u32;

    /// Centipawns for the side to move.
    #[inline(always)]
    fn balance(&self) -> i32 {
        let us = self.side_to_move();
        let mut balance = 0;
        for kind in Kind::ALL {
            balance += value(kind) * (self.count(us, kind) as i32 - self.count(!us, kind) as i32);
        }
        balance
    }
}

impl Material for Chess {
    #[inline(always)]
    fn count(&self, color: Color, kind: Kind) -> u32 {
        self.board().pieces(color, kind).len()
    }
}

impl Material for Gap {
    #[inline(always)]
    fn count(&self, color: Color, kind: Kind) -> u32 {
        self.board().pieces(color, kind).len()
    }
}

/// Only tiles on the table count. Otherwise nothing would ever be worth dropping.
impl Material for Schachen {
    #[inline(always)]
    fn count(&self, color: Color, kind: Kind) -> u32 {
        self.table().tiles(color, kind).count_ones()
    }
}
