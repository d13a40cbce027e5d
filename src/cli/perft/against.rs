//! `kachel perft --against`: compares with another program, and prints the verdict.

use std::io::{self, Write};
use std::process::ExitCode;

use super::{Args, Job, Outcome};
use crate::games::Rules;
use crate::tournament::client::{self, EngineConfig};
use crate::tournament::suite::{PeerConfig, PerftPeer, Verdict};

pub fn config(args: &Args, name: &str) -> Result<PeerConfig, String> {
    let keys = client::command_keys(name)?;
    let mut config = PeerConfig {
        name: name.into(),
        program: EngineConfig::parse(keys.iter().map(String::as_str))?,
        is_script: args.perftree,
        command: args.command.clone(),
        timeout: args.timeout,
    };
    config.program.arguments.extend_from_slice(&args.arguments);
    config.program.timeout = config.patience(0);
    Ok(config)
}

pub fn compare<G: Rules>(peer: &mut PerftPeer, root: &G, depth: u32, job: &Job) -> Outcome {
    let (report, exit_code) = match peer.compare(root, depth, job)? {
        Verdict::Same(leaves) => {
            let name = &peer.config.name;
            let note = note(peer).map(|note| note + "\n").unwrap_or_default();
            let report = format!(
                "No difference from {name} at depth {depth}\n{note}Nodes searched: {leaves}"
            );
            (report, ExitCode::SUCCESS)
        }
        Verdict::Differs(report) => (report, ExitCode::FAILURE),
    };
    writeln!(io::stdout(), "{report}")?;
    Ok(exit_code)
}

pub fn note(peer: &PerftPeer) -> Option<String> {
    let name = &peer.config.name;
    let note =
        format!("Only totals were compared: {name} prints no divide, the count for each move");
    peer.lacks_divide.then_some(note)
}
