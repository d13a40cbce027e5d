//! The staged move picker. Most nodes are cut off by their first move, so moves are generated and
//! ranked only when the earlier stages are used up.

use super::history::{Continuations, History};
use super::params;
use crate::board::see::value;
use crate::games::Searchable;

#[derive(Clone, Copy, Debug)]
pub struct ScoredMove<M> {
    mv: M,
    /// The part of a quiet move's score that is no history.
    prior: i16,
    score: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    TtMove,
    ListNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
    LastResort,
}

/// Which moves the caller still cares for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveFilter {
    GoodNoisy,
    Noisy,
    /// The noisy moves, and the quiet ones that are forcing.
    Forcing,
    NoisyAndQuiet,
    /// The moves of last resort too.
    All,
}

/// The pickers of all plies keep their moves on one stack. This one's lie in `start..end`: first
/// the noisy moves that were put off, then those given out, and from `next` on the rest.
pub struct MovePicker<'a, G: Searchable> {
    pub position: &'a G,
    checks: &'a G::CheckInfo,
    continuations: Continuations,
    tt_move: Option<G::Move>,
    /// What a noisy move must win to be good. If none, it depends on the move's score.
    threshold: Option<i32>,
    pub wanted: MoveFilter,
    /// By how much the last move's prior is below the highest, if it is a ranked quiet move.
    pub prior_shortfall: i32,
    highest_prior: i16,
    stage: Stage,
    start: usize,
    put_off: usize,
    next: usize,
    end: usize,
}

impl<'a, G: Searchable> MovePicker<'a, G> {
    /// `start` is the present height of the stack.
    #[inline(always)]
    pub fn new(
        position: &'a G,
        checks: &'a G::CheckInfo,
        continuations: Continuations,
        tt_move: Option<G::Move>,
        start: usize,
    ) -> Self {
        Self {
            position,
            checks,
            continuations,
            tt_move,
            threshold: None,
            wanted: MoveFilter::All,
            prior_shortfall: 0,
            highest_prior: i16::MIN,
            stage: Stage::TtMove,
            start,
            put_off: start,
            next: start,
            end: start,
        }
    }

    /// Gives only the noisy moves that win at least `threshold`.
    #[inline(always)]
    pub fn winning(self, threshold: i32) -> Self {
        Self { threshold: Some(threshold), wanted: MoveFilter::GoodNoisy, ..self }
    }

    /// Narrows what is wanted.
    #[inline(always)]
    pub fn want_at_most(&mut self, wanted: MoveFilter) {
        self.wanted = self.wanted.min(wanted);
    }

    /// Whether the last move came from the table or was a good noisy one.
    #[inline(always)]
    pub fn is_early(&self) -> bool {
        self.stage <= Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn gives_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    pub fn gives_last_resort(&self) -> bool {
        self.stage == Stage::LastResort
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        stack: &mut Vec<ScoredMove<G::Move>>,
        history: &History,
    ) -> Option<G::Move> {
        stack.truncate(self.end);
        self.prior_shortfall = 0;
        if self.stage == Stage::TtMove {
            self.stage = Stage::ListNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::ListNoisy {
            self.list_noisy(stack, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(best) = self.take_best(stack) {
                let threshold = self.threshold.unwrap_or(-best.score / 52);
                if self.position.see_ge(best.mv, threshold) {
                    return Some(best.mv);
                }
                stack[self.put_off] = best;
                self.put_off += 1;
            }
            if self.wanted == MoveFilter::GoodNoisy {
                return None;
            }
            self.list_quiet(stack, history);
        }
        if self.stage == Stage::Quiet {
            if let Some(mv) = self.next_quiet(stack) {
                return Some(mv);
            }
            (self.stage, self.next, self.end) = (Stage::BadNoisy, self.start, self.put_off);
        }
        if self.stage == Stage::BadNoisy && self.next == self.end && self.wanted == MoveFilter::All
        {
            self.list_last_resort(stack);
        }
        let wanted =
            if self.stage == Stage::LastResort { MoveFilter::All } else { MoveFilter::Noisy };
        if self.next == self.end || self.wanted < wanted {
            return None;
        }
        self.next += 1;
        Some(stack[self.next - 1].mv)
    }

    #[inline(always)]
    fn next_quiet(&mut self, stack: &mut [ScoredMove<G::Move>]) -> Option<G::Move> {
        if self.wanted >= MoveFilter::NoisyAndQuiet {
            let best = self.take_best(stack)?;
            self.prior_shortfall = i32::from(self.highest_prior) - i32::from(best.prior);
            return Some(best.mv);
        }
        while self.wanted == MoveFilter::Forcing && self.next < self.end {
            let mv = stack[self.next].mv;
            self.next += 1;
            if self.position.is_forcing(self.checks, mv) {
                return Some(mv);
            }
        }
        None
    }

    #[inline(always)]
    fn list_noisy(&mut self, stack: &mut Vec<ScoredMove<G::Move>>, history: &History) {
        self.position.noisy_moves(self.checks, self.collector(stack));
        for scored in &mut stack[self.next..] {
            let facts = self.position.facts(self.checks, scored.mv);
            scored.score = facts.victim.map_or(0, value) * params::victim_weight()
                + history.noisy_score(self.position.side_to_move(), &facts)
                + self.position.noisy_prior(self.checks, scored.mv);
        }
        (self.stage, self.end) = (Stage::GoodNoisy, stack.len());
    }

    #[inline(always)]
    fn list_quiet(&mut self, stack: &mut Vec<ScoredMove<G::Move>>, history: &History) {
        if self.wanted >= MoveFilter::Forcing {
            self.position.quiet_moves(self.checks, self.collector(stack));
        }
        // The forcing ones alone are too few to be worth ranking.
        if self.wanted >= MoveFilter::NoisyAndQuiet {
            self.rank_quiet(&mut stack[self.next..], history);
        }
        (self.stage, self.end) = (Stage::Quiet, stack.len());
    }

    #[inline(always)]
    fn rank_quiet(&mut self, moves: &mut [ScoredMove<G::Move>], history: &History) {
        let (side, prior_of) =
            (self.position.side_to_move(), self.position.quiet_priors(self.checks));
        for scored in moves {
            let (facts, prior) = (self.position.facts(self.checks, scored.mv), prior_of(scored.mv));
            scored.score = history.quiet_score(side, &facts, self.continuations) + prior;
            scored.prior = prior.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            self.highest_prior = self.highest_prior.max(scored.prior);
        }
    }

    #[inline(always)]
    fn list_last_resort(&mut self, stack: &mut Vec<ScoredMove<G::Move>>) {
        stack.truncate(self.end);
        self.position.last_resort_moves(self.checks, self.collector(stack));
        (self.stage, self.end) = (Stage::LastResort, stack.len());
    }

    /// Pushes each move but the table move, which has had its turn.
    #[inline(always)]
    fn collector(&self, stack: &mut Vec<ScoredMove<G::Move>>) -> impl FnMut(G::Move) {
        let tt_move = self.tt_move;
        #[inline(always)]
        move |mv| {
            if Some(mv) != tt_move {
                stack.push(ScoredMove { mv, prior: 0, score: 0 });
            }
        }
    }

    /// One step of a selection sort: few moves are ever taken, so a full sort would be wasted.
    #[inline(always)]
    fn take_best(&mut self, stack: &mut [ScoredMove<G::Move>]) -> Option<ScoredMove<G::Move>> {
        let rest = &mut stack[self.next..self.end];
        // With the place in its low bits, the maximum is found without a branch.
        let keys =
            rest.iter().zip(0..).map(|(scored, place)| i64::from(scored.score) << 32 | place);
        let place = keys.max()? as u32 as usize;
        self.next += 1;
        let first = rest[0];
        Some(std::mem::replace(&mut rest[place], first))
    }
}
