//! Games as sequences of moves: their history and outcome, and the files that hold them.

#[macro_use]
mod any_game;
#[cfg(feature = "cli")]
pub mod append;
mod epd;
mod game;
mod line_reader;
mod lines;
pub mod opening;
mod opening_file;
pub mod pgn;
#[cfg(feature = "cli")]
mod replace;
mod setup;
mod text;

pub use any_game::AnyGame;
pub use epd::Epd;
pub use game::{MAX_PLIES, TypedGame, View};
pub use line_reader::{LineReader, TooLong};
pub use lines::{FileError, Lines};
pub use opening_file::{OpeningFile, OpeningFormat};
#[cfg(feature = "cli")]
pub use replace::{NewFile, replace_file};
pub use setup::parse_implying_chess960;
pub use text::{Encoding, decode, decode_piece, encoding_of};
