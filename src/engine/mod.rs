//! The engine that every front end uses: the library, the UCI loop, the board and the analysis.
//!
//! It knows no protocol. [`Engine`] searches on the thread that calls it, and `Background` gives
//! it a thread of its own.

#[cfg(feature = "board")]
pub mod analysis;
mod background;
pub mod bench;
pub mod book;
mod error;
mod event;
mod go;
mod info;
mod mates;
pub mod options;
mod player;
mod root;
mod settings;
pub mod skill;
pub mod syzygy;
mod variants;
mod wdl;

pub use background::Background;
pub use error::EngineError;
pub use event::Event;
pub use go::Go;
pub use info::Info;
pub use root::SearchRoot;
pub use variants::{Facts, Playable};
#[cfg(feature = "internals")]
pub use wdl::WdlModel;

use std::fmt;

use crate::eval::Evaluator;
use crate::games::Variant;
use crate::record::AnyGame;
use crate::search::TranspositionTable;
pub use crate::search::{Bound, Limits, Score, Signals};
use options::Options;
use player::Player;

/// The engine, for all three games. Keep it between searches: it then starts at once, and uses
/// what it has learned.
///
/// It searches on the calling thread, and starts other threads only if [`Self::set_threads`] asks
/// for them. In Schachen it sees only what the side to move may know.
///
/// ```
/// use kachel::{Engine, Game, Limits, Score, Variant};
///
/// let mut engine = Engine::new()?;
/// let game = Game::from_fen(Variant::Chess, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
/// let lines = engine.search(&game, Limits::depth(4))?;
/// assert_eq!(lines[0].score, Score::Mate(1));
/// assert_eq!(lines[0].pv, ["a1a8"]);
/// # Ok::<(), kachel::Error>(())
/// ```
pub struct Engine {
    options: Options,
    player: Player,
    /// Whether the transposition table may hold entries.
    has_searched: bool,
}

impl Engine {
    /// An engine at full strength, with one thread and a transposition table of 16 MiB.
    pub fn new() -> Result<Self, EngineError> {
        Self::with_options(Options::default())
    }

    /// The options must name no files.
    pub(crate) fn with_options(options: Options) -> Result<Self, EngineError> {
        let player = Player::new(TranspositionTable::new(options.hash)?);
        Ok(Self { options, player, has_searched: false })
    }

    /// Forgets all that earlier searches have learned. The options stay.
    pub fn new_game(&mut self) {
        let (player, threads) = (&mut self.player, self.options.threads);
        player.tt.clear();
        with_rules!(self.options.variant, G => G::searcher(&mut player.searchers).reset(threads));
        self.has_searched = false;
    }

    /// The move that the engine chooses, or `None` if there is no legal move.
    pub fn best_move<R: SearchRoot>(
        &mut self,
        game: &R,
        go: impl Into<Go<R::Move>>,
    ) -> Result<Option<R::Move>, EngineError> {
        Ok(self.search(game, go)?.into_iter().flat_map(|line| line.pv).next())
    }

    /// Searches until a limit is reached, and returns the best lines, the best one first. There is
    /// one line unless [`Self::set_multipv`] asks for more.
    ///
    /// `go` is a [`Limits`] or a whole [`Go`]. One with no limit is refused, since nothing could
    /// stop it. With a limit of time the engine plays as in a game, from its opening book.
    pub fn search<R: SearchRoot>(
        &mut self,
        game: &R,
        go: impl Into<Go<R::Move>>,
    ) -> Result<Vec<Info<R::Move>>, EngineError> {
        let go = go.into();
        if go.is_infinite() || go.ponder {
            return Err(EngineError::NoLimit);
        }
        self.search_with(game, go, &Signals::default(), |_| ())
    }

    /// Like [`Self::search`], but it reports its progress to `on_event`, and `signals` can stop
    /// it: from `on_event` or from another thread. It needs no limit.
    ///
    /// ```
    /// use kachel::{Engine, Event, Game, Go, Signals, Variant};
    ///
    /// let (game, signals) = (Game::new(Variant::SlidingGap), Signals::default());
    /// let lines = Engine::new()?.search_with(&game, Go::default(), &signals, |event| {
    ///     if matches!(event, Event::Info(line) if line.depth == 3) {
    ///         signals.stop();
    ///     }
    /// })?;
    /// assert!(lines[0].depth >= 3);
    /// # Ok::<(), kachel::Error>(())
    /// ```
    pub fn search_with<R: SearchRoot>(
        &mut self,
        game: &R,
        go: impl Into<Go<R::Move>>,
        signals: &Signals,
        mut on_event: impl FnMut(Event<R::Move>),
    ) -> Result<Vec<Info<R::Move>>, EngineError> {
        let mut lines = Vec::new();
        game.search_by(self, go.into(), signals, &mut |event| {
            if let Event::Info(line) = &event {
                lines.truncate(line.multipv - 1);
                lines.push(line.clone());
            }
            on_event(event);
        })?;
        on_event(Event::best_move(lines.first()));
        Ok(lines)
    }

    /// The static evaluation, explained in lines of text.
    pub(crate) fn explain(&mut self, game: &AnyGame) -> Vec<String> {
        fn explain<G: Playable>(position: &G, player: &mut Player) -> Vec<String> {
            G::searcher(&mut player.searchers).evaluator.clone().explain(position)
        }
        with_game!(game, game => explain(game.view().position(), &mut self.player))
    }

    /// Gets ready to search a game of `variant`.
    fn turn_to(&mut self, variant: Variant) {
        if variant != self.options.variant {
            self.options.variant = variant;
            self.renew_searchers();
            if self.has_searched {
                self.new_game();
            }
        }
        self.has_searched = true;
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}
