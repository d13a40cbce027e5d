//! Perft: counting the leaves of the move tree, to prove a move generator right and to time it.
//!
//! Draw rules are ignored. Every count returns `None` within milliseconds of `stop` being set.

mod compare;
mod stats;
mod suite;
mod table;
mod tasks;
mod walk;

use std::sync::atomic::AtomicBool;

pub use compare::{Comparison, Difference, Divides, compare};
pub use stats::{Stats, stats};
pub use suite::{Case, Suite};
pub use table::PerftTable;
pub use tasks::ProgressHook;

use crate::board::cpu::AnyCpu;
use crate::games::{Legal, Rules};

/// The greatest depth that callers may ask for. It bounds the recursion.
pub const MAX_DEPTH: u32 = 64;

/// Counts stop at this value instead of wrapping round. Only a hash table gets that far.
pub const TOO_MANY: u64 = u64::MAX;

/// How to count. The default is one thread, no hash table and the fastest CPU path.
pub struct Settings {
    pub threads: usize,
    pub hash: Option<PerftTable>,
    pub cpu: AnyCpu,
    pub progress: Option<ProgressHook>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { threads: 1, hash: None, cpu: AnyCpu::best(), progress: None }
    }
}

/// The number of ways to play `depth` plies.
pub fn count<G: Rules>(
    position: &G,
    depth: u32,
    settings: &Settings,
    stop: &AtomicBool,
) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    Some(total(&divide(position, depth, settings, stop)?))
}

/// Each legal move with the number of leaves below it. At depth 0 there are none.
pub fn divide<G: Rules>(
    position: &G,
    depth: u32,
    settings: &Settings,
    stop: &AtomicBool,
) -> Option<Vec<(G::Move, u64)>> {
    let Some(below) = depth.checked_sub(1) else { return Some(Vec::new()) };
    let mut counts: Vec<_> = position.legal_moves().into_iter().map(|mv| (mv, 0_u64)).collect();
    let children = counts.iter().map(|&(mv, _)| position.play_unchecked(mv, Legal));
    let new_worker = || {
        let mut walker = walk::Walker::new(settings, stop);
        move |position: &G, depth| walker.leaves(position, depth)
    };
    for (child, leaves) in tasks::share_out(children, below, settings, new_worker)? {
        counts[child].1 = counts[child].1.saturating_add(leaves);
    }
    Some(counts)
}

/// The sum of what [`divide`] returns.
pub fn total<M>(counts: &[(M, u64)]) -> u64 {
    counts.iter().fold(0, |sum, (_, leaves)| sum.saturating_add(*leaves))
}
