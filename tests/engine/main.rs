//! The engine: its UCI dialogue through the built binary, and its parts through the library.

#[path = "../common/mod.rs"]
mod common;

mod analyse;
mod bad_input;
mod coach;
mod command_line;
mod endings;
mod evaluation;
mod features;
mod limits;
mod mates;
mod networks;
mod process;
mod protocol;
mod search;
mod solve;
mod syzygy;
mod threads;
