//! Static exchange evaluation on the list of tiles.

use super::table::{each, kind_in};
use super::{Move, Schachen};
use crate::board::Kind;
use crate::board::see::value;

/// Whether the mover ends with at least `threshold` when both sides keep capturing on the step's
/// target, each with its cheapest tile, for as long as it pays. Pins and drops are ignored.
#[inline(always)]
pub fn see_ge(position: &Schachen, mv: Move, threshold: i32) -> bool {
    let (table, us) = (&position.table, position.side);
    let gain = position.victim(mv).map_or(0, value) + value(mv.arrival()) - value(mv.mover);
    if gain < threshold {
        return false;
    }
    // How far the side that captured last stays above its goal even if it is taken back.
    let mut cushion = gain - threshold - value(mv.arrival());
    let (mut leader, mut standing) = (us, table.present() ^ 1 << table.slot_at(us, mv.from));
    while cushion < 0 {
        let Some(cheapest) = each(table.attackers(!leader, mv.to, standing)).next() else { break };
        if kind_in(cheapest) == Kind::King && table.attackers(leader, mv.to, standing) != 0 {
            break;
        }
        (leader, standing) = (!leader, standing ^ 1 << cheapest);
        cushion = -cushion - 1 - value(kind_in(cheapest));
    }
    leader == us
}
