//! Studies that begin on the analysis board. One goes to the library with its first change.

use super::address;
use super::view::StudyView;
use crate::record::AnyGame;
use crate::record::pgn::{self, NodeId, Tags, Tree};
use crate::web::Refusal;
use crate::web::game::board_game::BoardGame;
use crate::web::game::export;
use crate::web::game::info::{is_day, new_id};
use crate::web::game::study::{Study, fingerprint};
use crate::web::storage::library_game::LibraryGame;
use crate::web::storage::saves::Saves;

const EVENT: &str = "Analysis";

pub fn of_position(start: &AnyGame, date: &str) -> Result<StudyView, Refusal> {
    let tags: Tags =
        [("Event", EVENT)].into_iter().chain(is_day(date).then_some(("Date", date))).collect();
    let mut tree = Tree::of_game(start);
    tree.tags = pgn::in_export_order(&tags).collect();
    let study = Study::entered(new_id(), tree)?;
    Ok(StudyView::of(&study).unsaved(&study))
}

/// A live game is analysed in a study of its own, which knows none of its hidden tiles. That study
/// follows the game, so the player finds their variations again.
pub fn of_live_game(saves: &mut Saves, game: &BoardGame) -> Result<StudyView, Refusal> {
    let (info, seen) = (game.info(), export::for_keeping(game));
    // In Schachen a variation may not fit a tile that has been drawn since. Then a new study begins.
    let ids =
        [info.id.clone(), format!("{} {}", info.id, info.revision)].map(|it| fingerprint(&it));
    let mut unused = None;
    for id in ids {
        let Ok(LibraryGame::Study(mut study)) = saves.find(&id) else {
            unused.get_or_insert(id);
            continue;
        };
        if let Ok(at) = study.change(|tree| follow(tree, &seen)) {
            let view = StudyView::of(&study).dealt(&study).at(at).facing(info.settings.side);
            saves.keep(LibraryGame::Study(study));
            return Ok(view);
        }
    }
    let mut tree = export::tree(game);
    tree.tags.remove(export::ID_TAG);
    tree.tags.set("Event", EVENT);
    let at = address::of(&tree, tree.end());
    let study = Study::entered(unused.unwrap_or_else(new_id), tree)?;
    Ok(StudyView::of(&study).unsaved(&study).dealt(&study).at(at).facing(info.settings.side))
}

/// Makes the game the main line, and gives the address of its last move.
fn follow(tree: &mut Tree, game: &AnyGame) -> Result<String, Refusal> {
    tree.set_start(game)?;
    let last = tree.play_line(NodeId::ROOT, game.moves())?;
    if last != NodeId::ROOT {
        tree.make_main_line(last)?;
    }
    Ok(address::of(tree, last))
}
