//! Statistics of which moves caused cutoffs, by which moves are ordered, reduced and pruned.

use crate::board::memory::prefetch;
use crate::board::{Color, Kind};
use crate::games::{MoveFacts, Step};

/// Every counter stays between minus and plus this.
const LIMIT: i32 = 16_384;

/// A side, a piece and its target square as one number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    const COUNT: usize = 2 * Step::KINDS * 64;
    /// Stands for no move. No white pawn ever steps to a1.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new(side: Color, step: Step) -> Self {
        Self((side as u16 * Step::KINDS as u16 + u16::from(step.piece)) * 64 + u16::from(step.to))
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

/// The moves one, two and four plies ago.
pub type Continuations = [PieceTo; 3];

/// A zeroed table, built on the heap because it may not fit on the stack.
#[allow(clippy::unnecessary_box_returns, reason = "the box is the point")]
fn zeroed<const ROWS: usize, const COLUMNS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    let rows = vec![[0; COLUMNS]; ROWS].into_boxed_slice();
    rows.try_into().unwrap_or_else(|_| unreachable!("the vector has that many rows"))
}

/// Adds a bonus that counts for less the nearer the counter is to the limit on that side.
#[inline(always)]
pub fn apply_gravity(counter: &mut i16, bonus: i32) {
    let old = i32::from(*counter);
    *counter = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

pub struct History {
    /// Butterfly history: by side and threats, then by origin and target.
    quiet: Box<[[i16; 64 * 64]; 16]>,
    /// Continuation history: by an earlier move, then by this one.
    continuation: Box<[[i16; PieceTo::COUNT]; PieceTo::COUNT]>,
    /// Capture history: by the move, then by its victim.
    noisy: Box<[[i16; 8]; PieceTo::COUNT]>,
}

impl Default for History {
    fn default() -> Self {
        Self { quiet: zeroed(), continuation: zeroed(), noisy: zeroed() }
    }
}

#[inline(always)]
fn butterfly(side: Color, step: Step) -> (usize, usize) {
    let squares = usize::from(step.from % 64) * 64 + usize::from(step.to % 64);
    (side.index() * Step::KINDS + usize::from(step.threats) % Step::KINDS, squares)
}

#[inline(always)]
fn victim_index(facts: &MoveFacts) -> usize {
    facts.victim.unwrap_or(Kind::King).index()
}

impl History {
    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
    }

    /// Before each search. Which squares were good depends on the position, which has moved on.
    pub fn age(&mut self) {
        for counter in self.quiet.as_flattened_mut() {
            *counter -= *counter / 4;
        }
    }

    /// Starts to load the continuation history of the pieces' moves, which is seldom in the cache.
    #[inline(always)]
    pub fn prefetch_quiet(&self, side: Color, continuations: Continuations) {
        let first = PieceTo::new(side, Step::default()).index();
        for earlier in continuations {
            let row = &self.continuation[earlier.index()][first..];
            prefetch(&row.as_chunks::<{ Kind::ALL.len() * 64 }>().0[0]);
        }
    }

    /// Scores the quiet moves of one position.
    #[inline(always)]
    pub fn quiet_scores(
        &self,
        side: Color,
        continuations: Continuations,
    ) -> impl Fn(&MoveFacts) -> i32 {
        let (quiet, after) =
            (&*self.quiet, continuations.map(|earlier| &self.continuation[earlier.index()]));
        #[inline(always)]
        move |facts| {
            let (row, squares) = butterfly(side, facts.step);
            let piece_to = PieceTo::new(side, facts.step).index();
            let [last, own, older] = [0, 1, 2].map(|back| i32::from(after[back][piece_to]));
            let butterfly = i32::from(quiet[row][squares]) + self.second_step(side, facts);
            last + own + (butterfly + older) * 3 / 4
        }
    }

    #[inline(always)]
    pub fn noisy_score(&self, side: Color, facts: &MoveFacts) -> i32 {
        let piece_to = PieceTo::new(side, facts.step).index();
        i32::from(self.noisy[piece_to][victim_index(facts)]) + self.second_step(side, facts) / 4
    }

    #[inline(always)]
    fn second_step(&self, side: Color, facts: &MoveFacts) -> i32 {
        facts.second_step.map_or(0, |step| {
            let (row, squares) = butterfly(side, step);
            i32::from(self.quiet[row][squares])
        })
    }

    /// Rewards a move, or with a negative `bonus` marks it down.
    #[inline(always)]
    pub fn update(
        &mut self,
        side: Color,
        facts: &MoveFacts,
        continuations: Continuations,
        bonus: i32,
    ) {
        if facts.is_noisy {
            let piece_to = PieceTo::new(side, facts.step).index();
            apply_gravity(&mut self.noisy[piece_to][victim_index(facts)], bonus * 3 / 2);
            return;
        }
        self.update_butterfly(side, facts, bonus);
        self.update_continuations(side, facts, continuations, bonus);
    }

    #[inline(always)]
    pub fn update_continuations(
        &mut self,
        side: Color,
        facts: &MoveFacts,
        continuations: Continuations,
        bonus: i32,
    ) {
        let piece_to = PieceTo::new(side, facts.step).index();
        for earlier in continuations {
            if earlier != PieceTo::NONE {
                apply_gravity(&mut self.continuation[earlier.index()][piece_to], bonus);
            }
        }
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, side: Color, facts: &MoveFacts, bonus: i32) {
        for step in [Some(facts.step), facts.second_step].into_iter().flatten() {
            let (row, squares) = butterfly(side, step);
            apply_gravity(&mut self.quiet[row][squares], bonus);
        }
    }
}
