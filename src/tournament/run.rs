//! A match from start to end: the checks before it, its files, and its games.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use super::bookkeeper::{Announcer, Bookkeeper};
use super::files::{Identity, MatchFile, Program, Resumed};
use super::game::GameEnd;
use super::schedule::{Openings, Plan, Schedule};
use super::stats::{EngineTotals, Standings};
use super::workers::{THREADS_PER_WORKER, WorkerPool, start_engine};
use super::{MatchConfig, OutputFile};
use crate::board::memory::most_threads;
use crate::engine::syzygy::Syzygy;
use crate::games::{Rules, excerpt};
use crate::record::{FileError, OpeningFile};

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("engine {number} ({name}): {reason}")]
    Engine { number: usize, name: String, reason: String },
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Tablebases(String),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// What a match tells while it runs. Games count from 0.
pub enum MatchProgress<'a> {
    /// Before the first game.
    Ready(&'a Standings),
    Started(usize, &'a Standings),
    /// The standings include the game.
    Finished(usize, &'a GameEnd, &'a Standings),
    /// The CRC-32 of the PGN file, after each game.
    Checksum(u32),
    Warning(String),
}

pub struct MatchEnd {
    pub standings: Standings,
    /// The fault of an engine that has ended the match early.
    pub stopped_by: Option<String>,
}

/// Plays a match to its end, or until someone raises `called_off`.
pub fn run(
    config: &MatchConfig,
    called_off: &AtomicBool,
    listener: &mut dyn FnMut(MatchProgress),
) -> Result<MatchEnd, MatchError> {
    let announcer = Announcer::new(config, called_off, listener);
    with_rules!(config.variant, G => run_by::<G>(config, called_off, announcer))
}

fn run_by<G: Rules>(
    config: &MatchConfig,
    called_off: &AtomicBool,
    mut announcer: Announcer,
) -> Result<MatchEnd, MatchError> {
    let mut plan = Plan::new(config, true);
    let file = read_openings::<G>(config, &plan, &mut announcer)?;
    let tablebases = config.adjudication.tablebases.as_ref().map(|rule| Syzygy::open(&rule.path));
    let tablebases =
        tablebases.transpose().map_err(|error| MatchError::Tablebases(error.to_string()))?;
    let wanted_workers = config.concurrency.min(plan.games());
    let workers = wanted_workers.min(most_threads().div_ceil(THREADS_PER_WORKER));
    if workers < wanted_workers {
        announcer.warn(format!("the cap on memory lowers --concurrency to {workers}"));
    }
    let programs: Vec<_> = config.engines.iter().map(Program::of).collect();
    let engines = check_engines(config, called_off, &mut announcer)?;

    let names: Vec<_> = engines.iter().map(|engine| engine.name.as_str()).collect();
    let mut identity = Identity::new(config, &plan, file.as_ref(), &names, &programs);
    // The PGN file is the last that can refuse, since it may be emptied when it is opened.
    let epd_file = config.epd.as_ref().map(OutputFile::open).transpose()?;
    let open = |path| MatchFile::open(path, config, &names, &mut identity, &plan);
    let (match_file, resumed) = config.pgn.file.as_deref().map(open).transpose()?.unzip();
    let Resumed { games, others, .. } = resumed.unwrap_or_default();
    if others > 0 {
        announcer.warn(format!(
            "{others} games in the file are of another match or run, and do not count"
        ));
    }
    if identity.policy != config.schedule.policy {
        announcer.warn("the match began without its policy for openings, and goes on so".into());
        plan = Plan::new(config, false);
    }
    config.epd.iter().chain(&config.log).try_for_each(OutputFile::empty_if_asked)?;
    let openings = Openings::new(file, config, &plan, &mut identity);
    let schedule =
        Schedule::new(plan.clone(), openings, games.iter().map(|game| game.game).collect());
    let mut standings = Standings::new(engines, plan.clone(), identity.seed(), config);
    for game in games {
        standings.add(game);
    }
    announcer.tell(MatchProgress::Ready(&standings));

    let schedule = Mutex::new(schedule);
    let pool = WorkerPool { config, called_off, plan, programs, tablebases, schedule };
    let mut bookkeeper =
        Bookkeeper::new(&pool, match_file, epd_file, identity, standings, announcer);
    pool.play_all(workers, |news| bookkeeper.take(news))?;
    bookkeeper.finish()
}

fn read_openings<G: Rules>(
    config: &MatchConfig,
    plan: &Plan,
    announcer: &mut Announcer,
) -> Result<Option<OpeningFile<G>>, FileError> {
    let openings = &config.openings;
    let Some(path) = &openings.file else { return Ok(None) };
    let file = OpeningFile::read_as(
        openings.format,
        openings.encoding,
        openings.plies,
        path,
        config.chess960,
    )?;
    if file.count() < plan.openings() && config.sprt.is_none() {
        let games = (0..plan.games()).take_while(|&game| plan.opening(game) < file.count()).count();
        announcer.warn(format!("the openings repeat after {games} games"));
    }
    Ok(Some(file))
}

/// Starts each engine once, to see that it can take part. No two get the same name.
fn check_engines(
    config: &MatchConfig,
    called_off: &AtomicBool,
    announcer: &mut Announcer,
) -> Result<Vec<EngineTotals>, MatchError> {
    let mut totals: Vec<EngineTotals> = Vec::new();
    for (index, engine) in config.engines.iter().enumerate() {
        engine.check_stderr_file()?;
        let mut client = start_engine(config, index, called_off)?;
        let name = engine.name.clone().or(client.id_name.take()).or_else(|| engine.command.clone());
        let base = name.unwrap_or_else(|| "kachel".into());
        let mut name = base.clone();
        for copy in 2..=totals.len() + 1 {
            if totals.iter().any(|earlier| earlier.name == name) {
                name = if config.like.is_some() {
                    format!("{base}_{copy}")
                } else {
                    format!("{base} ({copy})")
                };
            }
        }
        for warning in &client.warnings {
            announcer.warn_of_engine(format!("{warning} ({})", excerpt(&name)));
        }
        let [threads, hash] = ["Threads", "Hash"].map(|option| client.option(option));
        totals.push(EngineTotals { name, threads, hash, ..Default::default() });
    }
    Ok(totals)
}
