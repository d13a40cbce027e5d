//! The actions of the library, and those that give a game as text.

use super::study::Target;
use super::table::ActionTable;
use super::{Named, NoFields};
use crate::web::game::export;
use crate::web::storage::library_game::LibraryGame;
use crate::web::storage::saves::Saves;

pub fn add_actions(table: &mut ActionTable) {
    table.query("library", "library", |app, NoFields {}| Ok(app.visit(Saves::list)));
    table.command("open", |app, Named { id }| app.visit(|saves| saves.open(&id)));
    table.command("delete", |app, Named { id }| app.visit(|saves| saves.delete(&id)));
    table.query("copy", "text", |app, Named { id }| {
        Ok(match app.visit(|saves| saves.find(&id))? {
            LibraryGame::Played(game) => export::log(&game),
            LibraryGame::Study(study) => study.tree().to_string(),
        })
    });
    table.query("download", "file", |app, target: Target| {
        let game = app.visit(|saves| target.find(saves))?;
        Ok(export::download(game.id(), &game.tree()))
    });
}
