//! The board's server, as the page and other programs meet it.

mod backup;
mod client;
mod coach;
#[path = "../common/mod.rs"]
mod common;
mod editor;
mod games;
mod guards;
mod hidden;
mod import;
mod kills;
mod library;
mod moves;
mod pasting;
mod review;
mod saves;
#[cfg(unix)]
mod signals;
mod study;
mod transfer;
