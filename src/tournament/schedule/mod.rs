//! The order of a match's games: their engines, colours and openings.

mod openings;
mod plan;
mod random_openings;

use std::collections::BTreeSet;

pub use openings::Openings;
pub use plan::Plan;

use crate::games::Rules;
use crate::record::TypedGame;

/// Hands out the games that are still to be played, in order.
pub struct Schedule<G: Rules> {
    plan: Plan,
    openings: Openings<G>,
    /// The games that were played before the match resumed.
    played: BTreeSet<usize>,
    next: usize,
    end: usize,
}

impl<G: Rules> Schedule<G> {
    pub const fn new(plan: Plan, openings: Openings<G>, played: BTreeSet<usize>) -> Self {
        Self { end: plan.end(), plan, openings, played, next: 0 }
    }

    /// The next game's number and opening.
    pub fn next_game(&mut self) -> Option<(usize, TypedGame<G>)> {
        let is_due = |game: &usize| self.plan.includes(*game) && !self.played.contains(game);
        let game = (self.next..self.end).find(is_due)?;
        self.next = game + 1;
        Some((game, self.openings.get(self.plan.opening(game))))
    }

    /// Begins no more pairs of games, but lets those that have begun be completed.
    pub fn close(&mut self) {
        let begun = self.played.last().map_or(0, |last| last + 1).max(self.next);
        self.end = self.end.min(begun.next_multiple_of(2));
    }
}
