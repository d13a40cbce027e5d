//! Check and pin masks: all that it takes to generate legal moves only.
//!
//! They are worked out here once: in one lane for the search, and in many for perft.

use crate::board::lanes::Geometry;
use crate::board::{Bitboard, Board, Color, Kind};

/// The pieces as the side to move sees them. A queen is both kinds of slider.
#[derive(Clone, Copy)]
pub struct Pieces<L> {
    pub ours: L,
    pub theirs: L,
    pub pawns: L,
    pub knights: L,
    pub diagonal: L,
    pub straight: L,
    pub kings: L,
}

impl Pieces<Bitboard> {
    #[inline(always)]
    pub fn new(board: &Board, us: Color) -> Self {
        Self {
            ours: board.color(us),
            theirs: board.color(!us),
            pawns: board.kind(Kind::Pawn),
            knights: board.kind(Kind::Knight),
            diagonal: board.diagonal_sliders(),
            straight: board.straight_sliders(),
            kings: board.kind(Kind::King),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Masks<L = Bitboard> {
    /// Where a piece other than the king may land: anywhere, or in check on the checker and the
    /// squares between, or in double check nowhere.
    pub check: L,
    /// The lines from the king to each rook or queen that pins a piece, the pinner included.
    pub straight_pins: L,
    /// The same for pins on a diagonal.
    pub diagonal_pins: L,
    /// All that the opponent attacks, looking through the king.
    pub danger: L,
}

impl Masks {
    /// The masks for `us` to move. `occupied` is all that stops a slider, a gap included.
    #[inline(always)]
    pub fn new(board: &Board, us: Color, occupied: Bitboard) -> Self {
        Self::in_lanes(&Pieces::new(board, us), us, occupied)
    }
}

impl<L: Geometry> Masks<L> {
    #[inline(always)]
    pub fn in_lanes(pieces: &Pieces<L>, us: Color, occupied: L) -> Self {
        let &Pieces { ours, theirs, .. } = pieces;
        let king = ours & pieces.kings;
        let (pawns, knights) = (theirs & pieces.pawns, theirs & pieces.knights);
        let (straight, diagonal) = (theirs & pieces.straight, theirs & pieces.diagonal);
        let everywhere = king.splat(Bitboard::FULL);

        let mut check = everywhere;
        let mut danger = pawns.pawn_attacks(!us) | knights.knight_attacks();
        if (danger & king).any() {
            let leapers = king.pawn_attacks(us) & pawns | king.knight_attacks() & knights;
            check = leapers.if_none(leapers.without_lowest()) | everywhere.if_none(leapers);
        }
        danger = danger | (theirs & pieces.kings).one_king_attacks();
        if straight.any() {
            danger = danger | straight.straight_attacks(occupied ^ king);
        }
        if diagonal.any() {
            danger = danger | diagonal.diagonal_attacks(occupied ^ king);
        }

        // A slider in line with the king checks if nothing shields it, and pins a lone shield.
        let [straight_lines, diagonal_lines] = king.open_lines(occupied ^ ours);
        let mut pins = king.splat(Bitboard::EMPTY);
        for sniper in (straight & straight_lines | diagonal & diagonal_lines).singles() {
            let between = king.between(sniper);
            let (line, shields) = (between | sniper, between & occupied);
            check = check & !(!line).if_any(sniper).if_none(shields);
            pins = pins | line.if_any(shields & ours).if_none(shields.without_lowest());
        }
        let (straight_pins, diagonal_pins) = (pins & straight_lines, pins & diagonal_lines);
        Self { check, straight_pins, diagonal_pins, danger }
    }

    #[inline(always)]
    pub fn pins(&self) -> L {
        self.straight_pins | self.diagonal_pins
    }

    /// Where `pawns` may legally go, en passant aside.
    #[inline(always)]
    pub fn pawn_targets(&self, pawns: L, us: Color, occupied: L, theirs: L) -> PawnTargets<L> {
        let free = (pawns & !self.pins()).ahead(us);
        let on_file = (pawns & self.straight_pins).ahead(us) & self.straight_pins;
        let on_diagonal = (pawns & self.diagonal_pins).ahead(us);
        let (steps, victims) = ((free | on_file) & !occupied, theirs & self.check);
        PawnTargets {
            single: steps & self.check,
            double: steps.ahead(us).within(Bitboard::rank_of(us, 3)) & !occupied & self.check,
            west: (free.step(-1, 0) | on_diagonal.step(-1, 0) & self.diagonal_pins) & victims,
            east: (free.step(1, 0) | on_diagonal.step(1, 0) & self.diagonal_pins) & victims,
        }
    }
}

/// The targets of pawns by the way that they get there, which tells where each came from.
pub struct PawnTargets<L> {
    pub single: L,
    pub double: L,
    pub west: L,
    pub east: L,
}
