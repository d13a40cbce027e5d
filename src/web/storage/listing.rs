//! What is known of a game of the library without reading it.

use serde::{Deserialize, Serialize};

use super::library_game::LibraryGame;
use crate::engine::analysis::ReviewedGame;
use crate::games::Variant;
use crate::record::pgn::Tree;
use crate::web::game::export::{known_tag, players};
use crate::web::game::info::GameOver;
use crate::web::game::study::fingerprint;
use crate::web::view::side::BySide;

/// One row of the page's list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub id: String,
    pub revision: u32,
    pub variant: Variant,
    pub players: BySide<String>,
    /// Empty if it is not known, as are the next two.
    pub date: String,
    pub event: String,
    /// Its code and its name.
    pub opening: String,
    pub plies: usize,
    pub outcome: Option<GameOver>,
    /// Whether it is a game at this board that can go on.
    pub live: bool,
    pub reviewed: bool,
    /// When it was last played, edited or imported, in milliseconds since 1970.
    pub played: u64,
}

/// One game in an index.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub listing: Listing,
    pub is_study: bool,
    /// Its place in the text that it was imported from.
    pub number: usize,
    /// The same for all records of one game, however they are annotated.
    pub identity: String,
    pub sources: Vec<String>,
}

impl Entry {
    pub fn of(game: &LibraryGame) -> Self {
        let tree = game.tree();
        let (outcome, played, number, sources) = match game {
            LibraryGame::Played(game) => (game.outcome(), game.info().played, 0, Vec::new()),
            LibraryGame::Study(study) => {
                let save = &study.save;
                (GameOver::of_tree(&tree), save.played, save.number, save.sources.clone())
            }
        };
        let (tag, plies) = (|name| known_tag(&tree.tags, name), tree[tree.end()].ply());
        let listing = Listing {
            id: game.id().into(),
            revision: game.revision(),
            variant: tree.variant(),
            players: players(&tree.tags),
            date: tag("Date").or_else(|| tag("UTCDate")).unwrap_or_default(),
            event: tag("Event").unwrap_or_default(),
            opening: ["ECO", "Opening"].into_iter().filter_map(tag).collect::<Vec<_>>().join(" "),
            plies,
            outcome,
            live: game.is_live(),
            reviewed: plies > 0 && ReviewedGame::read(&tree).is_some(),
            played,
        };
        Self { listing, is_study: game.is_study(), number, identity: identity(&tree), sources }
    }
}

fn identity(tree: &Tree) -> String {
    let tags = ["Event", "Site", "Date", "Round", "White", "Black"]
        .map(|name| known_tag(&tree.tags, name).unwrap_or_default());
    let mut text = format!("{}\n{}\n{}", tags.join("\n"), tree.start_fen(), tree.result().word());
    text.extend(tree.main_line().flat_map(|id| [" ", tree[id].uci()]));
    fingerprint(&text)
}
