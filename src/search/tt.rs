//! The transposition table, shared by all threads without locks.
//!
//! An entry's data is one atomic word and its check bits are part of another. A race can pair them
//! wrongly, which is no worse than a collision of keys: the move is checked before it is played.

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU64, Ordering::Relaxed};

use super::score::{Bound, is_decisive};
use crate::board::memory::{Atomics, Buckets, OutOfMemory, prefetch};
use crate::games::Rules;

/// What an earlier search of a position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    /// Packed by the game; 0 for none.
    pub best_move: u16,
    pub score: i32,
    /// None if the entry holds only an evaluation.
    pub bound: Option<Bound>,
    /// The static evaluation, before any correction.
    pub raw_eval: i32,
    pub depth: i32,
    /// Whether the position was ever on a principal variation.
    pub tt_pv: bool,
}

impl TtEntry {
    /// Whether the stored score tells on which side of `threshold` the true value lies.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound.is_some_and(|bound| bound.settles(self.score, threshold))
    }
}

/// The key that a position is stored under. What it is worth depends on the half-move clock, so
/// that is mixed in: not at all while it is low, then coarsely, and near the fifty-move limit
/// exactly.
#[inline(always)]
pub fn tt_key(key: u64, halfmove_clock: u32) -> u64 {
    let stage = match halfmove_clock {
        ..16 => 0,
        16..80 => halfmove_clock / 8,
        _ => halfmove_clock,
    };
    key ^ u64::from(stage).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
pub fn tt_key_of(position: &impl Rules) -> u64 {
    tt_key(position.key(), position.halfmove_clock())
}

const SLOTS: usize = 3;
const AGES: u8 = 32;

/// Half a cache line.
#[repr(C, align(32))]
struct Cluster {
    words: [AtomicU64; SLOTS],
    checks: [AtomicU16; SLOTS],
}

// SAFETY: a cluster is atomic integers, aligned to 32 bytes.
unsafe impl Atomics for Cluster {}

/// From the lowest bit: move (16), score (16), evaluation (16), depth + 1 (8; 0 in an empty slot),
/// bound (2), was PV (1), age (5).
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    #[inline(always)]
    fn new(entry: &TtEntry, age: u8, ply: usize) -> Self {
        let flags = entry.bound.map_or(0, |bound| bound as u8) | u8::from(entry.tt_pv) << 2;
        Self(
            u64::from(entry.best_move)
                | u64::from(move_root(entry.score, ply as i32) as u16) << 16
                | u64::from(entry.raw_eval as u16) << 32
                | u64::from(entry.depth as u8 + 1) << 48
                | u64::from(flags | age << 3) << 56,
        )
    }

    #[inline(always)]
    fn entry(self, ply: usize) -> TtEntry {
        let bounds = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        TtEntry {
            best_move: self.0 as u16,
            score: move_root(i32::from((self.0 >> 16) as i16), -(ply as i32)),
            bound: bounds[(self.0 >> 56 & 3) as usize],
            raw_eval: i32::from((self.0 >> 32) as i16),
            depth: self.depth(),
            tt_pv: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8) - 1
    }

    /// How many searches ago the word was written.
    #[inline(always)]
    fn staleness(self, age: u8) -> i32 {
        i32::from(age.wrapping_sub((self.0 >> 59) as u8) % AGES)
    }
}

/// A mate is stored as its distance from the position, and searched as its distance from the root.
#[inline(always)]
fn move_root(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

pub struct TranspositionTable {
    /// A key's high bits choose the cluster, and its low bits are the check.
    clusters: Buckets<Cluster>,
    age: AtomicU8,
    /// Mixed into every key.
    salt: AtomicU64,
}

impl TranspositionTable {
    pub fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            clusters: Buckets::new(mebibytes)?,
            age: AtomicU8::new(0),
            salt: AtomicU64::new(0),
        })
    }

    pub fn clear(&mut self) {
        self.clusters.clear();
        *self.age.get_mut() = 0;
    }

    /// Marks all entries as one search older. Only those stored with the same `salt` are found.
    pub fn begin_search(&self, salt: u64) {
        self.salt.store(salt, Relaxed);
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.clusters.of(key ^ self.salt.load(Relaxed)));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let key = key ^ self.salt.load(Relaxed);
        let cluster = self.clusters.of(key);
        let slot = (0..SLOTS).find(|&slot| cluster.checks[slot].load(Relaxed) == key as u16)?;
        let word = Word(cluster.words[slot].load(Relaxed));
        (word.0 != 0).then(|| word.entry(ply))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let key = key ^ self.salt.load(Relaxed);
        let (cluster, age) = (self.clusters.of(key), self.age.load(Relaxed));
        let word = |slot: usize| Word(cluster.words[slot].load(Relaxed));
        let own = (0..SLOTS).find(|&slot| cluster.checks[slot].load(Relaxed) == key as u16);
        let slot = if let Some(slot) = own {
            let old = word(slot);
            if entry.best_move == 0 {
                entry.best_move = old.0 as u16;
            }
            let much_shallower = entry.depth + 4 + 2 * i32::from(entry.tt_pv) <= old.depth();
            if much_shallower && entry.bound != Some(Bound::Exact) && old.staleness(age) == 0 {
                cluster.words[slot].store(old.0 & !0xffff | u64::from(entry.best_move), Relaxed);
                return;
            }
            slot
        } else {
            let worth = |slot: usize| word(slot).depth() - 4 * word(slot).staleness(age);
            let lesser = usize::from(worth(1) < worth(0));
            if worth(2) < worth(lesser) { 2 } else { lesser }
        };
        cluster.checks[slot].store(key as u16, Relaxed);
        cluster.words[slot].store(Word::new(&entry, age, ply).0, Relaxed);
    }

    /// Of a thousand slots, how many the current search has written.
    pub fn hashfull(&self) -> u32 {
        let age = self.age.load(Relaxed);
        let words = self.clusters.all().iter().flat_map(|cluster| &cluster.words).take(1000);
        let words = words.map(|word| Word(word.load(Relaxed)));
        words.filter(|word| word.0 != 0 && word.staleness(age) == 0).count() as u32
    }
}
