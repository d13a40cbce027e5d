//! What the proof search has learned of each position that it has opened.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::proof_number::Finding;

#[derive(Clone, Copy)]
struct ProofEntry {
    /// 0 if it was never left open.
    proof_number: u16,
    /// The distance to mate is at least the first and at most the second.
    least_plies: u8,
    most_plies: u8,
}

/// Unlike a transposition table it never loses a part of a proof, so a proof always has its line.
pub struct ProofTable {
    entries: HashMap<u64, ProofEntry, BuildHasherDefault<KeyHasher>>,
    capacity: usize,
}

impl ProofTable {
    /// It grows as it fills, up to about `mebibytes`.
    pub fn new(mebibytes: usize) -> Self {
        // The map has a power of two of slots, fills up to 7/8 of them, and spends 17 bytes on
        // each.
        let slots = 1 << (mebibytes.max(1) << 16).ilog2();
        Self { entries: HashMap::default(), capacity: slots / 6 * 5 }
    }

    #[inline(always)]
    pub fn get(&self, key: u64, plies: u8) -> Option<Finding> {
        let entry = self.entries.get(&key)?;
        if entry.most_plies <= plies {
            Some(Finding::Proven(entry.most_plies.into()))
        } else if entry.least_plies > plies {
            Some(Finding::Refuted)
        } else {
            (entry.proof_number > 0).then_some(Finding::Open(entry.proof_number))
        }
    }

    pub fn set(&mut self, key: u64, plies: u8, finding: Finding) {
        let unknown = ProofEntry { proof_number: 0, least_plies: 0, most_plies: u8::MAX };
        let entry = self.entries.entry(key).or_insert(unknown);
        match finding {
            Finding::Proven(distance) => entry.most_plies = entry.most_plies.min(distance as u8),
            Finding::Open(proof_number) => entry.proof_number = proof_number,
            Finding::Refuted => entry.least_plies = entry.least_plies.max(plies + 1),
        }
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= self.capacity
    }

    /// Keeps the proofs, and of the rest what took the most work. If the proofs alone fill half of
    /// the table, they go too.
    pub fn make_room(&mut self) {
        let mut entries: Vec<_> = self.entries.drain().collect();
        let is_proof = |entry: &ProofEntry| entry.most_plies < u8::MAX;
        if entries.iter().filter(|(_, entry)| is_proof(entry)).count() > self.capacity / 2 {
            entries.retain(|(_, entry)| !is_proof(entry));
        }
        let surplus = entries.len().saturating_sub(self.capacity / 2);
        if surplus > 0 {
            entries.select_nth_unstable_by_key(surplus, |&(key, entry)| {
                (is_proof(&entry), entry.least_plies, entry.proof_number, key)
            });
        }
        self.entries.extend(entries.drain(surplus..));
    }
}

/// Keys are random already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
