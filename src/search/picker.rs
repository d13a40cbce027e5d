//! The staged move picker. Most nodes are cut off by their first move, so moves are generated and
//! ranked only when the earlier stages are used up.

use super::history::{Continuations, History};
use super::params;
use super::tt::{TranspositionTable, tt_key};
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
    position: &'a G,
    tt: &'a TranspositionTable,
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
    /// The place of the best of the rest, while those are taken by their scores.
    best: usize,
}

impl<'a, G: Searchable> MovePicker<'a, G> {
    /// `start` is the present height of the stack.
    #[inline(always)]
    pub fn new(
        position: &'a G,
        tt: &'a TranspositionTable,
        checks: &'a G::CheckInfo,
        continuations: Continuations,
        tt_move: Option<G::Move>,
        start: usize,
    ) -> Self {
        Self {
            position,
            tt,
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
            best: start,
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
            if let Some(mv) = self.tt_move {
                self.prefetch(mv);
                return Some(mv);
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
        self.find_best(stack);
    }

    #[inline(always)]
    fn list_quiet(&mut self, stack: &mut Vec<ScoredMove<G::Move>>, history: &History) {
        // The forcing ones alone are too few to be worth ranking.
        let ranks = self.wanted >= MoveFilter::NoisyAndQuiet;
        if ranks {
            history.prefetch_quiet(self.position.side_to_move(), self.continuations);
        }
        if self.wanted >= MoveFilter::Forcing {
            self.position.quiet_moves(self.checks, self.collector(stack));
        }
        (self.stage, self.end) = (Stage::Quiet, stack.len());
        if ranks {
            self.rank_quiet(&mut stack[self.next..], history);
            self.find_best(stack);
        }
    }

    #[inline(always)]
    fn rank_quiet(&mut self, moves: &mut [ScoredMove<G::Move>], history: &History) {
        let (position, checks) = (self.position, self.checks);
        let history_of = history.quiet_scores(position.side_to_move(), self.continuations);
        let (prior_of, mut highest_prior) = (position.quiet_priors(checks), i32::MIN);
        for scored in moves {
            let (facts, prior) = (position.facts(checks, scored.mv), prior_of(scored.mv));
            scored.score = history_of(&facts) + prior;
            scored.prior = prior.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            highest_prior = highest_prior.max(prior);
        }
        self.highest_prior = highest_prior.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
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
        let first = *stack[..self.end].get(self.next)?;
        let best = std::mem::replace(&mut stack[self.best], first);
        self.next += 1;
        self.find_best(stack);
        Some(best)
    }

    /// The best is found a move ahead, so that its entry in the table has the time to arrive.
    #[inline(always)]
    fn find_best(&mut self, stack: &[ScoredMove<G::Move>]) {
        let rest = &stack[self.next..self.end];
        // With the place in its low bits, the maximum is found without a branch.
        let keys =
            rest.iter().zip(0..).map(|(scored, place)| i64::from(scored.score) << 32 | place);
        if let Some(key) = keys.max() {
            self.best = self.next + key as u32 as usize;
            self.prefetch(stack[self.best].mv);
        }
    }

    #[inline(always)]
    fn prefetch(&self, mv: G::Move) {
        if let Some(key) = self.position.likely_key_after(mv) {
            self.tt.prefetch(tt_key(key, self.position.halfmove_clock() + 1));
        }
    }
}
