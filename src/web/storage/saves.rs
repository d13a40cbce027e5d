//! The game on the board, the library and the statistics, kept in step with the storage.
//!
//! Every request locks the storage, takes up what another server has written, acts, and saves. So
//! two servers on one folder are like two tabs on one server. Whatever cannot be saved waits in
//! memory, and each later request tries again.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;

use serde_json::{Map, Value};

use super::Storage;
use super::json_file::{JsonFile, Loaded};
use super::library::{Library, Listing};
use crate::web::Refusal;
use crate::web::game::board_game::{BoardGame, GameState};
use crate::web::game::statistics::{Finished, Statistics};

pub struct Saves {
    storage: Box<dyn Storage>,
    game_file: JsonFile,
    statistics_file: JsonFile,
    current: Option<BoardGame>,
    /// As the file has them.
    statistics: Statistics,
    unsaved: Unsaved,
    may_write: bool,
    /// Files of no use. They are reported for as long as the server runs.
    damage: BTreeSet<String>,
    /// Why the last visit could not read or save.
    failure: Option<io::Error>,
}

#[derive(Default)]
struct Unsaved {
    current: bool,
    statistics: bool,
    results: Vec<Finished>,
    /// Those that have left the board.
    games: Vec<BoardGame>,
}

impl Saves {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self {
            game_file: JsonFile::new("game.json"),
            statistics_file: JsonFile::new("statistics.json"),
            storage,
            current: None,
            statistics: Statistics::default(),
            unsaved: Unsaved::default(),
            may_write: false,
            damage: BTreeSet::new(),
            failure: None,
        }
    }

    /// Lets `act` read or change the games. All methods but the last two are for use inside it.
    pub fn visit<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        // Files are replaced whole, so they can be read even where the lock cannot be had.
        let lock = self.storage.lock();
        let loaded = self.load(lock.is_ok());
        let access = lock.and_then(|lock| loaded.map(|()| lock));
        self.may_write = access.is_ok();
        let info = |saves: &Self| saves.current.as_ref().map(|it| it.info().clone());
        // A crash may have come between saving a game's end and counting it.
        self.count_result();
        let before = info(self);
        let result = act(self);
        self.unsaved.current |= info(self) != before;
        self.count_result();
        self.failure = access.and_then(|_lock| self.save()).err();
        result
    }

    fn load(&mut self, may_write: bool) -> io::Result<()> {
        // Once the game on the board is deleted, the file has nothing but its version.
        let restore = |fields: Map<String, Value>| {
            let save = (!fields.is_empty()).then(|| serde_json::from_value(fields.into()));
            save.transpose()?.map(BoardGame::restore).transpose()
        };
        match self.game_file.read(&*self.storage, may_write, restore)? {
            Loaded::NothingNew => {}
            // What was played while saving failed is newer than what the storage holds.
            Loaded::New(found) if self.unsaved.current => {
                let id = found.as_ref().map(|it| it.info().id.as_str());
                if id.is_some_and(|id| self.in_memory().all(|it| it.info().id != id)) {
                    self.unsaved.games.extend(found.and_then(BoardGame::off_the_board));
                }
            }
            Loaded::New(found) => self.current = found,
            Loaded::SetAside(report) => {
                self.damage.insert(report);
                self.unsaved.current = self.current.is_some();
            }
        }
        match self.statistics_file.read(&*self.storage, may_write, Ok)? {
            Loaded::NothingNew => {}
            Loaded::New(statistics) => self.statistics = statistics,
            Loaded::SetAside(report) => {
                self.damage.insert(report);
                self.unsaved.statistics = true;
            }
        }
        Ok(())
    }

    fn count_result(&mut self) {
        let is_new =
            |it: &Finished| !self.statistics.has_counted(it) && !self.unsaved.results.contains(it);
        if let Some(result) = self.current.as_ref().and_then(Finished::of).filter(is_new) {
            self.unsaved.results.push(result);
            self.unsaved.statistics = true;
        }
    }

    /// `game.json` keeps a game until the library has it, so a crash between two files loses none.
    fn save(&mut self) -> io::Result<()> {
        if !self.unsaved.games.is_empty() {
            // No result of the library is counted again. An error here comes up again below.
            let _ = self.save_statistics();
        }
        let library = Library { storage: &*self.storage, may_write: true };
        while let Some(game) = self.unsaved.games.last() {
            library.add(game, |report| _ = self.damage.insert(report))?;
            self.unsaved.games.pop();
        }
        if self.unsaved.current {
            self.game_file.write(&*self.storage, self.current.as_ref().map(BoardGame::save))?;
            self.unsaved.current = false;
        }
        self.save_statistics()
    }

    fn save_statistics(&mut self) -> io::Result<()> {
        if self.unsaved.statistics {
            let statistics = self.statistics();
            self.statistics_file.write(&*self.storage, &statistics)?;
            (self.statistics, self.unsaved.statistics) = (statistics, false);
            self.unsaved.results.clear();
        }
        Ok(())
    }

    pub fn statistics(&self) -> Statistics {
        let mut statistics = self.statistics.clone();
        self.unsaved.results.iter().for_each(|result| statistics.count(result));
        statistics
    }

    fn library(&self) -> Library<'_> {
        Library { storage: &*self.storage, may_write: self.may_write }
    }

    /// The game on the board, if it is the one that the page means.
    pub fn current_as(&mut self, id: &str) -> Result<&mut BoardGame, Refusal> {
        match &mut self.current {
            Some(current) if current.info().id == id => Ok(current),
            Some(_) => Err("Another game has begun in another window.".into()),
            None => Err("There is no game. Start one from the menu.".into()),
        }
    }

    /// The game that it replaces goes to the library.
    pub fn put_on_board(&mut self, game: BoardGame) {
        self.unsaved.games.retain(|it| it.info().id != game.info().id);
        self.unsaved.games.extend(self.current.replace(game).and_then(BoardGame::off_the_board));
    }

    /// The games that are newer here than in the library.
    fn in_memory(&self) -> impl Iterator<Item = &BoardGame> {
        self.current.iter().chain(&self.unsaved.games)
    }

    pub fn find(&self, id: &str) -> Result<BoardGame, Refusal> {
        let held = self.in_memory().find(|it| it.info().id == id).cloned();
        held.map_or_else(|| self.library().read(id), Ok)
    }

    pub fn open(&mut self, id: &str) -> Result<(), Refusal> {
        if self.current_as(id).is_err() {
            self.put_on_board(self.find(id)?);
        }
        Ok(())
    }

    pub fn delete(&mut self, id: &str) -> Result<(), Refusal> {
        if !self.may_write {
            return Err("The game cannot be deleted while saving fails.".into());
        }
        self.library()
            .remove(id)
            .map_err(|error| format!("The game cannot be deleted: {error}."))?;
        self.unsaved.games.retain(|it| it.info().id != id);
        self.current.take_if(|it| it.info().id == id);
        Ok(())
    }

    /// The game that was played last comes first.
    pub fn list(&mut self) -> Vec<Listing> {
        let mut reports = Vec::new();
        let mut games = self.library().list(|report| reports.push(report));
        self.damage.extend(reports);
        games.retain(|listing| self.in_memory().all(|it| it.info().id != listing.id));
        games.extend(self.in_memory().map(Listing::of));
        games.sort_by_key(|listing| Reverse(listing.played));
        games
    }

    pub fn state(&self) -> Option<GameState> {
        let current = self.current.as_ref()?;
        let settings = current.info().settings;
        Some(current.state(settings.engine_side().map(|_| self.statistics().tally(settings))))
    }

    pub fn warnings(&self) -> Vec<String> {
        let place = self.storage.describe("");
        let failure = self.failure.iter().map(|error| format!("Cannot save in {place}: {error}."));
        self.damage.iter().cloned().chain(failure).collect()
    }
}
