//! Who answers a request: the book, a limited opponent, or the whole engine.

use std::sync::Arc;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::options::Options;
use super::playable::{Playable, Searchers};
use super::{Go, Info};
use crate::book::Book;
use crate::games::{Draws, Rules};
use crate::level::{LimitedPlayer, Profile};
use crate::record::{Game, View};
use crate::search::{Report, Request, Score, Signals, TranspositionTable};
use crate::syzygy::Syzygy;

/// A book move gets about this many nodes, for its score and a reply to ponder on.
const BOOK_NODES: u64 = 1000;

/// One request to choose a move.
pub struct Task<'a> {
    pub go: &'a Go,
    pub options: &'a Options,
    pub signals: &'a Signals,
    pub started: Instant,
}

impl Task<'_> {
    /// Whether the user wants the truth about a position rather than an opponent.
    fn is_analysis(&self) -> bool {
        self.go.is_infinite() && !self.go.ponder
            || self.go.limits.mate.is_some()
            || self.options.analyse_mode
            || self.options.multipv > 1
            || !self.go.has_clock()
                && self.go.limits.move_time.is_none()
                && self.options.profile().is_none()
    }

    fn uses_book<G: Rules>(&self, profile: Option<&Profile>, position: &G) -> bool {
        let is_chess960 = G::VARIANT == crate::Variant::Chess && self.options.start.chess960;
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
    limited: LimitedPlayer,
}

impl Player {
    pub fn new(tt: TranspositionTable) -> Self {
        let (searchers, limited) = Default::default();
        Self { searchers, tt, book: Book::BuiltIn, syzygy: None, limited }
    }

    /// Returns the report of the best line; none if there is no legal move.
    pub fn think<G: Playable>(
        &mut self,
        game: &Game<G>,
        task: &Task,
        on_info: &mut dyn FnMut(Info),
    ) -> Option<Info> {
        let position = game.position();
        if !position.has_legal_move() {
            let score = if position.in_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            on_info(Report::without_search(score, Vec::new()));
            return None;
        }
        let mut request = self.request(game, task);
        let (profile, mut dice) = (task.options.profile(), dice(task.options.seed, &request.view));
        if task.uses_book(profile.as_ref(), position)
            && let Some(mv) = self.book.choose(game, &request.searchmoves, &mut dice)
        {
            request.searchmoves = vec![mv];
            request.limits.soft_nodes = Some(BOOK_NODES);
        }
        let root = request.view.position();
        let listener = &mut |report: &Report<G::Move>| on_info(as_text(root, report));
        let outcome = match profile {
            Some(it) => self.limited.choose(&it, &request, task.signals, dice.random(), listener),
            None => {
                G::searcher(&mut self.searchers).search(&request, &self.tt, task.signals, listener)
            }
        };
        outcome.best.map(|best| as_text(root, &best))
    }

    fn request<G: Playable>(&self, game: &Game<G>, task: &Task) -> Request<G> {
        let (position, Task { go, options, .. }) = (game.position(), task);
        let searchmoves = go.search_moves.iter().filter_map(|mv| position.parse_uci(mv).ok());
        let syzygy = self.syzygy.clone().filter(|_| options.profile().is_none());
        Request {
            started: task.started,
            overhead: options.move_overhead,
            searchmoves: searchmoves.collect(),
            multipv: options.multipv,
            threads: options.threads,
            draws: G::Draws::with_contempt(if task.is_analysis() { 0 } else { options.contempt }),
            tablebase: syzygy.and_then(G::tablebase),
            ..Request::new(game.view(), go.limits_for(position.side_to_move()))
        }
    }
}

/// Under a fixed seed the dice depend on the view alone, and not on the requests before this one.
fn dice<G: Rules>(seed: u32, view: &View<G>) -> Xoshiro256PlusPlus {
    let seed = if seed == 0 { rand::random() } else { seed };
    let moment = u64::from(seed) << 32 | view.earlier_keys().len() as u64;
    Xoshiro256PlusPlus::seed_from_u64(view.position().key() ^ moment)
}

fn as_text<G: Rules>(root: &G, report: &Report<G::Move>) -> Info {
    let mut position = root.clone();
    let as_uci = |&mv| {
        let next = position.play(mv);
        std::mem::replace(&mut position, next).uci(mv)
    };
    report.with_pv(report.pv.iter().map(as_uci).collect())
}
