//! A match from start to end: the checks, the workers that play in parallel, and the bookkeeping.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use super::MatchConfig;
use super::ending::GameEnd;
use super::game_loop::{self, PlayedGame};
use super::identity::Identity;
use super::match_file::MatchFile;
use super::openings::Openings;
use super::schedule::{Plan, Schedule};
use super::standings::{ScoredGame, Standings};
use crate::board::memory::most_threads;
use crate::client::UciClient;
use crate::games::{Rules, excerpt};
use crate::record::{FileError, OpeningFile};

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("engine {number} ({name}): {reason}")]
    Engine { number: usize, name: String, reason: String },
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// What a match tells while it runs.
pub enum MatchProgress<'a> {
    /// Before the first game, and after each.
    Standings(&'a Standings),
    Warning(String),
}

/// Plays a match to its end, or until someone raises `called_off`.
pub fn run(
    config: &MatchConfig,
    called_off: &AtomicBool,
    progress: &mut dyn FnMut(MatchProgress),
) -> Result<Standings, MatchError> {
    with_rules!(config.variant, G => run_by::<G>(config, called_off, progress))
}

fn run_by<G: Rules>(
    config: &MatchConfig,
    called_off: &AtomicBool,
    progress: &mut dyn FnMut(MatchProgress),
) -> Result<Standings, MatchError> {
    let plan = Plan::new(config);
    let file = config.openings.as_ref().map(|path| OpeningFile::<G>::read(path, config.chess960));
    let file = file.transpose()?;
    if let Some(count) = file.as_ref().map(OpeningFile::count)
        && count < config.games.div_ceil(2)
        && config.sprt.is_none()
    {
        progress(MatchProgress::Warning(format!("the openings repeat after {} games", count * 2)));
    }
    let wanted_workers = config.concurrency.min(plan.games());
    let workers = wanted_workers.min(most_threads().div_ceil(THREADS_PER_WORKER));
    if workers < wanted_workers {
        progress(MatchProgress::Warning(format!(
            "the cap on memory lowers --concurrency to {workers}"
        )));
    }
    let names = check_engines(config, called_off)?;

    let mut identity = Identity::new(config, file.as_ref());
    let (match_file, entries, seed) = if let Some(path) = &config.pgn {
        let (mut match_file, entries) = MatchFile::open(path, config.resume, identity, &plan)?;
        let seed = match_file.seed();
        (Some(match_file), entries, seed)
    } else {
        (None, Vec::new(), identity.seed())
    };
    let played: BTreeSet<_> = entries.iter().map(|entry| entry.game).collect();
    let mut standings = Standings::new(names, plan.clone(), seed, config.sprt);
    for entry in entries {
        standings.add(entry);
    }

    let schedule = Schedule::new(plan.clone(), Openings::new(file, config, seed), played);
    let pool = WorkerPool { config, called_off, plan, schedule: Mutex::new(schedule) };
    let mut bookkeeper = Bookkeeper { pool: &pool, match_file, standings, progress };
    bookkeeper.publish();
    pool.play_all(workers, |game| bookkeeper.record(game))?;
    Ok(bookkeeper.standings)
}

/// Starts each engine once, to see that it can take part. Gives the names, all different.
fn check_engines(config: &MatchConfig, called_off: &AtomicBool) -> Result<Vec<String>, MatchError> {
    let mut names = Vec::new();
    for (index, engine) in config.engines.iter().enumerate() {
        let id_name = start_engine(config, index, called_off)?.id_name.take();
        let name = engine.name.clone().or(id_name).or_else(|| engine.command.clone());
        let base = name.unwrap_or_else(|| "kachel".into());
        let mut name = base.clone();
        for copy in 2..=names.len() + 1 {
            if names.contains(&name) {
                name = format!("{base} ({copy})");
            }
        }
        names.push(name);
    }
    Ok(names)
}

fn start_engine<'a>(
    config: &'a MatchConfig,
    index: usize,
    called_off: &'a AtomicBool,
) -> Result<UciClient<'a>, MatchError> {
    let engine = &config.engines[index];
    UciClient::start(engine, config.variant, config.chess960, called_off).map_err(|reason| {
        let given: Vec<_> = engine.name.iter().chain(&engine.command).map(String::as_str).collect();
        let name = if given.is_empty() { "kachel".into() } else { given.join(", ") };
        MatchError::Engine { number: index + 1, name, reason }
    })
}

/// Its own, and one for each pipe of its two engines.
const THREADS_PER_WORKER: usize = 7;

/// A game's number, and the game.
type Finished<G> = (usize, PlayedGame<G>);

/// What all workers share.
struct WorkerPool<'a, G: Rules> {
    config: &'a MatchConfig,
    called_off: &'a AtomicBool,
    plan: Plan,
    schedule: Mutex<Schedule<G>>,
}

impl<G: Rules> WorkerPool<'_, G> {
    fn schedule(&self) -> MutexGuard<'_, Schedule<G>> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first error calls the match off, but games that have ended are still recorded.
    fn play_all(
        &self,
        workers: usize,
        mut record: impl FnMut(Finished<G>) -> Result<(), MatchError>,
    ) -> Result<(), MatchError> {
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..workers {
                let own_sender = sender.clone();
                let worker = move || self.work(&own_sender);
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, worker) {
                    let _ = sender.send(Err(MatchError::Thread(error)));
                }
            }
            drop(sender);
            let mut outcome = Ok(());
            for game in finished {
                if !matches!(outcome, Err(MatchError::File(_)))
                    && let Err(error) = game.and_then(&mut record)
                {
                    self.called_off.store(true, Ordering::Relaxed);
                    outcome = Err(error);
                }
            }
            outcome
        })
    }

    /// Plays one game after another, and keeps the engines that the next one needs too.
    fn work(&self, finished: &Sender<Result<Finished<G>, MatchError>>) {
        let mut seated: Vec<(usize, UciClient)> = Vec::new();
        while !self.called_off.load(Ordering::Relaxed) {
            let Some((number, opening)) = self.schedule().next_game() else { return };
            let engines = self.plan.engines(number);
            seated.retain_mut(|(engine, player)| engines.contains(engine) && player.is_fit());
            let mut seat = |engine| match seated.iter().position(|(seated, _)| *seated == engine) {
                Some(at) => Ok(seated.swap_remove(at).1),
                None => start_engine(self.config, engine, self.called_off),
            };
            let mut players =
                match seat(engines[0]).and_then(|white| Ok([white, seat(engines[1])?])) {
                    Ok(players) => players,
                    Err(_) if self.called_off.load(Ordering::Relaxed) => return,
                    Err(error) => return drop(finished.send(Err(error))),
                };
            if let Some(played) =
                game_loop::play(opening, players.each_mut(), &self.config.adjudication)
            {
                let _ = finished.send(Ok((number, played)));
            }
            seated.extend(engines.into_iter().zip(players));
        }
    }
}

/// Keeps the books.
struct Bookkeeper<'a, 'p, G: Rules> {
    pool: &'a WorkerPool<'a, G>,
    match_file: Option<MatchFile>,
    standings: Standings,
    progress: &'p mut dyn FnMut(MatchProgress),
}

impl<G: Rules> Bookkeeper<'_, '_, G> {
    fn record(&mut self, (game, played): Finished<G>) -> Result<(), MatchError> {
        if let Some(match_file) = &mut self.match_file {
            match_file.append(game, &played, self.pool.config, &self.standings)?;
        }
        if let GameEnd::Forfeit(offence, side) = &played.ending {
            let offender = &self.standings.tallies[self.pool.plan.engines(game)[side.index()]];
            let warning = format!("round {}: {} {offence}", game + 1, excerpt(&offender.name));
            (self.progress)(MatchProgress::Warning(warning));
        }
        let (result, ending) = (played.ending.result(), played.ending.word().into());
        self.standings.add(ScoredGame { game, result, ending });
        self.publish();
        Ok(())
    }

    fn publish(&mut self) {
        if self.standings.verdict.is_some() {
            self.pool.schedule().close();
        }
        (self.progress)(MatchProgress::Standings(&self.standings));
    }
}
