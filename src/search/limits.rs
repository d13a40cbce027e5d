//! What a search is asked to do.

use std::sync::Arc;
use std::time::Duration;

use super::Tablebase;
use crate::games::{Draws, Searchable};
use crate::platform::Instant;
use crate::record::View;

/// The clock of the side to move. The engine decides how much of it to spend.
///
/// ```
/// use std::time::Duration;
///
/// use kachel::{Clock, Engine, Game, Limits, Variant};
///
/// let clock = Clock { remaining: Duration::from_millis(500), ..Clock::default() };
/// let limits = Limits { clock: Some(clock), ..Limits::default() };
/// assert!(Engine::new()?.best_move(&Game::new(Variant::SlidingGap), limits)?.is_some());
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// Moves until the clock is topped up.
    pub moves_to_go: Option<u32>,
}

/// When a search ends: at the first of these limits. With none it runs until it is stopped.
///
/// ```
/// use std::time::Duration;
///
/// use kachel::{Engine, Game, Limits, Variant};
///
/// let limits = Limits { move_time: Some(Duration::from_secs(60)), ..Limits::depth(2) };
/// assert_eq!(Engine::new()?.search(&Game::new(Variant::Schachen), limits)?[0].depth, 2);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The number of positions to search.
    pub nodes: Option<u64>,
    /// No new iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Asks the engine for the proof of a mate in this many moves or fewer.
    pub mate: Option<u32>,
}

impl Limits {
    /// A limit of depth alone.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A limit of nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit of time alone.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Whether time is among the limits.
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
