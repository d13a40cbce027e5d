//! Whether one king is attacked: far cheaper than working out all that the enemy attacks.

use crate::board::lanes::{Axis, Geometry};
use crate::board::{Bitboard, Color};
use crate::games::chess::masks::Pieces;

/// The squares from which a king could be attacked on an empty board.
#[derive(Clone, Copy)]
pub struct KingLines<L> {
    by_pawns: L,
    by_knights: L,
    by_king: L,
    /// The squares with lower numbers than the king's, and those with higher ones.
    below: L,
    above: L,
    straight: [L; 2],
    diagonal: [L; 2],
}

impl<L: Geometry> KingLines<L> {
    #[inline(always)]
    pub fn new(king: L, us: Color) -> Self {
        Self {
            by_pawns: king.pawn_attacks(us),
            by_knights: king.knight_attacks(),
            by_king: king.one_king_attacks(),
            below: king.decrement(),
            above: !(king.decrement() | king),
            straight: [king.line(Axis::File), king.line(Axis::Rank)],
            diagonal: [king.line(Axis::Rising), king.line(Axis::Falling)],
        }
    }

    /// Something other than zero in the lanes where their pieces attack the king.
    #[inline(always)]
    pub fn attackers(&self, pieces: &Pieces<L>) -> L {
        let &Pieces { ours, theirs, pawns, knights, diagonal, straight, kings } = pieces;
        let leapers = self.by_pawns & pawns | self.by_knights & knights | self.by_king & kings;
        let (mut found, mut borrows) = (leapers & theirs, ours.splat(Bitboard::EMPTY));
        for (sliders, lines) in [(straight, self.straight), (diagonal, self.diagonal)] {
            let (sliders, shields) = (sliders & theirs, ours | theirs & !sliders);
            for line in lines {
                // Upward the nearest piece is the lowest bit. Downward it is the highest, so a
                // slider is nearest if the sliders make the greater number.
                let (up, down) = (line & self.above, line & self.below);
                found = found | sliders & up & (shields & up).decrement();
                borrows = borrows | (shields & down).minus(sliders & down);
            }
        }
        found | borrows.shift(-63)
    }
}
