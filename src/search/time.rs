//! How much of the clock one move gets.

use std::time::Duration;

use super::{Clock, Request, params};
use crate::games::Searchable;

/// The clock keeps the overhead of this many moves in reserve.
const RESERVE_MOVES: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimits {
    /// No iteration starts after this time, stretched or shrunk by [`Stability`].
    soft: Option<Duration>,
    /// The search is cut off at this time.
    pub hard: Option<Duration>,
}

/// How settled the choice of move looks after an iteration.
#[derive(Clone, Copy, Debug)]
pub struct Stability {
    /// The best move's share of all nodes. The others are refuted quickly if it is clearly best.
    pub node_share: f64,
    /// The number of iterations in a row that chose this move.
    pub stable_iterations: u32,
    /// How far the score lies below its recent average.
    pub score_loss: i32,
    /// The share of the helper threads that favour another move, if there are any.
    pub dissent: Option<f64>,
}

impl TimeLimits {
    pub fn new<G: Searchable>(request: &Request<G>) -> Self {
        let (limits, overhead) = (&request.limits, request.overhead);
        let move_number = request.view.position().move_number();
        let deadline = limits.move_time.map(|time| time.saturating_sub(overhead));
        let share = |clock| {
            share_of(clock, overhead, horizon(clock, move_number) * G::LENGTH_PERCENT / 100)
        };
        let (soft, hard) = limits.clock.map(share).unzip();
        Self { soft, hard: hard.into_iter().chain(deadline).min() }
    }

    pub fn allows_iteration(&self, elapsed: Duration, stability: Stability) -> bool {
        self.soft.is_none_or(|soft| elapsed < soft.mul_f64(stability.time_factor()))
    }
}

fn percent(value: i32) -> f64 {
    f64::from(value) / 100.0
}

/// How many moves to plan for. The longer a game has run, the fewer are left in which it can be
/// decided. With no increment, the end of a long game has to be paid for now.
fn horizon(clock: Clock, move_number: u32) -> u32 {
    let behind = if clock.increment.is_zero() { 0 } else { 3 + move_number.min(44) / 4 };
    params::time_horizon() as u32 + 8 - behind
}

/// The soft and the hard limit.
fn share_of(clock: Clock, overhead: Duration, horizon: u32) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(overhead);
    let moves = clock.moves_to_go.map_or(horizon, |moves| moves.saturating_add(1).min(horizon + 8));
    // A reserve outlasts a spell in which moves lag by more than the increment.
    let to_spend = usable.saturating_sub(overhead * RESERVE_MOVES);
    let share = to_spend / moves + clock.increment.mul_f64(percent(params::time_increment_share()));
    // Every later move will lose the overhead too, so each pays for its own.
    let soft = share.saturating_sub(overhead).max(usable / moves / 6);
    let hard = (soft * 6).min(usable.mul_f64(if moves <= 2 { 0.8 } else { 0.55 }));
    (soft.min(hard), hard)
}

impl Stability {
    fn time_factor(self) -> f64 {
        let effort = percent(params::time_effort_base())
            - self.node_share * percent(params::time_effort_slope());
        let stability = 0.8 + 0.9 / f64::from(1 + self.stable_iterations.min(9));
        let trend = (1.0 + f64::from(self.score_loss) * 0.016).clamp(0.85, 1.5);
        let dispute = self.dissent.map_or(1.0, |dissent| 0.95 + 0.75 * dissent);
        effort.max(0.3) * stability * trend * dispute
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lag_near_the_increment_leaves_room_for_a_hiccup() {
        let ms = Duration::from_millis;
        let mut clock = Clock { remaining: ms(1000), increment: ms(10), moves_to_go: None };
        for move_number in 1..500 {
            let (soft, _) = share_of(clock, ms(10), horizon(clock, move_number));
            clock.remaining = (clock.remaining + clock.increment).saturating_sub(soft + ms(8));
        }
        assert!(clock.remaining > ms(150), "{clock:?}");
    }

    #[test]
    fn no_budget_reaches_the_end_of_the_clock() {
        let ms = Duration::from_millis;
        for remaining in [0, 5, 11, 100, 60_000].map(ms) {
            for increment in [0, 10, 30_000].map(ms) {
                for moves_to_go in [None, Some(1), Some(40), Some(u32::MAX)] {
                    let (soft, hard) =
                        share_of(Clock { remaining, increment, moves_to_go }, ms(10), 7);
                    assert!(soft <= hard && hard <= remaining.saturating_sub(ms(10)).mul_f64(0.8));
                }
            }
        }
    }
}
