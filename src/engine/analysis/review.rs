//! Judges the moves of one game, in any order.

use super::{Analyst, Evaluation};
use crate::board::Color;
use crate::engine::EngineError;
use crate::games::{Rules, Status};
use crate::record::AnyGame;

/// The better line is cut to this many plies.
const MAX_LINE_PLIES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    fn for_loss(loss: f64) -> Option<Self> {
        let marks = [(0.15, Self::Blunder), (0.10, Self::Mistake), (0.05, Self::Inaccuracy)];
        marks.into_iter().find(|&(least, _)| loss >= least).map(|(_, mark)| mark)
    }
}

/// What the engine thinks of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub mover: Color,
    /// Of the position after the move; where the game hides something, as the mover saw it.
    pub evaluation: Evaluation,
    /// The winning chances that the move threw away, from 0 to 1.
    pub loss: f64,
    pub mark: Option<Mark>,
    /// The engine's line in place of the move, as UCI text.
    pub best_line: Vec<String>,
}

/// A position's evaluation, and its best line.
type Outlook = (Evaluation, Vec<String>);

pub struct Review {
    game: AnyGame,
    moves: Vec<String>,
    /// Whether the two players see different positions.
    has_secrets: bool,
    /// By the number of moves played.
    outlooks: Vec<Option<Outlook>>,
}

impl Review {
    pub fn new(game: AnyGame) -> Self {
        let has_secrets = with_game!(&game, game => {
            game.start().seen_by(Color::White) != game.start().seen_by(Color::Black)
        });
        Self { moves: game.moves(), has_secrets, outlooks: vec![None; game.plies() + 1], game }
    }

    /// The position after the first `plies` moves, as its side to move sees it.
    pub fn evaluate(
        &mut self,
        plies: usize,
        analyst: &mut Analyst,
    ) -> Result<Evaluation, EngineError> {
        Ok(self.outlook(plies, analyst)?.0)
    }

    /// Judges the move with this `index`, from 0. From the last move to the first is the best order,
    /// since each search then knows what came of the game.
    pub fn judge(&mut self, index: usize, analyst: &mut Analyst) -> Result<Judgement, EngineError> {
        let (before, played) = (self.game.first(index), self.moves[index].clone());
        let evaluation = if self.has_secrets {
            self.after(&before, &played, analyst)?
        } else {
            self.evaluate(index + 1, analyst)?
        };
        let (best, mut best_line) = self.outlook(index, analyst)?;
        let (mover, variant) = (before.side_to_move(), before.variant());
        let loss_against =
            |other: Evaluation| other.chances(mover, variant) - evaluation.chances(mover, variant);
        let mut loss = 0.0;
        if let Some(better) = best_line.first().filter(|&better| *better != played) {
            loss = loss_against(best);
            // The played move got a closer look, which may have found what the other shares.
            if Mark::for_loss(loss).is_some() {
                loss = loss.min(loss_against(self.after(&before, better, analyst)?));
            }
        }
        best_line.truncate(MAX_LINE_PLIES);
        Ok(Judgement {
            mover,
            evaluation,
            loss: loss.max(0.0),
            mark: Mark::for_loss(loss),
            best_line,
        })
    }

    fn outlook(&mut self, plies: usize, analyst: &mut Analyst) -> Result<Outlook, EngineError> {
        if let Some(known) = &self.outlooks[plies] {
            return Ok(known.clone());
        }
        let (game, is_last) = (self.game.first(plies), plies == self.moves.len());
        // Players may go on past a draw that they could claim.
        let outlook = match ending(&game).filter(|_| is_last) {
            Some(result) => (result, Vec::new()),
            None => self.search(&game, Vec::new(), analyst)?,
        };
        Ok(self.outlooks[plies].insert(outlook).clone())
    }

    /// The evaluation after a move, by what its player could see.
    fn after(
        &self,
        before: &AnyGame,
        mv: &str,
        analyst: &mut Analyst,
    ) -> Result<Evaluation, EngineError> {
        let mut game = before.clone();
        game.play_uci(mv).map_err(EngineError::SearchMove)?;
        if let Some(result) = ending(&game) {
            return Ok(result);
        }
        if self.has_secrets
            && let (evaluation, line) = self.search(before, vec![mv.into()], analyst)?
            && !line.is_empty()
        {
            return Ok(match evaluation {
                Evaluation::Mate { winner, moves } if winner == before.side_to_move() => {
                    Evaluation::Mate { winner, moves: moves - 1 }
                }
                evaluation => evaluation,
            });
        }
        Ok(self.search(&game, Vec::new(), analyst)?.0)
    }

    fn search(
        &self,
        game: &AnyGame,
        only_moves: Vec<String>,
        analyst: &mut Analyst,
    ) -> Result<Outlook, EngineError> {
        if self.has_secrets {
            // What the search has learned of later positions would be hindsight.
            analyst.forget();
        }
        Ok(match analyst.search(game, only_moves)? {
            Some(info) => (Evaluation::of(info.score, game.side_to_move()), info.pv),
            None => (Evaluation::Centipawns(0), Vec::new()),
        })
    }
}

/// The evaluation of a game that the rules have ended.
fn ending(game: &AnyGame) -> Option<Evaluation> {
    match game.status() {
        Status::Ongoing => None,
        Status::Checkmate => Some(Evaluation::Mate { winner: !game.side_to_move(), moves: 0 }),
        _ => Some(Evaluation::Centipawns(0)),
    }
}

/// From 0 to 100: it halves with every 6 points of winning chances that `side` loses on an average
/// move. None if it made no move.
pub fn accuracy<'a>(
    judgements: impl IntoIterator<Item = &'a Judgement>,
    side: Color,
) -> Option<f64> {
    let own = judgements.into_iter().filter(|judgement| judgement.mover == side);
    let (moves, loss) = own.fold((0, 0.0), |(moves, loss), own| (moves + 1, loss + own.loss));
    (moves > 0).then(|| 100.0 * (-loss / f64::from(moves) / 0.06).exp2())
}
