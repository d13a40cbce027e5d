//! Pattern features: facts that decide games, and that a network can hardly add up from single
//! pieces, such as a safe check, a pin or the exchange. Each is one input, wherever on the board it
//! occurs.

use super::finder::{Finder, Found};
use crate::board::lanes::Lanes;
use crate::board::passers::passers;
use crate::board::{Bitboard, Kind, attacks};

/// The most that a side has.
pub const PATTERN_FEATURES: usize = 64;

/// The pattern features in favour of the finder's side, a bit for each. A network knows them by
/// their order.
#[inline(always)]
pub fn pattern_features(finder: &Finder) -> u64 {
    let mut found = Found::default();
    finder.checks(&mut found);
    finder.pins(&mut found);
    finder.targets(&mut found);
    finder.passed_pawns(&mut found);
    finder.material(&mut found);
    debug_assert!(found.count <= PATTERN_FEATURES);
    found.bits
}

impl Finder<'_> {
    /// The safe checks of each kind, and whether the king could flee.
    #[inline(always)]
    fn checks(&self, found: &mut Found) {
        for squares in self.safe_checks {
            found.note_steps(squares.len(), 2);
        }
        found.note(self.flights.is_empty());
    }

    /// Their pieces that are pinned, and ours that can uncover a check.
    #[inline(always)]
    fn pins(&self, found: &mut Found) {
        let lone_blockers = self.lone_blockers(self.board.king(!self.us), Bitboard::FULL);
        self.note_pins(found, lone_blockers);
        found.note((lone_blockers & self.their(Kind::Queen)).any());
        found.note((lone_blockers & self.their(Kind::Pawn)).any());
        self.note_discoveries(found, lone_blockers);
    }

    /// Their pieces that can be won now, or by a knight's fork.
    #[inline(always)]
    fn targets(&self, found: &mut Found) {
        let (non_pawns, en_prise) = (self.board.non_pawn_pieces(!self.us), self.en_prise);
        for kind in [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
            found.note((en_prise & self.their(kind)).any());
        }
        found.note((en_prise & non_pawns).several());

        let held = self.theirs.twice | self.theirs.by(Kind::Pawn);
        found.note((self.ours.twice & !held & self.their(Kind::Pawn)).any());
        found.note((self.ours.twice & !held & non_pawns).any());

        let majors = self.their(Kind::Rook) | self.their(Kind::Queen);
        let victims =
            majors | self.their(Kind::King) | self.their(Kind::Bishop) & !self.theirs.once;
        let by_knights = self.ours.by(Kind::Knight);
        found.note((knight_forks(victims) & by_knights & self.safe).any());
    }

    /// How far they have come, and whether their next square or their whole way is free.
    #[inline(always)]
    fn passed_pawns(&self, found: &mut Found) {
        let us = self.us;
        let behind = |squares: Bitboard| squares.ahead(!us).fill_ahead(!us);
        let passers = passers(self.board, us);
        let may_step = (!self.blockers() & (self.ours.once | !self.theirs.once)).ahead(!us);
        let may_run = !behind(self.board.color(!us) | self.missing | self.theirs.once);
        for rank in 4..7 {
            let here = passers & Bitboard::rank_of(us, rank);
            found.note(here.any());
            found.note((here & may_step).any());
            found.note((here & may_run).any());
        }
        found.note_steps(passers.len(), 2);
    }

    /// What we have, and our lead in pawns, in non-pawn pieces and in all.
    #[inline(always)]
    fn material(&self, found: &mut Found) {
        let (board, us) = (self.board, self.us);
        let count = |kind| board.pieces(us, kind).len();
        found.note_steps(count(Kind::Pawn).div_ceil(2), 3);
        found.note_steps(count(Kind::Knight), 1);
        found.note_steps(count(Kind::Bishop), 2);
        found.note_steps(count(Kind::Rook), 2);
        found.note_steps(count(Kind::Queen), 1);

        let pawns = count(Kind::Pawn) as i32 - board.pieces(!us, Kind::Pawn).len() as i32;
        let lead = board.non_pawn_material(us) - board.non_pawn_material(!us);
        found.note_steps(pawns.max(0) as u32, 3);
        found.note_steps((lead.max(0) as u32).div_ceil(2), 4);
        found.note_steps((lead + pawns).max(0) as u32, 10);
        found.note(board.has_opposite_bishops());
    }
}

/// The squares from which a knight attacks two of these.
#[inline(always)]
fn knight_forks(targets: Bitboard) -> Bitboard {
    let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for (files, ranks) in attacks::KNIGHT_STEPS {
        let squares = targets.step(files.into(), ranks.into());
        (once, twice) = (once | squares, twice | once & squares);
    }
    twice
}
