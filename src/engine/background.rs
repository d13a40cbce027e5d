//! An engine on a thread of its own, for a front end that must go on listening while it searches.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::{Engine, EngineError, Event, Go, Signals};
use crate::platform::Instant;
use crate::record::AnyGame;
use crate::search::STACK_BYTES;

/// Runs one job at a time. Dropping it stops that job.
pub struct Background {
    engine: Arc<Mutex<Engine>>,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<()>>,
}

impl Background {
    pub fn new(engine: Engine) -> Self {
        Self { engine: Arc::new(Mutex::new(engine)), signals: Arc::default(), thread: None }
    }

    /// Waits for the running job first.
    pub fn engine(&mut self) -> MutexGuard<'_, Engine> {
        self.wait();
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a search and returns at once. The last event is exactly one [`Event::BestMove`],
    /// which an infinite or pondering search holds back until it is told to answer.
    pub fn go(
        &mut self,
        game: Arc<AnyGame>,
        mut go: Go,
        mut on_event: impl FnMut(Event) + Send + 'static,
    ) -> Result<(), EngineError> {
        go.asked_at.get_or_insert_with(Instant::now);
        self.run(move |engine, signals| {
            let search = || {
                engine.search_with(&*game, go.clone(), signals, |event| {
                    if !matches!(event, Event::BestMove { .. }) {
                        on_event(event);
                    }
                })
            };
            // Should the search ever panic, the client must not be left waiting.
            let lines = catch_unwind(AssertUnwindSafe(search)).unwrap_or(Ok(Vec::new()));
            let lines =
                lines.inspect_err(|error| on_event(Event::Remark(format!("error: {error}"))));
            let best = lines.into_iter().flatten().next().filter(|best| !best.pv.is_empty());
            go.hold_answer(signals);
            let answer = Event::best_move(best.as_ref());
            // Clients discard what they were told before the ponder hit.
            if let Some(best) = best.filter(|_| go.ponder) {
                on_event(Event::Info(best));
            }
            on_event(answer);
        })
    }

    /// Starts any job, once the last one has ended.
    pub fn run(
        &mut self,
        job: impl FnOnce(&mut Engine, &Signals) + Send + 'static,
    ) -> Result<(), EngineError> {
        self.wait();
        self.signals = Arc::default();
        let (engine, signals) = (Arc::clone(&self.engine), Arc::clone(&self.signals));
        let run = move || job(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), &signals);
        let builder = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES);
        self.thread = Some(builder.spawn(run).map_err(EngineError::no_thread)?);
        Ok(())
    }

    /// Those of the last job.
    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    /// Blocks until the running job, if any, has ended.
    pub fn wait(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.signals.stop();
        self.wait();
    }
}
