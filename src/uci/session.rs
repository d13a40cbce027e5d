//! What UCI keeps beside the engine: the position that the client has set up.

use std::sync::Arc;

use crate::engine::options::{Options, Setting};
use crate::engine::{Background, Engine, EngineError, Event, Go};
use crate::games::{MoveError, Parsed, PositionError, Rules};
use crate::perft;
use crate::record::AnyGame;

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("bad position: {0}")]
    Position(#[from] PositionError),
    #[error("move {number} of the list: {cause}")]
    Move { number: usize, cause: MoveError },
    #[error("there is no position, since the last one was refused")]
    Stale,
}

/// Whatever needs the engine first waits for the running search.
pub struct Session {
    background: Background,
    game: Arc<AnyGame>,
    /// The text that the game started from, unless that was `startpos`.
    start_fen: Option<String>,
    /// Whether a later position was refused, which makes the accepted one stale.
    is_stale: bool,
}

impl Session {
    pub fn new() -> Result<Self, EngineError> {
        let engine = Engine::new()?;
        let game = Arc::new(AnyGame::new(engine.options().variant, engine.options().start));
        Ok(Self { background: Background::new(engine), game, start_fen: None, is_stale: false })
    }

    pub fn options(&mut self) -> Options {
        self.background.engine().options().clone()
    }

    /// After an error nothing has changed.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let setting = self.background.engine().apply_option(name, value)?;
        let options = self.options();
        if setting == Setting::Variant {
            self.game = Arc::new(AnyGame::new(options.variant, options.start));
            (self.start_fen, self.is_stale) = (None, false);
        } else if setting == Setting::Start {
            // Moves that do not fit the new start leave the game as it is.
            if let Ok(game) = set_up(self.start_fen.as_deref(), &self.game.moves(), &options) {
                self.game = Arc::new(game.position);
            }
        }
        Ok(())
    }

    pub fn new_game(&mut self) {
        self.background.engine().new_game();
    }

    /// Sets up `start`, or `startpos` if none, and plays `moves`. Returns a sentence for each claim
    /// of the text that was dropped. After an error no search gives a move until a position is
    /// accepted.
    pub fn set_position(
        &mut self,
        start: Option<&str>,
        moves: &[&str],
    ) -> Result<Vec<String>, SessionError> {
        self.mark_stale();
        let Parsed { position, dropped } = set_up(start, moves, &self.options())?;
        (self.game, self.start_fen) = (Arc::new(position), start.map(String::from));
        self.is_stale = false;
        Ok(dropped)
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
        self.background.engine().explain(&self.game)
    }

    /// Starts a search and returns at once. The last event is exactly one [`Event::BestMove`].
    pub fn go(
        &mut self,
        mut go: Go,
        mut on_event: impl FnMut(Event) + Send + 'static,
    ) -> Result<(), EngineError> {
        if self.is_stale {
            return self.background.run(move |_, signals| {
                go.hold_answer(signals);
                on_event(Event::best_move(None));
            });
        }
        if let Some(warning) = self.drop_illegal(&mut go.search_moves)? {
            on_event(Event::Remark(warning));
        }
        self.background.go(Arc::clone(&self.game), go, on_event)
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
            None => Ok(None),
            Some(first) if moves.is_empty() => Err(EngineError::SearchMove(first)),
            Some(first) => {
                Ok(Some(format!("warning: skipped {count} of the searchmoves: {first}")))
            }
        }
    }

    /// Starts to count the leaves below each move and returns at once. A stopped count gives none.
    pub fn perft(
        &mut self,
        depth: u32,
        on_end: impl FnOnce(Option<Vec<(String, u64)>>) + Send + 'static,
    ) -> Result<(), SessionError> {
        if self.is_stale {
            return Err(SessionError::Stale);
        }
        let game = Arc::clone(&self.game);
        let settings = perft::Settings { threads: self.options().threads, ..Default::default() };
        Ok(self.background.run(move |_, signals| {
            on_end(with_game!(&*game, game => {
                let position = game.position();
                perft::divide(position, depth, &settings, signals.stop_flag()).map(|counts| {
                    counts.into_iter().map(|(mv, leaves)| (position.uci(mv), leaves)).collect()
                })
            }));
        })?)
    }

    pub fn stop(&self) {
        self.background.signals().stop();
    }

    pub fn ponder_hit(&self) {
        self.background.signals().ponder_hit();
    }
}

fn set_up(
    start: Option<&str>,
    moves: &[impl AsRef<str>],
    options: &Options,
) -> Result<Parsed<AnyGame>, SessionError> {
    let mut game = match start {
        Some(fen) => AnyGame::parse(options.variant, fen, options.start.chess960)?,
        None => Parsed { position: AnyGame::new(options.variant, options.start), dropped: vec![] },
    };
    for (mv, number) in moves.iter().zip(1..) {
        let played = game.position.play_uci(mv.as_ref());
        played.map_err(|cause| SessionError::Move { number, cause })?;
    }
    Ok(game)
}
