//! The engine as its front ends see it: options, a position, start and stop.
//!
//! It knows no protocol. Positions and moves cross this border as text, so that a front end need
//! not know which game is played.

mod answer;
pub mod bench;
mod error;
mod event;
mod go;
mod odds;
pub mod options;
mod player;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

pub use error::EngineError;
pub use event::{Event, Info};
pub use go::Go;
pub use odds::OddsModel;
pub use player::Snapshot;

use crate::board::memory::has_room_for;
use crate::book::{Book, Polyglot};
use crate::games::chess::Chess;
use crate::games::excerpt;
pub use crate::search::{Bound, Limits, Score};
use crate::search::{Oracle, STACK_BYTES, Signals, THREAD_MEBIBYTES, Table};
use crate::syzygy::Tablebases;
use options::{Options, Setting};
use player::AnyPlayer;

/// All that a search needs to itself while it runs.
struct State {
    player: Box<dyn AnyPlayer>,
    table: Table,
    book: Book,
    tablebases: Option<Arc<dyn Oracle<Chess>>>,
}

/// Every method but [`Self::stop`] and [`Self::ponder_hit`] first waits for the running search.
pub struct Engine {
    options: Options,
    state: Arc<Mutex<State>>,
    /// The last position that was accepted: its start, unless that is `startpos`, and its moves.
    position: (Option<String>, Vec<String>),
    /// Whether a later position was refused, which makes the accepted one stale.
    is_stale: bool,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<()>>,
}

impl Engine {
    pub fn new() -> Result<Self, EngineError> {
        let options = Options::default();
        let state = State {
            player: player::for_variant(options.variant, options.start),
            table: Table::new(options.hash)?,
            book: Book::BuiltIn,
            tablebases: None,
        };
        Ok(Self {
            options,
            state: Arc::new(Mutex::new(state)),
            position: (None, Vec::new()),
            is_stale: false,
            signals: Arc::default(),
            thread: None,
        })
    }

    pub const fn options(&self) -> &Options {
        &self.options
    }

    /// Sets an option by its UCI name. After an error nothing has changed.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let mut options = self.options.clone();
        match options.set(name, value)? {
            Setting::Plain => {}
            Setting::Hash if options.hash == self.options.hash => {}
            Setting::Hash => self.state().table = Table::new(options.hash)?,
            Setting::ClearHash => self.new_game(),
            Setting::Threads => {
                let added = options.threads.saturating_sub(self.options.threads);
                if added > 0 && !has_room_for(added * THREAD_MEBIBYTES) {
                    return Err(EngineError::TooManyThreads(options.threads));
                }
            }
            Setting::BookFile => self.state().book = open_book(options.book_file.as_deref())?,
            Setting::SyzygyPath => {
                let opened = options.syzygy_path.as_deref().map(Tablebases::open).transpose()?;
                self.state().tablebases = opened.map(|tables| Arc::new(tables) as _);
            }
            Setting::Variant => {
                self.state().player = player::for_variant(options.variant, options.start);
                (self.position, self.is_stale) = ((None, Vec::new()), false);
                self.new_game();
            }
            Setting::Start => {
                let (start, moves) = self.position.clone();
                let moves: Vec<_> = moves.iter().map(String::as_str).collect();
                // Moves that do not fit the new start leave the game as it is.
                let _ = self.state().player.set_position(start.as_deref(), &moves, options.start);
            }
        }
        self.options = options;
        Ok(())
    }

    /// Forgets all that earlier searches have learned.
    pub fn new_game(&mut self) {
        let threads = self.options.threads;
        let mut state = self.state();
        state.table.clear();
        state.player.forget(threads);
    }

    /// Sets up `start`, or `startpos` if none, and plays `moves`. Returns a sentence for each claim
    /// of the text that was dropped. After an error no search gives a move until a position is
    /// accepted.
    pub fn set_position(
        &mut self,
        start: Option<&str>,
        moves: &[&str],
    ) -> Result<Vec<String>, EngineError> {
        self.mark_stale();
        let options = self.options.start;
        let dropped = self.state().player.set_position(start, moves, options)?;
        self.position = (start.map(String::from), moves.iter().map(|&mv| mv.into()).collect());
        self.is_stale = false;
        Ok(dropped)
    }

    /// Notes that a new position was meant but could not be read.
    pub const fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.state().player.snapshot()
    }

    /// The static evaluation, explained in lines of text.
    pub fn explain(&mut self) -> Vec<String> {
        self.state().player.explain()
    }

    /// Starts a search and returns at once. The last event is exactly one [`Event::BestMove`].
    pub fn go(
        &mut self,
        go: Go,
        mut on_event: impl FnMut(Event) + Send + 'static,
    ) -> Result<(), EngineError> {
        let (started, options, is_stale) =
            (go.asked_at.unwrap_or_else(Instant::now), self.options.clone(), self.is_stale);
        if !is_stale {
            self.state().player.check_moves(&go.search_moves)?;
        }
        self.start(Signals::new(go.ponder), move |state, signals| {
            let mut best = None;
            if !is_stale {
                let task = player::Task {
                    go: &go,
                    options: &options,
                    table: &state.table,
                    book: &state.book,
                    tablebases: state.tablebases.as_ref(),
                    signals,
                    started,
                };
                let think = || state.player.think(&task, &mut |info| on_event(Event::Info(info)));
                // Should the search ever panic, the client must not be left waiting.
                best = catch_unwind(AssertUnwindSafe(think)).unwrap_or_default();
            }
            go.hold_answer(signals);
            let mut line = best.as_ref().map_or(Vec::new(), |best| best.line.clone()).into_iter();
            // Clients discard what they were told before the ponder hit.
            if let Some(best) = best.filter(|_| go.ponder) {
                on_event(Event::Info(best));
            }
            on_event(Event::BestMove { best: line.next(), ponder: line.next() });
        })
    }

    /// Starts to count the leaves below each move and returns at once. A stopped count gives none.
    pub fn perft(
        &mut self,
        depth: u32,
        on_end: impl FnOnce(Option<Vec<(String, u64)>>) + Send + 'static,
    ) -> Result<(), EngineError> {
        let threads = self.options.threads;
        self.start(Signals::default(), move |state, signals| {
            on_end(state.player.perft(depth, threads, signals));
        })
    }

    pub fn stop(&self) {
        self.signals.stop();
    }

    /// The move that was pondered on has been played: the clock runs from now.
    pub fn ponder_hit(&self) {
        self.signals.ponder_hit();
    }

    /// Blocks until the running search, if any, has given its answer.
    pub fn wait(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }

    fn state(&mut self) -> MutexGuard<'_, State> {
        self.wait();
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(
        &mut self,
        signals: Signals,
        work: impl FnOnce(&mut State, &Signals) + Send + 'static,
    ) -> Result<(), EngineError> {
        self.wait();
        self.signals = Arc::new(signals);
        let (state, signals) = (Arc::clone(&self.state), Arc::clone(&self.signals));
        let run = move || work(&mut state.lock().unwrap_or_else(PoisonError::into_inner), &signals);
        let builder = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES);
        self.thread = Some(builder.spawn(run).map_err(EngineError::NoThread)?);
        Ok(())
    }
}

fn open_book(file: Option<&Path>) -> Result<Book, EngineError> {
    let Some(file) = file else { return Ok(Book::BuiltIn) };
    let book = Polyglot::open(file).map(Book::File);
    book.map_err(|error| EngineError::Book { file: excerpt(&error.file), reason: error.reason })
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
        self.wait();
    }
}
