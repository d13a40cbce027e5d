//! What `kachel solve` tells of each position and of the whole suite.

use std::fmt;

use serde::Serialize;

#[derive(Default, Serialize)]
pub struct SolveAttempt {
    pub line: usize,
    pub id: Option<String>,
    pub wanted: String,
    pub solved: bool,
    /// In the game's notation; none if the engine failed.
    #[serde(rename = "move")]
    pub played: Option<String>,
    pub cp: Option<i32>,
    pub mate: Option<i32>,
    pub milliseconds: u64,
    /// What is wrong with the line, or with the engine's answer.
    #[serde(skip)]
    pub error: Option<String>,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl fmt::Display for SolveAttempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.id.clone().unwrap_or_else(|| format!("line {}", self.line));
        let verdict = if self.solved { "solved" } else { "failed" };
        let score =
            self.mate.map(|moves| format!("mate {moves}")).or(self.cp.map(|cp| format!("cp {cp}")));
        let (played, score) = (self.played.as_deref().unwrap_or("-"), score.unwrap_or_default());
        write!(
            f,
            "{name:<12} {verdict}  {played:<8} {score:<9} {:>6} ms  {}",
            self.milliseconds, self.wanted
        )
    }
}

#[derive(Default, Serialize)]
pub struct SuiteResult {
    pub solved: u64,
    pub failed: u64,
    pub mates: MateCounts,
    /// Kept only for JSON.
    pub positions: Vec<SolveAttempt>,
}

/// Of the positions that give a mate's length.
#[derive(Default, Serialize)]
pub struct MateCounts {
    pub given: u64,
    /// Of any length.
    pub found: u64,
    /// Either the suite or the engine is wrong about these.
    pub shorter: u64,
}

impl fmt::Display for SuiteResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MateCounts { given, found, shorter } = self.mates;
        if given > 0 {
            writeln!(
                f,
                "{found} of {given} mates found at any length, {shorter} shorter than given"
            )?;
        }
        write!(f, "{} solved, {} failed", self.solved, self.failed)
    }
}
