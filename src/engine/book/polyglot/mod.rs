//! Polyglot books: entries of 16 bytes, sorted by the key of their position.

mod key;
mod numbers;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

pub use key::keys;

use super::BookMove;
use crate::board::Kind;
use crate::games::Rules;
use crate::games::chess::{Chess, Move};
use crate::record::{FileError, TypedGame};

const ENTRY_BYTES: u64 = 16;
/// Several times the size of the largest books in use.
pub const MAX_BYTES: u64 = 2 << 30;

#[derive(Clone, Copy, Debug)]
struct BookEntry {
    key: u64,
    code: u16,
    weight: u16,
}

impl BookEntry {
    /// The last four bytes are for engines that learn.
    fn from_bytes(bytes: [u8; ENTRY_BYTES as usize]) -> Self {
        let bits = u128::from_be_bytes(bytes);
        Self { key: (bits >> 64) as u64, code: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
    }

    /// Key 0 holds a header's text, and a deleted move goes from a1 to a1.
    fn holds_move(self) -> bool {
        self.key != 0 && self.code != 0 && usize::from(self.code >> 12) <= Kind::Queen.index()
    }
}

/// A whole file in memory, so that nothing that happens to the file later can disturb a game.
#[derive(Debug)]
pub struct Polyglot {
    entries: Vec<BookEntry>,
}

impl Polyglot {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::read(path).map_err(|cause| FileError::new(path, cause))
    }

    fn read(path: &Path) -> io::Result<Self> {
        let damaged = |reason: &str| io::Error::other(format!("not a Polyglot book: {reason}"));
        // Opening a pipe would wait for its writer.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(damaged("it is not a file"));
        } else if metadata.len() > MAX_BYTES {
            return Err(io::Error::other(format!("over the limit of {} GiB", MAX_BYTES >> 30)));
        } else if !metadata.len().is_multiple_of(ENTRY_BYTES) {
            return Err(damaged("its length is no multiple of 16 bytes"));
        }
        let count = (metadata.len() / ENTRY_BYTES) as usize;
        let (mut file, mut entries, mut last_key) = (BufReader::new(File::open(path)?), vec![], 0);
        entries.try_reserve_exact(count)?;
        for number in 1..=count {
            let mut bytes = [0; ENTRY_BYTES as usize];
            file.read_exact(&mut bytes)?;
            let entry = BookEntry::from_bytes(bytes);
            if entry.key < std::mem::replace(&mut last_key, entry.key) {
                return Err(damaged(&format!("entry {number} is out of order")));
            }
            entries.extend(entry.holds_move().then_some(entry));
        }
        if entries.is_empty() { Err(damaged("it holds no move")) } else { Ok(Self { entries }) }
    }

    /// The legal moves that the file lists for the game's position, in the file's order.
    pub fn moves(&self, game: &TypedGame<Chess>) -> Vec<BookMove> {
        let (position, legal) = (game.position(), game.position().legal_moves());
        let mut listings = keys(game).into_iter().map(|key| self.entries_of(key));
        let entries = listings.find(|entries| !entries.is_empty()).unwrap_or_default();
        let decode = |entry: &BookEntry| {
            let mv = *legal.iter().find(|&&mv| encode(mv) == entry.code)?;
            Some(BookMove { uci: position.uci(mv), weight: entry.weight.into() })
        };
        entries.iter().filter_map(decode).collect()
    }

    fn entries_of(&self, key: u64) -> &[BookEntry] {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.key < key)..];
        &rest[..rest.partition_point(|entry| entry.key == key)]
    }
}

/// The format stores castling as king takes rook, and so does [`Move`]. Since codes are compared
/// with those of the legal moves, e1a1 is castling only where the king stands on e1.
pub fn encode(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, Kind::index);
    (promotion << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}

/// A book of these keys, codes and weights. A position's weights are scaled down where they must be.
#[cfg(feature = "cli")]
pub fn write(mut entries: Vec<(u64, u16, u32)>) -> Vec<u8> {
    entries.sort_unstable_by_key(|&(key, code, weight)| (key, std::cmp::Reverse(weight), code));
    let mut bytes = Vec::with_capacity(entries.len() * ENTRY_BYTES as usize);
    for position in entries.chunk_by(|one, other| one.0 == other.0) {
        let divisor = position[0].2.div_ceil(u16::MAX.into()).max(1);
        for &(key, code, weight) in position {
            let (key, code, weight) = (u128::from(key), u128::from(code), weight.div_ceil(divisor));
            bytes.extend((key << 64 | code << 48 | u128::from(weight) << 32).to_be_bytes());
        }
    }
    bytes
}
