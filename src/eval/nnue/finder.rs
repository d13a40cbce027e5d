//! What [`motifs`](super::motifs) and [`shots`](super::shots) are found from: the questions that both
//! ask of a position.

use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};
use crate::eval::control::Control;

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

/// A position as one side looks for its chances.
pub struct Finder<'a> {
    pub board: &'a Board,
    pub missing: Bitboard,
    pub us: Color,
    pub ours: &'a Control,
    pub theirs: &'a Control,
    /// Where a piece of ours may go and not be lost.
    pub safe: Bitboard,
    /// For each of [`Kind::OFFICERS`], where it can give a safe check.
    pub safe_checks: [Bitboard; 4],
    /// Where their king may go.
    pub flights: Bitboard,
    /// The squares on which we can win a man.
    pub en_prise: Bitboard,
}

impl<'a> Finder<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, missing: Bitboard, control: &'a [Control; 2], us: Color) -> Self {
        let (ours, theirs) = (&control[us.index()], &control[(!us).index()]);
        let overpowered = ours.twice & !theirs.firmly();
        let mut finder = Self {
            board,
            missing,
            us,
            ours,
            theirs,
            safe: (!theirs.once | overpowered) & !(board.color(us) | missing),
            safe_checks: [Bitboard::EMPTY; 4],
            flights: theirs.by(Kind::King) & !(board.color(!us) | missing | ours.once),
            en_prise: ours.once & !theirs.once,
        };
        finder.safe_checks = finder.find_safe_checks();
        for kind in Kind::OFFICERS {
            finder.en_prise |= finder.their(kind) & finder.by_lesser(kind);
        }
        finder
    }

    #[inline(always)]
    pub fn blockers(&self) -> Bitboard {
        self.board.occupied() | self.missing
    }

    #[inline(always)]
    pub fn their(&self, kind: Kind) -> Bitboard {
        self.board.pieces(!self.us, kind)
    }

    /// The men of either side that alone stand between `target` and a slider of ours `among` these.
    #[inline(always)]
    pub fn screens(&self, target: Square, among: Bitboard) -> Bitboard {
        let snipers = attacks::bishop(target, self.missing) & self.board.diagonal_sliders()
            | attacks::rook(target, self.missing) & self.board.straight_sliders();
        let mut screens = Bitboard::EMPTY;
        for sniper in snipers & among & self.board.color(self.us) {
            let between = attacks::between(sniper, target) & self.board.occupied();
            screens |= if between.several() { Bitboard::EMPTY } else { between };
        }
        screens
    }

    /// The squares that we attack with less than an officer of this kind.
    #[inline(always)]
    pub fn by_lesser(&self, kind: Kind) -> Bitboard {
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = self.ours.by_kind;
        match kind {
            Kind::Queen => by_pawns | by_knights | by_bishops | by_rooks,
            Kind::Rook => by_pawns | by_knights | by_bishops,
            _ => by_pawns,
        }
    }

    #[inline(always)]
    fn find_safe_checks(&self) -> [Bitboard; 4] {
        let king = self.board.king(!self.us);
        let diagonal = attacks::bishop(king, self.blockers());
        let straight = attacks::rook(king, self.blockers());
        [
            self.safe & self.ours.by(Kind::Knight) & attacks::knight(king),
            self.safe & self.ours.by(Kind::Bishop) & diagonal,
            self.safe & self.ours.by(Kind::Rook) & straight,
            self.safe & self.ours.by(Kind::Queen) & (diagonal | straight),
        ]
    }
}
