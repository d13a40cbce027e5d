//! Judges the moves of a finished game, one position at a time, as the page asks for them.

use serde::Serialize;

use super::Refusal;
use super::board_game::BoardGame;
use super::moves::Arrow;
use super::scene::{Audience, Scene, has_hands};
use super::searches::{BoardEngine, Role};
use crate::board::Color;
use crate::engine::Score;
use crate::games::Status;
use crate::record::AnyGame;

/// The lead in centipawns at which a side's chances are about three quarters of the way to a win.
const CLEAR_LEAD: f64 = 500.0;

/// The least loss of chances for each name, worst first.
const FAULTS: [(f64, &str); 3] = [(0.35, "blunder"), (0.22, "mistake"), (0.12, "inaccuracy")];

/// A position, with the verdict on the move that led to it.
#[derive(Debug, Serialize)]
pub struct ReviewStep {
    scene: Scene,
    chances: f64,
    score: String,
    fault: Option<&'static str>,
    better: Option<Arrow>,
}

#[derive(Clone)]
struct Judgement {
    /// White's, from -1 to 1. A pawn matters less the more one side leads.
    chances: f64,
    score: String,
    best: Option<String>,
}

pub struct Review {
    id: String,
    game: AnyGame,
    judgements: Vec<Option<Judgement>>,
}

impl Review {
    pub fn of(current: &BoardGame) -> Result<Self, Refusal> {
        if current.outcome().is_none() {
            return Err("A game can be reviewed once it is over.".into());
        }
        Ok(Self {
            id: current.info().id.clone(),
            game: current.game().clone(),
            judgements: vec![None; current.game().plies() + 1],
        })
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The position after the first `plies` moves.
    pub fn step(&mut self, plies: usize, engine: &mut BoardEngine) -> Result<ReviewStep, Refusal> {
        if plies > self.game.plies() {
            return Err("The game is not that long.".into());
        }
        let Judgement { chances, score, .. } = self.judge(plies, engine)?;
        let scene = Scene::of(&self.game.first(plies), Audience::Anyone);
        let mut step = ReviewStep { scene, chances, score, fault: None, better: None };
        let Some(earlier) = plies.checked_sub(1) else { return Ok(step) };
        let (before, mover) = (self.judge(earlier, engine)?, self.mover(earlier));
        let (game, played) = (self.game.first(earlier), &self.game.moves()[earlier]);
        let Some(best) = before.best.filter(|best| best != played) else { return Ok(step) };
        let after = if has_hands(&game) {
            // The next position is scored with the other hand in sight, which the mover never saw.
            let verdict = engine.think_among(vec![played.clone()], &game, Role::Review)?;
            for_white(verdict.score, mover).0
        } else {
            chances
        };
        let loss = (before.chances - after) * mover.pick(1.0, -1.0);
        if let Some(&(_, name)) = FAULTS.iter().find(|&&(least, _)| loss >= least) {
            step.fault = Some(name);
            step.better = Some(Arrow::new(&game, &best)?);
        }
        Ok(step)
    }

    /// Who is to move after the first `plies` moves.
    fn mover(&self, plies: usize) -> Color {
        let last = self.game.side_to_move();
        if (self.game.plies() - plies).is_multiple_of(2) { last } else { !last }
    }

    fn judge(&mut self, plies: usize, engine: &mut BoardEngine) -> Result<Judgement, Refusal> {
        if let Some(known) = &self.judgements[plies] {
            return Ok(known.clone());
        }
        let mover = self.mover(plies);
        let ended = |chances, score: &str| Judgement { chances, score: score.into(), best: None };
        let status = if plies == self.game.plies() { self.game.status() } else { Status::Ongoing };
        let judgement = match status {
            Status::Checkmate => mover.pick(ended(-1.0, "0-1"), ended(1.0, "1-0")),
            Status::Ongoing => {
                let verdict = engine.think(&self.game.first(plies), Role::Review)?;
                let (chances, score) = for_white(verdict.score, mover);
                Judgement { chances, score, best: Some(verdict.best) }
            }
            _ => ended(0.0, "draw"),
        };
        Ok(self.judgements[plies].insert(judgement).clone())
    }
}

fn for_white(score: Score, mover: Color) -> (f64, String) {
    let sign = mover.pick(1, -1);
    match score {
        Score::Centipawns(lead) => {
            let lead = f64::from(lead * sign);
            ((lead / CLEAR_LEAD).tanh(), format!("{:+.2}", lead / 100.0))
        }
        Score::Mate(distance) => {
            let winner = if distance > 0 { mover } else { !mover };
            (winner.pick(1.0, -1.0), format!("{winner} mates in {}", distance.abs()))
        }
    }
}
