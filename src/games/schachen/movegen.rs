//! The legal moves on the table. They are called steps here: a turn is a step and perhaps a drop.

use arrayvec::ArrayVec;

use super::geometry::forward;
use super::grid::{Grid, Patch};
use super::table::{SLIDERS, Slots, each, kind_in};
use super::{Move, Schachen};
use crate::board::{Bitboard, Kind, Square, attacks};
use crate::games::Point;
pub use crate::games::chess::movegen::{ALL, NOISY, QUIET};

/// What one look at a position reveals.
#[derive(Clone, Debug)]
pub struct CheckInfo {
    pub(super) grid: Grid,
    checkers: Slots,
    pinned: Slots,
}

/// Pinned sliders stay on one line each, where each other tile gives them at most three stops.
/// Pawns have up to ten steps that answer a check.
const MAX_BOUND_STEPS: usize = 5 * (31 * 3 + 2) + 8 * 10;

impl CheckInfo {
    #[inline(always)]
    pub fn new(position: &Schachen) -> Self {
        let (table, us) = (&position.table, position.side);
        let king = table.king(us);
        let (mut checkers, mut pinned) = (table.aiming_at(!us, king), 0);
        for slider in each(checkers & SLIDERS) {
            let shield = table.between(king, table.point(slider));
            if shield != 0 {
                checkers ^= 1 << slider;
                pinned |= if shield.is_power_of_two() { shield } else { 0 };
            }
        }
        Self { grid: Grid::new(table, !us), checkers, pinned }
    }
}

/// Lists the steps of one position.
pub struct Steps<'a, const WANTED: u8> {
    pub position: &'a Schachen,
    pub checks: &'a CheckInfo,
}

impl<const WANTED: u8> Steps<'_, WANTED> {
    /// Visits the legal steps of the tiles in `movers`.
    #[inline(always)]
    pub fn of(&self, movers: Slots, mut visit: impl FnMut(Move)) {
        let (table, us) = (&self.position.table, self.position.side);
        let own = |kind| movers & table.tiles(us, kind);
        // Tiles that are free to go anywhere are spared the test of each step.
        let bound = if self.checks.checkers == 0 { self.checks.pinned } else { !0 };
        let bound = bound & movers & table.side(us) & !own(Kind::King);
        self.of_all_but_king(movers & !bound, &mut visit);
        if bound != 0 && self.checks.checkers.count_ones() < 2 {
            let mut steps = ArrayVec::<Move, MAX_BOUND_STEPS>::new();
            self.of_bound(bound, &mut |step| steps.push(step));
            for &step in &steps {
                visit(step);
            }
        }
        if own(Kind::King) != 0 {
            self.of_king(own(Kind::King), &mut visit);
        }
    }

    /// The steps of pinned tiles, and those that answer a single check.
    fn of_bound(&self, movers: Slots, visit: &mut dyn FnMut(Move)) {
        let table = &self.position.table;
        let king = table.king(self.position.side);
        let checker = each(self.checks.checkers).next().map(|slot| table.point(slot));
        // A pinned tile cannot answer a check, which comes along another line.
        let movers = if checker.is_some() { movers & !self.checks.pinned } else { movers };
        self.of_all_but_king(movers, &mut |step: Move| {
            let is_legal = match checker {
                None => step.to.is_on_ray(king, king.direction_to(step.from)),
                Some(checker) if self.checks.checkers & SLIDERS == 0 => step.to == checker,
                Some(checker) => {
                    step.to.is_on_ray(king, king.direction_to(checker))
                        && king.distance(step.to) <= king.distance(checker)
                }
            };
            if is_legal {
                visit(step);
            }
        });
    }

    #[inline(always)]
    fn of_all_but_king(&self, movers: Slots, visit: &mut impl FnMut(Move)) {
        let (table, us) = (&self.position.table, self.position.side);
        let own = |kind| each(movers & table.tiles(us, kind)).map(|slot| table.point(slot));
        for from in own(Kind::Pawn) {
            self.of_pawn(from, visit);
        }
        for from in own(Kind::Knight) {
            let patch = self.checks.grid.patch::<3>(table, from);
            for to in Self::targets(patch, Bitboard::FULL) & attacks::knight(Patch::CENTRE) {
                visit(leap(Kind::Knight, from, patch, to));
            }
        }
        let queens = movers & table.tiles(us, Kind::Queen);
        for slot in each(movers & table.tiles(us, Kind::Rook) | queens) {
            self.of_slider::<0>(slot, visit);
            self.of_slider::<1>(slot, visit);
        }
        for slot in each(movers & table.tiles(us, Kind::Bishop) | queens) {
            self.of_slider::<2>(slot, visit);
            self.of_slider::<3>(slot, visit);
        }
    }

    #[inline(always)]
    fn of_pawn(&self, from: Point, visit: &mut impl FnMut(Move)) {
        let Schachen { table, side, .. } = self.position;
        let ahead = from.plus((0, forward(*side)));
        let (patch, centre) = (self.checks.grid.patch::<1>(table, ahead), Patch::CENTRE.bitboard());
        let push = patch.stops(Patch::CENTRE.ahead(!*side)) & centre;
        let captures = patch.enemies & (centre.east() | centre.west());
        if (ahead.rank - table.king(!*side).rank) * forward(*side) < 0 {
            for to in Self::if_wanted(QUIET, push) | Self::if_wanted(NOISY, captures) {
                visit(Move { from, ..leap(Kind::Pawn, ahead, patch, to) });
            }
            return;
        }
        for to in push | captures {
            // The pawn's own kind stands for declining.
            for kind in each(self.position.stock(*side).lost.kinds() | 1) {
                let promotion = (kind != 0).then_some(Kind::ALL[kind]);
                let step = Move { from, promotion, ..leap(Kind::Pawn, ahead, patch, to) };
                if WANTED & if step.is_noisy() { NOISY } else { QUIET } != 0 {
                    visit(step);
                }
            }
        }
    }

    #[inline(always)]
    fn of_slider<const AXIS: usize>(&self, slot: usize, visit: &mut impl FnMut(Move)) {
        let table = &self.position.table;
        let (mover, from) = (kind_in(slot), table.point(slot));
        let victims = self.checks.grid.slide::<AXIS>(
            table,
            from,
            WANTED & QUIET != 0,
            #[inline(always)]
            |to| visit(step(mover, from, to, false)),
        );
        for victim in victims {
            if let Some(to) = victim.filter(|_| WANTED & NOISY != 0) {
                visit(step(mover, from, to, true));
            }
        }
    }

    #[inline(always)]
    fn of_king(&self, king: Slots, visit: &mut impl FnMut(Move)) {
        let (table, us) = (&self.position.table, self.position.side);
        let from = table.king(us);
        let patch = self.checks.grid.patch::<2>(table, from);
        let behind = Bitboard::rank(Patch::CENTRE.ahead(!us).rank());
        for to in Self::targets(patch, !behind) & attacks::king(Patch::CENTRE) {
            let step = leap(Kind::King, from, patch, to);
            if table.attackers(!us, step.to, !king) == 0 {
                visit(step);
            }
        }
    }

    /// Where the tile at the centre of a patch may capture, or stop within `allowed`.
    #[inline(always)]
    fn targets(patch: Patch, allowed: Bitboard) -> Bitboard {
        Self::if_wanted(QUIET, patch.stops(Patch::CENTRE) & allowed)
            | Self::if_wanted(NOISY, patch.enemies)
    }

    #[inline(always)]
    const fn if_wanted(sort: u8, squares: Bitboard) -> Bitboard {
        if WANTED & sort == 0 { Bitboard::EMPTY } else { squares }
    }
}

/// The step from the centre of a patch to one of its squares.
#[inline(always)]
const fn leap(mover: Kind, from: Point, patch: Patch, to: Square) -> Move {
    step(mover, from, from.plus(Patch::offset(to)), patch.enemies.has(to))
}

#[inline(always)]
const fn step(mover: Kind, from: Point, to: Point, is_capture: bool) -> Move {
    Move { mover, from, to, is_capture, promotion: None, drop: None }
}
