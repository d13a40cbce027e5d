//! The page's requests: each is the name of an action and a JSON object, and is answered in JSON.
//!
//! Nothing here knows how a request travels. The engine thinks with no lock on the game held.

mod coach;
mod editor;
mod game;
mod library;
mod study;
mod table;
mod transfer;
#[cfg(test)]
mod typescript;

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use self::table::ActionTable;
use crate::games::excerpt;
use crate::web::Refusal;
use crate::web::game::board_game::BoardGame;
use crate::web::storage::Storage;
use crate::web::storage::saves::Saves;

/// A request that the page would never send.
#[derive(Debug, thiserror::Error)]
pub enum BadRequest {
    #[error("unknown action `{0}`")]
    UnknownAction(String),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// The whole board, less its page.
pub struct App {
    actions: ActionTable,
    saves: Mutex<Saves>,
    game: game::Engines,
    study: study::Engines,
    coach: coach::Cache,
}

impl App {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            actions: all_actions(),
            saves: Mutex::new(Saves::new(Box::new(storage))),
            game: game::Engines::default(),
            study: study::Engines::default(),
            coach: coach::Cache::default(),
        }
    }

    pub fn has_action(&self, action: &str) -> bool {
        self.actions.find(action).is_some()
    }

    /// What the rules or the state of the game forbid is no error: the answer has a `refusal`.
    pub fn answer(&self, action: &str, request: &[u8]) -> Result<String, BadRequest> {
        let unknown = || BadRequest::UnknownAction(excerpt(action));
        Ok(self.actions.find(action).ok_or_else(unknown)?(self, request)?)
    }

    /// Whatever `act` changes is saved before this returns.
    fn visit<T>(&self, act: impl FnOnce(&mut Saves) -> T) -> T {
        lock(&self.saves).visit(act)
    }

    fn on_game<T>(
        &self,
        id: &str,
        act: impl FnOnce(&mut BoardGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.visit(|saves| act(saves.current_as(id)?))
    }

    fn on_state<T>(
        &self,
        seen: &Seen,
        act: impl FnOnce(&mut BoardGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.on_game(&seen.id, |current| {
            if current.info().revision != seen.revision {
                return Err("The game has moved on in the meantime.".into());
            }
            act(current)
        })
    }

    fn on_turn<T>(
        &self,
        seen: &Seen,
        act: impl FnOnce(&mut BoardGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.on_state(seen, |current| current.check_players_turn().and_then(|()| act(current)))
    }
}

fn all_actions() -> ActionTable {
    let mut table = ActionTable::default();
    game::add_actions(&mut table);
    coach::add_actions(&mut table);
    editor::add_actions(&mut table);
    library::add_actions(&mut table);
    study::add_actions(&mut table);
    transfer::add_actions(&mut table);
    table
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NoFields {}

/// A game, for an action that means the same whether or not the engine has moved in the meantime.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Named {
    id: String,
}

/// The state of the game that the page had before it when it asked.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Seen {
    id: String,
    revision: u32,
}

/// A request that panicked has had its error, and must not fail all later ones.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The rules' errors begin in lower case.
fn sentence(message: &impl ToString) -> String {
    let mut text = message.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
