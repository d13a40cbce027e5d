//! `kachel perft --against`: finds where another engine's moves differ from ours.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::ProgressBar;

use super::job::STOP;
use super::{Args, Job, Outcome};
use crate::client::{DivideError, EngineConfig, UciClient};
use crate::games::Rules;
use crate::perft::{self, Comparison, Difference, Divides};

pub fn compare<G: Rules>(args: &Args, name: &str, root: &G, depth: u32, job: &Job) -> Outcome {
    let blame = |error: DivideError| match error {
        DivideError::Silent(..) => format!("the engine {name} {error}; --timeout allows more"),
        _ => format!("the engine {name} {error}"),
    };
    let patience =
        |leaves: u64| Duration::from_secs(args.timeout.unwrap_or(10 + leaves / 1_000_000));
    let config =
        EngineConfig { timeout: patience(0), ..EngineConfig::parse([&*format!("cmd={name}")])? };
    let mut peer = UciClient::connect(&config, G::VARIANT, args.chess960, &STOP)
        .map_err(|reason| format!("the engine {name}: {reason}"))?;

    // The engine plays the moves itself, since its fault may lie in how it makes one.
    let fen = root.text();
    let comparison = perft::compare(root, depth, |position, path, depth| {
        let ours = job.divide(position, depth)?;
        let spinner = ProgressBar::new_spinner().with_message(format!("{name}, depth {depth}"));
        spinner.enable_steady_tick(Duration::from_millis(200));
        let theirs = peer.divide(&fen, path, depth, patience(perft::total(&ours)));
        spinner.finish_and_clear();
        Ok::<_, Box<dyn Error>>(Divides { ours, theirs: theirs.map_err(blame)? })
    })?;

    let mut out = io::stdout().lock();
    match comparison {
        Comparison::Same(leaves) => {
            writeln!(out, "No difference from {name} at depth {depth}")?;
            writeln!(out, "Nodes searched: {leaves}")?;
            return Ok(ExitCode::SUCCESS);
        }
        Comparison::Differs(Difference { position, path, only_ours, only_theirs }) => {
            writeln!(out, "The move lists differ")?;
            writeln!(out, "Fen: {}", position.text())?;
            writeln!(out, "Reached by: {}", list(&path))?;
            writeln!(out, "Only in kachel: {}", list(&only_ours))?;
            writeln!(out, "Only in {name}: {}", list(&only_theirs))?;
        }
        Comparison::Inconsistent(path) => {
            writeln!(out, "The counts differ after {}", list(&path))?;
            writeln!(out, "Started from there, {name} agrees: suspect its hash table or unmake")?;
        }
    }
    Ok(ExitCode::FAILURE)
}

fn list(moves: &[String]) -> String {
    if moves.is_empty() { "-".into() } else { moves.join(" ") }
}
