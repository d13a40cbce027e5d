//! The way to mate with two rooks against a bare king.
//!
//! The whole table would take 50 MB. This one has only so many positions that a search soon finds
//! one, and that after any reply another, nearer to mate, is one move away. The bare king is to
//! move in all.

use crate::board::Square;
use crate::games::gap::{Section, Symmetry};

/// One for each kind of gap and each two squares of the kings.
pub const BUCKETS: usize = 3 * 64 * 64;

/// Where each bucket starts (u32), and then the buckets: two rooks and the moves to mate, sorted.
/// `kachel-tools gap-endings RR` writes it.
fn table() -> &'static [u8] {
    &large_file!("rooks.dtm").0
}

/// A position, alike for all that are mirror images.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub bucket: usize,
    pub rooks: [u8; 2],
}

impl Place {
    pub fn new(gap: Section, [king, one, other]: [Square; 3], bare_king: Square) -> Self {
        let turned = |symmetry: Symmetry| {
            let [king, bare_king, one, other] =
                [king, bare_king, one, other].map(|it| symmetry.apply(it) as u8);
            let bucket = (symmetry.gap * 64 + usize::from(king)) * 64 + usize::from(bare_king);
            Self { bucket, rooks: [one.min(other), one.max(other)] }
        };
        turned(Symmetry::of(gap)).min(turned(Symmetry::of(gap).twin()))
    }

    /// The known wins with the same gap and kings.
    pub fn neighbours(self) -> &'static [[u8; 3]] {
        let (offsets, wins) = table().split_at(4 * (BUCKETS + 1));
        let offset = |bucket: usize| u32::from_le_bytes(offsets.as_chunks().0[bucket]) as usize;
        &wins.as_chunks().0[offset(self.bucket)..offset(self.bucket + 1)]
    }

    pub fn moves_to_mate(self) -> Option<u8> {
        let wins = self.neighbours();
        let found = wins.binary_search_by_key(&self.rooks, |&[one, other, _]| [one, other]);
        found.ok().map(|index| wins[index][2])
    }
}
