//! What `cargo fuzz` runs: one check for each parser. A check takes any bytes, and panics if Kachel
//! does, or if what Kachel accepted does not hold together.
//!
//! The tests run each check on its folder in `seeds/`, where a finding is kept once it is mended.

mod board;
mod files;
mod positions;
mod uci;

pub use board::{requests, saves};
pub use files::{book_lines, epd, pgn, polyglot, tablebases};
pub use positions::{chess, moves, schachen, sliding_gap};
pub use uci::uci;

/// Error messages are shown as one line, whatever the input held.
#[track_caller]
fn assert_one_line(error: &dyn std::fmt::Display) {
    let message = error.to_string();
    assert!(!message.is_empty() && !message.contains(['\n', '\r']), "{message:?}");
    assert!(message.len() < 2000, "{message:?}");
}

/// The value, if there is one; else the error has to be fit to show.
#[track_caller]
fn accepted<T, E: std::fmt::Display>(result: Result<T, E>) -> Option<T> {
    result.inspect_err(|error| assert_one_line(error)).ok()
}
