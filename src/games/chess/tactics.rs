//! What the search asks of a chess position.

use super::check_info::CheckInfo;
use super::draws::ChessDraws;
use super::movegen::{ALL, NOISY, QUIET};
use super::policy::{Policy, UNDERPROMOTION_PRIOR};
use super::{Chess, Move, MoveKind};
use crate::board::see::Exchange;
use crate::board::{Bitboard, Kind, zobrist};
use crate::games::{MoveFacts, Nothing, Rules, Searchable, promotion_prior};

impl Chess {
    #[doc(hidden)]
    #[inline(always)]
    pub fn policy(&self, checks: &CheckInfo) -> Policy {
        Policy::new(self.board(), self.side, self.board().occupied(), &checks.checking)
    }
}

impl Searchable for Chess {
    type CheckInfo = CheckInfo;
    type Draws = ChessDraws;
    type Hidden = Nothing;

    #[inline(always)]
    fn check_info(&self) -> CheckInfo {
        CheckInfo::new(self.board(), self.side, self.board().occupied(), self.masks())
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
        let mover = self.placement.kind_at(from).unwrap_or(Kind::Pawn);
        let is_noisy = mv.promotion().map_or(victim.is_some(), |kind| kind == Kind::Queen);
        MoveFacts { step: checks.step(mover, from, to), second_step: None, victim, is_noisy }
    }

    #[inline(always)]
    fn noisy_prior(&self, _checks: &CheckInfo, mv: Move) -> i32 {
        mv.promotion().map_or(0, promotion_prior)
    }

    #[inline(always)]
    fn quiet_priors(&self, checks: &CheckInfo) -> impl Fn(Move) -> i32 {
        let policy = self.policy(checks);
        #[inline(always)]
        move |mv| {
            let mover = self.placement.kind_at(mv.from()).unwrap_or(Kind::Pawn);
            let prior = policy.prior(mover, mv.from(), mv.to());
            mv.promotion().map_or(prior, |_| UNDERPROMOTION_PRIOR)
        }
    }

    /// A check by the piece that moves.
    #[inline(always)]
    fn is_forcing(&self, checks: &CheckInfo, mv: Move) -> bool {
        let mover = self.placement.kind_at(mv.from()).unwrap_or(Kind::King);
        checks.gives_check(mover, mv.to())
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
        self.board().non_pawn_pieces(self.side).is_empty()
    }

    #[inline(always)]
    fn structure_keys(&self) -> [u64; 3] {
        self.placement.keys().0
    }
}
