//! `kachel solve`: runs an EPD suite on a UCI engine.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::input::InputArgs;
use super::limit::SearchArgs;
use crate::games::{Rules, Variant};
use crate::record::{Epd, FileError};
use crate::tournament::client::EngineConfig;
use crate::tournament::suite::{Solver, solving_engine};

#[derive(clap::Args)]
#[command(after_help = "\
A position is solved by one of its bm moves and none of its am moves. If it has only dm N or bm #N,
the engine must report a mate that short. With no limit, each gets 500,000 nodes. The engine's own book
is turned off.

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
    /// All positions are of Chess960 [default: those whose castling rights need it]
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
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    /// The flags become engine keys.
    fn engine_config(&self) -> Result<EngineConfig, String> {
        let limits = self.search.limits();
        let mut keys = self.engine.clone();
        keys.extend(
            self.search.options.iter().map(|(name, value)| format!("option.{name}={value}")),
        );
        keys.extend(limits.nodes.map(|nodes| format!("nodes={nodes}")));
        keys.extend(limits.depth.map(|depth| format!("depth={depth}")));
        keys.extend(limits.move_time.map(|time| format!("st={}", time.as_secs_f64())));
        solving_engine(&keys, self.go_mate)
    }
}

pub fn run(args: &Args) -> super::Outcome {
    let usage =
        |reason| clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{reason}\n"));
    let config = args.engine_config().map_err(usage)?;
    with_rules!(args.variant, G => run_suite::<G>(args, &config))
}

fn run_suite<G: Rules>(args: &Args, config: &EngineConfig) -> super::Outcome {
    let mut lines = args.input.open(&args.file)?;
    let mut solver = Solver::start::<G>(config, args.chess960, args.go_mate)?;
    let (progress, mut exit_code) = (progress_bar(args.json), None);
    while let Some(line) = lines.next_line()? {
        let Some(epd) = Epd::parse(line, args.variant) else { continue };
        let attempt = solver.attempt::<G>(&epd, lines.number())?;
        let complain = |kind: &str, reason: &String| {
            let _ = progress.suspend(|| writeln!(io::stderr(), "{kind}: {}", lines.error(reason)));
        };
        for warning in &attempt.warnings {
            complain("warning", warning);
        }
        if let Some(reason) = &attempt.error {
            complain("error", reason);
            exit_code = Some(ExitCode::FAILURE);
        }
        exit_code.get_or_insert(ExitCode::SUCCESS);
        if args.json {
            solver.result.positions.push(attempt);
        } else {
            writeln!(io::stdout(), "{}", attempt.to_string().trim_end())?;
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let exit_code =
        exit_code.ok_or_else(|| FileError::new(&args.file, "there is no position in it"))?;
    let result = &solver.result;
    let summary = if args.json { serde_json::to_string(result)? } else { result.to_string() };
    writeln!(io::stdout(), "{summary}")?;
    Ok(exit_code)
}

/// On a terminal the positions' own lines show the progress.
fn progress_bar(is_json: bool) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} positions").ok();
    let style = style.filter(|_| is_json || !io::stdout().is_terminal());
    style.map_or_else(ProgressBar::hidden, |style| ProgressBar::no_length().with_style(style))
}
