//! The board in the browser. The page in `page/` only draws; every rule is asked of this module.
//!
//! | modules | job |
//! | --- | --- |
//! | `server`, `assets`, `actions`, `api` | HTTP, the page's files, its requests, and the answers |
//! | `data_folder`, `library`, `statistics`, `store` | what is kept on disk |
//! | `board_game`, `game_info`, `settings` | one game: who plays it, the clocks, and its end |
//! | `paste`, `export`, `game_text`, `set_up`, `deal` | games from text and to text |
//! | `searches`, `best_lines`, `review` | the engine as opponent, analyst and judge |
//! | `position`, `scene`, `last_move`, `moves`, `typed_move`, `drawable` | what the page draws |

mod actions;
mod api;
mod assets;
mod best_lines;
mod board_game;
mod data_folder;
mod deal;
mod drawable;
mod export;
mod game_info;
mod game_text;
mod ladder;
mod last_move;
mod library;
mod moves;
mod paste;
mod position;
mod review;
mod scene;
mod searches;
mod server;
mod set_up;
mod settings;
mod statistics;
mod store;
mod typed_move;

pub use server::Server;
#[cfg(feature = "internals")]
pub use {actions::Action, api::App};

/// Why a well-formed request was not carried out, in words for the player.
type Refusal = Box<dyn std::error::Error + Send + Sync>;
