//! Chess and Chess960.

mod castling;
pub mod check_info;
pub mod count;
mod draws;
mod fen;
mod legality;
mod list;
pub mod masks;
pub mod movegen;
mod moves;
mod notation;
mod plain_san;
pub mod policy;
mod policy_weights;
mod position;
mod tactics;

pub use list::MoveList;
pub use moves::{Move, MoveKind};
pub use position::Chess;
