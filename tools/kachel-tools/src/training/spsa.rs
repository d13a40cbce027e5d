//! SPSA: all parameters are nudged at random, the result plays the opposite nudge, and the values
//! move toward the winner.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::matches::{self, MatchResult};

const GAMES_PER_STEP: u32 = 16;
/// A nudge as a share of the parameter's range.
const NUDGE: f64 = 0.12;
/// At the first step, the share of a nudge that one won game moves a value by. It halves by the last.
const RATE: f64 = 0.012;

#[derive(clap::Args)]
pub struct SpsaArgs {
    /// A binary built with the feature `tune`
    engine: PathBuf,
    /// Holds the values after each step. A run goes on from it
    #[arg(long)]
    state: PathBuf,
    #[arg(long, default_value_t = 20_000)]
    games: u32,
    /// A limit as `kachel match` takes it
    #[arg(long, default_value = "tc=1+0.01")]
    limit: String,
    /// Leave the parameters alone whose names start with this, such as `time_` under a node limit
    #[arg(long)]
    skip: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Parameter {
    value: f64,
    min: f64,
    max: f64,
}

#[derive(Serialize, Deserialize)]
struct State {
    steps: u32,
    parameters: BTreeMap<String, Parameter>,
}

pub fn run(args: &SpsaArgs) -> Result<()> {
    let mut state = if args.state.exists() {
        let text = std::fs::read(&args.state)?;
        serde_json::from_slice(&text)
            .with_context(|| format!("cannot read {}", args.state.display()))?
    } else {
        State { steps: 0, parameters: declared_parameters(&args.engine)? }
    };
    state
        .parameters
        .retain(|name, _| args.skip.as_ref().is_none_or(|start| !name.starts_with(start)));
    let steps = args.games.div_ceil(GAMES_PER_STEP);
    let progress = super::progress_bar(steps.into());
    while state.steps < steps {
        let mut random = StdRng::seed_from_u64(state.steps.into());
        let nudge = |parameter: &Parameter| {
            NUDGE * (parameter.max - parameter.min) * if random.random() { 1.0 } else { -1.0 }
        };
        let nudges: Vec<f64> = state.parameters.values().map(nudge).collect();
        let MatchResult { wins, losses, .. } = play(args, &state, &nudges)?;
        let rate = RATE / (1.0 + f64::from(state.steps) / f64::from(steps));
        for (parameter, nudge) in state.parameters.values_mut().zip(nudges) {
            let moved = parameter.value + rate * f64::from(wins - losses) * nudge;
            parameter.value = moved.clamp(parameter.min, parameter.max);
        }
        state.steps += 1;
        super::write_whole(&args.state, &serde_json::to_vec_pretty(&state)?)?;
        progress.set_position(state.steps.into());
    }
    progress.finish_and_clear();
    for (name, Parameter { value, min, max }) in &state.parameters {
        println!("{name} = {value:.0} in {min}..={max};");
    }
    Ok(())
}

/// The search's parameters are the spin options with lower-case names.
fn declared_parameters(engine: &Path) -> Result<BTreeMap<String, Parameter>> {
    let started = Command::new(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = started.with_context(|| format!("cannot start {}", engine.display()))?;
    child.stdin.take().context("the engine has no input")?.write_all(b"uci\n")?;
    let mut parameters = BTreeMap::new();
    for line in String::from_utf8(child.wait_with_output()?.stdout)?.lines() {
        if let ["option", "name", name, "type", "spin", "default", value, "min", min, "max", max] =
            line.split(' ').collect::<Vec<_>>()[..]
            && name.starts_with(char::is_lowercase)
        {
            parameters.insert(
                name.into(),
                Parameter { value: value.parse()?, min: min.parse()?, max: max.parse()? },
            );
        }
    }
    ensure!(!parameters.is_empty(), "{} was built without the feature `tune`", engine.display());
    Ok(parameters)
}

/// The result of the nudged values against the opposite ones.
fn play(args: &SpsaArgs, state: &State, nudges: &[f64]) -> Result<MatchResult> {
    let mut command = matches::command(&args.engine, GAMES_PER_STEP, (state.steps + 1).into());
    matches::quick_games(&mut command, &args.limit);
    for (name, sign) in [("name=nudged", 1.0), ("name=opposite", -1.0)] {
        command.args(["--engine", name]);
        for ((name, parameter), nudge) in state.parameters.iter().zip(nudges) {
            let value = (parameter.value + sign * nudge).clamp(parameter.min, parameter.max);
            command.arg(format!("option.{name}={}", value.round() as i32));
        }
    }
    matches::run(command)
}
