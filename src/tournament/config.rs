//! What a match is made of.

use std::path::PathBuf;
use std::time::Duration;

use super::files::CommentField;
use super::game::Adjudication;
use super::stats::Sprt;
use crate::games::Variant;
use crate::record::OpeningFormat;
use crate::record::pgn::Notation;
use crate::tournament::client::EngineConfig;

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct MatchConfig {
    /// Two or more.
    pub engines: Vec<EngineConfig>,
    pub variant: Variant,
    pub chess960: bool,
    pub like: Option<Runner>,
    pub schedule: ScheduleConfig,
    pub concurrency: usize,
    /// Between two games of one worker.
    pub wait: Duration,
    /// If there is none, a resumed match keeps its own and a new one draws one.
    pub seed: Option<u64>,
    pub openings: OpeningsConfig,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// Whether the statistics take single games even where the schedule has pairs.
    pub unpaired: bool,
    pub pv_checks: Option<PvChecks>,
    /// The faults of an engine that end the whole match.
    pub stops_at: Option<Faults>,
    /// Whether games count though an engine's program has been replaced.
    pub allows_changed_engines: bool,
    pub pgn: PgnConfig,
    pub resume: bool,
    /// For the last position of each game.
    pub epd: Option<OutputFile>,
    pub log: Option<OutputFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PvChecks {
    /// A PV is legal, stops where the game ends, and begins with the move that is played.
    Moves,
    /// And it ends in the mate that its score announces.
    MovesAndMates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Faults {
    /// A crash, a hang or a flood.
    Crashes,
    All,
}

/// A file of lines.
#[derive(Clone, Debug)]
pub struct OutputFile {
    pub path: PathBuf,
    /// Whether it is emptied first.
    pub overwrites: bool,
}

/// Another referee whose customs a match follows: the order of games, colours and openings, the
/// counting of moves for adjudication, and the words of the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Runner {
    Cutechess,
    Fastchess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduleConfig {
    /// For each pairing.
    pub games: usize,
    /// How many games a pairing plays before the next one has its turn.
    pub encounter: usize,
    /// How many of the first engines run a gauntlet; none in a round robin.
    pub gauntlet: Option<usize>,
    /// How many games in a row share an opening, if not as many as is the custom.
    pub repeat: Option<usize>,
    /// It overrides `repeat`.
    pub policy: Option<OpeningPolicy>,
    pub swaps: bool,
    pub reverses: bool,
}

/// What gets one opening for all of its games, as in Cute Chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum OpeningPolicy {
    Encounter,
    Round,
}

impl OpeningPolicy {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Encounter => "encounter",
            Self::Round => "round",
        }
    }
}

#[derive(Clone, Debug)]
pub struct OpeningsConfig {
    pub file: Option<PathBuf>,
    pub format: Option<OpeningFormat>,
    pub encoding: Option<crate::record::Encoding>,
    pub shuffle: bool,
    pub plies: usize,
    /// From 0, after any shuffle.
    pub first: usize,
}

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct PgnConfig {
    pub file: Option<PathBuf>,
    /// Whether the file may hold other games.
    pub is_shared: bool,
    /// Whether a file that is not resumed is emptied.
    pub overwrites: bool,
    pub event: String,
    pub site: Option<String>,
    pub notation: Notation,
    /// No comments, and no tags but the seven standard ones and the start.
    pub is_minimal: bool,
    pub fields: Vec<CommentField>,
    /// A move's comment quotes the last line of the engine that each of these matches.
    pub quoted_lines: Vec<regex_lite::Regex>,
    pub has_checksum: bool,
}
