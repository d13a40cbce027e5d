//! PGN: written in export form, and read as programs and people write it.
//!
//! [`Reader`] turns text into [`Record`]s and knows no rules. [`Record::play`] then judges the
//! moves, for the variant that [`Record::variant`] names.

mod annotated;
mod draft;
mod notes;
mod reader;
mod record;
mod tags;
mod tokens;
mod writer;

pub use annotated::{plies, variation, write_annotated};
pub use notes::Note;
pub use reader::{Reader, Wanted, read_one};
pub use record::{Fault, Record};
pub use tags::{GameResult, Tags, date_tag};
pub use writer::{Notation, write, write_in};
