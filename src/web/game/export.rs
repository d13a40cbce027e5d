//! A game as text for the player to keep: a PGN file, or a log of moves.

use std::fmt::Write;

use serde::Serialize;

use super::board_game::BoardGame;
use super::deal;
use super::paste::Pasted;
use crate::games::{Rules, StartOptions, Variant, excerpt};
use crate::record::AnyGame;
use crate::record::pgn::{self, GameResult, Tags, Tree};
use crate::web::view::drawable::has_hands;
use crate::web::view::scene::Audience;
use crate::web::view::side::BySide;

/// Names the game in the library that has the tiles which a text does not show.
pub const ID_TAG: &str = "KachelGame";
const TIME_FORFEIT: &str = "time forfeit";
const MAX_NAME_CHARS: usize = 24;

/// A file for the player to keep.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub text: String,
}

/// The game with its tags, and with only the tiles that a text of it may show.
pub fn tree(current: &BoardGame) -> Tree {
    let (info, outcome) = (current.info(), current.outcome());
    let (players, mut tags) = (info.players(), Tags::default());
    tags.set("Event", "Casual game");
    tags.set("Date", info.date.as_str());
    tags.set("White", players.white.as_str());
    tags.set("Black", players.black.as_str());
    if let Some(clock) = info.settings.clock.filter(|_| info.times.is_some()) {
        tags.set("TimeControl", format!("{}+{}", clock.seconds, clock.increment));
    }
    if outcome.as_ref().is_some_and(|end| end.reason == "time") {
        tags.set("Termination", TIME_FORFEIT);
    }
    info.tags.iter().for_each(|(name, value)| tags.set(name, value.as_str()));
    if hides_both_hands(current) {
        tags.set(ID_TAG, info.id.as_str());
    }
    let mut tree = Tree::of_game(&for_keeping(current));
    tree.tags = pgn::in_export_order(&tags).collect();
    tree.set_result(outcome.map_or(GameResult::Unfinished, |end| end.result()));
    tree
}

pub fn download(id: &str, tree: &Tree) -> Download {
    let BySide { white, black } = players(&tree.tags);
    let parts = [
        &white,
        "vs",
        &black,
        tree.tags.get("Date").unwrap_or_default(),
        id.get(..4).unwrap_or(id),
    ];
    let short = |part: &str| part.chars().take(MAX_NAME_CHARS).collect::<String>();
    let name = parts.map(short).join(" ");
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    Download { name: words.join("-") + ".pgn", text: tree.to_string() }
}

/// The names to show. A side with none is called by its colour.
pub fn players(tags: &Tags) -> BySide<String> {
    BySide::from_fn(|color| {
        known_tag(tags, &color.to_string()).unwrap_or_else(|| color.to_string())
    })
}

/// A tag's value to show, unless it says only that nothing is known.
pub fn known_tag(tags: &Tags, name: &str) -> Option<String> {
    tags.get(name).filter(|value| says_something(value)).map(excerpt)
}

/// The moves, after whatever tags it takes to read them as the same game.
pub fn log(current: &BoardGame) -> String {
    let game = for_keeping(current);
    let usual = AnyGame::new(Variant::default(), StartOptions::default());
    let mut text = String::new();
    if hides_both_hands(current) {
        let _ = writeln!(text, "[{ID_TAG} \"{}\"]", current.info().id);
    }
    let outcome = current.outcome();
    if outcome.as_ref().is_some_and(|end| end.reason == "time") {
        let _ = writeln!(text, "[Termination \"{TIME_FORFEIT}\"]");
    }
    if game.start_fen() != usual.start_fen() {
        text += &start_tags(&game);
    }
    with_game!(&game, game => for (ply, (position, mv)) in game.history().enumerate() {
        let (number, dots) = (position.move_number(), position.side_to_move().pick(".", "..."));
        if ply == 0 || dots == "." {
            let _ = write!(text, "{number}{dots} ");
        }
        let _ = write!(text, "{} ", position.san(mv));
    });
    text.extend(outcome.map(|end| end.result().word()));
    text.trim_end().into()
}

/// The tags that give the game and its start, and the blank line after them.
pub fn start_tags(game: &AnyGame) -> String {
    let variant = if game.is_chess960() { "Chess960" } else { game.variant().name() };
    format!("[Variant \"{variant}\"]\n[FEN \"{}\"]\n\n", game.start_fen())
}

pub fn original_id(pasted: &Pasted) -> Option<&str> {
    pasted.tree.tags.get(ID_TAG)
}

/// The tags that say something of their own.
pub fn own_tags(tags: &Tags) -> impl Iterator<Item = (&str, &str)> {
    tags.iter().filter(|(name, value)| !is_derived(name) && says_something(value))
}

fn says_something(value: &str) -> bool {
    value.contains(|c| !matches!(c, '?' | '.' | ' '))
}

/// Whether a tag follows from the game, and would go stale if it were kept.
fn is_derived(tag: &str) -> bool {
    ["Variant", "SetUp", "FEN", "Result", "PlyCount", ID_TAG]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(tag))
}

/// A text outlasts the turn, so with two people it has neither hand.
pub fn hides_both_hands(current: &BoardGame) -> bool {
    let is_for_two = current.info().settings.engine_side().is_none();
    is_for_two && current.outcome().is_none() && has_hands(current.game())
}

pub fn for_keeping(current: &BoardGame) -> AnyGame {
    if hides_both_hands(current) {
        deal::hide(current.game(), Audience::Both)
    } else {
        current.as_seen()
    }
}
