//! The board in the browser. The page in `page/` only draws; every rule is asked of this module.
//!
//! ```text
//! server ──> api ──> desk ──> store, statistics     the data folder
//!   │         │       └─────> sitting ──> script, scene, choices
//! assets      └────> adviser, review                the engine
//! ```

mod adviser;
mod api;
mod assets;
mod choices;
mod desk;
mod paste;
mod review;
mod scene;
mod script;
mod server;
mod settings;
mod sitting;
mod statistics;
mod store;

#[cfg(feature = "internals")]
pub use api::{Action, App};
pub use server::Server;

/// Why a well-formed request was not carried out, in words for the player.
type Refusal = Box<dyn std::error::Error + Send + Sync>;
