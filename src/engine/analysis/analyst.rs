//! An engine that is set up to tell the truth about positions of any game.

use super::Evaluation;
use crate::engine::{Engine, EngineError, Facts, Go, Limits};
use crate::games::{Rules, Status, Variant};
use crate::record::{AnyGame, TypedGame};

/// A second look gets this many times the nodes or the time of the first.
const SECOND_LOOK_FACTOR: u32 = 5;
/// The hash table is cleared for each search, so a short search gets a small one.
const SMALL_HASH_MEBIBYTES: &str = "4";
const SMALL_HASH_NODES: u64 = 100_000;
/// Where tiles are hidden, a line is carried on to this length.
const LEAST_LINE_PLIES: usize = 6;
const NODES_TO_CARRY_ON: u64 = 500;

/// How closely a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    First,
    Second,
}

/// Moves in UCI text, and the score of the position that they start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub evaluation: Evaluation,
    pub moves: Vec<String>,
}

pub struct Analyst {
    engine: Engine,
    limits: Limits,
}

impl Analyst {
    /// `limits` hold for the first look at each position; with none, a number of nodes suits each
    /// game. `options` are those of UCI.
    pub fn new(
        variant: Variant,
        limits: Limits,
        options: &[(String, String)],
    ) -> Result<Self, EngineError> {
        let mut engine = Engine::new()?;
        engine.set_option("UCI_Variant", variant.name())?;
        engine.set_option("Move Overhead", "0")?;
        if limits == Limits::default() || limits.nodes.is_some_and(|it| it <= SMALL_HASH_NODES) {
            engine.set_option("Hash", SMALL_HASH_MEBIBYTES)?;
        }
        for (name, value) in options {
            engine.set_option(name, value)?;
        }
        engine.set_option("UCI_AnalyseMode", "true")?;
        Ok(Self { engine, limits })
    }

    pub(super) const fn threads(&self) -> usize {
        self.engine.options().threads
    }

    /// The best line that starts with one of `moves`, by what the side to move can see; with any
    /// move if there are none. No earlier search has a say in it, so the order of searches and
    /// their share among threads change no result.
    pub(super) fn search(
        &mut self,
        game: &AnyGame,
        moves: Vec<String>,
        look: Look,
    ) -> Result<Option<Line>, EngineError> {
        self.engine.new_game();
        let limits = self.limits_for(game.variant(), look);
        self.best_line(game, Go { search_moves: moves, ..limits.into() })
    }

    /// The engine's line ends where the opponent might drop a hidden tile. This carries it on with
    /// the moves that are legal whatever is hidden.
    pub(super) fn carry_on(&mut self, game: &AnyGame, line: &mut Line) -> Result<(), EngineError> {
        let mut seen: AnyGame = with_game!(game, game => {
            let position = game.position();
            TypedGame::new(position.seen_by(position.side_to_move())).into()
        });
        let go = Go::from(Limits { nodes: Some(NODES_TO_CARRY_ON), ..Limits::default() });
        while line.moves.len() < LEAST_LINE_PLIES {
            let mut unplayed = line.moves[seen.plies()..].iter();
            unplayed.try_for_each(|mv| seen.play_uci(mv)).map_err(EngineError::SearchMove)?;
            if seen.status() != Status::Ongoing {
                break;
            }
            let Some(next) = self.best_line(&seen, go.clone())? else { break };
            line.moves.extend(next.moves.into_iter().take(1));
        }
        Ok(())
    }

    fn best_line(&mut self, game: &AnyGame, go: Go) -> Result<Option<Line>, EngineError> {
        let best = self.engine.search(game, go)?.into_iter().find(|info| !info.pv.is_empty());
        let side = game.side_to_move();
        Ok(best.map(|info| Line { evaluation: Evaluation::of(info.score, side), moves: info.pv }))
    }

    fn limits_for(&self, variant: Variant, look: Look) -> Limits {
        let mut limits = self.limits;
        if limits == Limits::default() {
            limits.nodes = Some(Facts::of(variant).analysis_nodes);
        }
        if look == Look::Second {
            limits.nodes = limits.nodes.map(|it| it.saturating_mul(SECOND_LOOK_FACTOR.into()));
            limits.move_time = limits.move_time.map(|it| it * SECOND_LOOK_FACTOR);
            limits.depth = limits.depth.map(|it| it + 3);
        }
        limits
    }
}
