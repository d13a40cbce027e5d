//! Which move each thread favours. Threads that share a table and still disagree have met a hard choice.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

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

#[cfg(test)]
mod tests {
    use super::*;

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
