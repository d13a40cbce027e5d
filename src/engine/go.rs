//! A request to search, as a front end states it.

use std::time::{Duration, Instant};

use crate::board::Color;
use crate::search::{Clock, Limits, Signals};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(clippy::struct_field_names, reason = "the protocol calls it that")]
pub struct Go {
    /// The limits but for the clock, which the next three fields give for both sides.
    pub limits: Limits,
    pub times: [Option<Duration>; 2],
    pub increments: [Option<Duration>; 2],
    pub moves_to_go: Option<u32>,
    pub infinite: bool,
    pub ponder: bool,
    /// The moves to choose among; all if empty.
    pub search_moves: Vec<String>,
    /// Leaves out the proof search that an analysis has beside it.
    pub skips_mate_finder: bool,
    /// When the client's clock began to run, if that was before the search starts.
    pub asked_at: Option<Instant>,
}

impl From<Limits> for Go {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

impl Go {
    pub fn has_clock(&self) -> bool {
        self.times.iter().chain(&self.increments).any(Option::is_some) || self.moves_to_go.is_some()
    }

    /// Whether the answer waits for `stop`. A request with no limit does.
    pub fn is_infinite(&self) -> bool {
        self.infinite || !self.has_clock() && self.limits == Limits::default()
    }

    /// The limits for `side`. If clock fields are given but not its time, it has none left.
    pub fn limits_for(&self, side: Color) -> Limits {
        if self.infinite {
            return Limits { move_time: None, ..self.limits };
        }
        let clock = self.has_clock().then(|| Clock {
            remaining: self.times[side.index()].unwrap_or_default(),
            increment: self.increments[side.index()].unwrap_or_default(),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 0),
        });
        Limits { clock, ..self.limits }
    }

    /// Sleeps until the answer may be given.
    pub(super) fn hold_answer(&self, signals: &Signals) {
        // A pondering search that has ended by itself waits for the hit alone, even with no limit.
        let waits_for_stop = self.infinite || self.is_infinite() && !self.ponder;
        signals.wait_while(Duration::MAX, || waits_for_stop || signals.is_pondering());
    }
}
