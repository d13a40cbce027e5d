//! The browser board: what its page asks, and what it finds in its data folder.

use std::fs;

use kachel::internals::web::{App, Folder};
use serde_json::Value;

/// These start a search, which is slow.
const SLOW_ACTIONS: [&str; 5] = ["reply", "hint", "review", "retry", "best-lines"];

/// The game as the page gets it, after an action that the server understood.
fn ask(app: &App, name: &str, body: &str) -> Option<Value> {
    Some(answer(app, name, body)?["game"].take())
}

fn answer(app: &App, name: &str, body: &str) -> Option<Value> {
    let text = app.answer(name, body.as_bytes()).ok()?;
    Some(serde_json::from_str(&text).expect("an answer is JSON"))
}

fn can_download(app: &App, game: &Value) -> bool {
    answer(app, "download", &addressed_to(game, "{$SEEN}")).is_some_and(|it| it["file"].is_object())
}

/// Fills in what the page knows of the present game.
fn addressed_to(game: &Value, body: &str) -> String {
    body.replace("$SEEN", &format!("\"id\":{},\"revision\":{}", game["id"], game["revision"]))
}

/// Each line is an action's name, a blank and its body. A restart finds the same game again.
pub fn requests(data: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (app, mut game) = (App::new(Folder::new(folder.path().into())), Value::Null);
    for (name, body) in String::from_utf8_lossy(data).lines().filter_map(|it| it.split_once(' ')) {
        if !SLOW_ACTIONS.contains(&name) {
            game = ask(&app, name, &addressed_to(&game, body)).unwrap_or(game);
        }
    }
    assert_eq!(can_download(&app, &game), !game.is_null());
    let restarted =
        ask(&App::new(Folder::new(folder.path().into())), "state", "{}").expect("a good request");
    assert_eq!((&restarted["id"], &restarted["log"]), (&game["id"], &game["log"]));
}

/// As the saved game and as the statistics. A file of no use is kept, and play goes on.
pub fn saves(data: &[u8]) {
    for name in ["game.json", "statistics.json"] {
        let folder = tempfile::tempdir().expect("a temporary folder");
        fs::write(folder.path().join(name), data).expect("a temporary file");
        let app = App::new(Folder::new(folder.path().into()));
        let game = ask(&app, "state", "{}").expect("a good request");
        let mut files = fs::read_dir(folder.path()).expect("the folder exists").flatten();
        assert!(files.any(|file| fs::read(file.path()).is_ok_and(|content| content == data)));
        assert_eq!(can_download(&app, &game), !game.is_null());

        for action in ["take-back", "resign", "reset"] {
            ask(&app, action, &addressed_to(&game, r#"{$SEEN,"side":"white"}"#));
        }
        let settings = r#"{"settings":{"variant":"chess","opponent":"hard","side":"white"}}"#;
        let game = ask(&app, "new", settings).expect("a good request");
        let ended = ask(&app, "resign", &addressed_to(&game, "{$SEEN}")).expect("a good request");
        assert_ne!(ended["tally"]["losses"], 0);
    }
}
