//! Motifs: facts that decide games, and that a network can hardly add up from single pieces, such as
//! a safe check, a pin or the exchange. Each is one input, wherever on the board it occurs.

use crate::board::{Bitboard, Board, Color, Kind, attacks};

/// The most that a side has.
pub const MOTIFS: usize = 64;

/// The squares that one side attacks or defends.
#[derive(Clone, Copy)]
pub struct Control {
    pub by_kind: [Bitboard; 6],
    once: Bitboard,
    twice: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn of(board: &Board, side: Color, blockers: Bitboard) -> Self {
        let by_pawns = attacks::pawns(side, board.pieces(side, Kind::Pawn));
        let ring = attacks::king(board.king(side));
        let mut by_kind = [Bitboard::EMPTY; 6];
        (by_kind[Kind::Pawn.index()], by_kind[Kind::King.index()]) = (by_pawns, ring);
        let (mut once, mut twice) = (by_pawns | ring, by_pawns & ring);
        for kind in [Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
            let mut all = Bitboard::EMPTY;
            for from in board.pieces(side, kind) {
                let targets = attacks::of(side, kind, from, blockers);
                (all, once, twice) = (all | targets, once | targets, twice | once & targets);
            }
            by_kind[kind.index()] = all;
        }
        Self { by_kind, once, twice }
    }
}

/// The motifs in favour of `us`, a bit for each. A network knows them by their order.
#[inline(always)]
pub fn motifs(board: &Board, missing: Bitboard, control: &[Control; 2], us: Color) -> u64 {
    let (ours, theirs) = (&control[us.index()], &control[(!us).index()]);
    let [pawns, knights, bishops, rooks, ..] = theirs.by_kind;
    let overpowered = ours.twice & !(theirs.twice | pawns | knights | bishops | rooks);
    let safe = (!theirs.once | overpowered) & !(board.color(us) | missing);
    let mut finder = Finder { board, missing, us, ours, theirs, safe, found: 0, count: 0 };
    finder.checks();
    finder.pins();
    finder.targets();
    finder.passed_pawns();
    finder.material();
    debug_assert!(finder.count <= MOTIFS);
    finder.found
}

struct Finder<'a> {
    board: &'a Board,
    missing: Bitboard,
    us: Color,
    ours: &'a Control,
    theirs: &'a Control,
    /// Where a piece of ours may go and not be lost.
    safe: Bitboard,
    found: u64,
    /// The motifs so far, found or not.
    count: usize,
}

impl Finder<'_> {
    #[inline(always)]
    fn note(&mut self, holds: bool) {
        self.found |= u64::from(holds) << self.count;
        self.count += 1;
    }

    /// A motif for each step from 1 on that `number` has reached, so that near numbers share inputs.
    #[inline(always)]
    fn note_steps(&mut self, number: u32, steps: u32) {
        self.found |= ((1 << number.min(steps)) - 1) << self.count;
        self.count += steps as usize;
    }

    #[inline(always)]
    fn blockers(&self) -> Bitboard {
        self.board.occupied() | self.missing
    }

    #[inline(always)]
    fn their(&self, kind: Kind) -> Bitboard {
        self.board.pieces(!self.us, kind)
    }

    /// The safe checks of each kind, and whether the king could flee.
    #[inline(always)]
    fn checks(&mut self) {
        let king = self.board.king(!self.us);
        let diagonal = attacks::bishop(king, self.blockers());
        let straight = attacks::rook(king, self.blockers());
        let [_, by_knights, by_bishops, by_rooks, by_queens, _] = self.ours.by_kind;
        self.note_steps((self.safe & by_knights & attacks::knight(king)).len(), 2);
        self.note_steps((self.safe & by_bishops & diagonal).len(), 2);
        self.note_steps((self.safe & by_rooks & straight).len(), 2);
        self.note_steps((self.safe & by_queens & (diagonal | straight)).len(), 2);
        let barred = self.board.color(!self.us) | self.missing | self.ours.once;
        self.note((attacks::king(king) & !barred).is_empty());
    }

    /// Their men that are pinned, and ours that can uncover a check.
    #[inline(always)]
    fn pins(&mut self) {
        let (board, king) = (self.board, self.board.king(!self.us));
        let snipers = attacks::bishop(king, self.missing) & board.diagonal_sliders()
            | attacks::rook(king, self.missing) & board.straight_sliders();
        let mut screens = Bitboard::EMPTY;
        for sniper in snipers & board.color(self.us) {
            let between = attacks::between(sniper, king) & board.occupied();
            screens |= if between.several() { Bitboard::EMPTY } else { between };
        }
        let pinned = screens & board.officers(!self.us);
        self.note(pinned.any());
        self.note((pinned & (self.ours.twice | self.ours.by_kind[Kind::Pawn.index()])).any());
        self.note((pinned & board.kind(Kind::Queen)).any());
        self.note((screens & self.their(Kind::Pawn)).any());
        self.note((screens & board.officers(self.us)).any());
        self.note((screens & board.pieces(self.us, Kind::Pawn)).any());
    }

    /// Their men that can be won now, or by a knight's fork.
    #[inline(always)]
    fn targets(&mut self) {
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = self.ours.by_kind;
        let (officers, queens) = (self.board.officers(!self.us), self.their(Kind::Queen));
        let majors = self.their(Kind::Rook) | queens;
        let en_prise = self.ours.once & !self.theirs.once
            | officers & by_pawns
            | majors & (by_knights | by_bishops)
            | queens & by_rooks;
        for kind in [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
            self.note((en_prise & self.their(kind)).any());
        }
        self.note((en_prise & officers).several());

        let held = self.theirs.twice | self.theirs.by_kind[Kind::Pawn.index()];
        self.note((self.ours.twice & !held & self.their(Kind::Pawn)).any());
        self.note((self.ours.twice & !held & officers).any());

        let prey = majors | self.their(Kind::King) | self.their(Kind::Bishop) & !self.theirs.once;
        self.note((knight_forks(prey) & by_knights & self.safe).any());
    }

    /// How far they have come, and whether their next square or their whole way is free.
    #[inline(always)]
    fn passed_pawns(&mut self) {
        let us = self.us;
        let behind = |squares: Bitboard| squares.ahead(!us).fill_ahead(!us);
        let barred = behind(self.their(Kind::Pawn));
        let passers = self.board.pieces(us, Kind::Pawn) & !(barred | barred.east() | barred.west());
        let may_step = (!self.blockers() & (self.ours.once | !self.theirs.once)).ahead(!us);
        let may_run = !behind(self.board.color(!us) | self.missing | self.theirs.once);
        for rank in 4..7 {
            let here = passers & Bitboard::rank_of(us, rank);
            self.note(here.any());
            self.note((here & may_step).any());
            self.note((here & may_run).any());
        }
        self.note_steps(passers.len(), 2);
    }

    /// What we have, and our lead in pawns, in officers and in all.
    #[inline(always)]
    fn material(&mut self) {
        let (board, us) = (self.board, self.us);
        let count = |kind| board.pieces(us, kind).len();
        self.note_steps(count(Kind::Pawn).div_ceil(2), 3);
        self.note_steps(count(Kind::Knight), 1);
        self.note_steps(count(Kind::Bishop), 2);
        self.note_steps(count(Kind::Rook), 2);
        self.note_steps(count(Kind::Queen), 1);

        let pawns = count(Kind::Pawn) as i32 - board.pieces(!us, Kind::Pawn).len() as i32;
        let officers = board.force(us) - board.force(!us);
        self.note_steps(pawns.max(0) as u32, 3);
        self.note_steps((officers.max(0) as u32).div_ceil(2), 4);
        self.note_steps((officers + pawns).max(0) as u32, 10);
        self.note(board.has_opposite_bishops());
    }
}

/// The squares from which a knight attacks two of these.
#[inline(always)]
fn knight_forks(targets: Bitboard) -> Bitboard {
    let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for target in targets {
        (once, twice) = (once | attacks::knight(target), twice | once & attacks::knight(target));
    }
    twice
}
