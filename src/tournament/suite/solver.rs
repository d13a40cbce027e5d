//! Puts the problems of a suite to an engine, one line after another.

use std::error::Error;
use std::sync::atomic::AtomicBool;

use super::problem::Problem;
use super::{SolveAttempt, SuiteResult};
use crate::games::Rules;
use crate::record::Epd;
use crate::tournament::client::{EngineConfig, GameClock, UciClient, UciScore};

const DEFAULT_NODES: u64 = 500_000;
/// An engine that has one of these options is asked to play weakly, which an analysis would undo.
const WEAKENING_OPTIONS: [&str; 3] = ["Level", "Skill Level", "UCI_LimitStrength"];

/// Ctrl-C ends the whole process, so nothing ever sets this.
static CALLED_OFF: AtomicBool = AtomicBool::new(false);

/// An engine with these keys, set up to search and not to look into its book.
pub fn solving_engine(given: &[String], go_mate: bool) -> Result<EngineConfig, String> {
    let is_limit = |key: &String| {
        ["tc=", "st=", "nodes=", "depth="].iter().any(|it| key.to_lowercase().starts_with(it))
    };
    let nodes = format!("nodes={}", DEFAULT_NODES * if go_mate { 200 } else { 1 });
    let limit = (!given.iter().any(is_limit)).then_some(&*nodes);
    // A slow answer is no fault here, so the waits are long.
    let keys = ["timeout=3600", "timemargin=60000"].into_iter().chain(limit);
    let mut config = EngineConfig::parse(keys.chain(given.iter().map(String::as_str)))?;
    config.preferences = vec![("OwnBook", "false"), ("Move Overhead", "0")];
    let is_weakening =
        |name: &str| WEAKENING_OPTIONS.iter().any(|it| it.eq_ignore_ascii_case(name));
    if !config.options.iter().any(|(name, _)| is_weakening(name)) {
        config.preferences.push(("UCI_AnalyseMode", "true"));
    }
    Ok(config)
}

pub struct Solver<'a> {
    client: UciClient<'a>,
    /// Whether every position is of Chess960, and whether the engine is now set to it.
    all_chess960: bool,
    plays_chess960: bool,
    go_mate: bool,
    pub result: SuiteResult,
}

impl<'a> Solver<'a> {
    pub fn start<G: Rules>(
        config: &'a EngineConfig,
        chess960: bool,
        go_mate: bool,
    ) -> Result<Self, String> {
        config.check_stderr_file().map_err(|error| error.to_string())?;
        let (client, result) = (start_engine::<G>(config, chess960)?, SuiteResult::default());
        Ok(Self { client, all_chess960: chess960, plays_chess960: chess960, go_mate, result })
    }

    /// Counts one line. What is wrong with it, or with the answer, is in the attempt.
    pub fn attempt<G: Rules>(&mut self, epd: &Epd, line: usize) -> Result<SolveAttempt, String> {
        if !self.client.is_fit() {
            self.client = start_engine::<G>(self.client.config, self.plays_chess960)?;
        }
        let mut attempt = SolveAttempt { line, ..SolveAttempt::default() };
        attempt.error = self.ask::<G>(epd, &mut attempt).err().map(|error| error.to_string());
        *if attempt.solved { &mut self.result.solved } else { &mut self.result.failed } += 1;
        Ok(attempt)
    }

    fn ask<G: Rules>(
        &mut self,
        epd: &Epd,
        attempt: &mut SolveAttempt,
    ) -> Result<(), Box<dyn Error>> {
        let problem = Problem::<G>::parse(epd, self.all_chess960)?;
        (attempt.id, attempt.wanted) = (problem.id.clone(), problem.wanted());
        attempt.warnings.clone_from(&problem.warnings);
        self.result.mates.given += u64::from(problem.mate.is_some());
        if problem.is_chess960 != self.plays_chess960 {
            self.client = start_engine::<G>(self.client.config, problem.is_chess960)?;
            self.plays_chess960 = problem.is_chess960;
        }

        let (position, clock) = (&problem.position, GameClock::new(self.client.config.time));
        let side = position.side_to_move();
        let mate = problem.mate.filter(|&moves| self.go_mate && moves > 0);
        let limits = mate.map(|moves| format!(" mate {moves}")).unwrap_or_default()
            + &clock.go_arguments(side, &clock);
        let command = format!("position fen {}", position.seen_by(side).fen());
        let client = &mut self.client;
        let answer = client
            .new_game()
            .and_then(|()| client.search(&command, None, &limits, clock.allowance()));
        let (reply, elapsed) = answer.map_err(|failure| format!("the engine {failure}"))?;
        let mv = position
            .parse_uci(&reply.best)
            .map_err(|error| format!("the engine's answer: {error}"))?;

        let score = reply.evaluation.map(|info| info.score);
        (attempt.solved, attempt.played) =
            (problem.is_solved_by(mv, score), Some(position.san(mv)));
        attempt.milliseconds = elapsed.as_millis() as u64;
        match score {
            Some(UciScore::Centipawns(cp)) => attempt.cp = Some(cp),
            Some(UciScore::Mate(moves)) => attempt.mate = Some(moves),
            None => {}
        }
        if let Some(excess) = problem.mate_excess(score) {
            self.result.mates.found += 1;
            self.result.mates.shorter += u64::from(excess < 0);
        }
        Ok(())
    }
}

fn start_engine<G: Rules>(config: &EngineConfig, chess960: bool) -> Result<UciClient<'_>, String> {
    let name = config.command.as_deref().unwrap_or("Kachel");
    UciClient::start(config, G::VARIANT, chess960, &CALLED_OFF)
        .map_err(|reason| format!("engine {name}: {reason}"))
}
