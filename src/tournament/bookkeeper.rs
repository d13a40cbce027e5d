//! What follows each game: its record, the standings, warnings, and perhaps the end of the match.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};

use super::client::Offence;
use super::files::{Identity, MatchFile, game_text};
use super::game::PlayedGame;
use super::stats::{ScoredGame, Standings};
use super::workers::{GameNews, WorkerPool};
use super::{Faults, MatchConfig, MatchEnd, MatchError, MatchProgress};
use crate::games::{Rules, excerpt};
use crate::record::{FileError, append};

/// Passes on what happens, and calls the match off at a fault that must end it.
pub struct Announcer<'a> {
    listener: &'a mut dyn FnMut(MatchProgress),
    called_off: &'a AtomicBool,
    stops_at: Option<Faults>,
    stopped_by: Option<String>,
}

impl<'a> Announcer<'a> {
    pub fn new(
        config: &MatchConfig,
        called_off: &'a AtomicBool,
        listener: &'a mut dyn FnMut(MatchProgress),
    ) -> Self {
        Self { listener, called_off, stops_at: config.stops_at, stopped_by: None }
    }

    pub fn tell(&mut self, progress: MatchProgress) {
        (self.listener)(progress);
    }

    pub fn warn(&mut self, warning: String) {
        self.tell(MatchProgress::Warning(warning));
    }

    /// Of a fault that loses no game.
    pub fn warn_of_engine(&mut self, warning: String) {
        self.stop_if_due(&warning, false);
        self.warn(warning);
    }

    fn stop_if_due(&mut self, fault: &str, is_crash: bool) {
        let reason = match self.stops_at {
            Some(Faults::All) => format!("the match is strict: {fault}"),
            Some(Faults::Crashes) if is_crash => {
                format!("{fault}; only with -recover does the match go on after that")
            }
            _ => return,
        };
        self.called_off.store(true, Ordering::Relaxed);
        self.stopped_by.get_or_insert(reason);
    }
}

pub struct Bookkeeper<'a, 'l, G: Rules> {
    pool: &'a WorkerPool<'a, G>,
    match_file: Option<MatchFile>,
    epd_file: Option<File>,
    identity: Identity,
    standings: Standings,
    /// A hash of the moves of each game of this run, and how many games brought no new one.
    seen: HashSet<u64>,
    repeats: usize,
    announcer: Announcer<'l>,
}

impl<'a, 'l, G: Rules> Bookkeeper<'a, 'l, G> {
    pub fn new(
        pool: &'a WorkerPool<'a, G>,
        match_file: Option<MatchFile>,
        epd_file: Option<File>,
        identity: Identity,
        standings: Standings,
        announcer: Announcer<'l>,
    ) -> Self {
        let (seen, repeats) = Default::default();
        let bookkeeper =
            Self { pool, match_file, epd_file, identity, standings, seen, repeats, announcer };
        bookkeeper.close_if_decided();
        bookkeeper
    }

    pub fn take(&mut self, news: GameNews<G>) -> Result<(), MatchError> {
        match news {
            GameNews::Started(game) => {
                self.announcer.tell(MatchProgress::Started(game, &self.standings));
            }
            GameNews::Suspended(game, time) => {
                let (game, seconds) = (game + 1, time.as_secs_f64());
                self.announcer.warn(format!(
                    "the referee was suspended for {seconds:.1} s; game {game} is played again"
                ));
            }
            GameNews::Finished(played) => {
                self.write(&played)?;
                self.score(&played);
                self.note_repeat(&played);
            }
        }
        Ok(())
    }

    fn write(&mut self, played: &PlayedGame<G>) -> Result<(), FileError> {
        let config = self.pool.config;
        if let Some(file) = &mut self.match_file {
            file.append(&game_text::pgn(played, config, &self.standings, &mut self.identity))?;
            if config.pgn.has_checksum {
                self.announcer.tell(MatchProgress::Checksum(file.checksum()));
            }
        }
        if let Some((file, epd)) = self.epd_file.as_mut().zip(config.epd.as_ref()) {
            let line = game_text::epd(played.game.position(), config.like);
            append::append_whole(file, line.as_bytes())
                .map_err(|error| FileError::new(&epd.path, error))?;
        }
        Ok(())
    }

    fn score(&mut self, PlayedGame { number, ending, warnings, .. }: &PlayedGame<G>) {
        let names = self.standings.names(*number).map(excerpt);
        for warning in warnings {
            self.announcer.warn_of_engine(warning.text(&names));
        }
        let half_points = ending.result().half_points().unwrap_or(1);
        self.standings.add(ScoredGame { game: *number, half_points, ending: ending.word().into() });
        self.close_if_decided();
        self.announcer.tell(MatchProgress::Finished(*number, ending, &self.standings));
        if let Some((offence, side)) = ending.offence() {
            let is_crash = !matches!(offence, Offence::Late | Offence::IllegalMove(_));
            let fault = format!("round {}: {} {offence}", number + 1, names[side.index()]);
            self.announcer.stop_if_due(&fault, is_crash);
        }
    }

    fn note_repeat(&mut self, PlayedGame { number, game, ending, .. }: &PlayedGame<G>) {
        let mut hasher = DefaultHasher::new();
        game.history().for_each(|(position, _)| position.key().hash(&mut hasher));
        game.position().key().hash(&mut hasher);
        if ending.offence().is_none() && !self.seen.insert(hasher.finish()) {
            self.repeats += 1;
            if self.repeats == 1 {
                let warning = format!("game {} repeats an earlier one move for move", number + 1);
                self.announcer.warn(warning);
            }
        }
    }

    fn close_if_decided(&self) {
        if self.standings.verdict.is_some() {
            self.pool.schedule().close();
        }
    }

    pub fn finish(mut self) -> Result<MatchEnd, MatchError> {
        self.match_file.iter().try_for_each(MatchFile::check)?;
        if self.repeats > 1 {
            self.announcer.warn(format!(
                "{} games repeat earlier ones move for move, so the result is less sure than it looks",
                self.repeats
            ));
        }
        Ok(MatchEnd { standings: self.standings, stopped_by: self.announcer.stopped_by })
    }
}
