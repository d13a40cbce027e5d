//! The terms that see a tile wherever it is: in the deck, in the hand or far off on the table.

use super::terms::{
    ANCHORS, BRIDGEHEADS, IN_DECK, IN_HAND, MATERIAL, NEAR_ENEMY_KING, NEAR_OWN_KING, PROMOTION,
    SideTerms, eighths,
};
use crate::board::Kind;
use crate::eval::terms::Tally;
use crate::games::schachen::LOOSE_KINDS;
use crate::games::schachen::table::{each, kind_in};

impl<T: Tally> SideTerms<'_, T> {
    /// Returns this side's share of the phase.
    #[inline(always)]
    pub fn material(&mut self) -> i32 {
        let (table, stock) = (self.position.table(), self.position.stock(self.us));
        let waiting = stock.hand.size() + stock.deck.size();
        let hidden = (stock.hand.count(None) + stock.deck.count(None)).max(1);
        let mut phase = 0;
        for kind in LOOSE_KINDS {
            let mut alive = table.tiles(self.us, kind).count_ones();
            if waiting != 0 {
                let unseen = stock.unseen(table, self.us, kind);
                let (held, stacked) = (stock.hand.count(Some(kind)), stock.deck.count(Some(kind)));
                let expected = (8 * unseen * stock.hand.count(None) + hidden / 2) / hidden;
                self.add(IN_HAND + kind.index(), 8 * held + expected);
                self.add(IN_DECK + kind.index(), 8 * (stacked + unseen) - expected);
                alive += held + stacked + unseen;
            }
            self.add(MATERIAL + kind.index(), alive);
            phase += [0, 1, 1, 2, 4][kind.index()] * alive as i32;
        }
        let pawns = table.tiles(self.us, Kind::Pawn).count_ones().min(4);
        self.add(ANCHORS + pawns as usize, waiting);
        phase
    }

    #[inline(always)]
    pub fn distances(&mut self) {
        let (table, us) = (self.position.table(), self.us);
        let stock = self.position.stock(us);
        let has_prize =
            stock.lost.count(Some(Kind::Queen)) + stock.lost.count(Some(Kind::Rook)) != 0;
        let mut nearest_pawn = 6;
        for slot in each(table.side(us) ^ table.tiles(us, Kind::King)) {
            let (point, kind) = (table.point(slot), kind_in(slot));
            let way_to = |owner| point.distance(table.king(owner)).clamp(1, 7) as usize - 1;
            let (to_own, to_enemy) = (way_to(us), way_to(!us));
            self.add(NEAR_OWN_KING + 7 * kind.index() + to_own, 1);
            self.add(NEAR_ENEMY_KING + 7 * kind.index() + to_enemy, 1);
            if kind == Kind::Pawn {
                let to_go = ((table.king(!us).rank - point.rank) * us.pick(1, -1)).clamp(1, 5);
                self.add(PROMOTION + 5 * usize::from(has_prize) + to_go as usize - 1, 1);
                self.add(BRIDGEHEADS + to_enemy, u32::from(stock.hand.size() != 0));
                nearest_pawn = nearest_pawn.min(to_enemy);
            }
        }
        self.add(BRIDGEHEADS + 7 + nearest_pawn, eighths(stock.chance_of(table, us, Kind::Queen)));
    }
}
