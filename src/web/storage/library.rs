//! Every game that has left the board: a file for each, and an index to list them by.
//!
//! The files are the truth. The index only saves reading them, and listing mends it.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::store::{self, JsonFile, Loaded};
use crate::web::Refusal;
use crate::web::game::board_game::{BoardGame, Save};
use crate::web::game::info::{GameOver, is_id};
use crate::web::view::side::BySide;

/// One line of the index, and one row of the page's list.
#[derive(Debug, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    variant: String,
    players: BySide<String>,
    date: String,
    plies: usize,
    outcome: Option<GameOver>,
    pub played: u64,
}

impl Listing {
    pub fn of(game: &BoardGame) -> Self {
        let info = game.info();
        Self {
            id: info.id.clone(),
            variant: info.settings.variant.name().into(),
            players: info.players(),
            date: info.day().into(),
            plies: game.game().plies(),
            outcome: game.outcome(),
            played: info.played,
        }
    }
}

pub struct Library {
    folder: PathBuf,
}

impl Library {
    pub const fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn index(&self) -> PathBuf {
        self.folder.join("index.jsonl")
    }

    /// Adds a game, or replaces its earlier state.
    pub fn add(&self, game: &BoardGame) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        JsonFile::new(self.path(&game.info().id)).write(game.save())?;
        let mut index = File::options().create(true).append(true).open(self.index())?;
        // The line's end comes first, so that a line that was cut short spoils no other.
        index.write_all(&[b"\n".to_vec(), serde_json::to_vec(&Listing::of(game))?].concat())?;
        index.sync_data()
    }

    pub fn read(&self, id: &str, may_write: bool) -> Result<BoardGame, Refusal> {
        const MISSING: &str = "The library has no such game.";
        if !is_id(id) {
            return Err(MISSING.into());
        }
        let restore = |mut save: Save| {
            // A copy of a file under another name is another game.
            save.info.id = id.into();
            BoardGame::restore(save)
        };
        match JsonFile::new(self.path(id)).read(may_write, restore)? {
            Loaded::New(game) => Ok(game),
            Loaded::NothingNew => Err(MISSING.into()),
            Loaded::SetAside(report) => Err(report.into()),
        }
    }

    pub fn remove(&self, id: &str) -> io::Result<()> {
        match is_id(id).then(|| fs::remove_file(self.path(id))) {
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    /// In no order. A file of no use is told to `report`.
    pub fn list(&self, may_write: bool, mut report: impl FnMut(String)) -> Vec<Listing> {
        let ids = self.ids().unwrap_or_else(|error| {
            report(format!("Cannot read {}: {error}.", self.folder.display()));
            HashSet::new()
        });
        let index = fs::read(self.index()).unwrap_or_default();
        let lines: Vec<_> =
            index.split(|&byte| byte == b'\n').filter(|it| !it.is_empty()).collect();
        let listed = lines.iter().filter_map(|line| serde_json::from_slice::<Listing>(line).ok());
        // A game's last line is its latest.
        let mut known: HashMap<_, _> = listed.map(|it| (it.id.clone(), it)).collect();
        let is_sound = lines.len() == ids.len() && ids.iter().all(|id| known.contains_key(id));
        let mut read =
            |id: &str| self.read(id, may_write).map_err(|why| report(why.to_string())).ok();
        let listing = |id: &String| known.remove(id).or_else(|| read(id).as_ref().map(Listing::of));
        let listings: Vec<_> = ids.iter().filter_map(listing).collect();
        if may_write && !is_sound {
            let lines: Vec<_> = listings.iter().flat_map(serde_json::to_vec).collect();
            // If this fails, the next listing is only slower.
            let _ = store::replace(&self.index(), &lines.join(&b'\n'));
        }
        listings
    }

    fn ids(&self) -> io::Result<HashSet<String>> {
        let mut ids = HashSet::new();
        if self.folder.is_dir() {
            for entry in fs::read_dir(&self.folder)? {
                let name = entry?.file_name();
                let id = name.to_str().and_then(|it| it.strip_suffix(".json"));
                ids.extend(id.filter(|id| is_id(id)).map(String::from));
            }
        }
        Ok(ids)
    }
}
