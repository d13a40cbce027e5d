//! A turn in 16 bits, for the transposition table.
//!
//! Coordinates would not fit, so the step is named by its tile's slot, its direction and a tile
//! that it ends beside, and the drop by its kind and the slot of its pawn.

use super::geometry::forward;
use super::movegen::{ALL, CheckInfo};
use super::table::{SIDE_SLOTS, first_slot};
use super::{Drop, Move, Schachen, Table};
use crate::board::Kind;

/// No drop, or one of six (four kinds behind, a pawn on either side) at one of eight pawns.
const DROP_CODES: u32 = 1 + 6 * 8;
/// A slide of any length ends just before, abreast of or just past one of 32 tiles.
const LINE_CODES: u32 = 32 * 3;

/// The first step code of each slot. 0 is kept for no move.
const FIRST_STEP_CODE: [u32; SIDE_SLOTS + 1] = {
    let mut first = [1; SIDE_SLOTS + 1];
    let mut slot = 0;
    while slot < SIDE_SLOTS {
        let codes = match super::table::kind_in(slot) {
            Kind::Pawn => 3 * 5,
            Kind::Knight | Kind::King => 19,
            Kind::Bishop | Kind::Rook => 2 * LINE_CODES,
            Kind::Queen => 4 * LINE_CODES,
        };
        first[slot + 1] = first[slot] + codes;
        slot += 1;
    }
    assert!(first[SIDE_SLOTS] * DROP_CODES <= 1 << 16);
    first
};

/// Numbers a step among those of the tile in `slot`.
#[inline(always)]
fn step_code(table: &Table, slot: usize, step: Move) -> u32 {
    let (files, ranks) = step.to.minus(step.from);
    match step.mover {
        Kind::Pawn => (files + 1) as u32 * 5 + step.promotion.map_or(0, |kind| kind as u32),
        Kind::Knight | Kind::King => (files * 4 + ranks + 9) as u32,
        _ => {
            let is_near = |_, files: i32, ranks: i32| files.abs() | ranks.abs() <= 1;
            let landmark =
                (table.select::<32>(0, step.to, is_near) & !(1 << slot)).trailing_zeros();
            let (east, north) = step.to.minus(table.point(landmark as usize));
            let (line, past) = match (files, ranks) {
                (_, 0) => (0, east),
                (0, _) => (1, north),
                _ => (u32::from(files == ranks) + 2 * u32::from(step.mover == Kind::Queen), east),
            };
            line * LINE_CODES + landmark * 3 + (past + 1) as u32
        }
    }
}

#[inline(always)]
fn drop_code(position: &Schachen, mv: Move) -> u32 {
    let Some(drop) = mv.drop else { return 0 };
    let (table, first) = (&position.table, first_slot(position.side));
    let pawn_on = |point| {
        let point = if point == mv.to && mv.arrival() == Kind::Pawn {
            mv.from
        } else if point == mv.from {
            return 0;
        } else {
            point
        };
        table.select::<8>(first, point, |_, files, ranks| files | ranks == 0) >> first
    };
    let (pawn, way) = if drop.kind == Kind::Pawn {
        match pawn_on(drop.to.plus((-1, 0))) {
            0 => (pawn_on(drop.to.plus((1, 0))), 5),
            pawn => (pawn, 0),
        }
    } else {
        (pawn_on(drop.to.plus((0, forward(position.side)))), drop.kind as u32)
    };
    1 + pawn.trailing_zeros() % 8 * 6 + way
}

#[inline(always)]
pub fn pack(position: &Schachen, mv: Move) -> u16 {
    let slot = position.table.slot_at(position.side, mv.from);
    let step = FIRST_STEP_CODE[slot % SIDE_SLOTS] + step_code(&position.table, slot, mv);
    (step * DROP_CODES + drop_code(position, mv)) as u16
}

#[inline(always)]
pub fn unpack(position: &Schachen, checks: &CheckInfo, packed: u16) -> Option<Move> {
    let (code, drop) = (u32::from(packed) / DROP_CODES, u32::from(packed) % DROP_CODES);
    let tile = FIRST_STEP_CODE[..SIDE_SLOTS].iter().rposition(|&first| first <= code)?;
    let slot = first_slot(position.side) + tile;
    let mut found = None;
    position.steps::<ALL>(checks).of(1 << slot, |step| {
        if FIRST_STEP_CODE[tile] + step_code(&position.table, slot, step) == code {
            found = Some(step);
        }
    });
    let step = found?;
    let Some(drop) = drop.checked_sub(1) else { return Some(step) };
    let (pawn, way) = (drop as usize / 6, drop as usize % 6);
    let (site, kind) = (pawn + [8, 0, 0, 0, 0, 16][way], Kind::ALL[way % 5]);
    let anchors = position.anchors(checks);
    let open = anchors.after(step);
    let is_legal = open.sites >> site & position.searched_kinds() >> kind.index() & 1 != 0;
    is_legal.then(|| step.with(Some(Drop { kind, to: anchors.point(&open, site) })))
}
