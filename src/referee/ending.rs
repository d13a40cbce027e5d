//! The ways in which a refereed game ends, and their words in the record.

use std::fmt;

use crate::board::Color;
use crate::client::Offence;
use crate::games::Status;
use crate::record::pgn::GameResult;

#[derive(Debug)]
pub enum GameEnd {
    /// With the side to move in the final position.
    ByRule(Status, Color),
    Forfeit(Offence, Color),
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
            Self::AdjudicatedWin(winner) => GameResult::Win(winner),
            _ => GameResult::Draw,
        }
    }

    /// The word under which the ending is counted.
    pub const fn word(&self) -> &'static str {
        match self {
            Self::ByRule(status, _) => status.word(),
            Self::Forfeit(Offence::Crash(_), _) => "crash",
            Self::Forfeit(Offence::Hang(_), _) => "hang",
            Self::Forfeit(Offence::Flood, _) => "flood",
            Self::Forfeit(Offence::Late, _) => "time-forfeit",
            Self::Forfeit(Offence::IllegalMove(_), _) => "illegal-move",
            Self::MaxPlies => "max-plies",
            Self::AdjudicatedWin(_) => "adjudicated-win",
            Self::AdjudicatedDraw => "adjudicated-draw",
        }
    }

    /// The value of PGN's `Termination` tag.
    pub const fn termination(&self) -> &'static str {
        match self {
            Self::ByRule(..) => "normal",
            Self::Forfeit(Offence::Late, _) => "time forfeit",
            Self::Forfeit(Offence::IllegalMove(_) | Offence::Flood, _) => "rules infraction",
            Self::Forfeit(..) => "abandoned",
            _ => "adjudication",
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
            Self::MaxPlies => f.write_str("Draw at the greatest length"),
            Self::AdjudicatedWin(winner) => write!(f, "{winner} wins by adjudication"),
            Self::AdjudicatedDraw => f.write_str("Draw by adjudication"),
        }
    }
}
