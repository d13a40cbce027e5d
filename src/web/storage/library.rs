//! Every game that is not on the board: a file for each in `games/`, and an index to list them by.
//!
//! The files are the truth. The index only saves reading them, and listing mends it. Imported games
//! lie in [packs](super::packs) until they change, and then their own file counts.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;

use serde_json::Value;

use super::Storage;
use super::json_file::{JsonFile, LATEST_VERSION, Loaded};
use super::library_game::LibraryGame;
use super::listing::Entry;
use super::packs::PackIndexes;
use crate::web::Refusal;
use crate::web::game::info::is_id;

const FOLDER: &str = "games";
const INDEX: &str = "games/index.jsonl";

pub const MISSING: &str = "The library has no such game.";

fn file_name(id: &str) -> String {
    format!("{FOLDER}/{id}.json")
}

pub struct Library<'a> {
    pub storage: &'a dyn Storage,
    /// Whether the storage is locked, so that an index may be mended and a file set aside.
    pub may_write: bool,
    pub packs: &'a mut PackIndexes,
    /// A sentence for each file of no use.
    pub damage: &'a mut BTreeSet<String>,
}

impl Library<'_> {
    /// Adds a game, or replaces its earlier state. A study is never replaced by its bare game.
    pub fn add(&mut self, game: &LibraryGame) -> io::Result<()> {
        let mut file = JsonFile::new(file_name(game.id()));
        let has_study = match file.read(self.storage, true, LibraryGame::restore)? {
            Loaded::New(earlier) => earlier.is_study(),
            Loaded::NothingNew => self.has_packed_study(game.id()),
            Loaded::SetAside(report) => {
                self.damage.insert(report);
                false
            }
        };
        if has_study && !game.is_study() {
            return Ok(());
        }
        let version = if game.is_study() { LATEST_VERSION } else { 1 };
        file.write_version(version, self.storage, game.stored())?;
        // The line's end comes first, so that a line that was cut short spoils no other.
        let line = [b"\n".to_vec(), serde_json::to_vec(&Entry::of(game))?].concat();
        self.storage.append(INDEX, &line)
    }

    pub fn read(&mut self, id: &str) -> Result<LibraryGame, Refusal> {
        let mut found = self.read_file(id)?;
        if found.is_none() {
            self.read_packed(&HashSet::from([id]), |game| found = Some(game));
        }
        Ok(found.ok_or(MISSING)?)
    }

    pub fn read_all(&mut self, ids: &[&str], mut visit: impl FnMut(LibraryGame)) {
        let mut packed = HashSet::new();
        for &id in ids {
            match self.read_file(id) {
                Ok(Some(game)) => visit(game),
                Ok(None) => _ = packed.insert(id),
                Err(why) => _ = self.damage.insert(why.to_string()),
            }
        }
        self.read_packed(&packed, visit);
    }

    fn read_file(&mut self, id: &str) -> Result<Option<LibraryGame>, Refusal> {
        if !is_id(id) {
            return Ok(None);
        }
        let restore = |mut fields: Value| {
            // A copy of a file under another name is another game.
            fields["id"] = id.into();
            LibraryGame::restore(fields)
        };
        match JsonFile::new(file_name(id)).read(self.storage, self.may_write, restore)? {
            Loaded::New(game) => Ok(Some(game)),
            Loaded::NothingNew => Ok(None),
            Loaded::SetAside(report) => {
                self.damage.insert(report.clone());
                Err(report.into())
            }
        }
    }

    /// The pack comes first, so that a crash does not bring the game back as it was imported.
    pub fn remove(&mut self, id: &str) -> io::Result<()> {
        self.remove_packed(id)?;
        if is_id(id) { self.storage.remove(&file_name(id)) } else { Ok(()) }
    }

    /// By id. Of the packed games, only those that are `wanted`.
    pub fn entries(&mut self, wanted: impl Fn(&Entry) -> bool) -> HashMap<String, Entry> {
        let own = self.entries_of_files();
        let packed = self.packed_entries().filter(|entry| wanted(entry)).cloned();
        packed.chain(own).map(|entry| (entry.listing.id.clone(), entry)).collect()
    }

    fn entries_of_files(&mut self) -> Vec<Entry> {
        let ids = self.stems(FOLDER);
        let index = self.storage.read(INDEX, usize::MAX).ok().flatten().unwrap_or_default();
        let lines: Vec<_> =
            index.split(|&byte| byte == b'\n').filter(|it| !it.is_empty()).collect();
        let listed = lines.iter().filter_map(|line| serde_json::from_slice::<Entry>(line).ok());
        // A game's last line is its latest.
        let mut known: HashMap<_, _> = listed.map(|it| (it.listing.id.clone(), it)).collect();
        let is_sound = lines.len() == ids.len() && ids.iter().all(|id| known.contains_key(id));
        let (mut entries, mut unknown) = (Vec::new(), Vec::new());
        for id in &ids {
            match known.remove(id) {
                Some(entry) => entries.push(entry),
                None => unknown.push(id.as_str()),
            }
        }
        self.read_all(&unknown, |game| entries.push(Entry::of(&game)));
        if self.may_write && !is_sound {
            let lines: Vec<_> = entries.iter().flat_map(serde_json::to_vec).collect();
            // If this fails, the next listing is only slower.
            let _ = self.storage.replace(INDEX, &lines.join(&b'\n'));
        }
        entries
    }

    /// The `NAME` of each `NAME.json` in a folder.
    pub(super) fn stems(&mut self, folder: &str) -> HashSet<String> {
        let names = self.storage.list(folder).unwrap_or_else(|error| {
            self.damage.insert(format!("Cannot read {}: {error}.", self.storage.describe(folder)));
            Vec::new()
        });
        let stems = names.iter().filter_map(|name| name.strip_suffix(".json"));
        stems.filter(|id| is_id(id)).map(String::from).collect()
    }
}
