//! `kachel match`: referees a match between UCI engines.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use crate::client::EngineConfig;
use crate::games::{Conventions, Variant};
use crate::record::MAX_PLIES;
use crate::referee::{self, Adjudication, DrawRule, MatchConfig, MatchProgress, ResignRule, Sprt};

/// For each pairing. A test with no `--games` goes on for this long at most.
const MAX_GAMES: u32 = 1_000_000;

const AFTER_HELP: &str = "\
Engine keys:
  cmd=PROGRAM            the engine [default: this program]
  name=NAME              its name in the results [default: what it calls itself]
  arg=WORD               one argument; repeat the key for more
  dir=DIRECTORY          its working directory
  option.NAME=VALUE      a UCI option
  tc=[MOVES/]SECS[+INC]  its clock [default: 10+0.1, if it has no other limit]
  st=SECONDS             a fixed time for each move
  nodes=N, depth=N       limits for each move
  timemargin=MS          how late a move may come [default: 0, or 100 with st]
  timeout=SECONDS        how long it may be silent when no clock runs [default: 30]
  ponder                 it thinks on its opponent's time

Examples:
  kachel match --engine name=Kachel --engine cmd=stockfish --each tc=10+0.1 --games 100
  kachel match --variant schachen --engine nodes=4000 --engine nodes=1000 --pgn games.pgn
  kachel match --engine cmd=./new --engine cmd=./old --each tc=1+0.01 option.OwnBook=false \\
      --sprt 0,5 --concurrency 4 --pgn test.pgn --resume";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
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
    /// Games for each pairing, two to an opening [default: 2, or with --sprt until it decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_GAMES.into()))]
    games: Option<u32>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Makes the openings repeat exactly [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// An EPD or PGN file of openings [default: a book line or a deal, and random plies]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// Play the file's openings in an order that the seed sets, and not from the top
    #[arg(long, requires = "openings")]
    shuffle: bool,
    /// Stop when it is decided whether the first engine is ELO0 or ELO1 ahead
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Call a game a draw at this length, the opening included
    #[arg(long, value_name = "N", default_value_t = MAX_PLIES as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_PLIES as i64))]
    max_plies: u32,
    /// Call a game won once both engines see one side CP ahead for MOVES moves each
    #[arg(long, value_name = "MOVES,CP")]
    resign: Option<ResignRule>,
    /// From move FROM, call a draw once both engines score within CP for MOVES moves each
    #[arg(long, value_name = "FROM,MOVES,CP")]
    draw: Option<DrawRule>,
    /// Append each game to this new file as it ends
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pgn: Option<PathBuf>,
    /// Go on from the games in the --pgn file, if it exists
    #[arg(long, requires = "pgn")]
    resume: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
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
    fn config(&self) -> Result<MatchConfig, String> {
        let engines = &self.engines.0;
        if engines.len() < 2 {
            return Err("a match needs --engine at least twice".into());
        } else if engines.len() > 2 && self.sprt.is_some() {
            return Err("--sprt compares two engines, not more".into());
        } else if self.chess960 && !Conventions::of(self.variant).has_chess960 {
            return Err(format!("--chess960 does not go with {}", self.variant));
        }
        let parse = |own| EngineConfig::parse(self.each.iter().chain(own).map(String::as_str));
        Ok(MatchConfig {
            engines: engines.iter().map(parse).collect::<Result<_, _>>()?,
            variant: self.variant,
            chess960: self.chess960,
            games: self.games.or(self.sprt.map(|_| MAX_GAMES)).unwrap_or(2) as usize,
            concurrency: self.concurrency.into(),
            seed: self.seed,
            openings: self.openings.clone(),
            shuffle: self.shuffle,
            adjudication: Adjudication {
                max_plies: self.max_plies as usize,
                resign: self.resign,
                draw: self.draw,
            },
            sprt: self.sprt,
            pgn: self.pgn.clone(),
            resume: self.resume,
        })
    }
}

pub fn run(args: &Args) -> super::Outcome {
    let usage = |reason| clap::Error::raw(ErrorKind::ValueValidation, format!("{reason}\n"));
    let config = args.config().map_err(usage)?;
    let called_off = catch_interrupts();
    let bar = progress_bar(config.sprt.is_some() && args.games.is_none());
    let standings = referee::run(&config, called_off, &mut |progress| match progress {
        MatchProgress::Standings(standings) => {
            tracing::info!("{} games: {}", standings.games(), standings.line());
            let is_first = bar.length().is_none();
            bar.set_length(standings.planned_games() as u64);
            bar.set_position(standings.games() as u64);
            bar.set_message(standings.line());
            if is_first {
                bar.reset_eta();
            }
        }
        MatchProgress::Warning(text) => {
            drop(bar.suspend(|| writeln!(io::stderr(), "warning: {text}")));
        }
    });
    bar.finish_and_clear();
    let standings = standings?;
    let report = if args.json { standings.json().to_string() } else { standings.table() };
    writeln!(io::stdout(), "{report}")?;
    if called_off.load(Ordering::Relaxed) {
        let advice = if args.pgn.is_some() { "; add --resume to go on" } else { "" };
        return Err(format!("the match was interrupted{advice}").into());
    }
    Ok(ExitCode::SUCCESS)
}

/// Without the handler an interrupt loses only the final table, so failing to set it is no error.
fn catch_interrupts() -> &'static AtomicBool {
    static CALLED_OFF: AtomicBool = AtomicBool::new(false);
    // SAFETY: ignoring a signal runs no code, and no other thread sets handlers.
    #[cfg(unix)]
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    #[cfg(unix)]
    let under_nohup = ignore_hangups() == libc::SIG_IGN;
    let _ = ctrlc::set_handler(|| {
        CALLED_OFF.store(true, Ordering::Relaxed);
        // The match may be stuck in reading a file.
        std::thread::sleep(Duration::from_secs(5));
        std::process::exit(1);
    });
    #[cfg(unix)]
    if under_nohup {
        ignore_hangups();
    }
    &CALLED_OFF
}

fn progress_bar(is_open_ended: bool) -> ProgressBar {
    let template = if is_open_ended {
        "{pos} games, {msg}"
    } else {
        "{bar:24} {pos}/{len} ({eta} left) {msg}"
    };
    let style = ProgressStyle::with_template(template);
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
