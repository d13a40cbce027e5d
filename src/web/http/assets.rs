//! The page's files, built into the binary. No request ever names a file on disk.

use std::borrow::Cow;

macro_rules! files {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("../page/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files! {
    "api.js"
    "art/logo.svg"
    "board/board.js"
    "board/camera.js"
    "board/input.js"
    "board/signposts.js"
    "board/squares.js"
    "clock.js"
    "dom.js"
    "drops.js"
    "ladder.js"
    "log.js"
    "main.js"
    "mode.js"
    "modes/analysis.js"
    "modes/best-lines.js"
    "modes/editor.js"
    "modes/graph.js"
    "modes/lesson.js"
    "modes/lessons.js"
    "modes/line.js"
    "modes/play.js"
    "modes/review.js"
    "notices.js"
    "pieces.js"
    "preferences.js"
    "screens/help.js"
    "screens/library.js"
    "screens/lot.js"
    "screens/paste.js"
    "screens/prompts.js"
    "screens/results.js"
    "screens/setup.js"
    "session.js"
    "sound.js"
    "stage.js"
    "styles/base.css"
    "styles/board.css"
    "styles/dialogs.css"
    "styles/layout.css"
    "styles/panel.css"
    "turn.js"
    "words.js"
};

/// Each takes the place of the comment in `index.html` that names it. A browser would fetch a
/// separate file of pictures again whenever the board is redrawn.
const PARTS: &[(&str, &str)] =
    files! { "panel.html" "dialogs.html" "help.html" "art/icons.svg" "art/pieces.svg" };

/// The media type and the text of the file at a URL's path.
pub fn find(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    if path == "/" {
        let page = PARTS
            .iter()
            .fold(include_str!("../page/index.html").to_owned(), |page, (name, text)| {
                page.replace(&format!("<!-- {name} -->"), text)
            });
        return Some(("text/html; charset=utf-8", page.into()));
    }
    let (name, text) = FILES.iter().find(|(name, _)| path.strip_prefix('/') == Some(name))?;
    let media_type = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Some((media_type, (*text).into()))
}
