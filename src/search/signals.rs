//! What other threads may tell a running search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::platform::{Instant, is_interrupted};

/// Stops a search, or tells it of a ponder hit. Take a new one for each search, and share it with
/// other threads by reference or in an `Arc`.
///
/// ```
/// use kachel::{Engine, Game, Go, Signals, Variant};
///
/// let (mut engine, game) = (Engine::new()?, Game::new(Variant::Chess));
/// let signals = Signals::default();
/// let lines = std::thread::scope(|scope| {
///     scope.spawn(|| {
///         std::thread::sleep(std::time::Duration::from_millis(10));
///         signals.stop();
///     });
///     engine.search_with(&game, Go::default(), &signals, |_| ())
/// })?;
/// assert!(!lines[0].pv.is_empty());
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    ponders: AtomicBool,
    ponder_hit: OnceLock<Instant>,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Signals {
    /// A search that `ponders` ignores the clock until [`Self::ponder_hit`].
    pub(crate) fn begin(&self, ponders: bool) {
        self.ponders.store(ponders, Relaxed);
    }

    /// Ends the search, which still gives its best move so far. This may come before it starts.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
        self.wake();
    }

    /// The move that was pondered on has been played: the clock runs from now.
    pub fn ponder_hit(&self) {
        self.ponder_hit.get_or_init(Instant::now);
        self.wake();
    }

    pub(crate) const fn stop_flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || is_interrupted()
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.ponders.load(Relaxed) && self.ponder_hit.get().is_none()
    }

    /// How long our own clock has run in a search that began at `started`; none while pondering.
    pub(crate) fn clock_time(&self, started: Instant) -> Option<Duration> {
        let since = if self.ponders.load(Relaxed) { *self.ponder_hit.get()? } else { started };
        Some(since.elapsed())
    }

    /// Sleeps until the search is stopped, `timeout` has passed, or a signal makes `holds` false.
    pub(crate) fn wait_while(&self, timeout: Duration, holds: impl Fn() -> bool) {
        // A web worker cannot sleep.
        if cfg!(site) {
            return;
        }
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_timeout_while(guard, timeout, |()| !self.is_stopped() && holds()));
    }

    fn wake(&self) {
        // Taking the lock keeps the signal from falling between a waiter's test and its sleep.
        drop(self.lock.lock());
        self.changed.notify_all();
    }
}
