//! The dial's matches, which `kachel match` referees: they need another engine, or adjudication.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::opponent::Conditions;
use crate::matches::{self, MatchResult};

/// From here on a player wins a won game, so that it need not be played out.
const CONVERTS_FROM: u32 = 2000;

#[derive(Clone, Debug, clap::Args)]
pub struct Referee {
    /// The program that referees and plays the dial's matches
    #[arg(long, default_value = "kachel")]
    kachel: PathBuf,
    #[arg(long, default_value = "stockfish")]
    stockfish: PathBuf,
    /// Openings for the dial's matches [default: the referee's own]
    #[arg(long)]
    openings: Option<PathBuf>,
}

impl Referee {
    /// The first rating's percentage against the second. Only its own nodes limit each.
    pub fn dial_against_itself(&self, ratings: [u32; 2], conditions: &Conditions) -> Result<f64> {
        let mut command = self.command(conditions);
        for rating in ratings {
            command.args(["--engine", &format!("option.UCI_Elo={rating}")]);
        }
        command.args(["--each", "nodes=10000000", "option.OwnBook=false"]);
        if ratings.iter().all(|&rating| rating >= CONVERTS_FROM) {
            command.args(["--resign", "3,300", "--draw", "30,5,25"]);
        }
        let MatchResult { games, wins, losses, .. } = matches::run(command)?;
        Ok(50.0 + 50.0 * f64::from(wins - losses) / f64::from(games))
    }

    /// The dial's lead in Elo over Stockfish at the same rating; infinite if one won every game.
    pub fn dial_against_stockfish(&self, rating: u32, conditions: &Conditions) -> Result<f64> {
        let mut command = self.command(conditions);
        command.args(["--engine", "option.OwnBook=false"]);
        command.args(["--engine", &format!("cmd={}", self.stockfish.display())]);
        command.args(["--each", "tc=1+0.01", &format!("option.UCI_Elo={rating}")]);
        command.args(["--resign", "4,800"]);
        Ok(matches::run(command)?.elo.unwrap_or(f64::INFINITY))
    }

    fn command(&self, conditions: &Conditions) -> Command {
        let mut command = matches::command(&self.kachel, conditions.count, conditions.seed);
        command.args(["--max-plies", "400", "--each", "option.UCI_LimitStrength=true"]);
        if let Some(openings) = &self.openings {
            command.args(["--shuffle", "--openings"]).arg(openings);
        }
        command
    }
}
