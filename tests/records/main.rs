//! Text files, EPD, PGN, `kachel replay` and `kachel ratings`.

#[path = "../common/mod.rs"]
mod common;

mod books;
mod commands;
mod epd;
mod python;
mod ratings;
mod reading;
mod replay;
mod text;
mod tree;
mod writing;
