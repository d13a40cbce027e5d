//! Opponents below full strength: the levels and the rating dial.
//!
//! Each is a [`Profile`]: what the player values (`judgement`), and what it notices and how far it
//! looks (`lookahead`). `choice` weighs its moves. None of this shares code or weights with the
//! engine's own search and evaluation, so the levels stay put as those improve. Only the dial
//! needs more, and borrows the engine's search (`expert`).

mod choice;
mod dial;
mod expert;
mod judgement;
mod layout;
mod lookahead;
mod profile;

pub use dial::{DIAL, RUNG};
pub use layout::Layout;
pub use profile::{Level, Profile};

use crate::eval::Evaluator;
use crate::search::{Listener, Outcome, Request, Signals};
use expert::Expert;

/// Plays by any profile. It remembers nothing from one move to the next.
pub struct LimitedPlayer<E> {
    expert: Expert<E>,
}

impl<E: Clone> LimitedPlayer<E> {
    /// The dial searches with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Self { expert: Expert::new(evaluator) }
    }

    /// Chooses a move. The same `luck` gives the same choice, unless the clock cuts it short.
    pub fn choose<G: Layout>(
        &mut self,
        profile: &Profile,
        request: &Request<G>,
        signals: &Signals,
        luck: u64,
        listener: &mut Listener<G::Move>,
    ) -> Outcome<G::Move>
    where
        E: Evaluator<G>,
    {
        let mut profile = *profile;
        if judgement::is_finishing(request.view.position()) {
            profile = profile.for_finishing();
        }
        let thought = profile.horizon.thought.filter(|it| (luck >> 32) % 100 < it.percent.into());
        // A node limit that varies a little keeps two games with one opening from being one game.
        thought
            .map(|thought| u64::from(thought.nodes) * (56 + luck % 17) / 64)
            .and_then(|nodes| self.expert.search(nodes, request, signals, listener))
            .unwrap_or_else(|| choice::choose(&profile, request, signals, luck, listener))
    }
}
