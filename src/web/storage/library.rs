//! Every game that has left the board: a file for each, and an index to list them by.
//!
//! The files are the truth. The index only saves reading them, and listing mends it.

use std::collections::{HashMap, HashSet};
use std::io;

use serde::{Deserialize, Serialize};

use super::Storage;
use super::json_file::{JsonFile, Loaded};
use crate::games::Variant;
use crate::web::Refusal;
use crate::web::game::board_game::{BoardGame, Save};
use crate::web::game::info::{GameOver, is_id};
use crate::web::view::side::BySide;

const FOLDER: &str = "games";
const INDEX: &str = "games/index.jsonl";

/// One line of the index, and one row of the page's list.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub id: String,
    variant: Variant,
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
            variant: info.settings.variant,
            players: info.players(),
            date: info.day().into(),
            plies: game.game().plies(),
            outcome: game.outcome(),
            played: info.played,
        }
    }
}

fn file_name(id: &str) -> String {
    format!("{FOLDER}/{id}.json")
}

pub struct Library<'a> {
    pub storage: &'a dyn Storage,
    /// Whether the storage is locked, so that the index may be mended and a file set aside.
    pub may_write: bool,
}

impl Library<'_> {
    /// Adds a game, or replaces its earlier state. A file of no use in its place is set aside,
    /// and told to `report`.
    pub fn add(&self, game: &BoardGame, report: impl FnOnce(String)) -> io::Result<()> {
        let mut file = JsonFile::new(file_name(&game.info().id));
        if let Loaded::SetAside(text) = file.read(self.storage, true, BoardGame::restore)? {
            report(text);
        }
        file.write(self.storage, game.save())?;
        // The line's end comes first, so that a line that was cut short spoils no other.
        let line = [b"\n".to_vec(), serde_json::to_vec(&Listing::of(game))?].concat();
        self.storage.append(INDEX, &line)
    }

    pub fn read(&self, id: &str) -> Result<BoardGame, Refusal> {
        const MISSING: &str = "The library has no such game.";
        if !is_id(id) {
            return Err(MISSING.into());
        }
        let restore = |mut save: Save| {
            // A copy of a file under another name is another game.
            save.info.id = id.into();
            BoardGame::restore(save)
        };
        match JsonFile::new(file_name(id)).read(self.storage, self.may_write, restore)? {
            Loaded::New(game) => Ok(game),
            Loaded::NothingNew => Err(MISSING.into()),
            Loaded::SetAside(report) => Err(report.into()),
        }
    }

    pub fn remove(&self, id: &str) -> io::Result<()> {
        if is_id(id) { self.storage.remove(&file_name(id)) } else { Ok(()) }
    }

    /// In no order. A file of no use is told to `report`.
    pub fn list(&self, mut report: impl FnMut(String)) -> Vec<Listing> {
        let ids = self.ids().unwrap_or_else(|error| {
            report(format!("Cannot read {}: {error}.", self.storage.describe(FOLDER)));
            HashSet::new()
        });
        let index = self.storage.read(INDEX, usize::MAX).ok().flatten().unwrap_or_default();
        let lines: Vec<_> =
            index.split(|&byte| byte == b'\n').filter(|it| !it.is_empty()).collect();
        let listed = lines.iter().filter_map(|line| serde_json::from_slice::<Listing>(line).ok());
        // A game's last line is its latest.
        let mut known: HashMap<_, _> = listed.map(|it| (it.id.clone(), it)).collect();
        let is_sound = lines.len() == ids.len() && ids.iter().all(|id| known.contains_key(id));
        let mut read = |id: &str| self.read(id).map_err(|why| report(why.to_string())).ok();
        let listing = |id: &String| known.remove(id).or_else(|| read(id).as_ref().map(Listing::of));
        let listings: Vec<_> = ids.iter().filter_map(listing).collect();
        if self.may_write && !is_sound {
            let lines: Vec<_> = listings.iter().flat_map(serde_json::to_vec).collect();
            // If this fails, the next listing is only slower.
            let _ = self.storage.replace(INDEX, &lines.join(&b'\n'));
        }
        listings
    }

    fn ids(&self) -> io::Result<HashSet<String>> {
        let names = self.storage.list(FOLDER)?;
        let stems = names.iter().filter_map(|name| name.strip_suffix(".json"));
        Ok(stems.filter(|id| is_id(id)).map(String::from).collect())
    }
}
