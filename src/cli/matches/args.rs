//! The flags of `kachel match`, and the configuration that they fill.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use super::option_groups::{
    AdjudicationArgs, FileKind, OpeningArgs, OutputArgs, PgnArgs, ScheduleArgs, SprtArgs,
};
use crate::games::{Conventions, Variant};
use crate::tournament::client::EngineConfig;
use crate::tournament::{CommentField, Faults, MatchConfig, OutputFile, PvChecks, Runner};

/// The flags that `-h` shows.
const COMMON_FLAGS: [&str; 12] = [
    "engine",
    "each",
    "variant",
    "concurrency",
    "games",
    "openings",
    "resign",
    "draw",
    "sprt",
    "pgn",
    "resume",
    "json",
];

const AFTER_SHORT_HELP: &str = "\
Engine keys: cmd=PROGRAM, name=NAME, option.NAME=VALUE, tc=SECONDS+INCREMENT, st=SECONDS, nodes=N

Example:
  kachel match --engine name=Kachel --engine cmd=stockfish --each tc=10+0.1 --games 100

--help shows all flags and keys. The lines of cutechess-cli and fastchess are read too.";

const AFTER_HELP: &str = "\
Engine keys:
  cmd=PROGRAM            the engine, looked for in dir, then here or on PATH; no shell reads it
                         [default: this program]
  name=NAME              its name in the results [default: what it calls itself];
                         a name that is used again gets (2) after it
  arg=WORD               one argument; repeat the key for more
  args='WORD WORD'       several arguments, with quotes as in a shell
  dir=DIRECTORY          its working directory
  option.NAME=VALUE      a UCI option, in any letter case; an empty value presses a button
  tc=[MOVES/]SECS[+INC]  its clock; seconds may be written 1:30
                         [default: 10+0.1, if it has no other limit]
  st=SECONDS             a fixed time for each move
  nodes=N, depth=N       limits for each move
  timemargin=MS          how late a move may come [default: 0, or 100 with st]
  timeout=SECONDS        how long it may be silent when no clock runs [default: 30]
  ponder                 it thinks on its opponent's time
  restart=on             a new process for each game
  stderr=FILE            where its standard error is appended
  initstr=TEXT           a line that it gets before uci
  whitepov               its scores are White's
  starttimeout=SECONDS, readytimeout=SECONDS
                         the timeout for uciok and for readyok

A line that begins with a flag of one dash is read as cutechess-cli and fastchess read it.

Examples:
  kachel match --engine name=Kachel --engine cmd=stockfish --each tc=10+0.1 --games 100
  kachel match --variant schachen --engine nodes=4000 --engine nodes=1000 --pgn games.pgn
  kachel match --engine cmd=./new --engine cmd=./old --each tc=1+0.01 option.OwnBook=false \\
      --sprt 0,5 --concurrency 4 --pgn test.pgn --resume
  kachel match -engine cmd=./new -engine cmd=./old -each tc=8+0.08 -rounds 500 -repeat \\
      -openings file=book.epd format=epd -pgnout file=test.pgn -resume";

#[derive(clap::Args)]
#[command(after_help = AFTER_SHORT_HELP, after_long_help = AFTER_HELP)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
    /// Keys for all engines; an engine's own keys override them
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// chess, sliding-gap or schachen
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
    /// Play Chess960
    #[arg(long)]
    chess960: bool,
    /// Games to play at once, up to 1024
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Makes the openings repeat exactly [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Order games, colours and openings, adjudicate and keep records as this runner does
    #[arg(long, value_name = "RUNNER")]
    like: Option<Runner>,
    /// Pause between games
    #[arg(long, value_name = "MS", default_value_t = 0)]
    wait: u32,
    /// Warn of a PV that is illegal, runs past the game's end, misses its mate or does not begin
    /// with the move played, and of both engines claiming mate. Not in Schachen
    #[arg(long)]
    check_pvs: bool,
    /// Stop when an engine crashes or hangs
    #[arg(long)]
    no_recover: bool,
    /// Stop at any fault of an engine
    #[arg(long)]
    strict: bool,
    /// Append the last position of each game to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    epd: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Schedule")]
    pub schedule: ScheduleArgs,
    #[command(flatten, next_help_heading = "Openings")]
    openings: OpeningArgs,
    #[command(flatten, next_help_heading = "Adjudication")]
    adjudication: AdjudicationArgs,
    #[command(flatten, next_help_heading = "Statistics")]
    sprt: SprtArgs,
    #[command(flatten, next_help_heading = "Record")]
    pub pgn: PgnArgs,
    #[command(flatten, next_help_heading = "Output")]
    pub output: OutputArgs,
}

/// The words after each `--engine`. The derive macro would run them together.
struct Engines(Vec<Vec<String>>);

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").required(true);
        let help = "An engine and its keys. More than two play a round robin";
        command.arg(engine.num_args(0..).action(ArgAction::Append).help(help))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl Args {
    /// Leaves all but the common flags to `--help`.
    pub fn shorten_help(command: Command) -> Command {
        command.mut_args(|flag| {
            if COMMON_FLAGS.contains(&flag.get_id().as_str()) {
                flag
            } else {
                flag.hide_short_help(true)
            }
        })
    }

    pub fn config(&self) -> Result<MatchConfig, String> {
        let (sprt, conventions) = (self.sprt.config()?, Conventions::of(self.variant));
        let (pgn, adjudication) = (self.pgn.config(), self.adjudication.config());
        if self.engines.0.len() < 2 {
            return Err("a match needs --engine at least twice".into());
        } else if self.engines.0.len() > 2 && sprt.is_some() {
            return Err("--sprt compares two engines, not more".into());
        } else if self.chess960 && !conventions.has_chess960 {
            return Err(format!("--chess960 does not go with {}", self.variant));
        } else if adjudication.tablebases.is_some() && !conventions.has_chess_endings {
            return Err(format!("--tb does not go with {}", self.variant));
        } else if adjudication.has_rule_without_moves() && self.like.is_none() {
            return Err("--resign and --draw need at least 1 move".into());
        }
        let pv_checks = match self.like {
            _ if self.check_pvs => Some(PvChecks::MovesAndMates),
            Some(Runner::Fastchess) => Some(PvChecks::Moves),
            Some(Runner::Cutechess) | None => None,
        };
        let output_file = |path: &Option<PathBuf>, kind| {
            path.clone().map(|path| OutputFile { path, overwrites: self.pgn.overwrites(kind) })
        };
        let keeps_lines = pv_checks.is_some()
            || !pgn.quoted_lines.is_empty()
            || pgn.fields.contains(&CommentField::Pv);
        let parse = |own| {
            let engine = EngineConfig::parse(self.each.iter().chain(own).map(String::as_str))?;
            Ok(EngineConfig { keeps_lines, forgives_options: self.like.is_some(), ..engine })
        };
        Ok(MatchConfig {
            engines: self.engines.0.iter().map(parse).collect::<Result<_, String>>()?,
            variant: self.variant,
            chess960: self.chess960,
            like: self.like,
            schedule: self.schedule.config(sprt.is_some()),
            concurrency: self.concurrency.into(),
            wait: Duration::from_millis(self.wait.into()),
            seed: self.seed,
            openings: self.openings.config(),
            adjudication,
            sprt,
            unpaired: self.sprt.unpaired,
            pv_checks,
            stops_at: self
                .strict
                .then_some(Faults::All)
                .or(self.no_recover.then_some(Faults::Crashes)),
            allows_changed_engines: self.pgn.allow_changed_engines,
            pgn,
            resume: self.pgn.resume,
            epd: output_file(&self.epd, FileKind::Epd),
            log: output_file(&self.output.log, FileKind::Log),
        })
    }
}
