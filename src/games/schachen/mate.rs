//! Whether a turn checks or mates, without making it where that can be told beforehand.

use super::grid::{Patch, patch_of_list};
use super::policy::reach;
use super::table::each;
use super::{Move, Schachen};
use crate::board::cpu::{AnyCpu, Cpu};
use crate::board::{Bitboard, Kind, attacks};
use crate::games::{Legal, Point, Rules};

impl Schachen {
    /// Whether a tile of the side to move checks from `point` once `step` and its drop are made.
    #[inline(always)]
    pub(super) fn checks_from(&self, tile: Kind, point: Point, step: Move) -> bool {
        let (table, king) = (&self.table, self.table.king(!self.side));
        if reach(self, point, king) >> tile.index() & 1 == 0 {
            return false;
        }
        let distance = king.distance(point);
        if tile == Kind::Knight || distance == 1 {
            return true;
        }
        let blocks = |other: Point| {
            other.is_on_ray(king, king.direction_to(point)) && king.distance(other) < distance
        };
        if blocks(step.to) || step.drop.is_some_and(|drop| blocks(drop.to)) {
            return false;
        }
        let shields = table.between(king, point);
        shields == 0
            || shields.is_power_of_two()
                && table.point(shields.trailing_zeros() as usize) == step.from
    }

    #[inline(always)]
    pub(super) fn drop_checks(&self, mv: Move) -> bool {
        mv.drop.is_some_and(
            #[inline(always)]
            |drop| self.checks_from(drop.kind, drop.to, mv),
        )
    }

    /// Whether a turn mates by a direct check, which is far cheaper to rule out than a mate.
    #[inline(always)]
    pub(super) fn checks_and_mates(&self, mv: Move) -> bool {
        (self.drop_checks(mv) || self.checks_from(mv.arrival(), mv.to, mv)) && self.mates(mv)
    }

    /// Too long to be compiled into each caller, so it picks its own CPU path.
    #[inline(never)]
    pub(super) fn mates(&self, mv: Move) -> bool {
        with_narrow_cpu!(AnyCpu::best(), cpu => cpu.run(
            #[inline(always)]
            || {
                let next = self.play_unchecked(mv, Legal);
                !next.has_plain_answer() && !next.has_legal_move()
            },
        ))
    }

    /// Whether there is no check, or the checker can be taken, or the king can step aside. That
    /// settles most checks before any move is listed.
    #[inline(always)]
    fn has_plain_answer(&self) -> bool {
        let (table, us) = (&self.table, self.side);
        let (king, king_slot) = (table.king(us), table.tiles(us, Kind::King));
        let checkers = table.attackers(!us, king, table.present());
        if checkers == 0 {
            return true;
        }
        let checker = checkers.trailing_zeros() as usize;
        for taker in each(table.attackers(us, table.point(checker), table.present()) & !king_slot) {
            if table.attackers(!us, king, table.present() ^ 1 << taker) == 1 << checker {
                return true;
            }
        }
        let patch = patch_of_list(table, king, 2, !us);
        let behind = Bitboard::rank(Patch::CENTRE.ahead(!us).rank());
        let targets = patch.stops(Patch::CENTRE) & !behind | patch.enemies;
        for to in targets & attacks::king(Patch::CENTRE) {
            if table.attackers(!us, king.plus(Patch::offset(to)), table.present() ^ king_slot) == 0
            {
                return true;
            }
        }
        false
    }
}
