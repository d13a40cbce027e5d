//! The threads that play a match's games in parallel.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::files::Program;
use super::game::{self, PlayedGame};
use super::schedule::{Plan, Schedule};
use super::suspension::SuspensionWatch;
use super::{MatchConfig, MatchError};
use crate::engine::syzygy::Syzygy;
use crate::games::Rules;
use crate::record::TypedGame;
use crate::tournament::client::{GameClock, Offence, UciClient};

/// Its own, and one for each pipe of its two engines.
pub const THREADS_PER_WORKER: usize = 7;

/// What a worker tells of a game, which it names by its number.
pub enum GameNews<G: Rules> {
    Started(usize),
    /// The referee stood still for so long that the game is played again.
    Suspended(usize, Duration),
    Finished(PlayedGame<G>),
}

type NewsSender<G> = Sender<Result<GameNews<G>, MatchError>>;

/// What all workers share.
pub struct WorkerPool<'a, G: Rules> {
    pub config: &'a MatchConfig,
    pub called_off: &'a AtomicBool,
    pub plan: Plan,
    /// One for each engine, as it was before the first game.
    pub programs: Vec<Program>,
    pub tablebases: Option<Syzygy>,
    pub schedule: Mutex<Schedule<G>>,
}

pub fn start_engine<'a>(
    config: &'a MatchConfig,
    index: usize,
    called_off: &'a AtomicBool,
) -> Result<UciClient<'a>, MatchError> {
    let engine = &config.engines[index];
    UciClient::start(engine, config.variant, config.chess960, called_off)
        .map_err(|reason| engine_error(config, index, reason))
}

fn engine_error(config: &MatchConfig, index: usize, reason: String) -> MatchError {
    let engine = &config.engines[index];
    let given: Vec<_> = engine.name.iter().chain(&engine.command).map(String::as_str).collect();
    let name = if given.is_empty() { "kachel".into() } else { given.join(", ") };
    MatchError::Engine { number: index + 1, name, reason }
}

impl<'a, G: Rules> WorkerPool<'a, G> {
    pub fn schedule(&self) -> MutexGuard<'_, Schedule<G>> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_called_off(&self) -> bool {
        self.called_off.load(Ordering::Relaxed)
    }

    /// The first error calls the match off, but games that have ended are still recorded.
    pub fn play_all(
        &self,
        workers: usize,
        mut record: impl FnMut(GameNews<G>) -> Result<(), MatchError>,
    ) -> Result<(), MatchError> {
        let ((sender, news), watch) = (mpsc::channel(), &SuspensionWatch::new());
        thread::scope(|scope| {
            let (_keeps_watch, end) = mpsc::channel();
            thread::Builder::new()
                .spawn_scoped(scope, move || watch.run(&end))
                .map_err(MatchError::Thread)?;
            for _ in 0..workers {
                let own_sender = sender.clone();
                let worker = move || match self.work(watch, &own_sender) {
                    Err(error) if !self.is_called_off() => drop(own_sender.send(Err(error))),
                    _ => {}
                };
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, worker) {
                    let _ = sender.send(Err(MatchError::Thread(error)));
                }
            }
            drop(sender);
            let mut outcome = Ok(());
            for news in news {
                if !matches!(outcome, Err(MatchError::File(_)))
                    && let Err(error) = news.and_then(&mut record)
                {
                    self.called_off.store(true, Ordering::Relaxed);
                    outcome = Err(error);
                }
            }
            outcome
        })
    }

    /// Plays one game after another.
    fn work(&self, watch: &SuspensionWatch, news: &NewsSender<G>) -> Result<(), MatchError> {
        let (mut seated, mut next_start) = (Vec::new(), Instant::now());
        loop {
            let Some((number, opening)) = self.schedule().next_game() else { return Ok(()) };
            while Instant::now() < next_start && !self.is_called_off() {
                thread::sleep(self.config.wait.min(Duration::from_millis(10)));
            }
            if self.is_called_off() {
                return Ok(());
            }
            let _ = news.send(Ok(GameNews::Started(number)));
            loop {
                let lost_before = watch.lost_time();
                let played = self.play(number, opening.clone(), &mut seated);
                let lost = watch.lost_time().saturating_sub(lost_before);
                if !lost.is_zero()
                    && played.as_ref().map_or(true, |played| {
                        played.as_ref().is_some_and(|played| self.is_spoilt(played, lost))
                    })
                {
                    let _ = news.send(Ok(GameNews::Suspended(number, lost)));
                    continue;
                }
                let Some(played) = played? else { return Ok(()) };
                let _ = news.send(Ok(GameNews::Finished(played)));
                break;
            }
            next_start = Instant::now() + self.config.wait;
        }
    }

    /// `seated` has the engines that still run from the last game, and then those of this one.
    fn play(
        &self,
        number: usize,
        opening: TypedGame<G>,
        seated: &mut Vec<(usize, UciClient<'a>)>,
    ) -> Result<Option<PlayedGame<G>>, MatchError> {
        let engines = self.plan.engines(number);
        seated.retain_mut(|(engine, player)| {
            engines.contains(engine) && !player.config.restarts && player.is_fit()
        });
        let mut seat = |engine: usize| match seated.iter().position(|(seated, _)| *seated == engine)
        {
            Some(at) => Ok(seated.swap_remove(at).1),
            None if !self.config.allows_changed_engines && self.programs[engine].has_changed() => {
                let reason = "it has changed during the match; put it back, or add \
                    --allow-changed-engines to count its games all the same";
                Err(engine_error(self.config, engine, reason.into()))
            }
            None => start_engine(self.config, engine, self.called_off),
        };
        let mut players = [seat(engines[0])?, seat(engines[1])?];
        let played =
            game::play(number, opening, players.each_mut(), self.config, self.tablebases.as_ref());
        seated.extend(engines.into_iter().zip(players));
        Ok(played)
    }

    /// Whether the time that the referee lost may have decided a game.
    fn is_spoilt(&self, played: &PlayedGame<G>, lost: Duration) -> bool {
        let clocks =
            self.plan.engines(played.number).map(|e| GameClock::new(self.config.engines[e].time));
        matches!(played.ending.offence(), Some((Offence::Late | Offence::Hang(_), _)))
            || clocks.iter().filter_map(GameClock::allowance).any(|time| lost > time / 10)
    }
}
