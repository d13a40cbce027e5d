//! One puzzle of the drill: a position of a library game, in which the best move was missed.

use serde::Serialize;

use crate::engine::analysis::coach::{Coach, Moment};
use crate::engine::analysis::{ReviewedGame, Theme};
use crate::games::Variant;
use crate::record::AnyGame;
use crate::record::pgn::Tree;
use crate::web::Refusal;
use crate::web::game::typed_move;
use crate::web::view::moves::Arrow;
use crate::web::view::position::BoardPosition;
use crate::web::view::scene::{Audience, Scene};

/// A puzzle as it is set. It does not tell the solution.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PuzzleTask {
    #[serde(flatten)]
    position: BoardPosition,
    variant: Variant,
    fen: String,
    /// Its players and its date.
    game: String,
    /// Whether the solution is the quickest mate, so that another move may win too and be wrong.
    is_mate: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PuzzleAnswer {
    pub is_solved: bool,
    /// None if the player gave up.
    tried: Option<Arrow>,
    /// The game's own move, and what was wrong with it.
    played: Arrow,
    why: Option<String>,
    best: Arrow,
    /// The position after the best move.
    scene: Scene,
}

pub struct Puzzle {
    moment: Moment,
    /// Up to the puzzle's position.
    game: AnyGame,
}

impl Puzzle {
    pub fn find(tree: &Tree, ply: usize) -> Result<Self, Refusal> {
        let find = || {
            let mut coach = Coach::new(None);
            coach.add("", tree, &ReviewedGame::read(tree)?);
            let moment = coach.puzzles().iter().find(|it| it.ply == ply)?.clone();
            let played = tree.main_line().nth(ply - 1)?;
            Some(Self { moment, game: tree.game_at(tree[played].parent()?) })
        };
        Ok(find().ok_or("The game has changed, and this puzzle is no longer in it.")?)
    }

    /// The text under which the drill knows it.
    pub fn key(&self) -> String {
        self.moment.position()
    }

    pub fn task(&self) -> PuzzleTask {
        PuzzleTask {
            position: BoardPosition::of(&self.game, self.audience(), true),
            variant: self.moment.variant,
            fen: self.moment.fen.clone(),
            game: self.moment.game.clone(),
            is_mate: self.moment.cause == Theme::MissedMate,
        }
    }

    /// A move that is not legal is refused, and is no try.
    pub fn answer(&self, tried: Option<&str>) -> Result<PuzzleAnswer, Refusal> {
        let after = |text: &str| {
            let mut game = self.game.clone();
            typed_move::play(&mut game, text)?;
            let uci = game.moves().pop().unwrap_or_default();
            Ok::<_, Refusal>((Arrow::new(&self.game, &uci)?, uci, game))
        };
        let (best, best_uci, solved) = after(&self.moment.best)?;
        let tried = tried.map(after).transpose()?;
        Ok(PuzzleAnswer {
            is_solved: tried.as_ref().is_some_and(|(_, uci, _)| *uci == best_uci),
            tried: tried.map(|(arrow, ..)| arrow),
            played: after(self.moment.played_san())?.0,
            why: self.moment.why.clone(),
            best,
            scene: Scene::of(&solved, self.audience()),
        })
    }

    /// The solution follows from what the player could see.
    fn audience(&self) -> Audience {
        Audience::Player(self.game.side_to_move())
    }
}
