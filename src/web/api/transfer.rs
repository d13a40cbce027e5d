//! The actions that bring files of games into the library and take them out, a piece at a time.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::table::ActionTable;
use super::{App, NoFields};
use crate::games::Variant;
use crate::record::{decode_piece, encoding_of};
use crate::web::Refusal;
use crate::web::game::import::{self, Batch, Bookmark};
use crate::web::game::info::now;
use crate::web::storage::backup::{self, Head};
use crate::web::storage::duplicates::{self, Intake};
use crate::web::storage::library_game::LibraryGame;

pub fn add_actions(table: &mut ActionTable) {
    table.query("decode", "decoded", |_, piece| decode(&piece));
    table.query("import", "imported", import);
    table.query("export-head", "text", |app, NoFields {}| app.visit(Head::line));
    table.query("export", "text", |app, games| export(app, &games));
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct FilePiece {
    /// Each byte as the character of its number.
    bytes: String,
    /// That of the piece before.
    encoding: Option<String>,
    last: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Decoded {
    text: String,
    /// The bytes after these begin the next piece.
    used: usize,
    encoding: Option<&'static str>,
}

fn decode(FilePiece { bytes, encoding, last }: &FilePiece) -> Result<Decoded, Refusal> {
    let bytes: Vec<_> = bytes.chars().map(u8::try_from).collect::<Result<_, _>>()?;
    let piece = decode_piece(&bytes, encoding.as_deref().and_then(encoding_of), *last);
    let encoding = piece.encoding.map(encoding_rs::Encoding::name);
    Ok(Decoded { text: piece.text, used: piece.used, encoding })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct TextPiece {
    text: String,
    /// For games that leave it open.
    variant: Variant,
    /// That of the answer to the piece before.
    bookmark: Option<Bookmark>,
    last: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Imported {
    #[serde(flatten)]
    intake: Intake,
    /// Whether it is one game, and one that can go on at this board, so that to open it would be help.
    live: bool,
    faults: Vec<String>,
    remarks: Vec<String>,
    /// The text after so many UTF-16 units begins the next piece. With 0, send a longer one.
    used: usize,
    bookmark: Bookmark,
}

/// The games are saved before this returns.
fn import(
    app: &App,
    TextPiece { text, variant, bookmark, last }: TextPiece,
) -> Result<Imported, Refusal> {
    let mut bookmark = bookmark.unwrap_or_else(|| Bookmark {
        began: now(),
        is_backup: backup::is_backup(&text),
        ..Bookmark::default()
    });
    let (Batch { games, faults, remarks, used }, heads) = if bookmark.is_backup {
        backup::read(&text, last, &mut bookmark)?
    } else {
        (import::read(&text, variant, last, &mut bookmark).map(LibraryGame::Study), Vec::new())
    };
    let is_one = games.len() == 1;
    let (intake, live) = app.visit(|saves| {
        heads.iter().try_for_each(|head| head.merge_into(saves))?;
        let intake = duplicates::add_new(saves, games)?;
        let only = intake.first.as_ref().filter(|_| is_one).and_then(|id| saves.find(id).ok());
        Ok::<_, Refusal>((intake, only.is_some_and(|game| game.is_live())))
    })?;
    Ok(Imported {
        intake,
        live,
        faults,
        remarks,
        used: text[..used].encode_utf16().count(),
        bookmark,
    })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Export {
    /// With blanks between them.
    ids: String,
    /// Whether they go into a library's file, and not into PGN.
    backup: bool,
}

fn export(app: &App, Export { ids, backup }: &Export) -> Result<String, Refusal> {
    let ids: Vec<_> = ids.split_whitespace().take(import::GAMES_AT_ONCE + 1).collect();
    if ids.len() > import::GAMES_AT_ONCE {
        return Err(format!("Ask for at most {} games at once.", import::GAMES_AT_ONCE).into());
    }
    let mut texts = HashMap::new();
    app.visit(|saves| {
        saves.read_all(&ids, |game| {
            let text = if *backup { backup::line(&game) } else { Ok(game.tree().to_string()) };
            texts.insert(game.id().to_owned(), text);
        });
    });
    ids.iter().filter_map(|&id| texts.remove(id)).collect()
}
