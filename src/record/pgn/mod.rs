//! PGN: written in export form, and read as programs and people write it.
//!
//! [`Reader`] is the one parser. It knows no rules, and turns text into [`Record`]s that hold as
//! much as is [`Wanted`]. [`Record::play`] then judges the main line, and [`Record::tree`] makes
//! the whole [`Tree`], for the variant that [`Record::variant`] names.

mod draft;
mod fault;
mod games;
mod prose;
mod reader;
mod record;
mod scan;
pub(super) mod signs;
mod start;
mod tags;
mod tokens;
mod tree;
mod words;
mod writer;

pub use fault::{Fault, Reason};
pub use games::{Games, ReadError};
#[cfg(feature = "internals")]
pub use reader::read_one;
pub use reader::{Reader, Wanted};
pub use record::Record;
pub use tags::{GameResult, Tags, date_tag};
pub use tree::{EditError, Node, NodeId, Step, Tree};
#[cfg(feature = "internals")]
pub use writer::write;
pub use writer::{Notation, in_export_order, write_in};
