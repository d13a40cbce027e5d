//! Imported games, many to a file: `imports/NAME.json`, with its index `imports/NAME.index.json`.
//!
//! A pack never changes. Deleting a game writes another under a new name, so an index that has been
//! read once stays true. A missing index is made again.

use std::collections::{BTreeMap, HashSet};
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json_file::{JsonFile, LATEST_VERSION, Loaded};
use super::library::Library;
use super::library_game::LibraryGame;
use super::listing::Entry;
use crate::web::game::import::GAMES_AT_ONCE;
use crate::web::game::info::new_id;

const FOLDER: &str = "imports";

/// By the pack's name.
pub type PackIndexes = BTreeMap<String, Vec<Entry>>;

#[derive(Serialize, Deserialize)]
struct Pack<T> {
    games: Vec<T>,
}

fn pack_file(name: &str) -> String {
    format!("{FOLDER}/{name}.json")
}

fn index_file(name: &str) -> String {
    format!("{FOLDER}/{name}.index.json")
}

impl Library<'_> {
    pub fn add_packs(&mut self, games: Vec<(LibraryGame, Entry)>) -> io::Result<()> {
        let (games, entries): (Vec<_>, Vec<_>) = games.into_iter().unzip();
        for (games, entries) in games.chunks(GAMES_AT_ONCE).zip(entries.chunks(GAMES_AT_ONCE)) {
            self.write_pack(games.iter().map(LibraryGame::stored).collect(), entries.into())?;
        }
        Ok(())
    }

    fn write_pack(&mut self, games: Vec<impl Serialize>, entries: Vec<Entry>) -> io::Result<()> {
        let name = new_id();
        JsonFile::new(pack_file(&name)).write_version(
            LATEST_VERSION,
            self.storage,
            Pack { games },
        )?;
        self.keep_index(name, entries, true);
        Ok(())
    }

    fn keep_index(&mut self, name: String, entries: Vec<Entry>, is_new: bool) {
        if is_new && self.may_write {
            // If this fails, the next start is only slower.
            let _ = serde_json::to_vec(&entries)
                .map(|bytes| self.storage.replace(&index_file(&name), &bytes));
        }
        self.packs.insert(name, entries);
    }

    pub(super) fn packed_entries(&mut self) -> impl Iterator<Item = &Entry> {
        self.read_indexes();
        self.packs.values().flatten()
    }

    pub(super) fn has_packed_study(&mut self, id: &str) -> bool {
        self.packed_entries().any(|entry| entry.is_study && entry.listing.id == id)
    }

    /// Catches up with the packs that have come and gone.
    fn read_indexes(&mut self) {
        let mut names = self.stems(FOLDER);
        self.packs.retain(|name, _| names.remove(name));
        for name in names {
            let bytes = self.storage.read(&index_file(&name), usize::MAX).ok().flatten();
            if let Some(entries) = bytes.and_then(|it| serde_json::from_slice(&it).ok()) {
                self.keep_index(name, entries, false);
            } else if let Some(games) = self.games_of(&name) {
                let games = games.into_iter().filter_map(|fields| self.unpack(&name, fields));
                let entries = games.map(|game| Entry::of(&game)).collect();
                self.keep_index(name, entries, true);
            }
        }
    }

    /// None, with a report, if the file is of no use.
    fn games_of(&mut self, name: &str) -> Option<Vec<Value>> {
        let open = |pack: Pack<Value>| Ok(pack.games);
        let report = match JsonFile::new(pack_file(name)).read(self.storage, self.may_write, open) {
            Ok(Loaded::New(games)) => return Some(games),
            Ok(Loaded::NothingNew) => return None,
            Ok(Loaded::SetAside(report)) => report,
            Err(error) => {
                format!("Cannot read {}: {error}.", self.storage.describe(&pack_file(name)))
            }
        };
        self.damage.insert(report);
        None
    }

    fn unpack(&mut self, name: &str, fields: Value) -> Option<LibraryGame> {
        let report = |why| {
            let file = self.storage.describe(&pack_file(name));
            self.damage.insert(format!("A game in {file} cannot be used: {why}."))
        };
        LibraryGame::restore(fields).map_err(report).ok()
    }

    fn packs_with(&mut self, ids: &HashSet<&str>) -> Vec<String> {
        if ids.is_empty() {
            return Vec::new();
        }
        self.read_indexes();
        let has_one = |entries: &[Entry]| entries.iter().any(|it| ids.contains(&*it.listing.id));
        self.packs.iter().filter(|(_, it)| has_one(it)).map(|(name, _)| name.clone()).collect()
    }

    pub(super) fn read_packed(&mut self, ids: &HashSet<&str>, mut visit: impl FnMut(LibraryGame)) {
        // A crash while a game was deleted leaves the others in two packs.
        let mut unread = ids.clone();
        for name in self.packs_with(ids) {
            for fields in self.games_of(&name).unwrap_or_default() {
                if fields["id"].as_str().is_some_and(|id| unread.remove(id))
                    && let Some(game) = self.unpack(&name, fields)
                {
                    visit(game);
                }
            }
        }
    }

    pub(super) fn remove_packed(&mut self, id: &str) -> io::Result<()> {
        for name in self.packs_with(&HashSet::from([id])) {
            let unreadable = || io::Error::other("its file cannot be read");
            let mut games = self.games_of(&name).ok_or_else(unreadable)?;
            games.retain(|fields| fields["id"] != id);
            let others = self.packs[&name].iter().filter(|entry| entry.listing.id != id);
            if !games.is_empty() {
                self.write_pack(games, others.cloned().collect())?;
            }
            self.storage.remove(&pack_file(&name))?;
            self.storage.remove(&index_file(&name))?;
        }
        Ok(())
    }
}
