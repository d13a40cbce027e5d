//! What the [pattern](super::patterns), [tactical](super::tactics) and castling features share: the
//! facts that they need about a position.

use crate::board::control::Control;
use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};

/// A bit for each fact that was looked for, in the order of looking.
#[derive(Default)]
pub struct Found {
    pub bits: u64,
    pub count: usize,
}

impl Found {
    #[inline(always)]
    pub fn note(&mut self, holds: bool) {
        self.bits |= u64::from(holds) << self.count;
        self.count += 1;
    }

    /// A bit for each step from 1 on that `number` has reached, so that near numbers share inputs.
    #[inline(always)]
    pub fn note_steps(&mut self, number: u32, steps: u32) {
        self.bits |= ((1 << number.min(steps)) - 1) << self.count;
        self.count += steps as usize;
    }
}

/// A position as one side sees it.
pub struct Finder<'a> {
    pub board: &'a Board,
    pub missing: Bitboard,
    pub us: Color,
    pub ours: &'a Control,
    pub theirs: &'a Control,
    /// Where a piece of ours may go and not be lost.
    pub safe: Bitboard,
    /// For each of [`Kind::NON_PAWN_PIECES`], where it can give a safe check.
    pub safe_checks: [Bitboard; 4],
    /// Where their king may go.
    pub flights: Bitboard,
    /// The squares on which we can win a piece.
    pub en_prise: Bitboard,
}

impl<'a> Finder<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, missing: Bitboard, control: &'a [Control; 2], us: Color) -> Self {
        let (ours, theirs) = (&control[us.index()], &control[(!us).index()]);
        let overpowered = ours.twice & !theirs.firmly();
        let safe = (!theirs.once | overpowered) & !(board.color(us) | missing);
        let flights = theirs.by(Kind::King) & !(board.color(!us) | missing | ours.once);
        let checking = attacks::checking_squares(us, board.king(!us), board.occupied() | missing);
        let (mut safe_checks, mut en_prise) = ([Bitboard::EMPTY; 4], ours.once & !theirs.once);
        for (kind, checks) in Kind::NON_PAWN_PIECES.into_iter().zip(&mut safe_checks) {
            *checks = checking[kind.index()] & ours.by(kind) & safe;
            en_prise |= board.pieces(!us, kind) & ours.by_lesser(kind);
        }
        Self { board, missing, us, ours, theirs, safe, safe_checks, flights, en_prise }
    }

    #[inline(always)]
    pub fn blockers(&self) -> Bitboard {
        self.board.occupied() | self.missing
    }

    #[inline(always)]
    pub fn their(&self, kind: Kind) -> Bitboard {
        self.board.pieces(!self.us, kind)
    }

    /// The pieces of either side that alone stand between `target` and a slider of ours `among`
    /// these.
    #[inline(always)]
    pub fn lone_blockers(&self, target: Square, among: Bitboard) -> Bitboard {
        let snipers = attacks::bishop(target, self.missing) & self.board.diagonal_sliders()
            | attacks::rook(target, self.missing) & self.board.straight_sliders();
        let mut lone_blockers = Bitboard::EMPTY;
        for sniper in snipers & among & self.board.color(self.us) {
            let between = attacks::between(sniper, target) & self.board.occupied();
            lone_blockers |= if between.several() { Bitboard::EMPTY } else { between };
        }
        lone_blockers
    }

    /// Whether one of these `lone_blockers` is a non-pawn piece of theirs, and whether we have
    /// piled on it.
    #[inline(always)]
    pub fn note_pins(&self, found: &mut Found, lone_blockers: Bitboard) {
        let pinned = lone_blockers & self.board.non_pawn_pieces(!self.us);
        found.note(pinned.any());
        found.note((pinned & (self.ours.twice | self.ours.by(Kind::Pawn))).any());
    }

    /// Whether one of these `lone_blockers` is a non-pawn piece of ours, and whether one is a pawn
    /// of ours.
    #[inline(always)]
    pub fn note_discoveries(&self, found: &mut Found, lone_blockers: Bitboard) {
        found.note((lone_blockers & self.board.non_pawn_pieces(self.us)).any());
        found.note((lone_blockers & self.board.pieces(self.us, Kind::Pawn)).any());
    }
}
