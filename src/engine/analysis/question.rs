//! One small piece of a review's work: what it wants to know of one position.

use std::sync::Arc;

use super::analyst::{Analyst, Line, Look};
use crate::engine::EngineError;
use crate::record::AnyGame;

/// It owns all that it needs, so that another thread can answer it.
pub struct Question {
    /// Which of the review's positions it is about.
    pub(super) index: usize,
    pub(super) game: Arc<AnyGame>,
    pub(super) plies: usize,
    pub(super) topic: Topic,
}

pub(super) enum Topic {
    /// The best move other than the one that was played, if any was.
    Alternative { played: Option<String>, look: Look },
    /// Where the players see different things: the best move and the played one, as the mover saw them.
    BothMoves { played: String, look: Look },
    /// The best move other than these two, to tell whether the best stands alone.
    RunnerUp { played: String, best: String },
}

pub struct Answer {
    pub(super) index: usize,
    pub(super) finding: Finding,
}

pub(super) enum Finding {
    Lines { alternative: Option<Line>, played: Option<Line> },
    RunnerUp(Option<Line>),
}

impl Question {
    pub fn ask(&self, analyst: &mut Analyst) -> Result<Answer, EngineError> {
        let game = &self.game.first(self.plies);
        let finding = match &self.topic {
            Topic::Alternative { played, look } => {
                let alternative = best_without(game, played.as_slice(), *look, analyst)?;
                Finding::Lines { alternative, played: None }
            }
            Topic::BothMoves { played, look } => both_moves(game, played, *look, analyst)?,
            Topic::RunnerUp { played, best } => {
                let known = [played.clone(), best.clone()];
                Finding::RunnerUp(best_without(game, &known, Look::Second, analyst)?)
            }
        };
        Ok(Answer { index: self.index, finding })
    }
}

fn best_without(
    game: &AnyGame,
    left_out: &[String],
    look: Look,
    analyst: &mut Analyst,
) -> Result<Option<Line>, EngineError> {
    let mut moves = game.legal_moves();
    moves.retain(|mv| !left_out.contains(mv));
    if moves.is_empty() { Ok(None) } else { analyst.search(game, moves, look) }
}

fn both_moves(
    game: &AnyGame,
    played: &str,
    look: Look,
    analyst: &mut Analyst,
) -> Result<Finding, EngineError> {
    let mut search = |moves| {
        let mut line = analyst.search(game, moves, look)?;
        line.iter_mut().try_for_each(|line| analyst.carry_on(game, line))?;
        Ok::<_, EngineError>(line)
    };
    // A timed search answers a forced move at once, with a score that means nothing.
    let best = if game.legal_moves().len() > 1 { search(Vec::new())? } else { None };
    Ok(if best.as_ref().is_some_and(|best| best.moves[0] == played) {
        Finding::Lines { alternative: None, played: best }
    } else {
        Finding::Lines { alternative: best, played: search(vec![played.into()])? }
    })
}
