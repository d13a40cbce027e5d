//! Setting the engine's options, and the work that some of them take.

use std::path::Path;
use std::sync::Arc;

use super::book::Book;
use super::options::{Options, Setting};
use super::skill::Level;
use super::syzygy::Syzygy;
use super::variants::Searchers;
use super::{Engine, EngineError, Playable};
use crate::board::memory::has_room_for;
use crate::eval::Evaluator;
use crate::eval::nnue::NetworkError;
use crate::games::excerpt;
use crate::record::FileError;
use crate::search::{Searcher, THREAD_MEBIBYTES, TranspositionTable};

impl Engine {
    /// Plays at a level, and no longer at a rating. [`Level::Crazy`] is full strength.
    pub fn set_level(&mut self, level: Level) {
        (self.options.level, self.options.limits_strength) = (level, false);
    }

    /// Plays like a person with a rating from 400 to 2800.
    ///
    /// ```
    /// let mut engine = kachel::Engine::new()?;
    /// engine.set_elo(1200)?;
    /// assert!(engine.set_elo(100).is_err());
    /// # Ok::<(), kachel::Error>(())
    /// ```
    pub fn set_elo(&mut self, elo: u32) -> Result<(), EngineError> {
        self.set_option("UCI_Elo", &elo.to_string())?;
        self.options.limits_strength = true;
        Ok(())
    }

    /// How many of the best moves get a line and an exact score: from 1 to 256.
    pub fn set_multipv(&mut self, lines: usize) -> Result<(), EngineError> {
        self.set_option("MultiPV", &lines.to_string())
    }

    /// How many threads search, counting the caller's.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        self.set_option("Threads", &threads.to_string())
    }

    /// The size of the transposition table.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), EngineError> {
        self.set_option("Hash", &mebibytes.to_string())
    }

    /// Sets any option by its UCI name, such as `Seed`, `OwnBook` or `SyzygyPath`. After an error
    /// nothing has changed.
    ///
    /// The engine takes the variant from the game that it is given. Only `EvalFile` needs
    /// `UCI_Variant` to be set first.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        self.apply_option(name, value).map(drop)
    }

    pub(crate) const fn options(&self) -> &Options {
        &self.options
    }

    /// Sets an option, and tells which kind of setting it was.
    pub(crate) fn apply_option(&mut self, name: &str, value: &str) -> Result<Setting, EngineError> {
        let mut options = self.options.clone();
        let setting = options.set(name, value)?;
        let player = &mut self.player;
        match setting {
            Setting::Plain | Setting::Start | Setting::ClearHash | Setting::Variant => {}
            Setting::Hash if options.hash == self.options.hash => {}
            Setting::Hash => player.tt = TranspositionTable::new(options.hash)?,
            Setting::Threads => {
                let added = options.threads.saturating_sub(self.options.threads);
                if added > 0 && !has_room_for(added * THREAD_MEBIBYTES) {
                    return Err(EngineError::TooManyThreads(options.threads));
                }
            }
            Setting::BookFile => player.book = open_book(options.book_file.as_deref())?,
            Setting::SyzygyPath => {
                let opened = options.syzygy_path.as_deref().map(Syzygy::open).transpose();
                let opened = opened.map_err(|cause| EngineError::Syzygy(cause.to_string()))?;
                player.syzygy = opened.map(Arc::new);
            }
            Setting::EvalFile => {
                let file = options.eval_file.as_deref();
                with_rules!(options.variant, G => use_network::<G>(&mut player.searchers, file))?;
            }
        }
        self.options = options;
        if setting == Setting::Variant {
            self.renew_searchers();
        }
        if matches!(setting, Setting::ClearHash | Setting::EvalFile | Setting::Variant) {
            self.new_game();
        }
        Ok(setting)
    }

    /// After a change of variant. A network is for one game, but clients send options in any
    /// order, so one that does not fit is dropped.
    pub(super) fn renew_searchers(&mut self) {
        let (searchers, file) = (&mut self.player.searchers, self.options.eval_file.as_deref());
        *searchers = Searchers::default();
        if file.is_some()
            && with_rules!(self.options.variant, G => use_network::<G>(searchers, file)).is_err()
        {
            self.options.eval_file = None;
        }
    }
}

/// With no file, the built-in evaluation.
fn use_network<G: Playable>(
    searchers: &mut Searchers,
    file: Option<&Path>,
) -> Result<(), EngineError> {
    let open = |file: &Path| {
        let refusal = |cause: NetworkError| EngineError::Network {
            file: excerpt(&file.to_string_lossy()),
            reason: cause.to_string(),
        };
        G::Evaluator::with_network_file(file).map_err(refusal)
    };
    *G::searcher(searchers) =
        Searcher::with_evaluator(file.map(open).transpose()?.unwrap_or_default());
    Ok(())
}

fn open_book(file: Option<&Path>) -> Result<Book, EngineError> {
    let Some(file) = file else { return Ok(Book::BuiltIn) };
    Book::open(file).map_err(|FileError { file, line, reason }| EngineError::Book {
        file: excerpt(&file),
        reason: line.map_or(String::new(), |line| format!("line {line}: ")) + &reason,
    })
}
