//! Lazy SMP: all threads search the same root, and help each other only through the table and the
//! correction history.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::history::History;
use super::report::PvReporter;
use super::time::TimeLimits;
use super::votes::{Votes, winner};
use super::worker::{Shared, ThreadData, Worker};
use super::{Listener, Outcome, Request, RootRanks, Signals, TranspositionTable};
use crate::board::Color;
use crate::board::cpu::AnyCpu;
use crate::board::memory::most_threads;
use crate::board::zobrist::scramble;
use crate::eval::Evaluator;
use crate::games::{Draws, Hidden, Searchable};

/// The stack that a thread needs for the deepest search, and then some.
pub const STACK_BYTES: usize = 16 << 20;
/// What a thread keeps from one search to the next, rounded up.
pub const THREAD_MEBIBYTES: usize = 3;

/// Searches positions, and keeps what its threads learn from one move to the next.
#[derive(Default)]
pub struct Searcher<E> {
    /// Each thread gets a copy.
    pub evaluator: E,
    threads: Vec<ThreadData<E>>,
    /// The [`viewpoint`] of the last search.
    viewpoint: Option<u64>,
}

impl<E: Clone> Searcher<E> {
    pub const fn with_evaluator(evaluator: E) -> Self {
        Self { evaluator, threads: Vec::new(), viewpoint: None }
    }

    fn provide_for(&mut self, threads: usize) {
        let threads = threads.clamp(1, most_threads());
        self.threads.truncate(threads);
        while self.threads.len() < threads {
            let main = self.threads.first();
            self.threads.push(ThreadData {
                history: History::default(),
                corrections: main.map(|main| main.corrections.for_helper()).unwrap_or_default(),
                evaluator: self.evaluator.clone(),
            });
        }
    }

    /// Forgets all that was learned, and readies the tables of `threads` threads.
    pub fn reset(&mut self, threads: usize) {
        self.provide_for(threads);
        for data in &mut self.threads {
            data.history.clear();
            data.corrections.clear();
        }
    }

    /// Searches on the calling thread, and on further ones if the request asks for them. The last
    /// report of the best line that `listener` gets is the outcome.
    pub fn search<G: Searchable>(
        &mut self,
        request: &Request<G>,
        tt: &TranspositionTable,
        signals: &Signals,
        listener: &mut Listener<G::Move>,
    ) -> Outcome<G::Move>
    where
        E: Evaluator<G>,
    {
        self.provide_for(request.threads);
        let viewpoint = viewpoint(request);
        if self.viewpoint.replace(viewpoint).is_some_and(|last| last != viewpoint) {
            self.reset(request.threads);
        }
        tt.begin_search(scramble(viewpoint));
        let root_ranks = RootRanks::of(request);
        let shared = &Shared {
            request,
            tt,
            signals,
            time_limits: TimeLimits::new(request),
            finished: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            votes: Votes::new(self.threads.len()),
            tb_hits: AtomicU64::new(
                root_ranks.as_ref().map_or(0, |ranks| ranks.moves.len() as u64),
            ),
            root_ranks,
        };
        let work = |number, data: &mut ThreadData<E>, reporter: Option<&mut PvReporter<G>>| with_narrow_cpu!(AnyCpu::best(), cpu => Worker::new(cpu, shared, data, number).run(reporter));

        let mut reporter = PvReporter::new(shared, listener);
        let (own_data, helper_data) = self.threads.split_at_mut(1);
        let (mut root_moves, helper_results) = thread::scope(|scope| {
            let builder = || thread::Builder::new().stack_size(STACK_BYTES);
            // If the system has no more threads or the time is up, the search does with fewer.
            let helpers: Vec<_> = helper_data
                .iter_mut()
                .zip(1..)
                .take_while(|_| !shared.is_over())
                .map(|(data, number)| move || work(number, data, None))
                .map_while(|helper| builder().spawn_scoped(scope, helper).ok())
                .collect();
            let own = work(0, &mut own_data[0], Some(&mut reporter));
            (own, helpers.into_iter().filter_map(|helper| helper.join().ok()).collect::<Vec<_>>())
        });

        if request.multipv == 1 && request.limits.depth.is_none() {
            let mut results: Vec<_> = std::iter::once(root_moves).chain(helper_results).collect();
            root_moves = results.swap_remove(winner(&results));
        }
        let nodes = shared.nodes.load(Relaxed);
        if reporter.best.as_ref().is_none_or(|reported| reported.nodes != nodes) {
            let searched = root_moves.iter().take_while(|root_move| root_move.depth > 0).count();
            root_moves.truncate(searched.min(request.multipv).max(1));
            reporter.report(&root_moves, nodes);
        }
        Outcome { best: reporter.best, nodes }
    }
}

/// What was learned holds only for one dislike of draws, and in a game that hides something only
/// for one player: to the other it would give secrets away.
fn viewpoint<G: Searchable>(request: &Request<G>) -> u64 {
    let side = request.view.position().side_to_move();
    let white_contempt = side.pick(1, -1) * request.draws.contempt();
    (white_contempt << 1 | i32::from(G::Hidden::EXISTS && side == Color::Black)) as u64
}
