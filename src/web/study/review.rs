//! The review of a game, in short pieces, and the verdict on a move that the player tries instead.

use std::time::Duration;

use serde::Serialize;

use super::address;
use super::recent::Recent;
use super::standing::Standing;
use crate::engine::Limits;
use crate::engine::analysis::{Analyst, Mark, Review, ReviewedGame, Verdict, main_games};
use crate::games::Rules;
use crate::platform::Instant;
use crate::record::AnyGame;
use crate::record::pgn::Tree;
use crate::web::Refusal;
use crate::web::game::typed_move;
use crate::web::view::scene::{Audience, Scene};

/// No search begins after this long, so that other requests need not wait.
const PIECE: Duration = Duration::from_millis(120);

/// Those under way. Each could be begun again, and would come to the same verdicts.
#[derive(Default)]
pub struct Reviews(Recent<(Review, Analyst)>);

/// All that a review's verdicts depend on.
pub fn subject(tree: &Tree) -> String {
    format!("{} {}", tree.start_fen(), address::of(tree, tree.end()))
}

pub fn is_reviewed(tree: &Tree) -> bool {
    ReviewedGame::read(tree).is_some()
}

impl Reviews {
    /// How much is done, and the verdicts once that is all.
    pub fn advance(&mut self, tree: &Tree) -> Result<(f64, Option<Vec<Verdict>>), Refusal> {
        let (started, subject) = (Instant::now(), subject(tree));
        let (review, analyst) = self.0.get_or_insert(&subject, || {
            let analyst = Analyst::new(tree.variant(), Limits::default(), &[])?;
            Ok((Review::new(&main_games(tree)), analyst))
        })?;
        review.step(analyst)?;
        while !review.is_done() && started.elapsed() < PIECE {
            review.step(analyst)?;
        }
        if !review.is_done() {
            return Ok((review.progress(), None));
        }
        Ok((1.0, self.0.remove(&subject).map(|(review, _)| review.verdicts())))
    }
}

/// The position after a move, and the verdict on it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Retried {
    scene: Scene,
    san: String,
    #[serde(flatten)]
    standing: Standing,
    fault: Option<Mark>,
}

pub fn retry(mut game: AnyGame, text: &str) -> Result<Retried, Refusal> {
    typed_move::play(&mut game, text)?;
    let mut analyst = Analyst::new(game.variant(), Limits::default(), &[])?;
    let scores = Review::of_last_move(&game).finish(&mut analyst)?[0].scores;
    let san = with_game!(&game, game => game.history().last().map(|(before, mv)| before.san(mv)));
    Ok(Retried {
        scene: Scene::of(&game, Audience::Anyone),
        san: san.unwrap_or_default(),
        standing: Standing::new(scores.after, game.variant()),
        fault: scores.mark(),
    })
}
