//! The rules of the three games, through the library.

#[path = "../common/mod.rs"]
mod common;

mod chess;
mod conformance;
mod gap;
mod library;
mod schachen;
mod support;
