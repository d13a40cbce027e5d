//! Opponents below full strength: the levels and the rating dial.
//!
//! Each is a [`Profile`]: what the player values (`evaluation`), and what it notices and how far it
//! looks (`lookahead`). `choice` picks its move. None of this shares code or weights with the
//! engine's own search and evaluation, so the levels stay put as those improve. Only the dial
//! needs more, and borrows the engine's search (`borrowed_search`).

mod borrowed_search;
mod choice;
mod dial;
mod evaluation;
mod layout;
mod lookahead;
mod profile;

pub use dial::{DIAL, RUNG};
pub use layout::Layout;
pub use profile::{Level, Profile};

use crate::eval::Evaluator;
use crate::search::{Listener, Outcome, Request, Signals};
use borrowed_search::BorrowedSearch;

/// Plays by any [`Profile`]. It remembers nothing from one move to the next.
pub struct LimitedPlayer<E> {
    borrowed_search: BorrowedSearch<E>,
}

impl<E: Clone> LimitedPlayer<E> {
    /// `evaluator` is called when the dial first searches.
    pub fn new(evaluator: fn() -> E) -> Self {
        Self { borrowed_search: BorrowedSearch::new(evaluator) }
    }

    /// Chooses a move. The same `seed` gives the same choice, unless the clock cuts it short.
    pub fn choose<G: Layout>(
        &mut self,
        profile: &Profile,
        request: &Request<G>,
        signals: &Signals,
        seed: u64,
        listener: &mut Listener<G::Move>,
    ) -> Outcome<G::Move>
    where
        E: Evaluator<G>,
    {
        let mut profile = *profile;
        if evaluation::is_finishing(request.view.position()) {
            profile = profile.for_finishing();
        }
        let engine_search =
            profile.horizon.engine_search.filter(|it| (seed >> 32) % 100 < it.percent.into());
        // A node limit that varies a little keeps two games with one opening from being one game.
        engine_search
            .map(|engine_search| u64::from(engine_search.nodes) * (56 + seed % 17) / 64)
            .and_then(|nodes| self.borrowed_search.search(nodes, request, signals, listener))
            .unwrap_or_else(|| choice::choose(&profile, request, signals, seed, listener))
    }
}
