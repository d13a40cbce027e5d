//! A match from start to end: the checks before it, and the bookkeeping after each game.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use super::MatchConfig;
use super::files::{Identity, MatchFile, Resumed, game_text};
use super::game::{GameEnd, PlayedGame};
use super::schedule::{Openings, Plan, Schedule};
use super::stats::{EngineTotals, ScoredGame, Standings};
use super::workers::{GameNews, THREADS_PER_WORKER, WorkerPool, start_engine};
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
    /// A fault of an engine that loses no game.
    EngineWarning(String),
}

type Listener<'a> = &'a mut dyn FnMut(MatchProgress);

/// Plays a match to its end, or until someone raises `called_off`.
pub fn run(
    config: &MatchConfig,
    called_off: &AtomicBool,
    progress: Listener,
) -> Result<Standings, MatchError> {
    with_rules!(config.variant, G => run_by::<G>(config, called_off, progress))
}

fn run_by<G: Rules>(
    config: &MatchConfig,
    called_off: &AtomicBool,
    progress: Listener,
) -> Result<Standings, MatchError> {
    let plan = Plan::new(config);
    let file = read_openings::<G>(config, &plan, progress)?;
    let tablebases = config.adjudication.tablebases.as_ref().map(|rule| Syzygy::open(&rule.path));
    let tablebases =
        tablebases.transpose().map_err(|error| MatchError::Tablebases(error.to_string()))?;
    let wanted_workers = config.concurrency.min(plan.games());
    let workers = wanted_workers.min(most_threads().div_ceil(THREADS_PER_WORKER));
    if workers < wanted_workers {
        let warning = format!("the cap on memory lowers --concurrency to {workers}");
        progress(MatchProgress::Warning(warning));
    }
    let engines = check_engines(config, called_off, progress)?;

    let mut identity = Identity::new(config, &plan, file.as_ref());
    let opened =
        config.pgn.file.as_ref().map(|path| MatchFile::open(path, config, &mut identity, &plan));
    let (match_file, resumed) = opened.transpose()?.unzip();
    let Resumed { games, others, .. } = resumed.unwrap_or_default();
    if others > 0 {
        let warning =
            format!("{others} games in the file are of another match or run, and do not count");
        progress(MatchProgress::Warning(warning));
    }
    let epd_file = config.epd.as_deref().map(open_to_append).transpose()?;
    let openings = Openings::new(file, config, &plan, &mut identity);
    let schedule =
        Schedule::new(plan.clone(), openings, games.iter().map(|game| game.game).collect());
    let mut standings = Standings::new(engines, plan.clone(), identity.seed(), config);
    for game in games {
        standings.add(game);
    }
    progress(MatchProgress::Ready(&standings));

    let pool = WorkerPool { config, called_off, plan, tablebases, schedule: Mutex::new(schedule) };
    let (seen, repeats) = Default::default();
    let mut books = Bookkeeper {
        pool: &pool,
        match_file,
        epd_file,
        identity,
        standings,
        seen,
        repeats,
        progress,
    };
    books.close_if_decided();
    pool.play_all(workers, |news| books.take(news))?;
    books.finish()
}

fn read_openings<G: Rules>(
    config: &MatchConfig,
    plan: &Plan,
    progress: Listener,
) -> Result<Option<OpeningFile<G>>, FileError> {
    let openings = &config.openings;
    let Some(path) = &openings.file else { return Ok(None) };
    let file = OpeningFile::read_as(openings.format, openings.plies, path, config.chess960)?;
    if file.count() < plan.openings() && config.sprt.is_none() {
        let games = (0..plan.games()).take_while(|&game| plan.opening(game) < file.count()).count();
        progress(MatchProgress::Warning(format!("the openings repeat after {games} games")));
    }
    Ok(Some(file))
}

fn open_to_append(path: &Path) -> Result<File, FileError> {
    OpenOptions::new().create(true).append(true).open(path).map_err(|e| FileError::new(path, e))
}

/// Starts each engine once, to see that it can take part. No two get the same name.
fn check_engines(
    config: &MatchConfig,
    called_off: &AtomicBool,
    progress: Listener,
) -> Result<Vec<EngineTotals>, MatchError> {
    let mut totals: Vec<EngineTotals> = Vec::new();
    for (index, engine) in config.engines.iter().enumerate() {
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
            progress(MatchProgress::EngineWarning(format!("{warning} ({})", excerpt(&name))));
        }
        let [threads, hash] = ["Threads", "Hash"].map(|option| client.option(option));
        totals.push(EngineTotals { name, threads, hash, ..Default::default() });
    }
    Ok(totals)
}

struct Bookkeeper<'a, 'p, G: Rules> {
    pool: &'a WorkerPool<'a, G>,
    match_file: Option<MatchFile>,
    epd_file: Option<File>,
    identity: Identity,
    standings: Standings,
    /// A hash of the moves of each game of this run, and how many games brought no new one.
    seen: HashSet<u64>,
    repeats: usize,
    progress: Listener<'p>,
}

impl<G: Rules> Bookkeeper<'_, '_, G> {
    fn take(&mut self, news: GameNews<G>) -> Result<(), MatchError> {
        match news {
            GameNews::Started(game) => {
                (self.progress)(MatchProgress::Started(game, &self.standings));
            }
            GameNews::Suspended(game, time) => {
                let (game, seconds) = (game + 1, time.as_secs_f64());
                self.warn(format!(
                    "the referee was suspended for {seconds:.1} s; game {game} is played again"
                ));
            }
            GameNews::Finished(played) => {
                self.write(&played)?;
                self.score(&played);
            }
        }
        Ok(())
    }

    fn write(&mut self, played: &PlayedGame<G>) -> Result<(), FileError> {
        let config = self.pool.config;
        if let Some(file) = &mut self.match_file {
            file.append(&game_text::pgn(played, config, &self.standings, &mut self.identity))?;
            if let Some(checksum) = file.checksum() {
                (self.progress)(MatchProgress::Checksum(checksum));
            }
        }
        if let Some((file, path)) = self.epd_file.as_mut().zip(config.epd.as_ref()) {
            let line = game_text::epd(played.game.position(), config.like);
            file.write_all(line.as_bytes()).map_err(|error| FileError::new(path, error))?;
        }
        Ok(())
    }

    fn score(&mut self, PlayedGame { number, game, ending, faults, .. }: &PlayedGame<G>) {
        for (side, fault, evidence) in faults {
            let name = excerpt(self.standings.names(*number)[side.index()]);
            (self.progress)(MatchProgress::EngineWarning(format!(
                "{fault} from {name} :: {evidence}"
            )));
        }
        let half_points = ending.result().half_points().unwrap_or(1);
        self.standings.add(ScoredGame { game: *number, half_points, ending: ending.word().into() });
        self.close_if_decided();
        (self.progress)(MatchProgress::Finished(*number, ending, &self.standings));

        let mut hasher = DefaultHasher::new();
        game.history().for_each(|(position, _)| position.key().hash(&mut hasher));
        game.position().key().hash(&mut hasher);
        if !matches!(ending, GameEnd::Forfeit(..)) && !self.seen.insert(hasher.finish()) {
            self.repeats += 1;
            if self.repeats == 1 {
                self.warn(format!("game {} repeats an earlier one move for move", number + 1));
            }
        }
    }

    fn close_if_decided(&self) {
        if self.standings.verdict.is_some() {
            self.pool.schedule().close();
        }
    }

    fn warn(&mut self, warning: String) {
        (self.progress)(MatchProgress::Warning(warning));
    }

    fn finish(mut self) -> Result<Standings, MatchError> {
        self.match_file.iter().try_for_each(MatchFile::check)?;
        if self.repeats > 1 {
            let repeats = self.repeats;
            self.warn(format!("{repeats} games repeat earlier ones move for move, so the result is less sure than it looks"));
        }
        Ok(self.standings)
    }
}
