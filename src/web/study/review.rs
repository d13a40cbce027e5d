//! The review of a game, one position at a time, as the page asks for them.

use serde::Serialize;

use crate::board::Color;
use crate::engine::Limits;
use crate::engine::analysis::{Accuracy, Analyst, Evaluation, Mark, Review, Verdict};
use crate::games::{Status, Variant};
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::game::board_game::BoardGame;
use crate::web::game::deal;
use crate::web::game::typed_move;
use crate::web::view::moves::Arrow;
use crate::web::view::scene::{Audience, Scene};
use crate::web::view::side::BySide;

/// An evaluation as the page shows it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    /// White's, from -1 to 1.
    chances: f64,
    score: String,
}

impl Standing {
    pub fn new(evaluation: Evaluation, variant: Variant) -> Self {
        let score = match evaluation {
            Evaluation::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Evaluation::Mate { winner, moves: 0 } => winner.pick("1-0", "0-1").into(),
            Evaluation::Mate { winner, moves } => format!("{winner} mates in {moves}"),
        };
        Self { chances: 2.0 * evaluation.chances(Color::White, variant) - 1.0, score }
    }
}

/// A position, with the verdict on the move that led to it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewStep {
    scene: Scene,
    #[serde(flatten)]
    standing: Standing,
    fault: Option<Mark>,
    /// A move of the position before.
    better: Option<Arrow>,
    /// Once all moves are judged.
    accuracy: Option<BySide<Option<f64>>>,
}

pub struct BoardReview {
    /// The id and the revision.
    source: (String, u32),
    game: AnyGame,
    audience: Audience,
    review: Review,
    analyst: Analyst,
}

impl BoardReview {
    /// Until a game is over its hidden tiles are dealt anew, so that no verdict tells of them.
    pub fn new(source: &BoardGame) -> Result<Self, Refusal> {
        let game = deal::fill(&source.as_seen());
        Ok(Self {
            source: (source.info().id.clone(), source.info().revision),
            audience: source.audience(),
            review: Review::new(std::slice::from_ref(&game)),
            analyst: Analyst::new(game.variant(), Limits::default(), &[])?,
            game,
        })
    }

    pub fn is_of(&self, game: &BoardGame) -> bool {
        (&self.source.0, self.source.1) == (&game.info().id, game.info().revision)
    }

    pub fn first(&self, plies: usize) -> Result<AnyGame, Refusal> {
        let is_within = plies <= self.game.plies();
        Ok(is_within.then(|| self.game.first(plies)).ok_or("The game is not that long.")?)
    }

    /// The position after the first `plies` moves.
    pub fn step(&mut self, plies: usize) -> Result<ReviewStep, Refusal> {
        let game = self.first(plies)?;
        let verdicts = self.review.finish(&mut self.analyst)?;
        let verdict = plies.checked_sub(1).map(|index| &verdicts[index]);
        let for_next = verdicts.get(plies).map(|next| next.scores.before);
        let views = verdict.map(|it| it.scores.after).into_iter().chain(for_next);
        let evaluation = views.reduce(between).unwrap_or(Evaluation::Centipawns(0));
        let mut standing = Standing::new(evaluation, game.variant());
        if plies == self.game.plies()
            && !matches!(game.status(), Status::Ongoing | Status::Checkmate)
        {
            standing.score = "draw".into();
        }
        let faulty = verdict.filter(|it| it.scores.mark().is_some());
        let better = faulty.and_then(|it| it.best_line.first());
        let accuracy = Accuracy::of(verdicts.iter().map(|it| it.scores));
        Ok(ReviewStep {
            scene: Scene::of(&game, self.audience),
            standing,
            better: better.map(|uci| Arrow::new(&game.first(plies - 1), uci)).transpose()?,
            fault: faulty.and_then(|it| it.scores.mark()),
            accuracy: Some(BySide::from_fn(|side| accuracy.of_side(side))),
        })
    }

    /// The step that another move would have made of the one at `plies`.
    pub fn retry(&mut self, plies: usize, text: &str) -> Result<ReviewStep, Refusal> {
        let played = self.first(plies)?.moves().pop().ok_or("There is no move to replace.")?;
        let mut game = self.game.first(plies - 1);
        typed_move::play(&mut game, text)?;
        let (tried, known) = (game.moves().pop(), self.judge(plies - 1)?);
        let judged = Review::of_last_move(&game).finish(&mut self.analyst)?[0].scores;
        // A second search may see things a little differently, and must not contradict the first.
        let fault = match tried.as_ref() {
            tried if tried == known.best_line.first() => None,
            tried if tried == Some(&played) => known.scores.mark(),
            _ => judged.mark(),
        };
        let standing = Standing::new(judged.after, game.variant());
        let scene = Scene::of(&game, self.audience);
        Ok(ReviewStep { scene, standing, fault, better: None, accuracy: None })
    }

    fn judge(&mut self, index: usize) -> Result<Verdict, Refusal> {
        Ok(self.review.finish(&mut self.analyst)?.swap_remove(index))
    }
}

/// Where each player sees only their own hand, each is the more hopeful one, and a graph of the
/// mover's view would zigzag. Elsewhere the two views are the same.
fn between(one: Evaluation, other: Evaluation) -> Evaluation {
    match (one, other) {
        (Evaluation::Centipawns(a), Evaluation::Centipawns(b)) => {
            Evaluation::Centipawns(a.midpoint(b))
        }
        (_, mate @ Evaluation::Mate { .. }) | (mate, _) => mate,
    }
}
