//! The actions of the position editor.

use serde::Deserialize;

use super::table::ActionTable;
use crate::games::Variant;
use crate::web::editor::{Editing, SetUp};
use crate::web::game::export;

pub fn add_actions(table: &mut ActionTable) {
    table.query("edit", "editing", |_, Fen { variant, fen }| Editing::of(variant, fen.as_deref()));
    table.query("set-up", "text", |_, set_up: SetUp| Ok(export::start_tags(&set_up.game()?)));
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Fen {
    variant: Variant,
    /// Without one, the game's usual start.
    fen: Option<String>,
}
