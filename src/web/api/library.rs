//! The actions of the library, and those that give a game as text.

use super::table::ActionTable;
use super::{Named, NoFields};
use crate::web::game::export;
use crate::web::storage::saves::Saves;

pub fn add_actions(table: &mut ActionTable) {
    table.query("library", "library", |app, NoFields {}| Ok(app.visit(Saves::list)));
    table.command("open", |app, Named { id }| app.visit(|saves| saves.open(&id)));
    table.command("delete", |app, Named { id }| app.visit(|saves| saves.delete(&id)));
    table.query("copy", "text", |app, Named { id }| app.on_game(&id, |it| Ok(export::log(it))));
    table.query("download", "file", |app, Named { id }| {
        app.visit(|saves| Ok(export::download(&saves.find(&id)?)))
    });
}
