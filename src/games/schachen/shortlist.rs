//! Which of the many turns the search looks at.
//!
//! Thirty steps times a dozen drops are too many. But the merit of a drop hardly depends on the
//! step before it, so each step is paired with the best drops only, and with all that check or
//! mate. Most games turn on a capture with the right drop, so a deep search gives captures more.
//! The other turns are a last resort: the search needs them to prove a mate.

use super::cache::SquareCache;
use super::drops::{Anchors, SITE_COUNT};
use super::geometry::forward;
use super::table::{SIDE_SLOTS, each, first_slot, kind_in, kinds_reaching};
use super::{Drop, Move, Schachen};
use crate::board::Kind;
use crate::board::see::value;
use crate::games::Point;

/// The search reckons with a hidden tile that a hand holds with at least these odds.
const GOOD_ODDS: u32 = 350;
/// The most drops that one step is paired with, apart from checks.
const MAX_WIDTH: usize = 6;

/// What a square offers to a dropped tile, judged before the step.
#[derive(Clone, Copy)]
pub struct Prospect {
    /// By kind, in rough centipawns. Below 0, it is better to drop nothing.
    merit: [i16; 5],
}

impl Prospect {
    #[inline(always)]
    pub fn of(position: &Schachen, site: Point) -> Self {
        /// What it is worth to bring a kind into play.
        const DEVELOPMENT: [i32; 5] = [30, 50, 40, 45, 65];
        let (table, us) = (&position.table, position.side);
        let cheapest = each(table.attackers(!us, site, table.present())).next().map(kind_in);
        let is_guarded = cheapest.is_some() && table.attackers(us, site, table.present()) != 0;
        let targets = |kind: Kind| {
            let is_hit = |lane, files, ranks| {
                (kinds_reaching(files, ranks * forward(us)) >> kind.index() & 1 != 0)
                    & (lane >= [8, 12][kind.index()])
            };
            table.select::<SIDE_SLOTS>(first_slot(!us), site, is_hit).count_ones() as i32
        };
        let threats = [targets(Kind::Pawn), targets(Kind::Knight), 0, 0, 0];
        let remoteness = site.distance(table.king(!us)).min(8);
        let merit = std::array::from_fn(|index| {
            let worth = value(Kind::ALL[index]);
            let loss = match cheapest {
                Some(_) if !is_guarded => worth,
                Some(attacker) if attacker != Kind::King => (worth - value(attacker)).max(0),
                _ => 0,
            };
            let gain = if loss == 0 { 50 * threats[index] } else { -loss };
            (DEVELOPMENT[index] + gain - 3 * remoteness) as i16
        });
        Self { merit }
    }

    #[inline(always)]
    pub fn merit(self, kind: Kind) -> i32 {
        self.merit[kind.index()].into()
    }
}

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
    cache: &'a SquareCache,
}

impl<'a> Shortlist<'a> {
    #[inline(always)]
    pub fn new(position: &'a Schachen, cache: &'a SquareCache) -> Self {
        let likely_kinds = if position.is_guessed_at() {
            position.kinds_with_odds(GOOD_ODDS)
        } else {
            position.searched_kinds()
        };
        // A mate in reply to the engine's very next turn is worth avoiding at any odds.
        let is_imminent = position.plies_since_view == Some(1);
        let feared_kinds = if is_imminent { position.searched_kinds() & !likely_kinds } else { 0 };
        let anchors = position.anchors(&cache.checks);
        Self { position, anchors, likely_kinds, feared_kinds, cache }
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
        // Quiescence sees every noisy turn, so there a step gets one drop.
        let width = if step.is_noisy() { 1 + 5 * self.cache.depth as usize / 8 } else { 2 };
        // The best choices first, each with its merit. To drop nothing is one, and none is worse.
        let best = &mut [(-1, step); MAX_WIDTH][..width.min(MAX_WIDTH)];
        best[0].0 = 0;
        self.anchors.for_each_drop(
            &open,
            self.likely_kinds,
            #[inline(always)]
            |drop: Drop, _| {
                let turn = step.with(Some(drop));
                if position.drop_checks(turn) || step_checks && position.mates(turn) {
                    return visit(turn);
                }
                let merit = self.cache.prospect(position, drop.to).merit(drop.kind);
                let mut place = best.len();
                while place > 0 && merit > best[place - 1].0 {
                    place -= 1;
                    best[(place + 1).min(best.len() - 1)] = best[place];
                }
                if let Some(choice) = best.get_mut(place) {
                    *choice = (merit, turn);
                }
            },
        );
        for &(_, turn) in best.iter().take_while(|(merit, _)| *merit >= 0) {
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
