//! A game of the library, and the JSON that it is kept as.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use crate::record::pgn::Tree;
use crate::web::Refusal;
use crate::web::game::board_game::{BoardGame, Save};
use crate::web::game::export;
use crate::web::game::study::{Study, StudySave};

#[derive(Clone)]
pub enum LibraryGame {
    /// At this board. Once it is finished and annotated, a study takes its place.
    Played(BoardGame),
    Study(Study),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Stored<'a> {
    Played(Box<Save>),
    Study(&'a StudySave),
}

impl LibraryGame {
    pub fn restore(fields: Value) -> Result<Self, Refusal> {
        Ok(if fields.get("pgn").is_some() {
            Self::Study(Study::restore(serde_json::from_value(fields)?)?)
        } else {
            Self::Played(BoardGame::restore(serde_json::from_value(fields)?)?)
        })
    }

    pub fn stored(&self) -> Stored<'_> {
        match self {
            Self::Played(game) => Stored::Played(game.save().into()),
            Self::Study(study) => Stored::Study(&study.save),
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Played(game) => &game.info().id,
            Self::Study(study) => &study.save.id,
        }
    }

    pub fn set_id(&mut self, id: String) {
        match self {
            Self::Played(game) => game.set_id(id),
            Self::Study(study) => study.save.id = id,
        }
    }

    /// It rises with each change.
    pub const fn revision(&self) -> u32 {
        match self {
            Self::Played(game) => game.info().revision,
            Self::Study(study) => study.save.revision,
        }
    }

    /// With all its tags, and with no tile that the player may not see.
    pub fn tree(&self) -> Cow<'_, Tree> {
        match self {
            Self::Played(game) => Cow::Owned(export::tree(game)),
            Self::Study(study) => Cow::Borrowed(study.tree()),
        }
    }

    pub fn played(self) -> Option<BoardGame> {
        match self {
            Self::Played(game) => Some(game),
            Self::Study(_) => None,
        }
    }

    /// The game as one that can be annotated.
    pub fn study(self) -> Result<Study, Refusal> {
        match self {
            _ if self.is_live() => Err("A game can be annotated once it is over.".into()),
            Self::Played(game) => Study::of_finished(&game),
            Self::Study(study) => Ok(study),
        }
    }

    pub const fn is_study(&self) -> bool {
        matches!(self, Self::Study(_))
    }

    /// Whether it came from PGN, and was neither played nor entered at a board.
    pub const fn is_import(&self) -> bool {
        matches!(self, Self::Study(study) if study.save.side.is_none() && !study.save.entered)
    }

    /// Whether it is a game at this board that can go on.
    pub fn is_live(&self) -> bool {
        matches!(self, Self::Played(game) if game.outcome().is_none())
    }
}
