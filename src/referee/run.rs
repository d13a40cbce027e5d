//! A match from start to end: the checks, the tables that play in parallel, and the bookkeeping.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use super::MatchConfig;
use super::ending::Ending;
use super::identity::Identity;
use super::journal::Journal;
use super::openings::Openings;
use super::player::Player;
use super::schedule::{Plan, Schedule};
use super::standings::{Entry, Standings};
use super::table::{self, Played};
use crate::board::memory::most_threads;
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
pub enum Progress<'a> {
    /// Before the first game, and after each.
    Standings(&'a Standings),
    Warning(String),
}

/// Plays a match to its end, or until someone raises `called_off`.
pub fn run(
    config: &MatchConfig,
    called_off: &AtomicBool,
    progress: &mut dyn FnMut(Progress),
) -> Result<Standings, MatchError> {
    with_rules!(config.variant, G => run_by::<G>(config, called_off, progress))
}

fn run_by<G: Rules>(
    config: &MatchConfig,
    called_off: &AtomicBool,
    progress: &mut dyn FnMut(Progress),
) -> Result<Standings, MatchError> {
    let plan = Plan::new(config);
    let file = config.openings.as_ref().map(|path| OpeningFile::<G>::read(path, config.chess960));
    let file = file.transpose()?;
    if let Some(count) = file.as_ref().map(OpeningFile::count)
        && count < config.games.div_ceil(2)
        && config.sprt.is_none()
    {
        progress(Progress::Warning(format!("the openings repeat after {} games", count * 2)));
    }
    let wanted_tables = config.concurrency.min(plan.games());
    let tables = wanted_tables.min(most_threads().div_ceil(THREADS_PER_TABLE));
    if tables < wanted_tables {
        progress(Progress::Warning(format!("the cap on memory lowers --concurrency to {tables}")));
    }
    let names = check_engines(config, called_off)?;

    let mut identity = Identity::new(config, file.as_ref());
    let (journal, entries, seed) = if let Some(path) = &config.pgn {
        let (mut journal, entries) = Journal::open(path, config.resume, identity, &plan)?;
        let seed = journal.seed();
        (Some(journal), entries, seed)
    } else {
        (None, Vec::new(), identity.seed())
    };
    let played: BTreeSet<_> = entries.iter().map(|entry| entry.game).collect();
    let mut standings = Standings::new(names, plan.clone(), seed, config.sprt);
    for entry in entries {
        standings.add(entry);
    }

    let schedule = Schedule::new(plan.clone(), Openings::new(file, config, seed), played);
    let hall = Hall { config, called_off, plan, schedule: Mutex::new(schedule) };
    let mut scorer = Scorer { hall: &hall, journal, standings, progress };
    scorer.publish();
    hall.play_all(tables, |game| scorer.record(game))?;
    Ok(scorer.standings)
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
) -> Result<Player<'a>, MatchError> {
    let engine = &config.engines[index];
    Player::start(engine, config, called_off).map_err(|reason| {
        let given: Vec<_> = engine.name.iter().chain(&engine.command).map(String::as_str).collect();
        let name = if given.is_empty() { "kachel".into() } else { given.join(", ") };
        MatchError::Engine { number: index + 1, name, reason }
    })
}

/// Its own, and one for each pipe of its two engines.
const THREADS_PER_TABLE: usize = 7;

/// A game's number, and the game.
type Finished<G> = (usize, Played<G>);

/// What all tables share.
struct Hall<'a, G: Rules> {
    config: &'a MatchConfig,
    called_off: &'a AtomicBool,
    plan: Plan,
    schedule: Mutex<Schedule<G>>,
}

impl<G: Rules> Hall<'_, G> {
    fn schedule(&self) -> MutexGuard<'_, Schedule<G>> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first error calls the match off, but games that have ended are still recorded.
    fn play_all(
        &self,
        tables: usize,
        mut record: impl FnMut(Finished<G>) -> Result<(), MatchError>,
    ) -> Result<(), MatchError> {
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..tables {
                let own_sender = sender.clone();
                let table = move || self.keep_table(&own_sender);
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, table) {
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
    fn keep_table(&self, finished: &Sender<Result<Finished<G>, MatchError>>) {
        let mut seated: Vec<(usize, Player)> = Vec::new();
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
                table::play(opening, players.each_mut(), &self.config.adjudication)
            {
                let _ = finished.send(Ok((number, played)));
            }
            seated.extend(engines.into_iter().zip(players));
        }
    }
}

/// Keeps the books.
struct Scorer<'a, 'p, G: Rules> {
    hall: &'a Hall<'a, G>,
    journal: Option<Journal>,
    standings: Standings,
    progress: &'p mut dyn FnMut(Progress),
}

impl<G: Rules> Scorer<'_, '_, G> {
    fn record(&mut self, (game, played): Finished<G>) -> Result<(), MatchError> {
        if let Some(journal) = &mut self.journal {
            journal.append(game, &played, self.hall.config, &self.standings)?;
        }
        if let Ending::Forfeit(offence, side) = &played.ending {
            let offender = &self.standings.tallies[self.hall.plan.engines(game)[side.index()]];
            let warning = format!("round {}: {} {offence}", game + 1, excerpt(&offender.name));
            (self.progress)(Progress::Warning(warning));
        }
        let (result, ending) = (played.ending.result(), played.ending.word().into());
        self.standings.add(Entry { game, result, ending });
        self.publish();
        Ok(())
    }

    fn publish(&mut self) {
        if self.standings.verdict.is_some() {
            self.hall.schedule().close();
        }
        (self.progress)(Progress::Standings(&self.standings));
    }
}
