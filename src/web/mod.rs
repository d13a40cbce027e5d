//! The board in the browser. The page in `page/` only draws; every rule is asked of this module.
//!
//! ```text
//! server ──> api ──> data_folder ──> store, statistics
//!   │         │        └───────────> board_game ──> game_text, scene, moves
//! assets      └────> review, searches
//! ```

mod api;
mod assets;
mod board_game;
mod data_folder;
mod game_text;
mod moves;
mod paste;
mod review;
mod scene;
mod searches;
mod server;
mod settings;
mod statistics;
mod store;

#[cfg(feature = "internals")]
pub use api::{Action, App};
pub use server::Server;

/// Why a well-formed request was not carried out, in words for the player.
type Refusal = Box<dyn std::error::Error + Send + Sync>;
