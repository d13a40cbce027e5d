//! A request to search, as a front end states it.

use std::time::Duration;

use crate::board::Color;
use crate::platform::Instant;
use crate::search::{Clock, Limits, Signals};

/// A request to search, with all that UCI's `go` can say. Where limits are enough, pass a
/// [`Limits`] in its place.
///
/// ```
/// use kachel::{Engine, Game, Go, Limits, Variant};
///
/// let go = Go { search_moves: vec!["h2h4".to_string()], ..Limits::depth(2).into() };
/// let best = Engine::new()?.best_move(&Game::new(Variant::Chess), go)?;
/// assert_eq!(best.as_deref(), Some("h2h4"));
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::struct_field_names, reason = "the protocol calls it that")]
pub struct Go<M = String> {
    /// Its clock counts only if the next three fields are empty.
    pub limits: Limits,
    /// What is left on White's clock and on Black's.
    pub times: [Option<Duration>; 2],
    /// What each move adds to them.
    pub increments: [Option<Duration>; 2],
    /// The moves until the clocks are topped up.
    pub moves_to_go: Option<u32>,
    /// Ignores the limits of time.
    pub infinite: bool,
    /// Thinks on the opponent's time: the clock runs only from [`Signals::ponder_hit`].
    pub ponder: bool,
    /// The moves to choose among; all if empty.
    pub search_moves: Vec<M>,
    /// Leaves out the search for a forced mate that runs beside an analysis.
    pub skips_mate_finder: bool,
    /// When the clock began to run, if that was before the search starts.
    pub asked_at: Option<Instant>,
}

impl<M> Default for Go<M> {
    fn default() -> Self {
        Limits::default().into()
    }
}

impl<M> From<Limits> for Go<M> {
    fn from(limits: Limits) -> Self {
        Self {
            limits,
            times: [None; 2],
            increments: [None; 2],
            moves_to_go: None,
            infinite: false,
            ponder: false,
            search_moves: Vec::new(),
            skips_mate_finder: false,
            asked_at: None,
        }
    }
}

impl<M> Go<M> {
    pub(super) fn with_search_moves<N>(&self, search_moves: Vec<N>) -> Go<N> {
        Go {
            limits: self.limits,
            times: self.times,
            increments: self.increments,
            moves_to_go: self.moves_to_go,
            infinite: self.infinite,
            ponder: self.ponder,
            search_moves,
            skips_mate_finder: self.skips_mate_finder,
            asked_at: self.asked_at,
        }
    }

    fn has_both_clocks(&self) -> bool {
        self.times.iter().chain(&self.increments).any(Option::is_some) || self.moves_to_go.is_some()
    }

    pub(crate) fn has_clock(&self) -> bool {
        self.has_both_clocks() || self.limits.clock.is_some()
    }

    /// Whether the search is meant to go on until it is stopped, as one with no limit is.
    pub fn is_infinite(&self) -> bool {
        self.infinite || !self.has_clock() && self.limits == Limits::default()
    }

    /// The limits for `side`. If clock fields are given but not its time, it has none left.
    pub fn limits_for(&self, side: Color) -> Limits {
        if self.infinite {
            return Limits { move_time: None, clock: None, ..self.limits };
        }
        let clock = self.has_both_clocks().then(|| Clock {
            remaining: self.times[side.index()].unwrap_or_default(),
            increment: self.increments[side.index()].unwrap_or_default(),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 0),
        });
        Limits { clock: clock.or(self.limits.clock), ..self.limits }
    }

    /// Sleeps until the answer may be given.
    pub(crate) fn hold_answer(&self, signals: &Signals) {
        signals.begin(self.ponder);
        // A pondering search that has ended by itself waits for the hit alone, even with no limit.
        let waits_for_stop = self.infinite || self.is_infinite() && !self.ponder;
        signals.wait_while(Duration::MAX, || waits_for_stop || signals.is_pondering());
    }
}
