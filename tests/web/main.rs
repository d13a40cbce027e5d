//! The board's server, as the page and other programs meet it.

mod client;
mod games;
mod guards;
mod hidden;
mod kills;
mod library;
mod pasting;
mod saves;
mod study;
