//! What the search asks of a chess position.

use super::masks::Masks;
use super::movegen::{ALL, NOISY, QUIET};
use super::{Chess, Move, MoveKind};
use crate::board::exchange::{Exchange, value};
use crate::board::{Bitboard, Kind, attacks, zobrist};
use crate::games::{MoveFacts, Rules, Searchable, Step};

/// What a quiet check on an unguarded square adds to its history when moves are ordered.
const SAFE_CHECK_PRIOR: i32 = 8000;

pub struct Survey {
    masks: Masks,
    /// By kind, the squares from which a piece would give check.
    checking: [Bitboard; 6],
}

impl Searchable for Chess {
    type Survey = Survey;

    #[inline(always)]
    fn survey(&self) -> Survey {
        let (king, occupied) = (self.board().king(!self.side), self.board().occupied());
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(!self.side, king), attacks::knight(king));
        let checking = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        Survey { masks: self.masks(), checking }
    }

    #[inline(always)]
    fn noisy_moves(&self, survey: &Survey, visit: impl FnMut(Move)) {
        self.generate::<NOISY>(&survey.masks, Bitboard::FULL, visit);
    }

    #[inline(always)]
    fn quiet_moves(&self, survey: &Survey, visit: impl FnMut(Move)) {
        self.generate::<QUIET>(&survey.masks, Bitboard::FULL, visit);
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> u16 {
        mv.0
    }

    #[inline(always)]
    fn unpack(&self, survey: &Survey, packed: u16) -> Option<Move> {
        let (wanted, mut legal) = (Move(packed), false);
        self.generate::<ALL>(&survey.masks, wanted.from().bitboard(), |mv| legal |= mv == wanted);
        legal.then_some(wanted)
    }

    /// Right unless the move is special or changes a right to castle or to take en passant.
    #[inline(always)]
    fn likely_key_after(&self, mv: Move) -> Option<u64> {
        let (from, to) = (mv.from(), mv.to());
        let mover = self.placement.at(from)?;
        let victim = self.placement.at(to).map_or(0, |victim| zobrist::piece(victim, to));
        let step = zobrist::piece(mover, from) ^ zobrist::piece(mover, to);
        Some(self.key() ^ step ^ victim ^ zobrist::BLACK_TO_MOVE)
    }

    #[inline(always)]
    fn facts(&self, survey: &Survey, mv: Move) -> MoveFacts {
        let (from, to, victim) = (mv.from(), mv.to(), self.victim(mv));
        let actor = self.placement.kind_at(from).unwrap_or(Kind::Pawn);
        let (is_noisy, prior) = match mv.promotion() {
            None if victim.is_some() => (true, 0),
            None => {
                let safe_checks = survey.checking[actor.index()] & !survey.masks.danger;
                (false, i32::from(safe_checks.has(to)) * SAFE_CHECK_PRIOR)
            }
            Some(Kind::Queen) => (true, 16 * value(Kind::Queen)),
            Some(_) => (false, -32_000),
        };
        MoveFacts {
            step: Step { actor: actor as u8, from: from as u8, to: to as u8 },
            second_step: None,
            victim,
            is_noisy,
            threats: u8::from(survey.masks.danger.has(from))
                | u8::from(survey.masks.danger.has(to)) << 1,
            prior,
        }
    }

    /// A check by the piece that moves.
    #[inline(always)]
    fn is_forcing(&self, survey: &Survey, mv: Move) -> bool {
        let mover = self.placement.kind_at(mv.from()).unwrap_or(Kind::King);
        survey.checking[mover.index()].has(mv.to())
    }

    #[inline(always)]
    fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        let victim = match mv.kind() {
            MoveKind::Castling => return threshold <= 0,
            MoveKind::EnPassant => mv.to().ahead(!self.side),
            MoveKind::Normal | MoveKind::Promotion => mv.to(),
        };
        let (blockers, squares) = (self.board().occupied(), (mv.from(), mv.to()));
        Exchange::after_move(&self.placement, blockers, squares, victim, mv.promotion())
            .yields_at_least(self.board(), threshold)
    }

    #[inline(always)]
    fn pass(&self) -> Self {
        let mut next = self.clone();
        next.hand_over();
        next
    }

    #[inline(always)]
    fn risks_zugzwang(&self) -> bool {
        self.board().officers(self.side).is_empty()
    }

    #[inline(always)]
    fn structure_keys(&self) -> [u64; 3] {
        self.placement.keys().0
    }
}
