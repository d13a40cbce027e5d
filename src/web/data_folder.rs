//! The current game and the statistics, kept in step with the data folder.
//!
//! Every request locks the folder, takes up what another server has written, acts, and saves. So
//! two servers on one folder are like two tabs on one server.

use std::io;
use std::path::PathBuf;

use super::board_game::{BoardGame, GameState};
use super::statistics::Statistics;
use super::store::{FolderLock, JsonFile, Loaded};

pub struct DataFolder {
    folder: PathBuf,
    game_file: JsonFile,
    statistics_file: JsonFile,
    current: Option<BoardGame>,
    statistics: Statistics,
    unsaved_game: bool,
    unsaved_statistics: bool,
    /// Files that were set aside. They are reported for as long as the server runs.
    damage: Vec<String>,
    /// Why the last visit could not read or save.
    failure: Option<io::Error>,
}

impl DataFolder {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            game_file: JsonFile::new(folder.join("game.json")),
            statistics_file: JsonFile::new(folder.join("statistics.json")),
            folder,
            current: None,
            statistics: Statistics::default(),
            unsaved_game: false,
            unsaved_statistics: false,
            damage: Vec::new(),
            failure: None,
        }
    }

    /// Lets `act` read or change the current game. If the folder fails, play goes on in memory, and
    /// the next visit tries to save again.
    pub fn visit<T>(&mut self, act: impl FnOnce(&mut Option<BoardGame>) -> T) -> T {
        let lock = FolderLock::take(&self.folder).and_then(|lock| self.load(&lock).map(|()| lock));
        let info = |current: &Option<BoardGame>| current.as_ref().map(|it| it.info().clone());
        // A crash may have come between saving a game's end and counting it.
        self.count_result();
        let before = info(&self.current);
        let result = act(&mut self.current);
        self.unsaved_game |= info(&self.current) != before;
        self.count_result();
        self.failure = lock.and_then(|lock| self.save(&lock)).err();
        result
    }

    fn load(&mut self, lock: &FolderLock) -> io::Result<()> {
        match self.game_file.read(lock, BoardGame::restore)? {
            Loaded::NothingNew => {}
            // What was played while saving failed is newer than what the folder holds.
            Loaded::New(_) if self.unsaved_game => {}
            Loaded::New(current) => self.current = Some(current),
            Loaded::SetAside(report) => {
                self.damage.push(report);
                self.unsaved_game = true;
            }
        }
        match self.statistics_file.read(lock, Ok)? {
            Loaded::NothingNew => {}
            Loaded::New(statistics) => self.statistics = statistics,
            Loaded::SetAside(report) => {
                self.damage.push(report);
                self.unsaved_statistics = true;
            }
        }
        Ok(())
    }

    fn count_result(&mut self) {
        if let Some(current) = &self.current
            && let Some(outcome) = current.outcome()
            && current.uncounted().is_none()
        {
            let info = current.info();
            self.unsaved_statistics |=
                self.statistics.count(&info.id, info.settings, outcome.winner);
        }
    }

    fn save(&mut self, lock: &FolderLock) -> io::Result<()> {
        if let Some(current) = self.current.as_ref().filter(|_| self.unsaved_game) {
            self.game_file.write(lock, current.save())?;
        }
        self.unsaved_game = false;
        if self.unsaved_statistics {
            self.statistics_file.write(lock, &self.statistics)?;
        }
        self.unsaved_statistics = false;
        Ok(())
    }

    pub fn report(&self) -> Option<GameState> {
        let current = self.current.as_ref()?;
        let settings = current.info().settings;
        Some(current.report(settings.engine_side().map(|_| self.statistics.tally(settings))))
    }

    pub fn warnings(&self) -> Vec<String> {
        let folder = self.folder.display();
        let failure = self.failure.iter().map(|error| format!("Cannot save in {folder}: {error}."));
        self.damage.iter().cloned().chain(failure).collect()
    }
}
