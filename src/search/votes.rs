//! Which move each thread favours, and whose is played.
//!
//! Threads that share a table and still disagree have met a hard choice, which gets more time.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::root::RootMove;
use super::score::is_decisive;

/// A packed move for each thread, the main one first; 0 until it has finished an iteration.
pub struct Votes(Vec<AtomicU16>);

impl Votes {
    pub fn new(threads: usize) -> Self {
        Self((0..threads).map(|_| AtomicU16::new(0)).collect())
    }

    pub fn cast(&self, thread: usize, favourite: u16) {
        self.0[thread].store(favourite, Relaxed);
    }

    /// Of the helpers that have voted, the share that differs from the main thread.
    pub fn dissent(&self) -> Option<f64> {
        let mut favourites = self.0.iter().map(|favourite| favourite.load(Relaxed));
        let own = favourites.next()?;
        let (mut asked, mut against) = (0, 0);
        for favourite in favourites.filter(|&favourite| favourite != 0) {
            asked += 1;
            against += i32::from(favourite != own);
        }
        (asked > 0).then(|| f64::from(against) / f64::from(asked))
    }
}

/// The thread whose root moves count, with the main one first. Each votes for its best move, the
/// more strongly the deeper it looked and the better it found the move. A proof beats any vote.
pub fn winner<M: Eq>(threads: &[Vec<RootMove<M>>]) -> usize {
    let ballots =
        threads.iter().enumerate().filter_map(|(thread, moves)| Some((thread, moves.first()?)));
    let ballots = ballots.filter(|(_, best)| best.depth > 0);
    let worst = ballots.clone().map(|(_, best)| best.score).min().unwrap_or(0);
    let weight = |best: &RootMove<M>| i64::from(best.depth) * i64::from(best.score - worst + 12);
    let standing = |(_, best): &(usize, &RootMove<M>)| {
        let votes = ballots
            .clone()
            .filter(|(_, other)| other.mv == best.mv)
            .map(|(_, other)| weight(other));
        let proof = if is_decisive(best.score) { best.score } else { 0 };
        (proof.signum(), proof.abs(), votes.sum::<i64>(), best.depth)
    };
    ballots.clone().rev().max_by_key(standing).map_or(0, |(thread, _)| thread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_threads_outvote_a_slightly_better_third_but_not_its_mate() {
        let thread = |(mv, score)| vec![RootMove { depth: 10, ..RootMove::new(mv, score) }];
        assert_eq!(winner(&[('a', 35), ('b', 30), ('b', 30)].map(thread)), 1);
        assert_eq!(winner(&[('a', 90), ('b', 30), ('b', 30)].map(thread)), 0);
        assert_eq!(winner(&[('b', 31_000), ('b', 31_000), ('a', 31_990)].map(thread)), 2);
    }

    #[test]
    fn only_helpers_that_have_voted_count() {
        let votes = Votes::new(4);
        votes.cast(0, 7);
        assert_eq!(votes.dissent(), None);
        votes.cast(1, 7);
        assert_eq!(votes.dissent(), Some(0.0));
        votes.cast(3, 9);
        assert_eq!(votes.dissent(), Some(0.5));
    }
}
