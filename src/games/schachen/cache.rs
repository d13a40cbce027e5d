//! What the search has found out about the squares of one position.
//!
//! Many turns share a target or a drop site, and each question about a square is put to all
//! tiles. So the answers are kept.

use std::cell::Cell;

use super::Schachen;
use super::movegen::CheckInfo;
use super::policy::Site;
use super::table::{Slots, each};
use crate::games::Point;

/// A square's number in tables that repeat every eight files and ranks.
#[inline(always)]
pub const fn fold(point: Point) -> u8 {
    ((point.rank & 7) << 3 | point.file & 7) as u8
}

/// The last answer for each folded square, with the square that it is about.
struct Answers<T>([Cell<Option<(Point, T)>>; 64]);

impl<T: Copy> Answers<T> {
    #[inline(always)]
    const fn new() -> Self {
        Self([const { Cell::new(None) }; 64])
    }

    #[inline(always)]
    fn get(&self, point: Point, find_out: impl FnOnce() -> T) -> T {
        let kept = &self.0[usize::from(fold(point))];
        match kept.get() {
            Some((about, answer)) if about == point => answer,
            _ => {
                let answer = find_out();
                kept.set(Some((point, answer)));
                answer
            }
        }
    }
}

pub struct SquareCache {
    pub(super) checks: CheckInfo,
    /// How deep the turns will be searched.
    pub(super) depth: i32,
    attacked: Answers<bool>,
    sites: Answers<Site>,
    /// No `OnceCell`: that is filled in a cold function, which lacks the CPU path's instructions.
    held: Cell<Option<Slots>>,
}

impl SquareCache {
    #[inline(always)]
    pub(super) fn new(position: &Schachen) -> Self {
        Self {
            checks: CheckInfo::new(position),
            depth: 0,
            attacked: Answers::new(),
            sites: Answers::new(),
            held: Cell::new(None),
        }
    }

    /// Whether the side that waits attacks `point`.
    #[inline(always)]
    pub(super) fn is_attacked(&self, position: &Schachen, point: Point) -> bool {
        let table = &position.table;
        self.attacked.get(
            point,
            #[inline(always)]
            || table.attackers(!position.side, point, table.present()) != 0,
        )
    }

    /// The tiles of either side that the side that waits attacks or defends.
    #[inline(always)]
    pub(super) fn held(&self, position: &Schachen) -> Slots {
        if let Some(held) = self.held.get() {
            return held;
        }
        let (table, mut held) = (&position.table, 0);
        for slot in each(table.present()) {
            held |= u32::from(self.is_attacked(position, table.point(slot))) << slot;
        }
        self.held.set(Some(held));
        held
    }

    #[inline(always)]
    pub(super) fn site(&self, position: &Schachen, point: Point) -> Site {
        self.sites.get(
            point,
            #[inline(always)]
            || Site::new(position, self, point),
        )
    }
}
