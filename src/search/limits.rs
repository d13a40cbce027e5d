//! What a search is asked to do.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Tablebase;
use crate::games::{Draws, Searchable};
use crate::record::View;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until the clock is topped up.
    pub moves_to_go: Option<u32>,
}

/// A search ends at the first of its limits. With none it runs until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub clock: Option<Clock>,
    pub move_time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No new iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Asks for the proof of a mate in this many moves or fewer, which is not this search's work.
    pub mate: Option<u32>,
}

impl Limits {
    pub fn is_timed(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some()
    }
}

#[derive(Clone)]
pub struct Request<G: Searchable> {
    pub view: View<G>,
    pub limits: Limits,
    /// The moment that the time limits count from.
    pub started: Instant,
    /// Time kept back for the way to and from the client.
    pub overhead: Duration,
    /// The moves to choose among; all if empty.
    pub searchmoves: Vec<G::Move>,
    /// How many of the best moves get an exact score.
    pub multipv: usize,
    pub threads: usize,
    pub draws: G::Draws,
    pub tablebase: Option<Arc<dyn Tablebase<G>>>,
    /// Whether each iteration is reported, or only the result.
    pub reports_progress: bool,
}

impl<G: Searchable> Request<G> {
    /// A search for the best move with one thread and no contempt, starting now.
    pub fn new(view: View<G>, limits: Limits) -> Self {
        Self {
            view,
            limits,
            started: Instant::now(),
            overhead: Duration::ZERO,
            searchmoves: Vec::new(),
            multipv: 1,
            threads: 1,
            draws: G::Draws::with_contempt(0),
            tablebase: None,
            reports_progress: true,
        }
    }
}
