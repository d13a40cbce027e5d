//! The [policy](crate::games::policy) of turns. A position has hundreds, and the search can afford
//! a few dozen.

use super::cache::SquareCache;
use super::geometry::forward;
use super::policy_weights::WEIGHTS;
use super::table::{KINGS, Slots, each, kind_in, kinds_reaching};
use super::{Drop, Move, Schachen};
use crate::board::Kind;
use crate::board::see::value;
use crate::games::Point;
use crate::games::policy::COLUMNS;

const ALL_KINDS: u32 = 0b11_1111;

term_numbers! { 0;
    /// By the tiles that still wait for a drop.
    STOCK: 4,
    SITE_TO_THEIR_KING: BEARINGS,
    SITE_TO_OUR_KING: BEARINGS,
    /// By the victim, and whether it is defended.
    DROP_ATTACKS: 10,
    /// By the tile, which is attacked.
    DROP_DEFENDS: 5,
    /// By the cheapest attacker, the number of guards, and whether the drop checks.
    DROP_SAFETY: 7 * 3 * 2,
    /// By whether a pawn steps, and whether it captures.
    SITE_TO_STEP: 4 * BEARINGS,
    /// By whether the step captures, and whether its target is attacked.
    DROP_DEFENDS_STEP: 4,
    DROP_ON_ORIGIN: 1,
    /// By the victim, and whether the origin and the target are attacked.
    STEP: 6 * 4,
    STEP_TO_THEIR_KING: BEARINGS,
    /// By whether the target is attacked.
    STEP_CHECKS: 2,
}

const BEARINGS: usize = 4 * 8;

/// Where `to` lies from `from`, left and right alike. The eight ranks begin `behind` it.
#[inline(always)]
fn bearing(position: &Schachen, from: Point, to: Point, behind: i32) -> usize {
    let (files, ranks) = to.minus(from);
    (4 * (ranks * forward(position.side) + behind).clamp(0, 7) + files.abs().min(3)) as usize
}

/// The kinds of ours that would attack `to` from `from`, if nothing were in between.
#[inline(always)]
pub(super) fn reach(position: &Schachen, from: Point, to: Point) -> u32 {
    let (files, ranks) = to.minus(from);
    kinds_reaching(files, ranks * forward(position.side))
}

/// Sums the weights to play, or lists the terms to fit them.
pub trait LogitTally: Default {
    /// Notes that `term` applies to these kinds, one bit each.
    fn add(&mut self, term: usize, kinds: u32);
}

/// By kind.
#[derive(Clone, Copy, Default)]
pub struct Logits([i16; COLUMNS]);

impl Logits {
    #[inline(always)]
    pub fn of(self, kind: Kind) -> i32 {
        self.0[kind.index()].into()
    }
}

impl LogitTally for Logits {
    #[inline(always)]
    fn add(&mut self, term: usize, kinds: u32) {
        for (kind, logit) in self.0.iter_mut().enumerate() {
            *logit += if kinds as u16 & 1 << kind == 0 { 0 } else { WEIGHTS[term][kind] };
        }
    }
}

/// What a square offers to a dropped tile, judged before the step.
#[derive(Clone, Copy)]
pub struct Site<T = Logits> {
    point: Point,
    attackers: Slots,
    guards: Slots,
    tally: T,
}

impl<T: LogitTally> Site<T> {
    #[inline(always)]
    pub fn new(position: &Schachen, cache: &SquareCache, point: Point) -> Self {
        let (table, us, mut tally) = (&position.table, position.side, T::default());
        let stock = position.stock(us);
        tally.add(STOCK + (stock.hand.size() + stock.deck.size()).min(11) as usize / 3, ALL_KINDS);
        tally.add(SITE_TO_THEIR_KING + bearing(position, point, table.king(!us), 1), ALL_KINDS);
        tally.add(SITE_TO_OUR_KING + bearing(position, table.king(us), point, 2), ALL_KINDS);
        let in_line =
            table.select::<32>(0, point, |_, files, ranks| kinds_reaching(files, ranks) != 0);
        let (ours, held) = (table.side(us), cache.held(position));
        for slot in each(in_line & (!ours | held) & !KINGS) {
            let (target, kind) = (table.point(slot), kind_in(slot).index());
            let kinds = reach(position, point, target);
            if kinds == 1 << Kind::Knight.index() || table.between(point, target) == 0 {
                let attacks = DROP_ATTACKS + 2 * kind + (held >> slot & 1) as usize;
                tally.add(if ours >> slot & 1 == 0 { attacks } else { DROP_DEFENDS + kind }, kinds);
            }
        }
        let [attackers, guards] = [
            table.attackers(!us, point, table.present()),
            table.attackers(us, point, table.present()),
        ];
        Self { point, attackers, guards, tally }
    }

    /// The cheapest attacker and the number of guards, once the step is made.
    #[inline(always)]
    fn contest(&self, position: &Schachen, step: Move) -> (Option<Kind>, usize) {
        let table = &position.table;
        let cheapest = each(self.attackers).find(|&slot| table.point(slot) != step.to).map(kind_in);
        let stayed = each(self.guards).filter(|&slot| table.point(slot) != step.from).count();
        let arrived = reach(position, step.to, self.point) >> step.arrival().index() & 1;
        (cheapest, stayed + arrived as usize)
    }

    /// Whether the tile cannot be won at once.
    #[inline(always)]
    pub fn is_safe(&self, position: &Schachen, step: Move, drop: Drop) -> bool {
        let (cheapest, guards) = self.contest(position, step);
        cheapest.is_none_or(|by| guards > 0 && (by == Kind::King || value(by) >= value(drop.kind)))
    }

    /// The terms of a turn's drop, which is on this site.
    #[inline(always)]
    pub fn of_turn(self, position: &Schachen, cache: &SquareCache, turn: Move) -> T {
        self.after(position, cache, turn, position.drop_checks(turn))
    }

    /// The terms of the drops here that follow `step`, and that give check or do not.
    #[inline(always)]
    pub fn after(self, position: &Schachen, cache: &SquareCache, step: Move, checks: bool) -> T {
        let ((cheapest, guards), mut tally) = (self.contest(position, step), self.tally);
        let safety = DROP_SAFETY + 2 * (3 * cheapest.map_or(6, Kind::index) + guards.min(2));
        tally.add(safety + usize::from(checks), ALL_KINDS);
        let captures = usize::from(step.is_capture);
        let sort = 2 * usize::from(step.mover == Kind::Pawn) + captures;
        tally.add(
            SITE_TO_STEP + sort * BEARINGS + bearing(position, step.to, self.point, 4),
            ALL_KINDS,
        );
        let is_contested = usize::from(cache.is_attacked(position, step.to));
        tally.add(
            DROP_DEFENDS_STEP + 2 * captures + is_contested,
            reach(position, self.point, step.to),
        );
        tally.add(DROP_ON_ORIGIN, if self.point == step.from { ALL_KINDS } else { 0 });
        tally
    }
}

/// The terms of a step, for the kind that makes it.
#[inline(always)]
pub fn step_terms<T: LogitTally>(position: &Schachen, cache: &SquareCache, step: Move) -> T {
    let mut tally = T::default();
    let flees = usize::from(cache.is_attacked(position, step.from));
    let risks = usize::from(cache.is_attacked(position, step.to));
    let victim = position.victim(step).map_or(5, Kind::index);
    tally.add(STEP + 4 * victim + 2 * flees + risks, ALL_KINDS);
    let king = position.table.king(!position.side);
    tally.add(STEP_TO_THEIR_KING + bearing(position, step.to, king, 1), ALL_KINDS);
    tally.add(STEP_CHECKS + risks, reach(position, step.to, king));
    tally
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Rules, Searchable};

    fn priors<const N: usize>(text: &str, turns: [&str; N]) -> [i32; N] {
        let position = Schachen::parse(text, false).unwrap().position;
        let cache = position.check_info();
        turns.map(|turn| position.prior(&cache, position.parse_uci(turn).unwrap()))
    }

    #[test]
    fn a_drop_that_guards_the_step_ranks_above_one_that_hangs() {
        let text = "1k2/pppp/4/4/PPPP/1K2 w c2 QNP/??? ????????/???????? -/- 0 1";
        let mut position = Schachen::parse(text, false).unwrap().position;
        for turn in ["e3e4", "c6c5"] {
            position = position.play(position.parse_uci(turn).unwrap());
        }
        let [guards, hangs] = priors(&position.fen(), ["d3d4,Q@d3", "c3c4,P@b4"]);
        assert!(guards > hangs, "{guards} and {hangs}");
    }

    #[test]
    fn logits_are_the_same_for_either_colour_and_in_the_mirror() {
        let stocks = "QNP/qnp ????????/???????? -/- 0 1";
        let white = format!("1k2/pppp/4/4/PPPP/1K2 w c2 {stocks}");
        let black = format!("2k1/pppp/4/4/PPPP/2K1 b c2 {stocks}");
        let logits = priors(&white, ["e3e4,N@e3", "c3c4,P@d4", "d3d4,Q@f2"]);
        assert_eq!(logits, priors(&black, ["d6d5,N@d6", "f6f5,P@e5", "e6e5,Q@c7"]));
        assert!(logits[0] != logits[1] && logits[1] != logits[2]);
    }
}
