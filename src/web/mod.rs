//! The board in the browser. The page only draws; every rule is asked of this module.
//!
//! Each folder uses only those below it.
//!
//! | folder | job |
//! | --- | --- |
//! | `page` | the HTML, styles and scripts |
//! | `http` | the server of `kachel play` |
//! | `api` | the page's requests, and the answers |
//! | `study` | the analysis board, the review and the position editor |
//! | `storage` | the game on the board, the library and the statistics, as they are kept |
//! | `game` | one game: who plays it, the clocks, its end, and its text |
//! | `view` | what the page draws of a position |

mod api;
mod game;
mod http;
mod storage;
mod study;
mod view;

#[cfg(feature = "internals")]
pub use api::{App, actions::Action};
pub use http::Server;

/// Why a well-formed request was not carried out, in words for the player.
type Refusal = Box<dyn std::error::Error + Send + Sync>;
