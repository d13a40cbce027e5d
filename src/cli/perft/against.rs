//! `kachel perft --against`: finds where another program's moves differ from ours.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::ProgressBar;

use super::job::STOP;
use super::{Args, Job, Outcome};
use crate::games::{Rules, StartOptions};
use crate::perft::{self, Comparison, Difference, Divides};
use crate::tournament::client::{self, DivideError, DivideRequest, EngineConfig, UciClient};

/// The program that is compared with.
pub struct Peer<'a> {
    args: &'a Args,
    name: &'a str,
    config: &'a EngineConfig,
    /// None for a script, which is run anew for each answer.
    engine: Option<UciClient<'a>>,
}

fn patience(args: &Args, leaves: u64) -> Duration {
    Duration::from_secs(args.timeout.unwrap_or(10 + leaves / 1_000_000))
}

pub fn config(args: &Args, command: &str) -> Result<EngineConfig, String> {
    let keys = client::command_keys(command)?;
    let mut config = EngineConfig::parse(keys.iter().map(String::as_str))?;
    config.arguments.extend_from_slice(&args.arguments);
    config.timeout = patience(args, 0);
    Ok(config)
}

impl<'a> Peer<'a> {
    /// A program that does not speak UCI is tried as a script.
    pub fn start<G: Rules>(
        args: &'a Args,
        name: &'a str,
        config: &'a EngineConfig,
    ) -> Result<Self, String> {
        let mut peer = Self { args, name, config, engine: None };
        if !args.perftree {
            match UciClient::connect(config, G::VARIANT, args.chess960, &STOP) {
                Ok(engine) => peer.engine = Some(engine),
                Err(_) if peer.answers_as_script::<G>() => {}
                Err(reason) => return Err(format!("the engine {name}: {reason}")),
            }
        }
        Ok(peer)
    }

    fn answers_as_script<G: Rules>(&self) -> bool {
        let (fen, patience) = (G::start(StartOptions::default()).fen(), patience(self.args, 0));
        let request = DivideRequest { fen: &fen, moves: &[], depth: 1, patience, expected: (0, 0) };
        request.ask_script(self.config, &STOP).is_ok_and(|counts| !counts.is_empty())
    }

    /// The number of leaves if both agree, or else the lines that say where they differ.
    pub fn compare<G: Rules>(
        &mut self,
        root: &G,
        depth: u32,
        job: &Job,
    ) -> Result<Result<u64, String>, Box<dyn Error>> {
        // The peer plays the moves itself, since its fault may lie in how it makes one.
        let (name, fen) = (self.name, root.fen());
        let comparison = perft::compare(root, depth, |position, moves, depth| {
            let ours = job.divide(position, depth)?;
            let expected = (ours.len(), perft::total(&ours));
            let patience = patience(self.args, expected.1);
            let theirs =
                self.divide(&DivideRequest { fen: &fen, moves, depth, patience, expected })?;
            Ok::<_, Box<dyn Error>>(Divides { ours, theirs })
        })?;
        Ok(match comparison {
            Comparison::Same(leaves) => Ok(leaves),
            Comparison::Differs(difference) => Err(describe(&difference, name)),
            Comparison::Inconsistent(path) => Err(format!(
                "The counts differ after {}\n\
                 Started from there, {name} agrees: suspect its hash table or unmake",
                list(&path)
            )),
        })
    }

    fn divide(&mut self, request: &DivideRequest) -> Result<Vec<(String, u64)>, String> {
        let name = self.name;
        let spinner =
            ProgressBar::new_spinner().with_message(format!("{name}, depth {}", request.depth));
        spinner.enable_steady_tick(Duration::from_millis(200));
        let counts = match &mut self.engine {
            Some(engine) => engine.divide(&self.args.command, request),
            None => request.ask_script(self.config, &STOP),
        };
        spinner.finish_and_clear();
        counts.map_err(|error| match error {
            DivideError::Silent(..) => format!("the engine {name} {error}; --timeout allows more"),
            _ => format!("the engine {name} {error}"),
        })
    }
}

pub fn compare<G: Rules>(peer: &mut Peer, root: &G, depth: u32, job: &Job) -> Outcome {
    let (report, exit_code) = match peer.compare(root, depth, job)? {
        Ok(leaves) => {
            let name = peer.name;
            let report =
                format!("No difference from {name} at depth {depth}\nNodes searched: {leaves}");
            (report, ExitCode::SUCCESS)
        }
        Err(report) => (report, ExitCode::FAILURE),
    };
    writeln!(io::stdout(), "{report}")?;
    Ok(exit_code)
}

fn describe<G: Rules>(difference: &Difference<G>, name: &str) -> String {
    let Difference { position, path, only_ours, only_theirs, listed_twice } = difference;
    let mut lines = vec![
        "The move lists differ".into(),
        format!("Fen: {}", position.fen()),
        format!("Reached by: {}", list(path)),
        format!("Only in kachel: {}", list(only_ours)),
        format!("Only in {name}: {}", list(only_theirs)),
    ];
    if !listed_twice.is_empty() {
        lines.push(format!("Moves listed twice by {name}: {}", list(listed_twice)));
    }
    lines.join("\n")
}

fn list(moves: &[String]) -> String {
    if moves.is_empty() { "-".into() } else { moves.join(" ") }
}
