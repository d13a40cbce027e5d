//! The board's server, as the page and other programs meet it.

mod client;
mod editor;
mod games;
mod guards;
mod hidden;
mod kills;
mod library;
mod moves;
mod pasting;
mod saves;
#[cfg(unix)]
mod signals;
mod study;
