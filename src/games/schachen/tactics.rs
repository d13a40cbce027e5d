//! What the search asks of a Schachen position.

use super::movegen::{ALL, NOISY, QUIET};
use super::scouting::{Scouting, fold};
use super::shortlist::Shortlist;
use super::table::slots_of;
use super::{CERTAIN, Move, Schachen, exchange, packing, proof};
use crate::board::Kind;
use crate::board::exchange::value;
use crate::games::{Guess, MoveFacts, Searchable, Step};

/// What a mate counts for in an exchange.
const MATE_GAIN: i32 = 2000;

impl Schachen {
    #[inline(always)]
    fn shortlisted<const WANTED: u8>(&self, scouting: &Scouting, mut visit: impl FnMut(Move)) {
        // Listing the steps first keeps the pairing from being compiled into each kind's loop.
        let mut steps = arrayvec::ArrayVec::<Move, MAX_STEPS>::new();
        self.steps::<WANTED>(&scouting.survey).of(!0, |step| steps.push(step));
        if steps.is_empty() || self.stock(self.side).hand.size() == 0 {
            return steps.iter().for_each(|&step| visit(step));
        }
        let shortlist = Shortlist::new(self, scouting);
        for &step in &steps {
            shortlist.pair(step, &mut visit);
        }
    }
}

/// Each of 31 other tiles gives a slider at most three stops on each of its lines, and the five
/// sliders have twelve lines; eight pawns have 15 steps each, and the three leapers eight.
const MAX_STEPS: usize = 12 * (31 * 3 + 2) + 8 * 15 + 3 * 8;

impl Searchable for Schachen {
    type Survey = Scouting;

    const HIDES_INFORMATION: bool = true;
    const HAS_FORCING_QUIETS: bool = true;

    #[inline(always)]
    fn survey(&self) -> Scouting {
        Scouting::new(self)
    }

    #[inline(always)]
    fn noisy_moves(&self, scouting: &Scouting, visit: impl FnMut(Move)) {
        self.shortlisted::<NOISY>(scouting, visit);
    }

    #[inline(always)]
    fn quiet_moves(&self, scouting: &Scouting, visit: impl FnMut(Move)) {
        self.shortlisted::<QUIET>(scouting, visit);
    }

    fn spare_moves(&self, scouting: &Scouting, mut visit: impl FnMut(Move)) {
        let shortlist = Shortlist::new(self, scouting);
        let visit_step: &mut dyn FnMut(Move) = &mut |step| shortlist.leftovers(step, &mut visit);
        self.steps::<ALL>(&scouting.survey).of(!0, visit_step);
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> u16 {
        packing::pack(self, mv)
    }

    #[inline(always)]
    fn unpack(&self, scouting: &Scouting, packed: u16) -> Option<Move> {
        packing::unpack(self, &scouting.survey, packed)
    }

    #[inline(always)]
    fn facts(&self, scouting: &Scouting, mv: Move) -> MoveFacts {
        let promotion = match mv.promotion {
            None => 0,
            Some(kind) => 16 * value(kind),
        };
        let (mut drop_prior, mut second_step) = (0, None);
        if let Some(drop) = mv.drop {
            let merit = scouting.prospect(self, drop.to).merit(drop.kind);
            let check = if merit >= 0 && self.drop_checks(mv) { 60 } else { 0 };
            drop_prior = 40 * (merit + check);
            // A drop has no origin, so its kind takes that place.
            second_step =
                Some(Step { actor: Step::DROP, from: drop.kind as u8, to: fold(drop.to) });
        }
        MoveFacts {
            step: Step { actor: mv.mover as u8, from: fold(mv.from), to: fold(mv.to) },
            second_step,
            victim: self.victim(mv),
            is_noisy: mv.is_noisy(),
            threats: u8::from(scouting.is_attacked(self, mv.from))
                | u8::from(scouting.is_attacked(self, mv.to)) << 1,
            prior: promotion + drop_prior,
        }
    }

    #[inline(always)]
    fn is_forcing(&self, _scouting: &Scouting, mv: Move) -> bool {
        self.checks_and_mates(mv)
    }

    #[inline(always)]
    fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        // A queen that seems given away may be guarded by the drop, and mate.
        exchange::yields_at_least(self, mv, threshold)
            || threshold <= MATE_GAIN && self.checks_and_mates(mv)
    }

    #[inline(always)]
    fn pass(&self) -> Self {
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

    fn mate_is_certain(&self, plies: u32, budget: &mut u64) -> bool {
        proof::mate_is_certain(self, plies, budget)
    }

    #[inline(always)]
    fn guess(&self, mv: Move) -> Option<Guess<Move>> {
        let odds = self.stock(self.side).odds_of(&self.table, self.side, mv.drop?.kind);
        (odds < CERTAIN).then_some(Guess { odds, sure_part: mv.with(None) })
    }
}
