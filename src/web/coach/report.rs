//! What the coach's screen shows.

use serde::Serialize;

use super::reading::Reading;
use crate::engine::analysis::coach::{Moment, Names, Report};
use crate::games::Rules;
use crate::record::pgn::{NodeId, Tree};
use crate::web::storage::drill::{Drill, Stage};
use crate::web::view::moves::Arrow;
use crate::web::view::scene::{Audience, Scene};

/// The drill goes in rounds of this many puzzles.
const ROUND: usize = 10;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LibraryPlayer {
    name: String,
    /// What a request calls the player.
    key: String,
    games: usize,
}

impl LibraryPlayer {
    /// Those with the most games first.
    pub fn all(names: &Names) -> Vec<Self> {
        let players = names.by_games().into_iter();
        players
            .map(|(it, games)| Self {
                name: it.as_str().into(),
                key: it.key().into(),
                games: *games,
            })
            .collect()
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Coaching {
    /// How many reviewed games the report still lacks. The same request reads on.
    unread: usize,
    /// The ids of the games that need a review first.
    unreviewed: Vec<String>,
    report: Report,
    /// One for each of the report's worst moments.
    diagrams: Vec<Option<Diagram>>,
    drill: DrillPlan,
}

impl Coaching {
    pub fn new(reading: &Reading, drill: &Drill, now: u64) -> Self {
        let report = reading.coach.report();
        Self {
            unread: reading.unread,
            unreviewed: reading.unreviewed.clone(),
            diagrams: report.worst.iter().map(Diagram::of).collect(),
            drill: DrillPlan::new(reading.coach.puzzles(), drill, now),
            report,
        }
    }
}

/// A position, and the fault that was played in it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Diagram {
    scene: Scene,
    played: Arrow,
}

impl Diagram {
    fn of(moment: &Moment) -> Option<Self> {
        let game = Tree::from_fen(moment.variant, &moment.fen).ok()?.game_at(NodeId::ROOT);
        let played = with_game!(&game, game => {
            Arrow::of(game.position(), game.position().parse_san(moment.played_san()).ok()?)
        });
        Some(Self { scene: Scene::of(&game, Audience::Both), played })
    }
}

/// How many puzzles are at each stage, and which to set next.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DrillPlan {
    due: usize,
    new: usize,
    waiting: usize,
    learned: usize,
    /// Those that are due, then the new ones. If there are none, those that were tried longest ago.
    round: Vec<PuzzlePlace>,
}

/// A game of the library, and the ply of its main line that missed the solution.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzlePlace {
    id: String,
    ply: usize,
}

impl DrillPlan {
    fn new(puzzles: &[Moment], drill: &Drill, now: u64) -> Self {
        let mut puzzles: Vec<_> =
            puzzles.iter().map(|it| (drill.stage(&it.position(), now), it)).collect();
        // Of the new ones, those that cost most come first.
        puzzles.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.loss().total_cmp(&a.1.loss())));
        let count = |stage| puzzles.iter().filter(|((it, _), _)| *it == stage).count();
        let [due, new, waiting, learned] =
            [Stage::Due, Stage::New, Stage::Waiting, Stage::Learned].map(count);
        if due + new > 0 {
            puzzles.truncate(due + new);
        } else {
            puzzles.sort_by_key(|&((_, tried), _)| tried);
        }
        let place = |(_, it): &(_, &Moment)| PuzzlePlace { id: it.source.clone(), ply: it.ply };
        Self { due, new, waiting, learned, round: puzzles.iter().take(ROUND).map(place).collect() }
    }
}
