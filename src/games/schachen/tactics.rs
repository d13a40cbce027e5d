//! What the search asks of a Schachen position.

use super::cache::{SquareCache, fold};
use super::movegen::{ALL, NOISY, QUIET};
use super::policy::{Logits, step_terms};
use super::shortlist::Shortlist;
use super::table::slots_of;
use super::{HiddenTiles, Move, Schachen, packing, see};
use crate::board::Kind;
use crate::games::{Contempt, MoveFacts, Searchable, Step, promotion_prior};

/// What a mate counts for in an exchange.
const MATE_GAIN: i32 = 2000;
/// What a unit of the policy logit adds to a turn's history when turns are ordered.
const LOGIT_PRIOR: i32 = 48;
/// What drops are to the history tables, in place of a piece and of its threats.
const DROP: u8 = 7;

impl Schachen {
    #[inline(always)]
    pub(super) fn prior(&self, cache: &SquareCache, mv: Move) -> i32 {
        let mut logit = step_terms::<Logits>(self, cache, mv).of(mv.mover);
        if let Some(drop) = mv.drop {
            logit += cache.site(self, drop.to).of_turn(self, cache, mv).of(drop.kind);
        }
        mv.promotion.map_or(0, promotion_prior) + LOGIT_PRIOR * logit
    }

    #[inline(always)]
    fn shortlisted<const WANTED: u8>(&self, cache: &SquareCache, mut visit: impl FnMut(Move)) {
        // Listing the steps first keeps the pairing from being compiled into each kind's loop.
        let mut steps = arrayvec::ArrayVec::<Move, MAX_STEPS>::new();
        self.steps::<WANTED>(&cache.checks).of(!0, |step| steps.push(step));
        if steps.is_empty() || self.stock(self.side).hand.size() == 0 {
            return steps.iter().for_each(|&step| visit(step));
        }
        let shortlist = Shortlist::new(self, cache);
        for &step in &steps {
            shortlist.pair(step, &mut visit);
        }
    }
}

/// Each of 31 other tiles gives a slider at most three stops on each of its lines, and the five
/// sliders have twelve lines; eight pawns have 15 steps each, and the three leapers eight.
const MAX_STEPS: usize = 12 * (31 * 3 + 2) + 8 * 15 + 3 * 8;

impl Searchable for Schachen {
    type CheckInfo = SquareCache;
    type Draws = Contempt;
    type Hidden = HiddenTiles;

    /// Most games are decided while the hands are full, within a dozen turns.
    const LENGTH_PERCENT: u32 = 58;

    #[inline(always)]
    fn check_info(&self) -> SquareCache {
        SquareCache::new(self)
    }

    #[inline(always)]
    fn widen(cache: &mut SquareCache, depth: i32) {
        cache.depth = depth;
    }

    #[inline(always)]
    fn noisy_moves(&self, cache: &SquareCache, visit: impl FnMut(Move)) {
        self.shortlisted::<NOISY>(cache, visit);
    }

    #[inline(always)]
    fn quiet_moves(&self, cache: &SquareCache, visit: impl FnMut(Move)) {
        self.shortlisted::<QUIET>(cache, visit);
    }

    fn last_resort_moves(&self, cache: &SquareCache, mut visit: impl FnMut(Move)) {
        let shortlist = Shortlist::new(self, cache);
        let visit_step: &mut dyn FnMut(Move) = &mut |step| shortlist.leftovers(step, &mut visit);
        self.steps::<ALL>(&cache.checks).of(!0, visit_step);
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> u16 {
        packing::pack(self, mv)
    }

    #[inline(always)]
    fn unpack(&self, cache: &SquareCache, packed: u16) -> Option<Move> {
        packing::unpack(self, &cache.checks, packed)
    }

    #[inline(always)]
    fn facts(&self, cache: &SquareCache, mv: Move) -> MoveFacts {
        // A drop has no origin, so its kind takes that place.
        let second_step = mv.drop.map(|drop| Step {
            piece: DROP,
            from: drop.kind as u8,
            to: fold(drop.to),
            threats: DROP,
        });
        let threats = (cache.is_attacked(self, mv.from), cache.is_attacked(self, mv.to));
        MoveFacts {
            step: Step::new(mv.mover, (fold(mv.from), fold(mv.to)), threats),
            second_step,
            victim: self.victim(mv),
            is_noisy: mv.is_noisy(),
        }
    }

    #[inline(always)]
    fn noisy_prior(&self, cache: &SquareCache, mv: Move) -> i32 {
        self.prior(cache, mv)
    }

    #[inline(always)]
    fn quiet_priors(&self, cache: &SquareCache) -> impl Fn(Move) -> i32 {
        #[inline(always)]
        |mv| self.prior(cache, mv)
    }

    /// A check that loses nothing, or a mate.
    #[inline(always)]
    fn is_forcing(&self, cache: &SquareCache, mv: Move) -> bool {
        let (by_step, by_drop) = (self.checks_from(mv.arrival(), mv.to, mv), self.drop_checks(mv));
        if let Some(drop) = mv.drop
            && by_drop
            && cache.site(self, drop.to).is_safe(self, mv, drop)
        {
            return true;
        }
        by_step && see::see_ge(self, mv, 0) || (by_step || by_drop) && self.mates(mv)
    }

    #[inline(always)]
    fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        // A queen that seems given away may be guarded by the drop, and mate.
        see::see_ge(self, mv, threshold) || threshold <= MATE_GAIN && self.checks_and_mates(mv)
    }

    #[inline(always)]
    fn play_null_move(&self) -> Self {
        let mut next = *self;
        next.hand_over();
        next
    }

    /// With few tiles, few squares touch one, and even a rook runs out of moves.
    #[inline(always)]
    fn risks_zugzwang(&self) -> bool {
        let side = self.table.side(self.side);
        (side & !slots_of(self.side, Kind::Pawn)).is_power_of_two() || side.count_ones() < 4
    }

    #[inline(always)]
    fn structure_keys(&self) -> [u64; 3] {
        self.table.keys()
    }
}
