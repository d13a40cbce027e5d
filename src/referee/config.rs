//! What a match is made of.

use std::path::PathBuf;

use super::{Adjudication, Sprt};
use crate::client::EngineConfig;
use crate::games::Variant;

#[derive(Clone, Debug)]
pub struct MatchConfig {
    /// Two or more.
    pub engines: Vec<EngineConfig>,
    pub variant: Variant,
    pub chess960: bool,
    /// For each pairing.
    pub games: usize,
    pub concurrency: usize,
    /// If there is none, a resumed match keeps its own and a new one draws one.
    pub seed: Option<u64>,
    pub openings: Option<PathBuf>,
    pub shuffle: bool,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    pub pgn: Option<PathBuf>,
    pub resume: bool,
}
