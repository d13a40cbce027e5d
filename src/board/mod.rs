//! The 8x8 board that chess and sliding-gap share: squares, pieces, bitboards, attacks and keys.

pub mod attacks;
mod bitboard;
#[cfg(target_os = "linux")]
mod cgroup;
pub mod control;
#[macro_use]
pub mod cpu;
pub mod lanes;
pub mod magic;
pub mod memory;
#[cfg(target_family = "wasm")]
mod pages;
pub mod passers;
mod piece;
mod placement;
pub mod see;
mod square;
pub mod transpose;
pub mod zobrist;

pub use bitboard::Bitboard;
pub use piece::{Color, Kind, Piece, material_in_pawns};
pub use placement::{Board, Placement};
pub use square::Square;
