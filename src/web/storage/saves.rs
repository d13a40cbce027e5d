//! The game on the board, the library and the statistics, kept in step with the storage.
//!
//! Every request locks the storage, takes up what another server has written, acts, and saves. So
//! two servers on one folder are like two tabs on one server. Whatever cannot be saved waits in
//! memory, and each later request tries again.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::io;

use serde_json::{Map, Value};

use super::Storage;
use super::drill::Drill;
use super::json_file::{JsonFile, LATEST_VERSION, Loaded};
use super::library::Library;
use super::library_game::LibraryGame;
use super::listing::{Entry, Listing};
use super::packs::PackIndexes;
use crate::web::Refusal;
use crate::web::game::board_game::{BoardGame, GameState};
use crate::web::game::statistics::{Finished, Statistics};

pub struct Saves {
    storage: Box<dyn Storage>,
    game_file: JsonFile,
    statistics_file: JsonFile,
    drill_file: JsonFile,
    current: Option<BoardGame>,
    /// As the file has them.
    statistics: Statistics,
    /// Its file is read only when it is asked for.
    drill: Drill,
    unsaved: Unsaved,
    packs: PackIndexes,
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
    drill: bool,
    results: Vec<Finished>,
    /// For the library, each id once.
    games: Vec<LibraryGame>,
}

impl Saves {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self {
            game_file: JsonFile::new("game.json"),
            statistics_file: JsonFile::new("statistics.json"),
            drill_file: JsonFile::new("drill.json"),
            storage,
            current: None,
            statistics: Statistics::default(),
            drill: Drill::default(),
            unsaved: Unsaved::default(),
            packs: PackIndexes::default(),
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
                let unknown = found.filter(|it| self.in_memory(&it.info().id).is_none());
                self.put_away(unknown);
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
        while let Some(game) = self.unsaved.games.pop() {
            self.library().add(&game).inspect_err(|_| self.unsaved.games.push(game))?;
        }
        if self.unsaved.current {
            self.game_file.write(&*self.storage, self.current.as_ref().map(BoardGame::save))?;
            self.unsaved.current = false;
        }
        self.save_statistics()?;
        self.save_drill()
    }

    fn save_statistics(&mut self) -> io::Result<()> {
        if self.unsaved.statistics {
            let statistics = self.statistics();
            self.statistics_file.write_version(LATEST_VERSION, &*self.storage, &statistics)?;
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

    pub fn merge_statistics(&mut self, other: &Statistics) -> Result<(), Refusal> {
        self.check_saving("The statistics cannot be imported")?;
        self.statistics.merge(other);
        self.unsaved.statistics = true;
        Ok(())
    }

    fn load_drill(&mut self) -> io::Result<()> {
        match self.drill_file.read(&*self.storage, self.may_write, Ok)? {
            Loaded::NothingNew => {}
            Loaded::New(drill) => self.drill.merge(drill),
            Loaded::SetAside(report) => {
                self.damage.insert(report);
                self.unsaved.drill = true;
            }
        }
        Ok(())
    }

    fn save_drill(&mut self) -> io::Result<()> {
        if self.unsaved.drill {
            self.load_drill()?;
            self.drill_file.write(&*self.storage, &self.drill)?;
            self.unsaved.drill = false;
        }
        Ok(())
    }

    pub fn drill(&mut self) -> &Drill {
        // Saving reads it again, and reports the error.
        self.unsaved.drill |= self.load_drill().is_err();
        &self.drill
    }

    pub fn change_drill(&mut self, change: impl FnOnce(&mut Drill)) {
        self.drill();
        change(&mut self.drill);
        self.unsaved.drill = true;
    }

    fn check_saving(&self, otherwise: &str) -> Result<(), Refusal> {
        if self.may_write { Ok(()) } else { Err(format!("{otherwise} while saving fails.").into()) }
    }

    fn library(&mut self) -> Library<'_> {
        let Self { storage, may_write, packs, damage, .. } = self;
        Library { storage: &**storage, may_write: *may_write, packs, damage }
    }

    pub const fn current(&mut self) -> Option<&mut BoardGame> {
        self.current.as_mut()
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
        self.unsaved.games.retain(|it| it.is_study() || it.id() != game.info().id);
        let earlier = self.current.replace(game);
        self.put_away(earlier);
    }

    fn put_away(&mut self, game: Option<BoardGame>) {
        let is_new =
            |game: &BoardGame| self.unsaved.games.iter().all(|it| it.id() != game.info().id);
        let kept = game.and_then(BoardGame::off_the_board).filter(is_new);
        self.unsaved.games.extend(kept.map(LibraryGame::Played));
    }

    /// Adds a game to the library, or replaces its earlier state.
    pub fn keep(&mut self, game: LibraryGame) {
        match (self.current_as(game.id()).ok(), game) {
            (Some(current), LibraryGame::Played(game)) => *current = game,
            (_, game) => {
                // A game cannot go on here once a study has taken its place.
                self.current.take_if(|it| it.info().id == game.id() && it.outcome().is_none());
                self.unsaved.games.retain(|it| it.id() != game.id());
                self.unsaved.games.push(game);
            }
        }
    }

    /// Adds games that are new. Many are written at once, since a file for each would be slow.
    pub fn keep_all(&mut self, mut games: Vec<(LibraryGame, Entry)>) -> Result<(), Refusal> {
        if games.len() <= 1 {
            games.pop().into_iter().for_each(|(game, _)| self.keep(game));
            return Ok(());
        }
        self.check_saving("The games cannot be imported")?;
        let added = self.library().add_packs(games);
        Ok(added.map_err(|error| format!("The games cannot be saved: {error}."))?)
    }

    fn in_memory(&self, id: &str) -> Option<LibraryGame> {
        let on_board = || self.current.as_ref().filter(|it| it.info().id == id).cloned();
        let waiting = self.unsaved.games.iter().find(|it| it.id() == id).cloned();
        waiting.or_else(|| on_board().map(LibraryGame::Played))
    }

    /// A finished game may still be on the board while the library has its study, which counts.
    pub fn find(&mut self, id: &str) -> Result<LibraryGame, Refusal> {
        match self.in_memory(id) {
            Some(held) if held.is_study() || held.is_live() => Ok(held),
            Some(held) => {
                Ok(self.library().read(id).ok().filter(LibraryGame::is_study).unwrap_or(held))
            }
            None => self.library().read(id),
        }
    }

    /// Visits those of the games that can be read, in no order.
    pub fn read_all(&mut self, ids: &[&str], mut visit: impl FnMut(LibraryGame)) {
        let (held, stored): (Vec<_>, Vec<_>) =
            ids.iter().partition(|id| self.in_memory(id).is_some());
        held.into_iter().filter_map(|id| self.find(id).ok()).for_each(&mut visit);
        self.library().read_all(&stored, visit);
    }

    pub fn open(&mut self, id: &str) -> Result<(), Refusal> {
        if self.current_as(id).is_err() {
            let LibraryGame::Played(game) = self.find(id)? else {
                return Err("This game opens on the analysis board.".into());
            };
            self.put_on_board(game);
        }
        Ok(())
    }

    pub fn delete(&mut self, id: &str) -> Result<(), Refusal> {
        self.check_saving("The game cannot be deleted")?;
        self.library()
            .remove(id)
            .map_err(|error| format!("The game cannot be deleted: {error}."))?;
        self.unsaved.games.retain(|it| it.id() != id);
        self.current.take_if(|it| it.info().id == id);
        Ok(())
    }

    /// The entries of the games that are `wanted`, in no order.
    pub fn entries(&mut self, wanted: impl Fn(&Entry) -> bool) -> Vec<Entry> {
        let mut by_id: HashMap<_, _> = self.library().entries(&wanted);
        let on_board = self.current.clone().map(LibraryGame::Played);
        for held in on_board.iter().chain(&self.unsaved.games) {
            if held.is_study() || by_id.get(held.id()).is_none_or(|it| !it.is_study) {
                by_id.insert(held.id().into(), Entry::of(held));
            }
        }
        by_id.into_values().filter(wanted).collect()
    }

    /// The game that was changed last comes first, and those of one import in their file's order.
    pub fn list(&mut self) -> Vec<Listing> {
        let mut entries = self.entries(|_| true);
        entries.sort_by_key(|entry| (Reverse(entry.listing.played), entry.number));
        entries.into_iter().map(|entry| entry.listing).collect()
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
