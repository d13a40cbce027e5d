//! Ends games early, by their length or by the engines' own scores.

use std::str::FromStr;

use super::ending::GameEnd;
use crate::board::Color;
use crate::client::UciScore;
use crate::games::Rules;
use crate::record::Game;

#[derive(Clone, Copy, Debug)]
pub struct Adjudication {
    pub max_plies: usize,
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
}

/// A side wins once both engines have seen it `score` ahead for `moves` moves each.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    moves: u32,
    score: u32,
}

/// From move `from` on, a draw once both engines have stayed within `score` for `moves` moves each.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    from: u32,
    moves: u32,
    score: u32,
}

fn numbers(text: &str) -> Vec<Option<u32>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

impl FromStr for ResignRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text)[..] {
            [Some(moves @ 1..), Some(score @ 1..)] => Ok(Self { moves, score }),
            _ => Err("expected MOVES,CENTIPAWNS, both above 0, such as 3,600"),
        }
    }
}

impl FromStr for DrawRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text)[..] {
            [Some(from), Some(moves @ 1..), Some(score)] => Ok(Self { from, moves, score }),
            _ => Err("expected FROM,MOVES,CENTIPAWNS, such as 40,8,10"),
        }
    }
}

/// A score in centipawns for White. A mate is beyond every limit.
pub fn for_white(score: UciScore, mover: Color) -> i64 {
    let for_mover = match score {
        UciScore::Centipawns(centipawns) => centipawns.into(),
        UciScore::Mate(1..) => 1 << 40,
        UciScore::Mate(_) => -1 << 40,
    };
    mover.pick(for_mover, -for_mover)
}

impl Adjudication {
    /// Judges a game that goes on by its rules. `scores` has one for each move of the engines.
    pub fn judge<G: Rules>(&self, game: &Game<G>, scores: &[Option<i64>]) -> Option<GameEnd> {
        let lately = |moves: u32, test: &dyn Fn(i64) -> bool| {
            let first = scores.len().checked_sub((moves as usize).saturating_mul(2));
            first.is_some_and(|first| scores[first..].iter().all(|score| score.is_some_and(test)))
        };
        let has_won = |&side: &Color| {
            self.resign.is_some_and(|rule| {
                lately(rule.moves, &|score| side.pick(score, -score) >= rule.score.into())
            })
        };
        let is_dead = |rule: DrawRule| {
            game.position().move_number() >= rule.from
                && lately(rule.moves, &|score| score.abs() <= rule.score.into())
        };
        if let Some(winner) = Color::ALL.into_iter().find(has_won) {
            Some(GameEnd::AdjudicatedWin(winner))
        } else if self.draw.is_some_and(is_dead) {
            Some(GameEnd::AdjudicatedDraw)
        } else {
            (game.moves().len() >= self.max_plies).then_some(GameEnd::MaxPlies)
        }
    }

    /// Match files hold a hash of this, so it never changes.
    pub fn identity(&self) -> serde_json::Value {
        serde_json::json!([
            self.max_plies,
            self.resign.map(|rule| [rule.moves, rule.score]),
            self.draw.map(|rule| [rule.from, rule.moves, rule.score]),
        ])
    }
}
