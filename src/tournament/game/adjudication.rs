//! Ends games early, by their length or by the engines' own scores.

use std::str::FromStr;

use super::TablebaseRule;
use super::ending::GameEnd;
use crate::board::Color;
use crate::games::Rules;
use crate::record::{MAX_PLIES, TypedGame};
use crate::tournament::Runner;
use crate::tournament::client::UciScore;

#[derive(Clone, Debug)]
pub struct Adjudication {
    pub max_plies: usize,
    pub resign: Option<ResignRule>,
    /// Whether the loser's scores are enough to resign.
    pub is_one_sided: bool,
    pub draw: Option<DrawRule>,
    pub tablebases: Option<TablebaseRule>,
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
            [Some(moves), Some(score)] => Ok(Self { moves, score }),
            _ => Err("expected MOVES,CENTIPAWNS, such as 3,600"),
        }
    }
}

impl FromStr for DrawRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match numbers(text)[..] {
            [Some(from), Some(moves), Some(score)] => Ok(Self { from, moves, score }),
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
    pub fn judge<G: Rules>(
        &self,
        game: &TypedGame<G>,
        scores: &[Option<i64>],
        like: Option<Runner>,
    ) -> Option<GameEnd> {
        // fastchess leaves the opening out.
        let plies = if like == Some(Runner::Fastchess) { scores.len() } else { game.moves().len() };
        if let Some(winner) =
            Color::ALL.into_iter().find(|&side| self.has_won(side, game, scores, like))
        {
            Some(GameEnd::AdjudicatedWin(winner))
        } else if self.draw.is_some_and(|rule| rule.is_met(game, scores, like)) {
            Some(GameEnd::AdjudicatedDraw)
        } else {
            (plies >= self.max_plies || game.moves().len() == MAX_PLIES)
                .then_some(GameEnd::MaxPlies)
        }
    }

    fn has_won<G: Rules>(
        &self,
        side: Color,
        game: &TypedGame<G>,
        scores: &[Option<i64>],
        like: Option<Runner>,
    ) -> bool {
        let Some(ResignRule { moves, score: least }) = self.resign else { return false };
        // The other runners let an engine resign only with a move of its own.
        if game.position().side_to_move() != side && (self.is_one_sided || like.is_some()) {
            return false;
        }
        let least = i64::from(least).max((like != Some(Runner::Cutechess)).into());
        let is_ahead = |score: i64| side.pick(score, -score) >= least;
        let (step, count) =
            if self.is_one_sided { (2, moves as usize) } else { (1, 2 * moves as usize) };
        if like != Some(Runner::Fastchess) {
            return streak(scores, step, count, is_ahead);
        }
        // There the two sides need only agree that one of them is far ahead.
        let counts =
            |score: i64| if self.is_one_sided { is_ahead(score) } else { score.abs() >= least };
        streak(scores, 1, 1, |score| side.pick(score, -score) > 0)
            && streak(scores, step, count, counts)
    }

    /// Whether a rule asks for no move at all, which only the other runners allow.
    pub fn has_rule_without_moves(&self) -> bool {
        self.resign.is_some_and(|rule| rule.moves == 0)
            || self.draw.is_some_and(|rule| rule.moves == 0)
    }

    /// Match files hold a hash of this, so a new rule counts only if it is used.
    pub fn identity(&self) -> serde_json::Value {
        let rules = serde_json::json!([
            self.max_plies,
            self.resign.map(|rule| [rule.moves, rule.score]),
            self.draw.map(|rule| [rule.from, rule.moves, rule.score]),
        ]);
        match (self.is_one_sided, self.tablebases.as_ref().map(TablebaseRule::identity)) {
            (false, None) => rules,
            more => serde_json::json!([rules, more]),
        }
    }
}

impl DrawRule {
    fn is_met<G: Rules>(
        self,
        game: &TypedGame<G>,
        scores: &[Option<i64>],
        like: Option<Runner>,
    ) -> bool {
        let (position, plies) = (game.position(), 2 * self.moves as usize);
        let move_number = match like {
            None => position.move_number(),
            Some(Runner::Fastchess) => position.move_number().saturating_sub(1),
            Some(Runner::Cutechess) => game.moves().len() as u32 / 2,
        };
        // The other runners count anew from a capture or a pawn move.
        let has_been_quiet = like.is_none() || position.halfmove_clock() as usize + 1 >= plies;
        let is_after_score = like != Some(Runner::Cutechess) || streak(scores, 1, 1, |_| true);
        move_number >= self.from
            && is_after_score
            && has_been_quiet
            && streak(scores, 1, plies, |score| score.abs() <= self.score.into())
    }
}

/// Whether `count` scores pass the test, from the last one back in steps of `step`.
fn streak(scores: &[Option<i64>], step: usize, count: usize, test: impl Fn(i64) -> bool) -> bool {
    let latest = scores.iter().rev().step_by(step).take(count);
    latest.take_while(|score| score.is_some_and(&test)).count() == count
}
