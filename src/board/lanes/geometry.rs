//! The attacks of whole sets of pieces, by shifts and arithmetic alone: vectors have no cheap way
//! to look into a table.

use super::{Lanes, landing_squares};
use crate::board::{Bitboard, Color};

pub const RISING_DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
pub const FALLING_DIAGONAL: Bitboard = Bitboard(0x0102_0408_1020_4080);

/// A line on which sliders move, both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    File,
    Rank,
    /// Parallel to a1-h8.
    Rising,
    /// Parallel to a8-h1.
    Falling,
}

impl Axis {
    /// The files and ranks of one step toward h8.
    #[inline(always)]
    pub const fn step(self) -> (i32, i32) {
        match self {
            Self::File => (0, 1),
            Self::Rank => (1, 0),
            Self::Rising => (1, 1),
            Self::Falling => (-1, 1),
        }
    }
}

/// How pieces attack. One lane replaces some of this by tables.
pub trait Geometry: Lanes {
    #[inline(always)]
    fn pawn_attacks(self, color: Color) -> Self {
        (self.step(1, 0) | self.step(-1, 0)).ahead(color)
    }

    #[inline(always)]
    fn knight_attacks(self) -> Self {
        let (near, far) = (self.step(1, 0) | self.step(-1, 0), self.step(2, 0) | self.step(-2, 0));
        near.shift(16) | near.shift(-16) | far.shift(8) | far.shift(-8)
    }

    #[inline(always)]
    fn one_king_attacks(self) -> Self {
        let beside = self.step(1, 0) | self.step(-1, 0);
        beside | (beside | self).shift(8) | (beside | self).shift(-8)
    }

    /// The attacks of rooks, which must be among `occupied`.
    #[inline(always)]
    fn straight_attacks(self, occupied: Self) -> Self {
        let [north, south] = self.rays(Axis::File, occupied);
        let [east, west] = self.rays(Axis::Rank, occupied);
        north | south | east | west
    }

    #[inline(always)]
    fn diagonal_attacks(self, occupied: Self) -> Self {
        let [north_east, south_west] = self.rays(Axis::Rising, occupied);
        let [north_west, south_east] = self.rays(Axis::Falling, occupied);
        north_east | south_west | north_west | south_east
    }

    /// What sliders attack up and down an axis. A ray ends at the next slider at the latest, so in
    /// each of the two sets a square stands for exactly one move.
    #[inline(always)]
    fn rays(self, axis: Axis, occupied: Self) -> [Self; 2] {
        let [up, down] = fill(self, axis, occupied);
        if axis != Axis::Rank {
            return [up, down];
        }
        // Eastward it is cheaper to let a borrow run from each slider to its blocker.
        let blockers = occupied | self.splat(Bitboard::file(7));
        [blockers ^ blockers.minus(self.step(1, 0)), down]
    }

    /// The whole line through one square.
    #[inline(always)]
    fn line(self, axis: Axis) -> Self {
        let index = self.decrement().tally().settle();
        let (file, rank_start) = (index.within(Bitboard(7)), index.within(Bitboard(56)));
        // Of the two shifts, the one by a negative number leaves nothing.
        let (long_diagonal, rank_start_on_it) = match axis {
            Axis::File => return self.splat(Bitboard::file(0)).shift_up_by(file),
            Axis::Rank => return self.splat(Bitboard::rank(0)).shift_up_by(rank_start),
            Axis::Rising => (RISING_DIAGONAL, file.shift(3)),
            Axis::Falling => (FALLING_DIAGONAL, file.shift(3) ^ self.splat(Bitboard(56))),
        };
        let long_diagonal = self.splat(long_diagonal);
        long_diagonal.shift_up_by(rank_start.minus(rank_start_on_it))
            | long_diagonal.shift_down_by(rank_start_on_it.minus(rank_start))
    }

    /// The straight and the diagonal lines out of one square, at least as far as the first wall.
    #[inline(always)]
    fn open_lines(self, _walls: Self) -> [Self; 2] {
        [
            self.line(Axis::File) | self.line(Axis::Rank),
            self.line(Axis::Rising) | self.line(Axis::Falling),
        ]
    }

    /// The squares strictly between one square and another on a line with it. Empty where there
    /// is no other.
    #[inline(always)]
    fn between(self, other: Self) -> Self {
        let (file, rank) = (self.line(Axis::File), self.line(Axis::Rank));
        let (rising, falling) = (self.line(Axis::Rising), self.line(Axis::Falling));
        let line = file.if_any(file & other)
            | rank.if_any(rank & other)
            | rising.if_any(rising & other)
            | falling.if_any(falling & other);
        line & self.span(other) & !(self | other)
    }

    /// All squares numbered from one square to another, both included.
    #[inline(always)]
    fn span(self, other: Self) -> Self {
        self.decrement() ^ other.decrement() | self | other
    }
}

/// The rays up and down an axis by Kogge-Stone fills, which double their reach in each round.
#[inline(always)]
pub fn fill<L: Lanes>(sliders: L, axis: Axis, occupied: L) -> [L; 2] {
    let (files, ranks) = axis.step();
    let bits = ranks * 8 + files;
    // Where a ray can pass one, two or four squares, marked by the highest of them.
    let open_1 = (!occupied).within(landing_squares(files) & landing_squares(-files));
    let open_2 = open_1 & open_1.shift(bits);
    let open_4 = open_2 & open_2.shift(2 * bits);

    let up = sliders | sliders.shift(bits) & open_1;
    let up = up | up.shift(2 * bits) & open_2;
    let up = up | up.shift(4 * bits) & open_4;
    let down = sliders | sliders.shift(-bits) & open_1;
    let down = down | down.shift(-2 * bits) & open_2.shift(-bits);
    let down = down | down.shift(-4 * bits) & open_4.shift(-3 * bits);
    [up.step(files, ranks), down.step(-files, -ranks)]
}
