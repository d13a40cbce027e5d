//! The flags of `kachel match` that belong together, each group with its part of the configuration.

#![expect(clippy::struct_excessive_bools, reason = "each is a flag")]

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint, value_parser};

use crate::record::pgn::Notation;
use crate::record::{MAX_PLIES, OpeningFormat};
use crate::tournament::runners::{Intervals, OutputFormat, ResultFormat, RunnerOutput};
use crate::tournament::{
    Adjudication, CommentField, DrawRule, EloModel, MatchConfig, OpeningPolicy, OpeningsConfig,
    PgnConfig, ResignRule, ScheduleConfig, Sprt, TablebaseResults, TablebaseRule,
};

/// A test with no `--games` goes on for this long at most.
const SPRT_GAMES: u32 = 1_000_000;

fn counts() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=1_000_000_000)
}

#[derive(clap::Args)]
pub struct ScheduleArgs {
    /// Games for each pairing [default: 2, or with --sprt until it decides, at most 1000000]
    #[arg(long, value_name = "N", value_parser = counts())]
    pub games: Option<u32>,
    /// The first engine, or the first SEEDS, meet all others [default: a round robin]
    #[arg(long, value_name = "SEEDS", num_args = 0..=1, default_missing_value = "1", value_parser = counts())]
    gauntlet: Option<u32>,
    /// Games that a pairing plays before the next has its turn
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = counts())]
    encounter: u32,
    /// Games in a row that share an opening [default: an encounter of every pairing]
    #[arg(long, value_name = "N", value_parser = counts())]
    repeat: Option<u32>,
    /// Give each encounter, or each round, one opening; this overrides --repeat
    #[arg(long, value_name = "POLICY")]
    opening_policy: Option<OpeningPolicy>,
    /// Do not swap colours after each game
    #[arg(long)]
    no_swap: bool,
    /// Begin with the other colours
    #[arg(long)]
    reverse: bool,
}

impl ScheduleArgs {
    pub fn config(&self, has_test: bool) -> ScheduleConfig {
        ScheduleConfig {
            games: self.games.unwrap_or(if has_test { SPRT_GAMES } else { 2 }) as usize,
            encounter: self.encounter as usize,
            gauntlet: self.gauntlet.map(|seeds| seeds as usize),
            repeat: self.repeat.map(|games| games as usize),
            policy: self.opening_policy,
            swaps: !self.no_swap,
            reverses: self.reverse,
        }
    }
}

#[derive(clap::Args)]
pub struct OpeningArgs {
    /// An EPD or PGN file of openings [default: a book line or a deal, and random plies]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// Play the file's openings in an order that the seed sets, and not from the top
    #[arg(long, requires = "openings")]
    shuffle: bool,
    /// The file's format [default: what its first line shows]
    #[arg(long, value_name = "FORMAT", requires = "openings")]
    opening_format: Option<OpeningFormat>,
    /// Play no more than this of each opening
    #[arg(long, value_name = "N", requires = "openings")]
    opening_plies: Option<usize>,
    /// The first opening to play, after any shuffle [default: 1]
    #[arg(long, value_name = "N", requires = "openings", value_parser = value_parser!(u32).range(1..))]
    opening_start: Option<u32>,
    #[command(flatten)]
    input: crate::cli::input::InputArgs,
}

impl OpeningArgs {
    pub fn config(&self) -> OpeningsConfig {
        OpeningsConfig {
            file: self.openings.clone(),
            format: self.opening_format,
            encoding: self.input.encoding,
            shuffle: self.shuffle,
            plies: self.opening_plies.unwrap_or(usize::MAX),
            first: self.opening_start.map_or(0, |start| start as usize - 1),
        }
    }
}

#[derive(clap::Args)]
pub struct AdjudicationArgs {
    /// Call a game a draw at this length, the opening included
    #[arg(long, value_name = "N", default_value_t = MAX_PLIES as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_PLIES as i64))]
    max_plies: u32,
    /// Call a game won once both engines see one side CP ahead for MOVES moves each
    #[arg(long, value_name = "MOVES,CP")]
    resign: Option<ResignRule>,
    /// With --resign: the loser's scores are enough
    #[arg(long, requires = "resign")]
    one_sided: bool,
    /// From move FROM, call a draw once both engines score within CP for MOVES moves each
    #[arg(long, value_name = "FROM,MOVES,CP")]
    draw: Option<DrawRule>,
    /// End games by the Syzygy tablebases in these folders, separated as in PATH
    #[arg(long, value_name = "FOLDERS", value_hint = ValueHint::DirPath)]
    tb: Option<PathBuf>,
    /// With --tb: the most pieces that are probed
    #[arg(long, value_name = "N", default_value_t = 7)]
    tb_pieces: u8,
    /// With --tb: a win counts even if the fifty-move rule would spoil it
    #[arg(long)]
    tb_ignore_50: bool,
    /// With --tb: only these results end a game
    #[arg(long, value_name = "RESULTS")]
    tb_only: Option<TablebaseResults>,
}

impl AdjudicationArgs {
    pub fn config(&self) -> Adjudication {
        Adjudication {
            max_plies: self.max_plies as usize,
            resign: self.resign,
            is_one_sided: self.one_sided,
            draw: self.draw,
            tablebases: self.tb.clone().map(|path| TablebaseRule {
                path,
                most_pieces: self.tb_pieces.into(),
                ignores_fifty_moves: self.tb_ignore_50,
                only: self.tb_only,
            }),
        }
    }
}

#[derive(clap::Args)]
pub struct SprtArgs {
    /// Stop when it is decided whether the first engine is ELO0 or ELO1 ahead
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = hypotheses)]
    sprt: Option<(f64, f64)>,
    /// How often the test may accept ELO1 though ELO0 holds
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt", value_parser = rate)]
    alpha: f64,
    /// How often the test may accept ELO0 though ELO1 holds
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt", value_parser = rate)]
    beta: f64,
    /// The kind of Elo that the test is in
    #[arg(long, value_name = "MODEL", default_value = "logistic", requires = "sprt")]
    sprt_model: EloModel,
    /// Take the statistics from single games, and not from pairs
    #[arg(long)]
    pub unpaired: bool,
}

fn hypotheses(text: &str) -> Result<(f64, f64), &'static str> {
    let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2000.0);
    let both = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
    both.filter(|(low, high)| low < high)
        .ok_or("expected two Elo figures from -2000 to 2000, the lower first, such as 0,5")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| 0.0 < rate && rate < 1.0)
        .ok_or("expected a number between 0 and 1")
}

impl SprtArgs {
    pub fn config(&self) -> Result<Option<Sprt>, &'static str> {
        let Self { alpha, beta, sprt_model: model, .. } = *self;
        if alpha + beta >= 1.0 {
            return Err("alpha and beta must add up to less than 1");
        }
        Ok(self.sprt.map(|(elo0, elo1)| Sprt { elo0, elo1, alpha, beta, model }))
    }
}

#[derive(clap::Args)]
pub struct PgnArgs {
    /// Append each game to this new file as it ends
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub pgn: Option<PathBuf>,
    /// Go on from the games in the --pgn file, if it exists
    #[arg(long, requires = "pgn")]
    pub resume: bool,
    /// Count the games though an engine's program has been replaced since
    #[arg(long)]
    pub allow_changed_engines: bool,
    /// The --pgn file may hold other games
    #[arg(long, requires = "pgn")]
    append: bool,
    /// Empty these files first, unless the match is resumed
    #[arg(long, value_name = "FILES", value_delimiter = ',')]
    overwrite: Vec<FileKind>,
    /// The Event tag
    #[arg(long, value_name = "TEXT", default_value = "Kachel match")]
    event: String,
    /// The Site tag
    #[arg(long, value_name = "TEXT")]
    site: Option<String>,
    /// How moves are written
    #[arg(long, default_value = "san")]
    notation: Notation,
    /// More for each move's comment than score, depth and time
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    comments: Vec<CommentField>,
    /// Quote in each move's comment the engine's last line that matches
    #[arg(long, value_name = "REGEX")]
    match_line: Vec<regex_lite::Regex>,
    /// Write no comments, and only the standard tags
    #[arg(long, conflicts_with = "resume")]
    minimal: bool,
    /// With --output: print the file's CRC-32 after each game
    #[arg(long)]
    crc32: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FileKind {
    Pgn,
    Epd,
    Log,
}

impl PgnArgs {
    pub fn overwrites(&self, file: FileKind) -> bool {
        self.overwrite.contains(&file) && !self.resume
    }

    pub fn config(&self) -> PgnConfig {
        let mut fields = self.comments.clone();
        fields.sort_unstable();
        fields.dedup();
        PgnConfig {
            file: self.pgn.clone(),
            is_shared: self.append,
            overwrites: self.overwrites(FileKind::Pgn),
            event: self.event.clone(),
            site: self.site.clone(),
            notation: self.notation,
            is_minimal: self.minimal,
            fields,
            quoted_lines: self.match_line.clone(),
            has_checksum: self.crc32,
        }
    }
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Print the result as one JSON object
    #[arg(long, conflicts_with_all = ["output", "debug"])]
    pub json: bool,
    /// Print the lines of another runner, as the match goes
    #[arg(long, value_name = "FORMAT")]
    output: Option<OutputFormat>,
    /// With --output: Elo after every N games, or with --like fastchess pairs; 0 at the end only
    #[arg(long, value_name = "N", default_value_t = 0)]
    rating_interval: usize,
    /// With --output: the score after every N games
    #[arg(long, value_name = "N", default_value_t = 1)]
    score_interval: usize,
    /// With --output: the endings after every N games
    #[arg(long, value_name = "N", default_value_t = 0)]
    ending_interval: usize,
    /// With --output cutechess: the columns of a tournament's table, such as wide or Name,Elo
    #[arg(long, value_name = "FORMAT", default_value = "default")]
    result_format: ResultFormat,
    /// Append each engine's dialogue, the games and the warnings to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub log: Option<PathBuf>,
    /// With --log: what to leave out
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    pub log_without: Vec<LogPart>,
    /// Print each engine's dialogue
    #[arg(long)]
    pub debug: bool,
}

impl OutputArgs {
    pub fn runner_output<'a>(&'a self, config: &'a MatchConfig) -> Option<RunnerOutput<'a>> {
        let intervals = Intervals {
            score: self.score_interval,
            rating: self.rating_interval,
            endings: self.ending_interval,
        };
        let (format, columns) = (self.output?, &self.result_format);
        Some(RunnerOutput { config, format, columns, intervals, reported: None })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogPart {
    Dialogue,
    Games,
    Warnings,
}
