//! What [`motifs`](super::motifs) and [`shots`](super::shots) are found from: who controls which squares,
//! and the questions that both ask about it.

use crate::board::{Bitboard, Board, Color, Kind, Square, attacks};

pub const OFFICERS: [Kind; 4] = [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

/// The squares that one side attacks or defends.
#[derive(Clone, Copy)]
pub struct Control {
    pub by_kind: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn of(board: &Board, side: Color, blockers: Bitboard) -> Self {
        let by_pawns = attacks::pawns(side, board.pieces(side, Kind::Pawn));
        let ring = attacks::king(board.king(side));
        let mut by_kind = [Bitboard::EMPTY; 6];
        (by_kind[Kind::Pawn.index()], by_kind[Kind::King.index()]) = (by_pawns, ring);
        let (mut once, mut twice) = (by_pawns | ring, by_pawns & ring);
        for kind in OFFICERS {
            let mut all = Bitboard::EMPTY;
            for from in board.pieces(side, kind) {
                let targets = attacks::of(side, kind, from, blockers);
                (all, once, twice) = (all | targets, once | targets, twice | once & targets);
            }
            by_kind[kind.index()] = all;
        }
        Self { by_kind, once, twice }
    }

    /// The squares that do not rest on the king or the queen alone.
    #[inline(always)]
    pub fn firmly(&self) -> Bitboard {
        let [pawns, knights, bishops, rooks, ..] = self.by_kind;
        self.twice | pawns | knights | bishops | rooks
    }
}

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
}

impl<'a> Finder<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, missing: Bitboard, control: &'a [Control; 2], us: Color) -> Self {
        let (ours, theirs) = (&control[us.index()], &control[(!us).index()]);
        let overpowered = ours.twice & !theirs.firmly();
        let safe = (!theirs.once | overpowered) & !(board.color(us) | missing);
        Self { board, missing, us, ours, theirs, safe }
    }

    #[inline(always)]
    pub fn blockers(&self) -> Bitboard {
        self.board.occupied() | self.missing
    }

    #[inline(always)]
    pub fn their(&self, kind: Kind) -> Bitboard {
        self.board.pieces(!self.us, kind)
    }

    /// For each of the [`OFFICERS`], where it can give a safe check.
    #[inline(always)]
    pub fn safe_checks(&self) -> [Bitboard; 4] {
        let king = self.board.king(!self.us);
        let diagonal = attacks::bishop(king, self.blockers());
        let straight = attacks::rook(king, self.blockers());
        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = self.ours.by_kind;
        [
            self.safe & by_knights & attacks::knight(king),
            self.safe & by_bishops & diagonal,
            self.safe & by_rooks & straight,
            self.safe & by_queens & (diagonal | straight),
        ]
    }

    /// Where their king may go.
    #[inline(always)]
    pub fn flights(&self) -> Bitboard {
        let barred = self.board.color(!self.us) | self.missing | self.ours.once;
        self.theirs.by_kind[Kind::King.index()] & !barred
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

    /// The squares on which we can win a man.
    #[inline(always)]
    pub fn en_prise(&self) -> Bitboard {
        let mut squares = self.ours.once & !self.theirs.once;
        for kind in OFFICERS {
            squares |= self.their(kind) & self.by_lesser(kind);
        }
        squares
    }

    #[inline(always)]
    pub fn passers(&self) -> Bitboard {
        let barred = self.their(Kind::Pawn).ahead(!self.us).fill_ahead(!self.us);
        self.board.pieces(self.us, Kind::Pawn) & !(barred | barred.east() | barred.west())
    }
}
