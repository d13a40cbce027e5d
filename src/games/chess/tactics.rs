//! What the search asks of a chess position.

use super::masks::Masks;
use super::movegen::{ALL, NOISY, QUIET};
use super::{Chess, Move, MoveKind};
use crate::board::lanes::Geometry;
use crate::board::see::{Exchange, value};
use crate::board::{Bitboard, Kind, attacks, zobrist};
use crate::games::{Contempt, MoveFacts, Nothing, Rules, Searchable, Step};

/// What a quiet check on an unguarded square adds to its history when moves are ordered.
const SAFE_CHECK_PRIOR: i32 = 8000;
/// By kind: what it adds to leave a square that a cheaper piece attacks, and costs to enter one.
const THREAT_PRIORS: [i32; 6] = [0, 7000, 7000, 11_000, 16_000, 0];

pub struct CheckInfo {
    masks: Masks,
    /// By kind, the squares from which a piece would give check.
    checking: [Bitboard; 6],
    /// By kind, the squares that a cheaper piece of the opponent attacks.
    unsafe_for: [Bitboard; 6],
}

impl Searchable for Chess {
    type CheckInfo = CheckInfo;
    type Draws = Contempt;
    type Hidden = Nothing;

    #[inline(always)]
    fn check_info(&self) -> CheckInfo {
        let (king, occupied) = (self.board().king(!self.side), self.board().occupied());
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(!self.side, king), attacks::knight(king));
        let checking = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        let theirs = |kind| self.board().pieces(!self.side, kind);
        let by_pawns = attacks::pawns(!self.side, theirs(Kind::Pawn));
        let by_minors = by_pawns
            | theirs(Kind::Knight).knight_attacks()
            | theirs(Kind::Bishop).diagonal_attacks(occupied);
        let by_rooks = by_minors | theirs(Kind::Rook).straight_attacks(occupied);
        let unsafe_for =
            [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY];
        CheckInfo { masks: self.masks(), checking, unsafe_for }
    }

    #[inline(always)]
    fn noisy_moves(&self, checks: &CheckInfo, visit: impl FnMut(Move)) {
        self.generate::<NOISY>(&checks.masks, Bitboard::FULL, visit);
    }

    #[inline(always)]
    fn quiet_moves(&self, checks: &CheckInfo, visit: impl FnMut(Move)) {
        self.generate::<QUIET>(&checks.masks, Bitboard::FULL, visit);
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> u16 {
        mv.0
    }

    #[inline(always)]
    fn unpack(&self, checks: &CheckInfo, packed: u16) -> Option<Move> {
        let (wanted, mut legal) = (Move(packed), false);
        self.generate::<ALL>(&checks.masks, wanted.from().bitboard(), |mv| legal |= mv == wanted);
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
    fn facts(&self, checks: &CheckInfo, mv: Move) -> MoveFacts {
        let (from, to, victim) = (mv.from(), mv.to(), self.victim(mv));
        let actor = self.placement.kind_at(from).unwrap_or(Kind::Pawn);
        let (is_noisy, prior) = match mv.promotion() {
            None if victim.is_some() => (true, 0),
            None => {
                let safe_checks = checks.checking[actor.index()] & !checks.masks.danger;
                let threatened = checks.unsafe_for[actor.index()];
                let escape = i32::from(threatened.has(from)) - i32::from(threatened.has(to));
                let check = i32::from(safe_checks.has(to)) * SAFE_CHECK_PRIOR;
                (false, check + escape * THREAT_PRIORS[actor.index()])
            }
            Some(Kind::Queen) => (true, 16 * value(Kind::Queen)),
            Some(_) => (false, -32_000),
        };
        let threats = (checks.masks.danger.has(from), checks.masks.danger.has(to));
        let step = Step::new(actor, (from as u8, to as u8), threats);
        MoveFacts { step, second_step: None, victim, is_noisy, prior }
    }

    /// A check by the piece that moves.
    #[inline(always)]
    fn is_forcing(&self, checks: &CheckInfo, mv: Move) -> bool {
        let mover = self.placement.kind_at(mv.from()).unwrap_or(Kind::King);
        checks.checking[mover.index()].has(mv.to())
    }

    #[inline(always)]
    fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        let victim = match mv.kind() {
            MoveKind::Castling => return threshold <= 0,
            MoveKind::EnPassant => mv.to().ahead(!self.side),
            MoveKind::Normal | MoveKind::Promotion => mv.to(),
        };
        let (blockers, squares) = (self.board().occupied(), (mv.from(), mv.to()));
        Exchange::after_move(&self.placement, blockers, squares, victim, mv.promotion())
            .see_ge(self.board(), threshold)
    }

    #[inline(always)]
    fn play_null_move(&self) -> Self {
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
