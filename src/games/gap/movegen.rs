//! Legal move generation: piece moves from the masks of chess, slides by trying them out.

use super::targets::{Castling, castlings, pawn_targets};
use super::{Gap, Move, MoveKind, Slide};
use crate::board::{Bitboard, Kind};
use crate::games::chess::masks::{Masks, PawnTargets};
use crate::games::chess::movegen::{NOISY, QUIET, en_passant_takers, plain_moves};

impl Gap {
    #[doc(hidden)]
    #[inline(always)]
    pub fn masks(&self) -> Masks {
        Masks::new(self.board(), self.side, self.blockers())
    }

    /// Visits the legal moves of the pieces on `movers`: the noisy ones, the quiet ones or all.
    #[inline(always)]
    pub(super) fn piece_moves<const WHICH: u8>(
        &self,
        masks: &Masks,
        movers: Bitboard,
        visit: &mut impl FnMut(Move),
    ) {
        let (board, blockers) = (self.board(), self.blockers());
        let movers = movers & board.color(self.side);
        let allowed = match WHICH {
            NOISY => board.color(!self.side),
            QUIET => !blockers,
            _ => !blockers | board.color(!self.side),
        };
        self.pawn_moves::<WHICH>(masks, movers & board.kind(Kind::Pawn), visit);
        plain_moves(
            board,
            masks,
            movers,
            blockers,
            allowed,
            #[inline(always)]
            |from, targets| {
                for to in targets {
                    visit(Move::new(from, to, MoveKind::Normal));
                }
            },
        );
        let king = board.king(self.side);
        if WHICH & QUIET != 0 && movers.has(king) {
            castlings(
                masks,
                (king.bitboard(), self.castling_rooks() & board.color(self.side)),
                blockers,
                #[inline(always)]
                |Castling { rook, king_to, .. }| {
                    if rook.any() {
                        visit(Move::new(king, king_to.lowest(), MoveKind::Castling));
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn pawn_moves<const WHICH: u8>(
        &self,
        masks: &Masks,
        pawns: Bitboard,
        visit: &mut impl FnMut(Move),
    ) {
        let (board, us, blockers) = (self.board(), self.side, self.blockers());
        let PawnTargets { single, double, west, east } =
            pawn_targets(masks, (pawns, self.unmoved), us, blockers, board.color(!us));
        let back = us.pick(-8, 8);
        let pushes = [(single, back), (double, 2 * back)];
        let captures = [(west, back + 1), (east, back - 1)];

        for (which, groups) in [(NOISY, captures), (QUIET, pushes)] {
            for (targets, offset) in groups.into_iter().filter(|_| WHICH & which != 0) {
                for to in targets & !Bitboard::BACK_RANKS {
                    visit(Move::new(to.offset(offset), to, MoveKind::Normal));
                }
            }
        }
        if let Some(to) = self.en_passant.filter(|_| WHICH & NOISY != 0) {
            for from in en_passant_takers(board, us, to, blockers) & pawns {
                visit(Move::new(from, to, MoveKind::EnPassant));
            }
        }
        if ((single | double | west | east) & Bitboard::BACK_RANKS).any() {
            for (targets, offset) in pushes.into_iter().chain(captures) {
                for to in targets & Bitboard::BACK_RANKS {
                    promote::<WHICH>(Move::new(to.offset(offset), to, MoveKind::Normal), 1, visit);
                }
            }
        }
    }

    /// Visits the legal slides. Only those that make nothing but own queens are noisy.
    #[inline(always)]
    pub(super) fn slide_moves<const WHICH: u8>(&self, visit: &mut impl FnMut(Move)) {
        if WHICH == NOISY && (self.gap() & Bitboard::rank_of(self.side, 7)).is_empty() {
            return;
        }
        for &slide in Slide::all(self.missing) {
            self.moves_of_slide::<WHICH>(slide, visit);
        }
    }

    /// Visits one slide, if it is legal, with each choice of promotions.
    #[inline(always)]
    pub(super) fn moves_of_slide<const WHICH: u8>(
        &self,
        slide: Slide,
        visit: &mut impl FnMut(Move),
    ) {
        let promoted = slide.promotions(self.board(), self.side);
        if WHICH == NOISY && promoted.is_empty() || !self.allows(slide) {
            return;
        }
        let mv = Move::new(slide.named.corner(), self.missing.corner(), MoveKind::Slide);
        if promoted.is_empty() {
            visit(mv);
        } else {
            promote::<WHICH>(mv, promoted.len(), visit);
        }
    }
}

/// Visits `mv` with each choice of pieces for one or two `pawns`.
#[inline(always)]
fn promote<const WHICH: u8>(mv: Move, pawns: u32, visit: &mut impl FnMut(Move)) {
    for choice in 0..1 << (2 * pawns) {
        if WHICH & if choice == 0 { NOISY } else { QUIET } != 0 {
            let one = mv.promoting(Kind::PROMOTIONS[choice % 4]);
            visit(if pawns == 1 { one } else { one.promoting(Kind::PROMOTIONS[choice / 4 % 4]) });
        }
    }
}
