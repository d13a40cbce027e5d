//! Which of the many turns the search looks at.
//!
//! Thirty steps times a dozen drops are too many. So each step is paired with the drops that the
//! `policy` likes best, the more the deeper the search, and with all that check or mate. The other
//! turns are a last resort: the search needs them to prove a mate.

use super::cache::SquareCache;
use super::drops::{Anchors, SITE_COUNT, kinds_for};
use super::table::each;
use super::{CERTAIN, Drop, Move, Schachen};
use crate::board::Kind;
use crate::games::policy::LOGIT_UNIT;

/// The search reckons with a hidden tile that a hand holds with at least this chance.
const GOOD_CHANCE: u32 = 350;
/// The most drops that one step is paired with, apart from checks.
const MAX_WIDTH: i32 = 8;
/// How far a drop's logit may lie below the best one's.
const LOGIT_SPAN: i32 = 5 * LOGIT_UNIT / 2;

impl Schachen {
    /// The kinds that the side to move may drop in the search: those shown, and in a player's
    /// view any that it could hold.
    #[inline(always)]
    pub(super) fn searched_kinds(&self) -> u32 {
        if self.is_guessed_at() {
            self.possible_kinds()
        } else {
            self.stock(self.side).hand.kinds()
        }
    }

    #[inline(always)]
    fn is_guessed_at(&self) -> bool {
        self.plies_since_view.is_some() && self.stock(self.side).hand.count(None) != 0
    }
}

/// Pairs the steps of one position with drops.
pub struct Shortlist<'a> {
    position: &'a Schachen,
    anchors: Anchors<'a>,
    likely_kinds: u32,
    /// Unlikely kinds whose drops are listed only if they mate.
    feared_kinds: u32,
    /// By kind, the logit that a drop loses since the hand may not hold it.
    doubts: [i32; 5],
    cache: &'a SquareCache,
}

impl<'a> Shortlist<'a> {
    #[inline(always)]
    pub fn new(position: &'a Schachen, cache: &'a SquareCache) -> Self {
        let likely_kinds = if position.is_guessed_at() {
            position.kinds_with_chance(GOOD_CHANCE)
        } else {
            position.searched_kinds()
        };
        // A mate in reply to the engine's very next turn is worth avoiding however unlikely it is.
        let is_imminent = position.plies_since_view == Some(1);
        let feared_kinds = if is_imminent { position.searched_kinds() & !likely_kinds } else { 0 };
        let anchors = position.anchors(&cache.checks);
        let chances = position.stock(position.side).chances(&position.table, position.side);
        let doubts =
            chances.map(|chance| 2 * LOGIT_UNIT * (CERTAIN - chance) as i32 / CERTAIN as i32);
        Self { position, anchors, likely_kinds, feared_kinds, doubts, cache }
    }

    /// Visits the turns that begin with `step` and are worth a search.
    #[inline(always)]
    pub fn pair(&self, step: Move, visit: &mut impl FnMut(Move)) {
        let (position, open) = (self.position, self.anchors.after(step));
        let step_checks = position.checks_from(step.arrival(), step.to, step);
        if self.feared_kinds != 0 {
            self.anchors.for_each_drop(&open, self.feared_kinds, |drop, _| {
                let turn = step.with(Some(drop));
                if (step_checks || position.drop_checks(turn)) && position.mates(turn) {
                    visit(turn);
                }
            });
        }
        // Most games turn on a capture with the right drop.
        let depth = self.cache.depth;
        let width = if step.is_noisy() { 2 + depth / 2 } else { 3 + depth / 4 };
        // The best choices first, each with its logit. To drop nothing is one.
        let best = &mut [(i32::MIN, step); MAX_WIDTH as usize][..width.min(MAX_WIDTH) as usize];
        best[0].0 = 0;
        for site in each(open.sites) {
            let (to, kinds) = (self.anchors.point(&open, site), kinds_for(site, self.likely_kinds));
            if kinds == 0 {
                continue;
            }
            let logits = self.cache.site(position, to).after(position, self.cache, step, false);
            for kind in each(kinds) {
                let turn = step.with(Some(Drop { kind: Kind::ALL[kind], to }));
                if position.drop_checks(turn) || step_checks && position.mates(turn) {
                    visit(turn);
                    continue;
                }
                let logit = logits.of(Kind::ALL[kind]) - self.doubts[kind];
                let mut place = best.len();
                while place > 0 && logit > best[place - 1].0 {
                    place -= 1;
                    best[(place + 1).min(best.len() - 1)] = best[place];
                }
                if let Some(choice) = best.get_mut(place) {
                    *choice = (logit, turn);
                }
            }
        }
        let least = best[0].0 - LOGIT_SPAN;
        for &(_, turn) in best.iter().take_while(|(logit, _)| *logit >= least) {
            visit(turn);
        }
    }

    /// Visits the turns that begin with `step` and that [`Self::pair`] leaves out.
    pub fn leftovers(&self, step: Move, visit: &mut impl FnMut(Move)) {
        let mut listed = arrayvec::ArrayVec::<Option<Drop>, { 1 + 2 * SITE_COUNT }>::new();
        self.pair(step, &mut |turn| listed.push(turn.drop));
        let mut offer = |drop| {
            if !listed.contains(&drop) {
                visit(step.with(drop));
            }
        };
        offer(None);
        let (open, kinds) = (self.anchors.after(step), self.position.searched_kinds());
        self.anchors.for_each_drop(&open, kinds, |drop, _| offer(Some(drop)));
    }
}
