//! `kachel solve`: runs an EPD suite on a UCI engine.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use indicatif::{ProgressBar, ProgressStyle};

use super::limit::SearchArgs;
use crate::games::{Rules, Variant};
use crate::record::{Epd, FileError};
use crate::tournament::client::{EngineConfig, GameClock, UciClient, UciScore};
use crate::tournament::suite::{Problem, SolveAttempt, SuiteResult};

const DEFAULT_NODES: u64 = 500_000;

#[derive(clap::Args)]
#[command(after_help = "\
A position is solved by one of its bm moves and none of its am moves. If it has only dm N or bm #N,
the engine must report a mate that short. With no limit, each gets 500,000 nodes.

Examples:
  kachel solve wac.epd --movetime 250
  kachel solve wac.epd --movetime 250 --engine cmd=stockfish
  kachel solve problems.epd --go-mate --movetime 10000")]
pub struct Args {
    /// An EPD file; - reads standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// The game: chess, sliding-gap or schachen
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
    /// The positions are of Chess960
    #[arg(long)]
    chess960: bool,
    #[command(flatten)]
    search: SearchArgs,
    /// The engine, with the keys of `kachel match` [default: this program]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    engine: Vec<String>,
    /// Ask with `go mate N` where the suite gives a mate's length
    #[arg(long)]
    go_mate: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    /// The flags become engine keys. A slow answer is no fault here, so the waits are long.
    fn engine_config(&self) -> Result<EngineConfig, String> {
        let limits = self.search.limits();
        let mut keys = vec!["timeout=3600".to_owned(), "timemargin=60000".to_owned()];
        keys.extend(self.engine.iter().cloned());
        keys.extend(
            self.search.options.iter().map(|(name, value)| format!("option.{name}={value}")),
        );
        keys.extend(limits.nodes.map(|nodes| format!("nodes={nodes}")));
        keys.extend(limits.depth.map(|depth| format!("depth={depth}")));
        keys.extend(limits.move_time.map(|time| format!("st={}", time.as_secs_f64())));
        let is_limit = |key: &String| {
            ["tc=", "st=", "nodes=", "depth="].iter().any(|it| key.to_lowercase().starts_with(it))
        };
        if !keys.iter().any(is_limit) {
            keys.push(format!("nodes={}", DEFAULT_NODES * if self.go_mate { 200 } else { 1 }));
        }
        let mut config = EngineConfig::parse(keys.iter().map(String::as_str))?;
        if config.command.is_none() {
            let own = [("UCI_AnalyseMode", "true"), ("Move Overhead", "0")];
            config.options.splice(..0, own.map(|(name, value)| (name.into(), value.into())));
        }
        Ok(config)
    }
}

pub fn run(args: &Args) -> super::Outcome {
    let usage =
        |reason| clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{reason}\n"));
    let config = args.engine_config().map_err(usage)?;
    with_rules!(args.variant, G => run_suite::<G>(args, &config))
}

fn run_suite<G: Rules>(args: &Args, config: &EngineConfig) -> super::Outcome {
    let mut lines = super::replay::open(&args.file)?;
    let called_off = AtomicBool::new(false);
    let start = || {
        let name = config.command.as_deref().unwrap_or("Kachel");
        UciClient::start(config, args.variant, args.chess960, &called_off)
            .map_err(|reason| format!("engine {name}: {reason}"))
    };
    let (mut client, mut result, progress) =
        (start()?, SuiteResult::default(), progress_bar(args.json));
    let mut exit_code = None;
    while let Some(line) = lines.next_line()? {
        let Some(epd) = Epd::parse(line, args.variant) else { continue };
        if !client.is_fit() {
            client = start()?;
        }
        let mut attempt = SolveAttempt { line: lines.number(), ..SolveAttempt::default() };
        let answered =
            Problem::<G>::parse(&epd, args.chess960).map_err(Into::into).and_then(|problem| {
                ask(&mut client, &problem, args.go_mate, &mut attempt, &mut result)
            });
        if let Err(reason) = answered {
            let _ = progress.suspend(|| writeln!(io::stderr(), "error: {}", lines.error(reason)));
            exit_code = Some(ExitCode::FAILURE);
        }
        exit_code.get_or_insert(ExitCode::SUCCESS);
        *if attempt.solved { &mut result.solved } else { &mut result.failed } += 1;
        if args.json {
            result.positions.push(attempt);
        } else {
            writeln!(io::stdout(), "{}", attempt.to_string().trim_end())?;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let exit_code =
        exit_code.ok_or_else(|| FileError::new(&args.file, "there is no position in it"))?;
    let summary = if args.json { serde_json::to_string(&result)? } else { result.to_string() };
    writeln!(io::stdout(), "{summary}")?;
    Ok(exit_code)
}

/// Puts one problem to the engine, and notes its answer.
fn ask<G: Rules>(
    client: &mut UciClient,
    problem: &Problem<G>,
    go_mate: bool,
    attempt: &mut SolveAttempt,
    result: &mut SuiteResult,
) -> Result<(), Box<dyn Error>> {
    (attempt.id, attempt.wanted) = (problem.id.clone(), problem.wanted());
    result.mates.given += u64::from(problem.mate.is_some());
    let (position, clock) = (&problem.position, GameClock::new(client.config.time));
    let side = position.side_to_move();
    let mate =
        problem.mate.filter(|&moves| go_mate && moves > 0).map(|moves| format!(" mate {moves}"));
    let limits = mate.unwrap_or_default() + &clock.go_arguments(side, &clock);
    let command = format!("position fen {}", position.seen_by(side).fen());
    let answer =
        client.new_game().and_then(|()| client.search(&command, None, &limits, clock.allowance()));
    let (reply, elapsed) = answer.map_err(|failure| format!("the engine {failure}"))?;
    let mv =
        position.parse_uci(&reply.best).map_err(|error| format!("the engine's answer: {error}"))?;
    let score = reply.evaluation.map(|info| info.score);
    (attempt.solved, attempt.played) = (problem.is_solved_by(mv, score), Some(position.san(mv)));
    attempt.milliseconds = elapsed.as_millis() as u64;
    match score {
        Some(UciScore::Centipawns(cp)) => attempt.cp = Some(cp),
        Some(UciScore::Mate(moves)) => attempt.mate = Some(moves),
        None => {}
    }
    if let Some(excess) = problem.mate_excess(score) {
        result.mates.found += 1;
        result.mates.shorter += u64::from(excess < 0);
    }
    Ok(())
}

/// On a terminal the positions' own lines show the progress.
fn progress_bar(is_json: bool) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} positions").ok();
    let style = style.filter(|_| is_json || !io::stdout().is_terminal());
    style.map_or_else(ProgressBar::hidden, |style| ProgressBar::no_length().with_style(style))
}
