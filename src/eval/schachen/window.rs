//! The 8 by 8 squares around a king, as a chess board.
//!
//! What decides a game happens near the kings. Cutting out a board there lets the evaluation use
//! bitboards, and makes it blind to where on the table play has drifted, and to mirror images.

use crate::board::control::Control;
use crate::board::{Bitboard, Color, Kind, Square, attacks};
use crate::games::Point;
use crate::games::schachen::Table;
use crate::games::schachen::table::{each, kind_in};

/// Where the window's own king stands. It faces up, and the enemy king is never to its left.
pub const HOME: Square = Square::D3;

/// Where a window lies on the table, and which way it faces.
#[derive(Clone, Copy)]
pub struct Bearings {
    king: Point,
    right: i32,
    up: i32,
}

impl Bearings {
    #[inline(always)]
    pub fn new(table: &Table, owner: Color) -> Self {
        let king = table.king(owner);
        let right = if table.king(!owner).file < king.file { -1 } else { 1 };
        Self { king, right, up: owner.pick(1, -1) }
    }

    /// The file and the rank of a point. Those inside the window are 0 to 7.
    #[inline(always)]
    pub const fn place(self, point: Point) -> (i32, i32) {
        (
            HOME.file() as i32 + (point.file - self.king.file) * self.right,
            HOME.rank() as i32 + (point.rank - self.king.rank) * self.up,
        )
    }
}

/// One side's tiles in a window.
#[derive(Clone, Copy, Default)]
pub struct Army {
    pub kinds: [Bitboard; 6],
    pub all: Bitboard,
}

impl Army {
    #[inline(always)]
    pub const fn of(&self, kind: Kind) -> Bitboard {
        self.kinds[kind.index()]
    }

    /// What it attacks if it faces like `color`. Shows `visit` the attacks of each non-pawn piece.
    #[inline(always)]
    pub fn control(
        &self,
        color: Color,
        occupied: Bitboard,
        visit: impl FnMut(Kind, Bitboard),
    ) -> Control {
        let mut control = Control::default();
        let ahead = self.of(Kind::Pawn).ahead(color);
        control.add(Kind::Pawn, ahead.east());
        control.add(Kind::Pawn, ahead.west());
        control.add_non_pawn_pieces(|kind| self.of(kind), occupied, visit);
        control.add(Kind::King, attacks::kings(self.of(Kind::King)));
        control
    }
}

/// The king's owner plays the part of White here.
pub struct Window {
    pub own: Army,
    pub enemy: Army,
    pub occupied: Bitboard,
    /// The empty squares that touch a tile.
    pub stops: Bitboard,
}

impl Window {
    #[inline(always)]
    pub fn new(table: &Table, owner: Color) -> Self {
        let bearings = Bearings::new(table, owner);
        let army = |color| {
            let mut army = Army::default();
            for slot in each(table.side(color)) {
                let (file, rank) = bearings.place(table.point(slot));
                let is_inside = (file | rank) & !7 == 0;
                let square = Bitboard(u64::from(is_inside) << ((rank * 8 + file) & 63));
                army.kinds[kind_in(slot).index()] |= square;
                army.all |= square;
            }
            army
        };
        let (own, enemy) = (army(owner), army(!owner));
        let occupied = own.all | enemy.all;
        Self { own, enemy, occupied, stops: attacks::kings(occupied) & !occupied }
    }

    /// The squares on which an army that faces like `color` may drop a pawn, and another tile.
    #[inline(always)]
    pub fn drop_sites(&self, army: &Army, color: Color) -> (Bitboard, Bitboard) {
        let pawns = army.of(Kind::Pawn);
        ((pawns.east() | pawns.west()) & !self.occupied, pawns.ahead(!color) & !self.occupied)
    }
}
