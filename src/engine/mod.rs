//! The engine as its front ends see it: options, a position, start and stop.
//!
//! It knows no protocol. Positions and moves cross this border as text, so that a front end need
//! not know which game is played.

#[cfg(feature = "board")]
pub mod analysis;
pub mod bench;
pub mod book;
mod error;
mod event;
mod go;
mod info;
mod mates;
pub mod options;
mod player;
pub mod skill;
pub mod syzygy;
mod variants;
mod wdl;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Instant;

pub use error::EngineError;
pub use event::Event;
pub use go::Go;
pub use info::Info;
pub use variants::{Facts, Playable};
#[cfg(feature = "internals")]
pub use wdl::WdlModel;

use crate::board::memory::has_room_for;
use crate::engine::book::{Book, Polyglot};
use crate::engine::syzygy::Syzygy;
use crate::eval::Evaluator;
use crate::games::{Parsed, Rules, StartOptions, excerpt};
use crate::perft;
use crate::record::AnyGame;
pub use crate::search::{Bound, Limits, Score};
use crate::search::{STACK_BYTES, Searcher, Signals, THREAD_MEBIBYTES, TranspositionTable};
use options::{Options, Setting};
use player::{Player, Task};
use variants::Searchers;

/// Whatever changes what a search uses first waits for the running one.
pub struct Engine {
    options: Options,
    player: Arc<Mutex<Player>>,
    game: Arc<AnyGame>,
    /// The text that the game started from, unless that was `startpos`.
    start_fen: Option<String>,
    /// Whether a later position was refused, which makes the accepted one stale.
    is_stale: bool,
    signals: Arc<Signals>,
    thread: Option<JoinHandle<()>>,
}

impl Engine {
    pub fn new() -> Result<Self, EngineError> {
        let options = Options::default();
        Ok(Self {
            player: Arc::new(Mutex::new(Player::new(TranspositionTable::new(options.hash)?))),
            game: Arc::new(AnyGame::new(options.variant, options.start)),
            start_fen: None,
            options,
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
            Setting::Hash => self.player().tt = TranspositionTable::new(options.hash)?,
            Setting::ClearHash => self.new_game(),
            Setting::Threads => {
                let added = options.threads.saturating_sub(self.options.threads);
                if added > 0 && !has_room_for(added * THREAD_MEBIBYTES) {
                    return Err(EngineError::TooManyThreads(options.threads));
                }
            }
            Setting::BookFile => self.player().book = open_book(options.book_file.as_deref())?,
            Setting::SyzygyPath => {
                let opened = options.syzygy_path.as_deref().map(Syzygy::open).transpose()?;
                self.player().syzygy = opened.map(Arc::new);
            }
            Setting::EvalFile => {
                let (file, mut player) = (options.eval_file.as_deref(), self.player());
                with_rules!(options.variant, G => use_network::<G>(&mut player.searchers, file))?;
                drop(player);
                self.new_game();
            }
            Setting::Variant => {
                // A network is for one game, but clients send options in any order.
                let mut searchers = Searchers::default();
                let file = options.eval_file.as_deref();
                if with_rules!(options.variant, G => use_network::<G>(&mut searchers, file))
                    .is_err()
                {
                    options.eval_file = None;
                }
                self.player().searchers = searchers;
                self.game = Arc::new(AnyGame::new(options.variant, options.start));
                (self.start_fen, self.is_stale) = (None, false);
                self.new_game();
            }
            Setting::Start => {
                // Moves that do not fit the new start leave the game as it is.
                let game =
                    self.set_up(self.start_fen.as_deref(), &self.game.moves(), options.start);
                self.game = game.map_or(Arc::clone(&self.game), |game| Arc::new(game.position));
            }
        }
        self.options = options;
        Ok(())
    }

    /// Forgets all that earlier searches have learned.
    pub fn new_game(&mut self) {
        let (variant, threads) = (self.game.variant(), self.options.threads);
        let mut player = self.player();
        player.tt.clear();
        with_rules!(variant, G => G::searcher(&mut player.searchers).reset(threads));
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
        let Parsed { position, dropped } = self.set_up(start, moves, self.options.start)?;
        (self.game, self.start_fen) = (Arc::new(position), start.map(String::from));
        self.is_stale = false;
        Ok(dropped)
    }

    /// Takes a game of the present variant as it is.
    pub fn set_game(&mut self, game: AnyGame) {
        (self.start_fen, self.game, self.is_stale) =
            (Some(game.start_fen()), Arc::new(game), false);
    }

    fn set_up(
        &self,
        start: Option<&str>,
        moves: &[impl AsRef<str>],
        options: StartOptions,
    ) -> Result<Parsed<AnyGame>, EngineError> {
        let variant = self.game.variant();
        let mut game = match start {
            Some(fen) => AnyGame::parse(variant, fen, options.chess960)?,
            None => Parsed { position: AnyGame::new(variant, options), dropped: Vec::new() },
        };
        for (mv, number) in moves.iter().zip(1..) {
            let played = game.position.play_uci(mv.as_ref());
            played.map_err(|cause| EngineError::Move { number, cause })?;
        }
        Ok(game)
    }

    /// Notes that a new position was meant but could not be read.
    pub const fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// The last game that was accepted.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// The static evaluation, explained in lines of text.
    pub fn explain(&mut self) -> Vec<String> {
        fn explain<G: Playable>(position: &G, searchers: &mut Searchers) -> Vec<String> {
            G::searcher(searchers).evaluator.clone().explain(position)
        }
        let game = Arc::clone(&self.game);
        with_game!(&*game, game => explain(game.view().position(), &mut self.player().searchers))
    }

    /// Starts a search and returns at once. The last event is exactly one [`Event::BestMove`].
    pub fn go(
        &mut self,
        mut go: Go,
        mut on_event: impl FnMut(Event) + Send + 'static,
    ) -> Result<(), EngineError> {
        let (started, options, is_stale) =
            (go.asked_at.unwrap_or_else(Instant::now), self.options.clone(), self.is_stale);
        let game = Arc::clone(&self.game);
        let warning = if is_stale { None } else { self.drop_illegal(&mut go.search_moves)? };
        self.start(Signals::new(go.ponder), move |player, signals| {
            warning.into_iter().map(Event::Remark).for_each(&mut on_event);
            let mut best = None;
            if !is_stale {
                let task = Task { go: &go, options: &options, signals, started };
                let think = || with_game!(&*game, game => player.think(game, &task, &mut on_event));
                // Should the search ever panic, the client must not be left waiting.
                best = catch_unwind(AssertUnwindSafe(think)).unwrap_or_default();
            }
            go.hold_answer(signals);
            let mut line = best.as_ref().map_or(Vec::new(), |best| best.pv.clone()).into_iter();
            // Clients discard what they were told before the ponder hit.
            if let Some(best) = best.filter(|_| go.ponder) {
                on_event(Event::Info(best));
            }
            on_event(Event::BestMove { best: line.next(), ponder: line.next() });
        })
    }

    /// Searches to the end, and returns the last report of each line, best first.
    pub fn search(&mut self, go: Go) -> Result<Vec<Info>, EngineError> {
        let ((sender, events), mut lines) = (mpsc::channel(), Vec::new());
        self.go(go, move |event| drop(sender.send(event)))?;
        for event in events {
            if let Event::Info(info) = event {
                lines.truncate(info.multipv - 1);
                lines.push(info);
            }
        }
        Ok(lines)
    }

    /// Takes the illegal ones out of `moves` and returns a warning, unless no legal one is left.
    fn drop_illegal(&self, moves: &mut Vec<String>) -> Result<Option<String>, EngineError> {
        let mut errors = Vec::new();
        moves.retain(|mv| {
            let parsed = with_game!(&*self.game, game => game.position().parse_uci(mv).map(drop));
            parsed.map_err(|error| errors.push(error)).is_ok()
        });
        let count = errors.len();
        match errors.into_iter().next() {
            Some(first) if moves.is_empty() => Err(EngineError::SearchMove(first)),
            first => {
                Ok(first
                    .map(|first| format!("warning: skipped {count} of the searchmoves: {first}")))
            }
        }
    }

    /// Starts to count the leaves below each move and returns at once. A stopped count gives none.
    pub fn perft(
        &mut self,
        depth: u32,
        on_end: impl FnOnce(Option<Vec<(String, u64)>>) + Send + 'static,
    ) -> Result<(), EngineError> {
        if self.is_stale {
            return Err(EngineError::Stale);
        }
        let game = Arc::clone(&self.game);
        let settings = perft::Settings { threads: self.options.threads, ..Default::default() };
        self.start(Signals::default(), move |_, signals| {
            on_end(with_game!(&*game, game => {
                let position = game.position();
                perft::divide(position, depth, &settings, signals.stop_flag()).map(|counts| {
                    counts.into_iter().map(|(mv, leaves)| (position.uci(mv), leaves)).collect()
                })
            }));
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

    fn player(&mut self) -> MutexGuard<'_, Player> {
        self.wait();
        self.player.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(
        &mut self,
        signals: Signals,
        work: impl FnOnce(&mut Player, &Signals) + Send + 'static,
    ) -> Result<(), EngineError> {
        self.wait();
        self.signals = Arc::new(signals);
        let (player, signals) = (Arc::clone(&self.player), Arc::clone(&self.signals));
        let run =
            move || work(&mut player.lock().unwrap_or_else(PoisonError::into_inner), &signals);
        let builder = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES);
        self.thread = Some(builder.spawn(run).map_err(EngineError::NoThread)?);
        Ok(())
    }
}

/// With no file, the built-in evaluation.
fn use_network<G: Playable>(
    searchers: &mut Searchers,
    file: Option<&Path>,
) -> Result<(), EngineError> {
    let open = |file: &Path| {
        let refusal =
            |cause| EngineError::Network { file: excerpt(&file.to_string_lossy()), cause };
        G::Evaluator::with_network_file(file).map_err(refusal)
    };
    *G::searcher(searchers) =
        Searcher::with_evaluator(file.map(open).transpose()?.unwrap_or_default());
    Ok(())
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
