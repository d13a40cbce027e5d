//! A lock-free table of the counts of subtrees.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::memory::{Atomics, Buckets, OutOfMemory};
use crate::board::zobrist::scramble;

/// Remembers counts by position and depth, for one game.
pub struct PerftTable {
    buckets: Buckets<PerftBucket>,
}

/// The first slot keeps the largest count that came its way, the second the latest of the rest.
#[repr(align(32))]
struct PerftBucket([PerftEntry; 2]);

struct PerftEntry {
    /// The tag XOR the count, so that halves written by two threads fit no tag.
    seal: AtomicU64,
    leaves: AtomicU64,
}

// SAFETY: a bucket is four atomic integers.
unsafe impl Atomics for PerftBucket {}

impl PerftTable {
    pub fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { buckets: Buckets::new(mebibytes)? })
    }

    pub(super) fn get(&self, key: u64, depth: u32) -> Option<u64> {
        let (tag, slots) = self.locate(key, depth);
        slots.iter().find_map(|slot| {
            let leaves = slot.leaves.load(Relaxed);
            (slot.seal.load(Relaxed) ^ leaves == tag).then_some(leaves)
        })
    }

    pub(super) fn put(&self, key: u64, depth: u32, leaves: u64) {
        let (tag, [largest, latest]) = self.locate(key, depth);
        let slot = if leaves >= largest.leaves.load(Relaxed) { largest } else { latest };
        slot.seal.store(tag ^ leaves, Relaxed);
        slot.leaves.store(leaves, Relaxed);
    }

    fn locate(&self, key: u64, depth: u32) -> (u64, &[PerftEntry; 2]) {
        // Zobrist keys are scrambled small numbers, so the depth takes numbers from the far end.
        let tag = key ^ scramble(u64::MAX / 2 - u64::from(depth));
        (tag, &self.buckets.of(tag).0)
    }
}
