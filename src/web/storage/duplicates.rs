//! Adds imported games to the library, so that none is there twice and no annotation is lost.
//!
//! Of two records of one game, the library keeps the one that has all that the other has. If each
//! has something of its own, it keeps both.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::library_game::LibraryGame;
use super::listing::Entry;
use super::saves::Saves;
use crate::record::pgn::{GameResult, Node, NodeId, Tree};
use crate::web::Refusal;
use crate::web::game::export;
use crate::web::game::info::new_id;

/// A new record is compared with no more records of its game than this.
const MAX_RECORDS: usize = 16;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Intake {
    added: usize,
    /// Those that were there with fewer moves or annotations.
    updated: usize,
    /// Those that were there.
    known: usize,
    /// The id that the first game has in the library.
    pub first: Option<String>,
}

/// The games of the library, and of the batch so far, that a new game may be a record of.
#[derive(Default)]
struct Candidates {
    games: HashMap<String, LibraryGame>,
    ids_by_identity: HashMap<String, Vec<String>>,
    id_by_source: HashMap<String, String>,
}

pub fn add_new(saves: &mut Saves, games: Vec<LibraryGame>) -> Result<Intake, Refusal> {
    let incoming: Vec<_> = games.into_iter().map(|game| (Entry::of(&game), game)).collect();
    let mut candidates = Candidates::find(saves, &incoming);
    let (mut intake, mut added, mut updated) = (Intake::default(), Vec::new(), HashSet::new());
    for (mut entry, mut game) in incoming {
        let id = match candidates.place_of(&game, &entry) {
            Place::Known(id) => {
                intake.known += 1;
                intake.first.get_or_insert(id);
                continue;
            }
            Place::InsteadOf(id) => {
                intake.updated += 1;
                updated.insert(id.clone());
                id
            }
            Place::New => {
                let is_taken = candidates.games.contains_key(game.id());
                entry.listing.id = if is_taken { new_id() } else { game.id().into() };
                intake.added += 1;
                added.push(entry.clone());
                entry.listing.id.clone()
            }
        };
        intake.first.get_or_insert_with(|| id.clone());
        game.set_id(id);
        candidates.insert(game, &entry);
    }
    let mut take = |id: &String| candidates.games.remove(id);
    let replacements: Vec<_> = updated.iter().filter_map(&mut take).collect();
    let new = added.into_iter().filter_map(|entry| Some((take(&entry.listing.id)?, entry)));
    saves.keep_all(new.collect())?;
    for game in replacements {
        saves.keep(game);
    }
    Ok(intake)
}

enum Place {
    Known(String),
    InsteadOf(String),
    New,
}

impl Candidates {
    fn find(saves: &mut Saves, incoming: &[(Entry, LibraryGame)]) -> Self {
        let keys = |entry: &'_ Entry| [entry.listing.id.clone(), entry.identity.clone()];
        let sources = incoming.iter().filter_map(|(_, game)| source_of(game));
        let wanted: HashSet<_> =
            incoming.iter().flat_map(|(it, _)| keys(it)).chain(sources).collect();
        let has_source = |entry: &Entry| entry.sources.iter().any(|it| wanted.contains(it));
        let entries = saves.entries(|it| {
            wanted.contains(&it.listing.id) || wanted.contains(&it.identity) || has_source(it)
        });
        let mut found = Self::default();
        for entry in &entries {
            found.remember(&entry.listing.id, entry);
        }
        // A text that was imported before needs no comparing.
        let is_open = |game| source_of(game).is_none_or(|it| !found.id_by_source.contains_key(&it));
        let open = incoming.iter().filter(|(_, game)| is_open(game));
        let ids: HashSet<_> = open.flat_map(|(entry, _)| found.ids_like(entry)).collect();
        let ids = entries.iter().map(|entry| &*entry.listing.id).filter(|id| ids.contains(id));
        let mut games = HashMap::new();
        saves.read_all(&ids.collect::<Vec<_>>(), |game| _ = games.insert(game.id().into(), game));
        Self { games, ..found }
    }

    fn remember(&mut self, id: &str, entry: &Entry) {
        self.ids_by_identity.entry(entry.identity.clone()).or_default().push(id.into());
        self.id_by_source.extend(entry.sources.iter().map(|source| (source.clone(), id.into())));
    }

    fn insert(&mut self, mut game: LibraryGame, entry: &Entry) {
        let id = game.id().to_owned();
        if let (LibraryGame::Study(new), Some(LibraryGame::Study(old))) =
            (&mut game, self.games.get(&id))
        {
            new.save.sources.extend(old.save.sources.iter().cloned());
        }
        self.remember(&id, entry);
        self.games.insert(id, game);
    }

    fn ids_like<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a str> {
        let alike = self.ids_by_identity.get(&entry.identity).into_iter().flatten();
        [&entry.listing.id].into_iter().chain(alike.rev().take(MAX_RECORDS)).map(String::as_str)
    }

    fn place_of(&self, game: &LibraryGame, entry: &Entry) -> Place {
        if let Some(id) = source_of(game).and_then(|source| self.id_by_source.get(&source)) {
            return Place::Known(id.clone());
        }
        // Two games at this board may have had the same moves, so only their ids tell them apart.
        let is_import = game.is_import();
        if !is_import && !self.games.contains_key(game.id()) {
            return Place::New;
        }
        let (new_tree, mut place) = (game.tree(), Place::New);
        for old in self.ids_like(entry).filter_map(|id| self.games.get(id)) {
            let (old_tree, is_same) = (old.tree(), old.id() == game.id());
            let may_replace = if is_same {
                game.is_study() || !old.is_study()
            } else {
                is_import && !old.is_live()
            };
            let replaces = may_replace && covers(&new_tree, &old_tree);
            let is_later = is_same && game.revision() > old.revision();
            if covers(&old_tree, &new_tree) && !(replaces && is_later) {
                return Place::Known(old.id().into());
            } else if replaces && matches!(place, Place::New) {
                place = Place::InsteadOf(old.id().into());
            }
        }
        place
    }
}

fn source_of(game: &LibraryGame) -> Option<String> {
    match game {
        LibraryGame::Played(_) => None,
        LibraryGame::Study(study) => Some(study.fingerprint()),
    }
}

/// Whether `whole` has every tag, move, NAG and comment of `part`.
fn covers(whole: &Tree, part: &Tree) -> bool {
    let around = |tree: &Tree| {
        words(&[&tree.comments_before_tags, &tree.comments_after_result, &tree.comments_after_game])
    };
    let of_node = |node: &Node| {
        words(&[&node.comments_before, &node.comments, &node.comments_after_variation])
    };
    let has_all = |whole: Vec<String>, part: Vec<String>| {
        let text = whole.join(" ");
        part.iter().all(|comment| text.contains(comment))
    };
    let tags: HashSet<_> = whole.tags.iter().collect();
    if ![whole.result(), GameResult::Unfinished].contains(&part.result())
        || !export::own_tags(&part.tags).all(|tag| tags.contains(&tag))
        || !has_all(around(whole), around(part))
    {
        return false;
    }
    let mut pairs = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((ours, theirs)) = pairs.pop() {
        let (ours, theirs) = (&whole[ours], &part[theirs]);
        if !theirs.nags.iter().all(|nag| ours.nags.contains(nag))
            || !has_all(of_node(ours), of_node(theirs))
        {
            return false;
        }
        let mut free = ours.children().to_vec();
        for &reply in theirs.children() {
            let Some(place) = free.iter().position(|&it| whole[it].uci() == part[reply].uci())
            else {
                return false;
            };
            pairs.push((free.remove(place), reply));
        }
    }
    true
}

/// Each comment with single blanks, since programs wrap lines in their own ways.
fn words(lists: &[&Vec<String>]) -> Vec<String> {
    let comments = lists.iter().copied().flatten();
    comments.map(|comment| comment.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}
