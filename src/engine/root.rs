//! The kinds of game that the engine takes: with typed moves, or with moves as text.

use std::any::Any;

use super::player::Task;
use super::{Engine, EngineError, Event, Go, Signals};
use crate::games::{Rules, Variant};
use crate::platform::Instant;
use crate::record::{AnyGame, TypedGame};

/// A game that an [`Engine`] can search. The lines come back in the game's own kind of move: typed
/// for a [`TypedGame`], and UCI text for a [`Game`](crate::Game).
///
/// ```
/// use kachel::{Engine, EngineError, Game, Limits, SearchRoot, Variant};
///
/// fn hint<R: SearchRoot>(engine: &mut Engine, game: &R) -> Result<Option<R::Move>, EngineError> {
///     engine.best_move(game, Limits::nodes(500))
/// }
/// assert!(hint(&mut Engine::new()?, &Game::new(Variant::Schachen))?.is_some());
/// # Ok::<(), kachel::Error>(())
/// ```
pub trait SearchRoot {
    /// How the game names a move.
    type Move: Clone;

    #[doc(hidden)]
    fn search_by(
        &self,
        engine: &mut Engine,
        go: Go<Self::Move>,
        signals: &Signals,
        on_event: &mut dyn FnMut(Event<Self::Move>),
    ) -> Result<(), EngineError>;
}

const SAME_VARIANT: &str = "a variant has one type of position";

impl<G: Rules> SearchRoot for TypedGame<G> {
    type Move = G::Move;

    fn search_by(
        &self,
        engine: &mut Engine,
        go: Go<G::Move>,
        signals: &Signals,
        on_event: &mut dyn FnMut(Event<G::Move>),
    ) -> Result<(), EngineError> {
        for &mv in &go.search_moves {
            self.position().try_play(mv).map_err(EngineError::SearchMove)?;
        }
        engine.think(G::VARIANT, self, &go, signals, &mut |event| {
            on_event(*event.downcast().expect(SAME_VARIANT));
        });
        Ok(())
    }
}

impl SearchRoot for AnyGame {
    type Move = String;

    fn search_by(
        &self,
        engine: &mut Engine,
        go: Go,
        signals: &Signals,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<(), EngineError> {
        with_game!(self, game => {
            let root = game.position();
            let moves = go.search_moves.iter().map(|mv| root.parse_uci(mv));
            let moves = moves.collect::<Result<_, _>>().map_err(EngineError::SearchMove)?;
            let go = go.with_search_moves(moves);
            game.search_by(engine, go, signals, &mut |event| on_event(event.into_text(root)))
        })
    }
}

impl Engine {
    /// The types of the game, the request and the events are erased here. Were this generic, each
    /// crate that searches would compile the whole search again.
    fn think(
        &mut self,
        variant: Variant,
        game: &dyn Any,
        go: &dyn Any,
        signals: &Signals,
        on_event: &mut dyn FnMut(Box<dyn Any>),
    ) {
        with_rules!(variant, G => {
            let game: &TypedGame<G> = game.downcast_ref().expect(SAME_VARIANT);
            let go: &Go<_> = go.downcast_ref().expect(SAME_VARIANT);
            let started = go.asked_at.unwrap_or_else(Instant::now);
            self.turn_to(variant);
            signals.begin(go.ponder);
            let task = Task { go, options: &self.options, signals, started };
            self.player.think(game, &task, &mut |event| on_event(Box::new(event)));
        });
    }
}
