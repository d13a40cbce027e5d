//! Who answers a request: the book, a limited opponent, or the whole engine.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::mates::{self, MateFinder};
use super::options::Options;
use super::variants::{Playable, Searchers};
use super::{Event, Go, Info};
use crate::engine::book::Book;
use crate::engine::skill::Profile;
use crate::engine::syzygy::Syzygy;
use crate::games::{Conventions, Draws, Hidden, Rules};
use crate::platform::{Instant, random_seed};
use crate::record::{TypedGame, View};
use crate::search::{
    Limits, Listener, Report, Request, RootRanks, Score, Signals, TranspositionTable, Update,
};

/// A book move gets about this many nodes, for its score and a reply to ponder on.
const BOOK_NODES: u64 = 1000;
/// Before its proof `go mate` searches this many nodes, so that it has a move if there is no mate.
const NODES_BEFORE_PROOF: u64 = 20_000;

/// One request to choose a move.
pub struct Task<'a, M> {
    pub go: &'a Go<M>,
    pub options: &'a Options,
    pub signals: &'a Signals,
    pub started: Instant,
}

impl<M> Task<'_, M> {
    fn asks_for_analysis(&self) -> bool {
        let Self { go, options, .. } = self;
        go.is_infinite() && !go.ponder || go.limits.mate.is_some() || options.analyse_mode
    }

    fn is_timed(&self) -> bool {
        self.go.has_clock() || self.go.limits.move_time.is_some()
    }

    /// The limited opponent who is to move, if any. An analysis is always at full strength. Several
    /// lines alone make no analysis of a game on a clock: a GUI may just want to show them.
    fn profile(&self) -> Option<Profile> {
        let Self { go, options, .. } = self;
        let wants_truth = self.asks_for_analysis() || options.multipv > 1 && !go.has_clock();
        options.profile().filter(|_| !wants_truth)
    }

    /// Whether the search goes without the book and without contempt.
    fn is_analysis(&self) -> bool {
        self.asks_for_analysis()
            || self.options.multipv > 1
            || !self.is_timed() && self.profile().is_none()
    }

    /// A game on a clock has no time for the mate finder, and with hidden tiles it proves too
    /// little.
    fn uses_mate_finder<G: Playable>(&self) -> bool {
        let Self { go, options, .. } = self;
        !(go.has_clock() || go.ponder || go.skips_mate_finder || G::Hidden::EXISTS)
            && options.multipv == 1
            && self.profile().is_none()
    }

    fn uses_book<G: Rules>(&self, profile: Option<&Profile>, position: &G) -> bool {
        let is_chess960 = Conventions::of(G::VARIANT).has_chess960 && self.options.start.chess960;
        self.options.own_book
            && !is_chess960
            && !self.is_analysis()
            && profile.is_none_or(|profile| position.move_number() <= profile.book_moves)
    }
}

/// All that choosing a move may use.
pub struct Player {
    pub searchers: Searchers,
    pub tt: TranspositionTable,
    pub book: Book,
    pub syzygy: Option<Arc<Syzygy>>,
}

impl Player {
    pub fn new(tt: TranspositionTable) -> Self {
        Self { searchers: Searchers::default(), tt, book: Book::BuiltIn, syzygy: None }
    }

    /// The last report of the best line is the answer.
    pub fn think<G: Playable>(
        &mut self,
        game: &TypedGame<G>,
        task: &Task<G::Move>,
        on_event: &mut dyn FnMut(Event<G::Move>),
    ) {
        let position = game.position();
        if !position.has_legal_move() {
            let score = if position.in_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            let report =
                Report { is_proven_draw: true, ..Report::without_search(score, Vec::new()) };
            on_event(Event::Info(Info::new(position, &report)));
            return;
        }
        let mut request = self.request(game, task);
        let (profile, mut rng) = (task.profile(), seeded_rng(task.options.seed, &request.view));
        if task.uses_book(profile.as_ref(), position)
            && let Some(mv) = self.book.choose(game, &request.searchmoves, &mut rng)
        {
            request.searchmoves = vec![mv];
            request.limits.soft_nodes = Some(BOOK_NODES);
        }
        let (root, syzygy) = (request.view.position(), self.syzygy.as_deref());
        // A search with no time limit can afford to wait for the tables of its own position.
        if let Some(syzygy) = syzygy.filter(|_| !task.is_timed() && !task.go.ponder) {
            let ranks = || RootRanks::of(&request).filter(|ranks| ranks.has_dtz);
            let mut notice = Some("verifying the tablebase files of this position".to_owned());
            syzygy.when_verified(ranks, || {
                notice.take().into_iter().map(Event::Remark).for_each(&mut *on_event);
                task.signals.is_stopped()
            });
        }
        let on_event = &mut |event| {
            for failure in syzygy.map(Syzygy::take_failures).unwrap_or_default() {
                on_event(Event::Remark(format!("error: {failure}; it is not used")));
            }
            on_event(event);
        };
        let players = G::players(&mut self.searchers);
        let mut search = |request: &Request<G>, listener: &mut Listener<G::Move>| match profile {
            Some(it) => players.limited.choose(&it, request, task.signals, rng.random(), listener),
            None => players.full_strength.search(request, &self.tt, task.signals, listener),
        };
        if let Some(moves) = request.limits.mate {
            let nodes = request.limits.nodes.unwrap_or(u64::MAX).min(NODES_BEFORE_PROOF);
            let limits = Limits { nodes: Some(nodes), mate: None, ..request.limits };
            let short = Request { limits, multipv: 1, ..request.clone() };
            let Some(best) = search(&short, &mut |_| ()).best else { return };
            let (best, remark) = mates::solve(&request, task.signals, moves, &best);
            remark.into_iter().map(Event::Remark).for_each(&mut *on_event);
            return on_event(Event::Info(Info::new(root, &best)));
        }
        let mut finder = task
            .uses_mate_finder::<G>()
            .then(|| MateFinder::beside_analysis(&request, task.signals));
        search(&request, &mut |update| {
            let report = match update {
                Update::Pv(report) => report,
                Update::CurrMove { depth, mv, number } => {
                    return on_event(Event::CurrMove { depth, mv, number });
                }
            };
            let improved = finder.as_mut().map(|finder| finder.accompany(report));
            on_event(Event::Info(Info::new(root, improved.as_ref().unwrap_or(report))));
        });
    }

    fn request<G: Playable>(&self, game: &TypedGame<G>, task: &Task<G::Move>) -> Request<G> {
        let (position, Task { go, options, .. }) = (game.position(), task);
        let syzygy = self.syzygy.clone().filter(|_| task.profile().is_none());
        if let Some(syzygy) = &syzygy {
            syzygy.probe_limit.store(options.syzygy_probe_limit, Relaxed);
        }
        Request {
            started: task.started,
            overhead: options.move_overhead,
            searchmoves: go.search_moves.clone(),
            multipv: options.multipv,
            threads: options.threads,
            draws: G::Draws::with_contempt(if task.is_analysis() { 0 } else { options.contempt }),
            tablebase: G::tablebase(syzygy),
            ..Request::new(game.view(), go.limits_for(position.side_to_move()))
        }
    }
}

/// Under a fixed seed the numbers depend on the view alone, and not on earlier requests.
fn seeded_rng<G: Rules>(seed: u32, view: &View<G>) -> Xoshiro256PlusPlus {
    let seed = if seed == 0 { random_seed() } else { seed };
    let moment = u64::from(seed) << 32 | view.earlier_keys().len() as u64;
    Xoshiro256PlusPlus::seed_from_u64(view.position().key() ^ moment)
}
