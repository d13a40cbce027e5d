//! The files that a match writes, and how it resumes from its PGN.

pub mod game_text;
mod identity;
mod match_file;
mod outputs;
mod programs;
mod resume;
mod unfinished;

pub use game_text::CommentField;
pub use identity::Identity;
pub use match_file::MatchFile;
pub use programs::Program;
pub use resume::Resumed;
