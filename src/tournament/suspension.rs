//! Notices when the referee itself stood still, as after Ctrl-Z. No engine is to blame for that.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
/// A busy machine delays a tick by less.
const LEAST_SUSPENSION: Duration = Duration::from_millis(500);

/// The last tick, and the time that was lost before it.
pub struct SuspensionWatch(Mutex<(Instant, Duration)>);

impl SuspensionWatch {
    pub fn new() -> Self {
        Self(Mutex::new((Instant::now(), Duration::ZERO)))
    }

    /// Ticks until the channel closes.
    pub fn run(&self, end: &Receiver<()>) {
        while end.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            self.lost_time();
        }
    }

    /// How long the referee has been suspended in all. Asking is a tick too, so the answer is
    /// right whichever thread wakes first.
    pub fn lost_time(&self) -> Duration {
        let (last_tick, lost) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let gap = now - std::mem::replace(last_tick, now);
        if gap >= LEAST_SUSPENSION {
            *lost += gap;
        }
        *lost
    }
}
