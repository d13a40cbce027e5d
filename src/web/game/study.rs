//! A game tree in the library: a game that was imported, entered, annotated or reviewed.

use serde::{Deserialize, Serialize};

use super::board_game::BoardGame;
use super::export;
use super::info::{is_id, new_id, now};
use super::paste;
use crate::record::pgn::{GameResult, Tree};
use crate::web::Refusal;
use crate::web::view::side::Side;

/// Of a study's PGN, as a JSON string.
pub const MAX_STUDY_BYTES: usize = 1 << 20;

/// What is kept of a study. Its JSON must stay readable.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudySave {
    pub id: String,
    /// Rises with each change.
    pub revision: u32,
    /// When it was imported or last edited, in milliseconds since 1970.
    pub played: u64,
    /// Its place in the text that it was imported from.
    #[serde(default)]
    pub number: usize,
    /// The side at the bottom of the board, if the player had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// Whether it began on the analysis board.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub entered: bool,
    /// The fingerprints of the texts that it was imported from, however it has changed since.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<String>,
    pgn: String,
}

#[derive(Clone)]
pub struct Study {
    pub save: StudySave,
    /// What `save.pgn` says.
    tree: Tree,
}

impl Study {
    fn new(id: String, tree: Tree) -> Result<Self, Refusal> {
        let save = StudySave {
            id,
            revision: 0,
            played: now(),
            number: 0,
            side: None,
            entered: false,
            sources: Vec::new(),
            pgn: text_of(&tree)?,
        };
        Ok(Self { save, tree })
    }

    pub fn imported(tree: Tree, time: u64, number: usize) -> Result<Self, Refusal> {
        let mut study = Self::new(new_id(), tree)?;
        let sources = vec![study.fingerprint()];
        study.save = StudySave { played: time, number, sources, ..study.save };
        Ok(study)
    }

    /// One that begins on the analysis board.
    pub fn entered(id: String, tree: Tree) -> Result<Self, Refusal> {
        check_id(&id)?;
        let mut study = Self::new(id, tree)?;
        study.save.entered = true;
        Ok(study)
    }

    /// It has the game's id, and takes its place in the library once it is kept.
    pub fn of_finished(game: &BoardGame) -> Result<Self, Refusal> {
        let (info, study) = (game.info(), Self::new(game.info().id.clone(), export::tree(game))?);
        let (revision, played, side) = (info.revision, info.played, Some(info.settings.side));
        Ok(Self { save: StudySave { revision, played, side, ..study.save }, ..study })
    }

    pub fn restore(save: StudySave) -> Result<Self, Refusal> {
        check_id(&save.id)?;
        Ok(Self { tree: paste::read_tree(&save.pgn)?, save })
    }

    pub const fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn pgn(&self) -> &str {
        &self.save.pgn
    }

    pub fn fingerprint(&self) -> String {
        fingerprint(self.pgn())
    }

    /// Whether the main line is the record of a game that has ended, so that no move may join it.
    pub fn is_closed(&self) -> bool {
        !self.save.entered && self.tree.result() != GameResult::Unfinished
    }

    /// Changes the tree wholly or not at all. Its nodes are then numbered anew.
    pub fn change<T>(
        &mut self,
        act: impl FnOnce(&mut Tree) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut tree = self.tree.clone();
        let result = act(&mut tree)?;
        let pgn = text_of(&tree)?;
        // The player then sees just what a later visit will find.
        self.tree = paste::read_tree(&pgn)?;
        (self.save.pgn, self.save.revision) = (pgn, self.save.revision.wrapping_add(1));
        Ok(result)
    }
}

fn check_id(id: &str) -> Result<(), Refusal> {
    if is_id(id) { Ok(()) } else { Err("its id is not a word of letters and digits".into()) }
}

fn text_of(tree: &Tree) -> Result<String, Refusal> {
    let text = tree.to_string();
    let escapes = text.bytes().filter(|byte| matches!(byte, b'"' | b'\\' | b'\n' | b'\t')).count();
    if text.len() + escapes > MAX_STUDY_BYTES {
        return Err(too_large().into());
    }
    Ok(text)
}

pub fn too_large() -> String {
    format!("The game is over the library's limit of {} MiB.", MAX_STUDY_BYTES >> 20)
}

/// The same in every release, since it is stored.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", cityhash_rs::cityhash_103_128(text.as_bytes()) as u64)
}
