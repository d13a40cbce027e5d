//! The board in the browser. The page only draws; every rule is asked of this module.
//!
//! Each part uses only those below it.
//!
//! | part | job |
//! | --- | --- |
//! | `page` | the HTML, styles and scripts |
//! | `http` | the server of `kachel play` |
//! | `api` | the page's requests, and the answers |
//! | `coach` | the report on a player's games, and the puzzles of the drill |
//! | `study`, `editor` | the analysis board and the review; setting up a position |
//! | `storage` | the game on the board, the library and the statistics, as they are kept |
//! | `game` | one game: who plays it, the clocks, its end, its tree, and its text |
//! | `view` | what the page draws of a position |

mod api;
mod coach;
mod editor;
mod game;
#[cfg(feature = "cli")]
mod http;
mod storage;
mod study;
mod view;

pub use api::App;
#[cfg(site)]
pub use {
    game::searches::{deliver_events, run_job},
    storage::browser::BrowserStorage,
};
#[cfg(feature = "cli")]
pub use {http::Server, storage::folder::Folder};

/// Why a well-formed request was not carried out, in words for the player.
type Refusal = Box<dyn std::error::Error + Send + Sync>;
