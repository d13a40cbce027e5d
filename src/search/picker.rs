//! The staged move picker. Most nodes are cut off by their first move, so moves are generated and
//! ranked only when the earlier stages have run dry.

use super::history::{Context, History};
use super::params;
use crate::board::exchange::value;
use crate::games::Searchable;

#[derive(Clone, Copy, Debug)]
pub struct Ranked<M> {
    mv: M,
    rank: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    TableMove,
    ListNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
    Spare,
}

/// Which moves the caller still cares for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted {
    GoodNoisy,
    Noisy,
    /// The noisy moves, and the quiet ones that are forcing.
    Forcing,
    NoisyAndQuiet,
    /// The spare moves too.
    All,
}

/// The pickers of all plies keep their moves on one stack. This one's lie in `start..end`: first
/// the noisy moves that were put off, then those given out, and from `next` on the rest.
pub struct Picker<'a, G: Searchable> {
    pub position: &'a G,
    survey: &'a G::Survey,
    context: Context,
    table_move: Option<G::Move>,
    /// What a noisy move must win to be good. If none, it depends on the move's rank.
    threshold: Option<i32>,
    pub wanted: Wanted,
    stage: Stage,
    start: usize,
    put_off: usize,
    next: usize,
    end: usize,
}

impl<'a, G: Searchable> Picker<'a, G> {
    /// `start` is the present height of the stack.
    #[inline(always)]
    pub fn new(
        position: &'a G,
        survey: &'a G::Survey,
        context: Context,
        table_move: Option<G::Move>,
        start: usize,
    ) -> Self {
        Self {
            position,
            survey,
            context,
            table_move,
            threshold: None,
            wanted: Wanted::All,
            stage: Stage::TableMove,
            start,
            put_off: start,
            next: start,
            end: start,
        }
    }

    /// Gives only the noisy moves that win at least `threshold`.
    #[inline(always)]
    pub fn winning(self, threshold: i32) -> Self {
        Self { threshold: Some(threshold), wanted: Wanted::GoodNoisy, ..self }
    }

    /// Narrows what is wanted.
    #[inline(always)]
    pub fn want_at_most(&mut self, wanted: Wanted) {
        self.wanted = self.wanted.min(wanted);
    }

    /// Whether the last move came from the table or was a good noisy one.
    #[inline(always)]
    pub fn is_early(&self) -> bool {
        self.stage <= Stage::GoodNoisy
    }

    pub fn gives_spare_moves(&self) -> bool {
        self.stage == Stage::Spare
    }

    #[inline(always)]
    pub fn next(&mut self, stack: &mut Vec<Ranked<G::Move>>, history: &History) -> Option<G::Move> {
        stack.truncate(self.end);
        if self.stage == Stage::TableMove {
            self.stage = Stage::ListNoisy;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::ListNoisy {
            self.list_noisy(stack, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(best) = self.take_best(stack) {
                let threshold = self.threshold.unwrap_or(-best.rank / 64);
                if self.position.exchange_at_least(best.mv, threshold) {
                    return Some(best.mv);
                }
                stack[self.put_off] = best;
                self.put_off += 1;
            }
            if self.wanted == Wanted::GoodNoisy {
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
        if self.stage == Stage::BadNoisy && self.next == self.end && self.wanted == Wanted::All {
            self.list_spare(stack);
        }
        let wanted = if self.stage == Stage::Spare { Wanted::All } else { Wanted::Noisy };
        if self.next == self.end || self.wanted < wanted {
            return None;
        }
        self.next += 1;
        Some(stack[self.next - 1].mv)
    }

    #[inline(always)]
    fn next_quiet(&mut self, stack: &mut [Ranked<G::Move>]) -> Option<G::Move> {
        if self.wanted >= Wanted::NoisyAndQuiet {
            return self.take_best(stack).map(|best| best.mv);
        }
        while G::HAS_FORCING_QUIETS && self.wanted == Wanted::Forcing && self.next < self.end {
            let mv = stack[self.next].mv;
            self.next += 1;
            if self.position.is_forcing(self.survey, mv) {
                return Some(mv);
            }
        }
        None
    }

    #[inline(always)]
    fn list_noisy(&mut self, stack: &mut Vec<Ranked<G::Move>>, history: &History) {
        self.position.noisy_moves(self.survey, self.collector(stack));
        for ranked in &mut stack[self.next..] {
            let facts = self.position.facts(self.survey, ranked.mv);
            ranked.rank = facts.victim.map_or(0, value) * params::victim_weight()
                + history.noisy_score(self.position.side_to_move(), &facts)
                + facts.prior;
        }
        (self.stage, self.end) = (Stage::GoodNoisy, stack.len());
    }

    #[inline(always)]
    fn list_quiet(&mut self, stack: &mut Vec<Ranked<G::Move>>, history: &History) {
        if self.wanted
            >= if G::HAS_FORCING_QUIETS { Wanted::Forcing } else { Wanted::NoisyAndQuiet }
        {
            self.position.quiet_moves(self.survey, self.collector(stack));
        }
        for ranked in &mut stack[self.next..] {
            let facts = self.position.facts(self.survey, ranked.mv);
            ranked.rank = history.quiet_score(self.position.side_to_move(), &facts, self.context)
                + facts.prior;
        }
        (self.stage, self.end) = (Stage::Quiet, stack.len());
    }

    #[inline(always)]
    fn list_spare(&mut self, stack: &mut Vec<Ranked<G::Move>>) {
        stack.truncate(self.end);
        self.position.spare_moves(self.survey, self.collector(stack));
        (self.stage, self.end) = (Stage::Spare, stack.len());
    }

    /// Pushes each move but the table move, which has had its turn.
    #[inline(always)]
    fn collector(&self, stack: &mut Vec<Ranked<G::Move>>) -> impl FnMut(G::Move) {
        let table_move = self.table_move;
        #[inline(always)]
        move |mv| {
            if Some(mv) != table_move {
                stack.push(Ranked { mv, rank: 0 });
            }
        }
    }

    /// One step of a selection sort: few moves are ever taken, so a full sort would be wasted.
    #[inline(always)]
    fn take_best(&mut self, stack: &mut [Ranked<G::Move>]) -> Option<Ranked<G::Move>> {
        let rest = &mut stack[self.next..self.end];
        // With the place in its low bits, the maximum is found without a branch.
        let keys = rest.iter().zip(0..).map(|(ranked, place)| i64::from(ranked.rank) << 32 | place);
        let place = keys.max()? as u32 as usize;
        self.next += 1;
        let first = rest[0];
        Some(std::mem::replace(&mut rest[place], first))
    }
}
