//! Matches between programs, which `kachel match` referees.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// For the first engine.
#[derive(serde::Deserialize)]
pub struct MatchResult {
    pub games: i32,
    pub wins: i32,
    pub losses: i32,
    /// None if one engine won every game.
    pub elo: Option<f64>,
}

/// A match that still needs its engines.
pub fn command(kachel: &Path, games: u32, seed: u64) -> Command {
    let mut command = Command::new(kachel);
    command.args(["match", "--json", "--games", &games.to_string(), "--seed", &seed.to_string()]);
    command
}

/// Settings for a test of strength: no book, no contempt, all cores, and clear games cut short.
pub fn quick_games(command: &mut Command, limit: &str) {
    command.args(["--each", limit, "option.OwnBook=false", "option.Contempt=0"]);
    command.args(["--resign", "3,500", "--draw", "34,6,15"]);
    command.args(["--concurrency", &rayon::current_num_threads().to_string()]);
}

pub fn run(mut command: Command) -> Result<MatchResult> {
    let output = command.output();
    let output =
        output.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(
        output.status.success(),
        "the match failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}
