//! The files that a match writes, and how it resumes from its PGN.

pub mod game_text;
mod identity;
mod match_file;
mod resume;

pub use game_text::CommentField;
pub use identity::Identity;
pub use match_file::MatchFile;
pub use resume::Resumed;
