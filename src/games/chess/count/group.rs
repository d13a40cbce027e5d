//! A position in each lane, and the rules that counting moves and playing them have in common.

use crate::board::lanes::{Geometry, Lanes};
use crate::board::{Bitboard, Color, Square};
use crate::games::Rules;
use crate::games::chess::Chess;
use crate::games::chess::masks::{Masks, PawnTargets, Pieces};

/// How many bitboards make up a position.
pub const COLUMNS: usize = 8;

/// Positions with the same side to move, and with no keys or counters in tow.
#[derive(Clone, Copy)]
pub struct Group<L> {
    pub pieces: Pieces<L>,
    /// The rooks that may castle, and the square that a pawn has just crossed.
    pub rights: L,
}

/// One way to castle. `rook` is empty in the lanes where it is not legal.
pub struct CastlingLanes<L> {
    pub rook: L,
    pub king_to: L,
    pub rook_to: L,
}

impl Group<Bitboard> {
    #[inline(always)]
    pub fn new(position: &Chess) -> Self {
        let crossed = position.en_passant().map_or(Bitboard::EMPTY, Square::bitboard);
        let pieces = Pieces::new(position.board(), position.side_to_move());
        Self { pieces, rights: position.castling_rooks() | crossed }
    }
}

impl<L: Lanes> Group<L> {
    #[inline(always)]
    pub fn columns(&self) -> [L; COLUMNS] {
        let Pieces { ours, theirs, pawns, knights, diagonal, straight, kings } = self.pieces;
        [ours, theirs, pawns, knights, diagonal, straight, kings, self.rights]
    }

    #[inline(always)]
    pub fn from_columns(column: impl Fn(usize) -> L) -> Self {
        let pieces = Pieces {
            ours: column(0),
            theirs: column(1),
            pawns: column(2),
            knights: column(3),
            diagonal: column(4),
            straight: column(5),
            kings: column(6),
        };
        Self { pieces, rights: column(7) }
    }

    #[inline(always)]
    pub fn occupied(&self) -> L {
        self.pieces.ours | self.pieces.theirs
    }

    #[inline(always)]
    pub fn king(&self) -> L {
        self.pieces.ours & self.pieces.kings
    }

    #[inline(always)]
    pub fn en_passant_target(&self) -> L {
        self.rights.within(!Bitboard::BACK_RANKS)
    }
}

impl<L: Geometry> Group<L> {
    #[inline(always)]
    pub fn masks(&self, us: Color) -> Masks<L> {
        Masks::in_lanes(&self.pieces, us, self.occupied())
    }

    #[inline(always)]
    pub fn pawn_targets(&self, us: Color, masks: &Masks<L>) -> PawnTargets<L> {
        let Pieces { ours, theirs, pawns, .. } = self.pieces;
        masks.pawn_targets(ours & pawns, us, self.occupied(), theirs)
    }

    #[inline(always)]
    pub fn king_targets(&self, masks: &Masks<L>) -> L {
        self.king().one_king_attacks() & !(self.pieces.ours | masks.danger)
    }

    /// Visits each knight, diagonal slider and straight slider with its legal targets.
    #[inline(always)]
    pub fn piece_targets(&self, masks: &Masks<L>, mut visit: impl FnMut(L, L)) {
        let Pieces { ours, knights, diagonal, straight, .. } = self.pieces;
        let allowed = masks.check & !ours;
        for from in (ours & knights & !masks.pins()).singles() {
            visit(from, from.knight_attacks() & allowed);
        }
        for from in (ours & diagonal & !masks.straight_pins).singles() {
            let off_the_pin = (!masks.diagonal_pins).if_any(from & masks.diagonal_pins);
            visit(from, from.diagonal_attacks(self.occupied()) & allowed & !off_the_pin);
        }
        for from in (ours & straight & !masks.diagonal_pins).singles() {
            let off_the_pin = (!masks.straight_pins).if_any(from & masks.straight_pins);
            visit(from, from.straight_attacks(self.occupied()) & allowed & !off_the_pin);
        }
    }

    /// The pawns that may legally take en passant.
    #[inline(always)]
    pub fn en_passant_takers(&self, us: Color, masks: &Masks<L>) -> L {
        let Pieces { ours, theirs, pawns, diagonal, straight, .. } = self.pieces;
        let (king, target) = (self.king(), self.en_passant_target());
        if !target.any() {
            return target;
        }
        let victim = target.ahead(!us);
        let mut takers =
            (target.pawn_attacks(!us) & ours & pawns).if_any((target | victim) & masks.check);
        // Two pawns leave their squares at once, which no pin mask foresees. So try it out.
        for from in takers.singles() {
            let after = self.occupied() ^ from ^ victim | target;
            let seen =
                king.straight_attacks(after) & straight | king.diagonal_attacks(after) & diagonal;
            takers = takers ^ from.if_any(seen & theirs);
        }
        takers
    }

    /// Visits the ways to castle, by the rules of Chess960, which include the ordinary ones.
    #[inline(always)]
    pub fn castlings(&self, us: Color, masks: &Masks<L>, mut visit: impl FnMut(CastlingLanes<L>)) {
        let king = self.king();
        let rooks = self.rights & self.pieces.ours & !masks.straight_pins;
        if !rooks.any() {
            return;
        }
        let home = Bitboard::rank_of(us, 0);
        let to_the_west = king.decrement();
        for (wing, king_file, rook_file) in [(to_the_west, 2, 3), (!to_the_west, 6, 5)] {
            let rook = rooks & wing;
            let king_to = king.splat(home & Bitboard::file(king_file));
            let rook_to = king.splat(home & Bitboard::file(rook_file));
            let (king_path, others) = (king.span(king_to), self.occupied() ^ king ^ rook);
            let obstacles = (king_path | rook.span(rook_to)) & others | king_path & masks.danger;
            visit(CastlingLanes { rook: rook.if_none(obstacles), king_to, rook_to });
        }
    }
}
