//! Tactical features: quiet moves that win at once, such as a mate, a fork or a skewer, and that
//! quiescence search does not try. They count only for the side to move, along with the traps that
//! it is in.

use super::finder::{Finder, Found};
use crate::board::passers::{is_unstoppable, passers};
use crate::board::{Bitboard, Kind, attacks};

/// The most that there are.
pub const TACTICAL_FEATURES: usize = 32;

/// A bit for each tactical feature. A network knows them by their order.
#[inline(always)]
pub fn tactical_features(mover: &Finder, other: &Finder) -> u32 {
    let mut found = Found::default();
    mover.strong_checks(&mut found);
    mover.attacks_on_queen(&mut found);
    mover.pawn_attacks(&mut found);
    other.traps(&mut found);
    mover.lines_to_queen(&mut found);
    other.lines_to_queen(&mut found);
    mover.pawn_race(&mut found, true);
    other.pawn_race(&mut found, false);
    mover.weak_spots(&mut found);
    debug_assert!(found.count <= TACTICAL_FEATURES);
    found.bits as u32
}

impl Finder<'_> {
    /// Their non-pawn pieces that a piece of this kind would gladly take.
    #[inline(always)]
    fn victims_of(&self, kind: Kind) -> Bitboard {
        self.board.non_pawn_pieces(!self.us) & !self.theirs.once
            | self.board.greater(!self.us, kind)
    }

    /// Safe checks that mate or nearly do, and those that fork or skewer.
    #[inline(always)]
    fn strong_checks(&self, found: &mut Found) {
        let king = self.board.king(!self.us);
        let [_, knights, bishops, rooks, queens, _] = self.theirs.by_kind;
        let (flights, shields) = (self.flights, knights | bishops | rooks | queens);
        let (mut defence, mut hit, mut victims) = (3, Bitboard::EMPTY, Bitboard::EMPTY);
        let checks = self.safe_checks;
        for (kind, squares) in Kind::NON_PAWN_PIECES.into_iter().zip(checks) {
            for square in squares {
                let targets = attacks::of(self.us, kind, square, self.blockers() ^ king.bitboard());
                let can_block = (attacks::between(square, king) & shields).any();
                let flights = (flights & !targets & !square.bitboard()).len();
                // A flight is a surer defence than a block, which may only give up a piece.
                defence = defence.min(2 * flights + u32::from(can_block));
                (hit, victims) = (hit | targets, victims | targets & self.victims_of(kind));
            }
        }
        found.note_steps(3 - defence, 3);
        let [.., by_queens] = checks;
        let is_contact_check = (by_queens & attacks::king(king)).any();
        found.note(is_contact_check && defence == 0);
        found.note(is_contact_check);
        found.note(victims.any());
        found.note((victims & self.their(Kind::Rook)).any());
        found.note((victims & self.their(Kind::Queen)).any());
        found.note((hit & self.their(Kind::Pawn) & !self.theirs.once).any());
    }

    /// Safe moves that attack their queen, and whether they hit the king or more victims as well.
    #[inline(always)]
    fn attacks_on_queen(&self, found: &mut Found) {
        let queens = self.their(Kind::Queen);
        let (mut is_attacker, mut hit) = ([false; 3], Bitboard::EMPTY);
        for queen in queens {
            for (kind, is_attacker) in Kind::NON_PAWN_PIECES.into_iter().zip(&mut is_attacker) {
                let attacking = attacks::of(self.us, kind, queen, self.blockers());
                for square in attacking & self.ours.by(kind) & self.safe {
                    *is_attacker = true;
                    let targets = attacks::of(self.us, kind, square, self.blockers() ^ queens);
                    hit |= targets & (self.victims_of(kind) ^ queens | self.their(Kind::King));
                }
            }
        }
        let [by_knight, by_bishop, by_rook] = is_attacker;
        found.note(by_knight);
        found.note(by_bishop | by_rook);
        found.note(hit.any());
        found.note((hit & self.their(Kind::King)).any());
    }

    /// Safe steps of pawns that attack one of their pieces, or two.
    #[inline(always)]
    fn pawn_attacks(&self, found: &mut Found) {
        let (us, empty) = (self.us, !self.blockers());
        let single = self.board.pieces(us, Kind::Pawn).ahead(us) & empty;
        let double = (single & Bitboard::rank_of(us, 2)).ahead(us) & empty;
        let guarded = self.theirs.by(Kind::Pawn) | self.theirs.once & !self.ours.once;
        let pieces = self.board.color(!us) & !self.board.kind(Kind::Pawn);
        let hits = ((single | double) & !guarded).ahead(us);
        found.note((hits & (pieces.east() | pieces.west())).any());
        found.note((hits & pieces.east() & pieces.west()).any());
    }

    /// Their non-pawn pieces that are en prise, and have no safe square or only one.
    #[inline(always)]
    fn traps(&self, found: &mut Found) {
        let (mut trapped, mut cramped) = (Bitboard::EMPTY, false);
        // The piece itself is one of those that defend its squares.
        let undefended = self.ours.once & !self.theirs.twice;
        let barred = self.board.color(!self.us) | self.missing | undefended;
        for kind in Kind::NON_PAWN_PIECES {
            let barred = barred | self.ours.by_lesser(kind);
            for square in self.en_prise & self.their(kind) {
                let flights = attacks::of(!self.us, kind, square, self.blockers()) & !barred;
                trapped |= Bitboard(u64::from(flights.is_empty()) << square.index());
                cramped |= !flights.several();
            }
        }
        found.note(cramped);
        found.note(trapped.any());
        found.note((trapped & self.their(Kind::Rook)).any());
        found.note((trapped & self.their(Kind::Queen)).any());
    }

    /// Their non-pawn pieces that are pinned to the queen, and our pieces that can uncover an
    /// attack on it.
    #[inline(always)]
    fn lines_to_queen(&self, found: &mut Found) {
        let mut lone_blockers = Bitboard::EMPTY;
        for queen in self.their(Kind::Queen) {
            lone_blockers |= self.lone_blockers(queen, !self.board.kind(Kind::Queen));
        }
        self.note_pins(found, lone_blockers);
        self.note_discoveries(found, lone_blockers);
    }

    /// What we attack and only their king or queen defends: squares around the king, and non-pawn
    /// pieces.
    #[inline(always)]
    fn weak_spots(&self, found: &mut Found) {
        let weak = self.ours.once & self.theirs.once & !self.theirs.firmly();
        let has_queen = self.board.pieces(self.us, Kind::Queen).any();
        let ring = self.theirs.by(Kind::King);
        found.note_steps((weak & ring).len() * u32::from(has_queen), 2);
        found.note((weak & self.board.non_pawn_pieces(!self.us)).any());
    }

    #[inline(always)]
    fn pawn_race(&self, found: &mut Found, has_move: bool) {
        let wins = |pawn| is_unstoppable(self.board, self.us, pawn, has_move);
        // This rules out most positions, and more cheaply than finding their passers.
        let is_race = self.board.non_pawn_pieces(!self.us).is_empty();
        found.note(is_race && passers(self.board, self.us).into_iter().any(wins));
    }
}
