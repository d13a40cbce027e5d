//! Where the variant is chosen: above this file moves are text, below it they are typed.

use std::any::Any;
use std::sync::Arc;
use std::time::Instant;

use super::answer::Minds;
use super::options::Options;
use super::{EngineError, Go, Info};
use crate::book::Book;
use crate::eval::Evaluator;
use crate::eval::chess::ChessEvaluator;
use crate::eval::gap::GapEvaluator;
use crate::eval::schachen::SchachenEvaluator;
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::games::{Parsed, Searchable, StartOptions, Status, Variant};
use crate::level::Terrain;
use crate::perft;
use crate::record::Game;
use crate::search::{Oracle, RepetitionPrices, Report, Request, Score, Signals, Table};

/// The present position, for showing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub diagram: String,
    pub text: String,
    pub key: u64,
    pub status: Status,
}

/// One request to choose a move, with all that it may use.
pub struct Task<'a> {
    pub go: &'a Go,
    pub options: &'a Options,
    pub table: &'a Table,
    pub book: &'a Book,
    pub tablebases: Option<&'a Arc<dyn Oracle<Chess>>>,
    pub signals: &'a Signals,
    pub started: Instant,
}

impl Task<'_> {
    /// The tablebases, if the game is chess and the engine plays at full strength.
    fn oracle<G: Searchable>(&self) -> Option<Arc<dyn Oracle<G>>> {
        let tablebases: &dyn Any = self.tablebases.filter(|_| self.options.profile().is_none())?;
        tablebases.downcast_ref().cloned()
    }

    /// Whether the user wants the truth about a position rather than an opponent.
    pub fn is_analysis(&self) -> bool {
        self.go.is_infinite() && !self.go.ponder
            || self.go.limits.mate.is_some()
            || self.options.analyse_mode
            || self.options.lines > 1
            || !self.go.has_clock()
                && self.go.limits.move_time.is_none()
                && self.options.profile().is_none()
    }
}

/// A game in progress and a searcher for it, of any variant.
pub trait AnyPlayer: Send {
    fn set_position(
        &mut self,
        start: Option<&str>,
        moves: &[&str],
        options: StartOptions,
    ) -> Result<Vec<String>, EngineError>;

    fn snapshot(&self) -> Snapshot;

    fn explain(&self) -> Vec<String>;

    fn check_moves(&self, moves: &[String]) -> Result<(), EngineError>;

    fn perft(&self, depth: u32, threads: usize, signals: &Signals) -> Option<Vec<(String, u64)>>;

    /// Returns the report of the best line; none if there is no legal move.
    fn think(&mut self, task: &Task, on_info: &mut dyn FnMut(Info)) -> Option<Info>;

    fn forget(&mut self, threads: usize);
}

pub fn for_variant(variant: Variant, start: StartOptions) -> Box<dyn AnyPlayer> {
    match variant {
        Variant::Chess => Player::<Chess, ChessEvaluator>::boxed(start),
        Variant::SlidingGap => Player::<Gap, GapEvaluator>::boxed(start),
        Variant::Schachen => Player::<Schachen, SchachenEvaluator>::boxed(start),
    }
}

struct Player<G: Searchable, E> {
    game: Game<G>,
    minds: Minds<E>,
}

impl<G: Terrain, E: Evaluator<G>> Player<G, E> {
    fn boxed(start: StartOptions) -> Box<dyn AnyPlayer> {
        Box::new(Self { game: Game::new(G::start(start)), minds: Minds::default() })
    }

    fn request(&self, task: &Task) -> Request<G> {
        let position = self.game.position();
        let only_moves = task.go.search_moves.iter().filter_map(|mv| position.parse_uci(mv).ok());
        let contempt = if task.is_analysis() { 0 } else { task.options.contempt };
        Request {
            view: self.game.view(),
            limits: task.go.limits_for(position.side_to_move()),
            started: task.started,
            overhead: task.options.move_overhead,
            only_moves: only_moves.collect(),
            lines: task.options.lines,
            threads: task.options.threads,
            contempt,
            repetition_prices: RepetitionPrices::for_contempt(contempt),
            oracle: task.oracle(),
            reports_progress: true,
        }
    }
}

impl<G: Terrain, E: Evaluator<G>> AnyPlayer for Player<G, E> {
    fn set_position(
        &mut self,
        start: Option<&str>,
        moves: &[&str],
        options: StartOptions,
    ) -> Result<Vec<String>, EngineError> {
        let Parsed { position, dropped } = match start {
            Some(text) => G::parse(text, options.chess960)?,
            None => Parsed { position: G::start(options), dropped: Vec::new() },
        };
        let mut game = Game::new(position);
        for (mv, number) in moves.iter().zip(1..) {
            game.play_uci(mv).map_err(|cause| EngineError::Move { number, cause })?;
        }
        self.game = game;
        Ok(dropped)
    }

    fn snapshot(&self) -> Snapshot {
        let (position, status) = (self.game.position(), self.game.status());
        Snapshot { diagram: position.diagram(), text: position.text(), key: position.key(), status }
    }

    fn explain(&self) -> Vec<String> {
        E::default().explain(self.game.view().position())
    }

    fn check_moves(&self, moves: &[String]) -> Result<(), EngineError> {
        let check = |mv: &String| self.game.position().parse_uci(mv).map(drop);
        moves.iter().try_for_each(check).map_err(EngineError::SearchMove)
    }

    fn perft(&self, depth: u32, threads: usize, signals: &Signals) -> Option<Vec<(String, u64)>> {
        let (position, settings) =
            (self.game.position(), perft::Settings { threads, ..Default::default() });
        let counts = perft::divide(position, depth, &settings, signals.stop_flag())?;
        Some(counts.into_iter().map(|(mv, leaves)| (position.uci(mv), leaves)).collect())
    }

    fn think(&mut self, task: &Task, on_info: &mut dyn FnMut(Info)) -> Option<Info> {
        let request = self.request(task);
        let position = request.view.position();
        if !position.has_legal_move() {
            let score = if position.in_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            on_info(Report::without_search(score, Vec::new()));
            return None;
        }
        let mut listener = |report: &Report<G::Move>| on_info(as_text(position, report));
        let outcome = self.minds.answer(&self.game, request.clone(), task, &mut listener);
        outcome.best.map(|best| as_text(position, &best))
    }

    fn forget(&mut self, threads: usize) {
        self.minds.searcher.reset(threads);
    }
}

fn as_text<G: Searchable>(root: &G, report: &Report<G::Move>) -> Info {
    let mut position = root.clone();
    report.map_moves(|mv| {
        let text = position.uci(mv);
        position = position.play(mv);
        text
    })
}
