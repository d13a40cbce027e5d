//! One game at the board: who plays it, the clocks, its end, and its text.

pub mod board_game;
pub mod deal;
pub mod export;
pub mod import;
pub mod info;
pub mod ladder;
pub mod paste;
pub mod searches;
pub mod settings;
pub mod statistics;
pub mod study;
pub mod text;
pub mod typed_move;
