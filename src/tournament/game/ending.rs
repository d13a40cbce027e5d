//! The ways in which a refereed game ends, and their words in the record.

use std::fmt;

use crate::board::Color;
use crate::games::Status;
use crate::record::pgn::GameResult;
use crate::tournament::Runner;
use crate::tournament::client::Offence;

#[derive(Debug)]
pub enum GameEnd {
    /// With the side to move in the final position.
    ByRule(Status, Color),
    Forfeit(Offence, Color),
    /// This side has forfeited, but the other could never mate.
    DrawnForfeit(Offence, Color),
    /// With the winner.
    Tablebase(Option<Color>),
    MaxPlies,
    AdjudicatedWin(Color),
    AdjudicatedDraw,
}

impl GameEnd {
    pub fn result(&self) -> GameResult {
        match *self {
            Self::ByRule(Status::Checkmate, loser) | Self::Forfeit(_, loser) => {
                GameResult::Win(!loser)
            }
            Self::AdjudicatedWin(winner) | Self::Tablebase(Some(winner)) => GameResult::Win(winner),
            _ => GameResult::Draw,
        }
    }

    /// What an engine has done to end the game, and its side.
    pub const fn offence(&self) -> Option<(&Offence, Color)> {
        match self {
            Self::Forfeit(offence, side) | Self::DrawnForfeit(offence, side) => {
                Some((offence, *side))
            }
            _ => None,
        }
    }

    /// The word under which the ending is counted.
    pub const fn word(&self) -> &'static str {
        match self {
            Self::ByRule(status, _) => status.word(),
            Self::Forfeit(offence, _) | Self::DrawnForfeit(offence, _) => match offence {
                Offence::Crash(_) => "crash",
                Offence::Hang(_) => "hang",
                Offence::Flood => "flood",
                Offence::Late => "time-forfeit",
                Offence::IllegalMove(_) => "illegal-move",
            },
            Self::Tablebase(_) => "tablebase",
            Self::MaxPlies => "max-plies",
            Self::AdjudicatedWin(_) => "adjudicated-win",
            Self::AdjudicatedDraw => "adjudicated-draw",
        }
    }

    /// The value of PGN's `Termination` tag, in the standard's words or the other runners'.
    pub const fn termination(&self, as_runners: bool) -> &'static str {
        match self {
            Self::ByRule(..) => "normal",
            Self::Forfeit(offence, _) | Self::DrawnForfeit(offence, _) => match offence {
                Offence::Late => "time forfeit",
                Offence::IllegalMove(_) if as_runners => "illegal move",
                Offence::IllegalMove(_) | Offence::Flood if !as_runners => "rules infraction",
                _ => "abandoned",
            },
            _ => "adjudication",
        }
    }

    /// As cutechess-cli and fastchess put it, since scripts look for their words.
    pub fn runners_words(&self, like: Option<Runner>) -> String {
        match self {
            Self::ByRule(Status::Repetition, _) => "Draw by 3-fold repetition".into(),
            Self::ByRule(Status::FiftyMoves, _) => "Draw by fifty moves rule".into(),
            Self::ByRule(Status::InsufficientMaterial, _) => {
                "Draw by insufficient mating material".into()
            }
            Self::Forfeit(Offence::Crash(_), loser) => format!("{loser} disconnects"),
            Self::Forfeit(Offence::Hang(_) | Offence::Flood, loser) => {
                format!("{loser}'s connection stalls")
            }
            Self::Forfeit(Offence::IllegalMove(_), loser) => {
                format!("{loser} makes an illegal move")
            }
            Self::DrawnForfeit(offence, side) => match offence {
                Offence::Late => "Draw by timeout".into(),
                Offence::Crash(_) => "Draw by disconnection".into(),
                Offence::Hang(_) | Offence::Flood => "Draw by stalled connection".into(),
                Offence::IllegalMove(_) => format!("Draw: {side} makes an illegal move"),
            },
            Self::MaxPlies if like == Some(Runner::Cutechess) => {
                "Draw by adjudication: maximal game length".into()
            }
            Self::MaxPlies => Self::AdjudicatedDraw.to_string(),
            _ => self.to_string(),
        }
    }
}

/// The comment that closes the game.
impl fmt::Display for GameEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ByRule(Status::Checkmate, loser) => write!(f, "{} mates", !*loser),
            Self::ByRule(status, _) => write!(f, "Draw by {}", status.word().replace('-', " ")),
            Self::Forfeit(offence, loser) => write!(f, "{loser} {offence}"),
            Self::DrawnForfeit(Offence::Late, side) => {
                write!(f, "Draw: {side} is out of time, but {} cannot mate", !*side)
            }
            Self::DrawnForfeit(offence, side) => {
                write!(f, "Draw: {side} {offence}, but {} cannot mate", !*side)
            }
            Self::Tablebase(Some(winner)) => write!(f, "{winner} wins by adjudication: SyzygyTB"),
            Self::Tablebase(None) => f.write_str("Draw by adjudication: SyzygyTB"),
            Self::MaxPlies => f.write_str("Draw at the greatest length"),
            Self::AdjudicatedWin(winner) => write!(f, "{winner} wins by adjudication"),
            Self::AdjudicatedDraw => f.write_str("Draw by adjudication"),
        }
    }
}
