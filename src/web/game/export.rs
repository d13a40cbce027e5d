//! A game as text for the player to keep: a PGN file, or a log of moves.

use std::fmt::Write;

use serde::Serialize;

use super::board_game::BoardGame;
use super::deal;
use super::paste::Pasted;
use crate::games::{Rules, StartOptions, Variant};
use crate::record::AnyGame;
use crate::record::pgn::{self, GameResult, Tags};
use crate::web::view::drawable::has_hands;
use crate::web::view::scene::Audience;

/// Names the game in the library that has the tiles which a text does not show.
const ID_TAG: &str = "KachelGame";
const MAX_NAME_CHARS: usize = 24;

/// A file for the player to keep.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub text: String,
}

pub fn download(current: &BoardGame) -> Download {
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
        tags.set("Termination", "time forfeit");
    }
    info.tags.iter().for_each(|(name, value)| tags.set(name, value.as_str()));
    if hides_both_hands(current) {
        tags.set(ID_TAG, info.id.as_str());
    }
    let result = outcome.map_or(GameResult::Unfinished, |end| match end.winner {
        Some(winner) => GameResult::Win(winner.into()),
        None if end.reason == "forfeit" => GameResult::DoubleForfeit,
        None => GameResult::Draw,
    });
    let parts =
        [&players.white, "vs", &players.black, info.day(), info.id.get(..4).unwrap_or_default()];
    let short = |part: &str| part.chars().take(MAX_NAME_CHARS).collect::<String>();
    let name = parts.map(short).join(" ");
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let text = with_game!(&for_keeping(current), game => pgn::write(game, &tags, &[], result));
    Download { name: words.join("-") + ".pgn", text }
}

/// The moves, after whatever tags it takes to read them as the same game.
pub fn log(current: &BoardGame) -> String {
    let game = for_keeping(current);
    let usual = AnyGame::new(Variant::default(), StartOptions::default());
    let mut text = String::new();
    if hides_both_hands(current) {
        let _ = writeln!(text, "[{ID_TAG} \"{}\"]", current.info().id);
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
    text.trim_end().into()
}

/// The tags that give the game and its start, and the blank line after them.
pub fn start_tags(game: &AnyGame) -> String {
    let variant = if game.is_chess960() { "Chess960" } else { game.variant().name() };
    format!("[Variant \"{variant}\"]\n[FEN \"{}\"]\n\n", game.start_fen())
}

pub fn original_id(pasted: &Pasted) -> Option<&str> {
    pasted.tags.get(ID_TAG)
}

/// Whether a tag follows from the game, and would go stale if it were kept.
pub fn is_derived(tag: &str) -> bool {
    ["Variant", "SetUp", "FEN", "Result", "PlyCount", ID_TAG]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(tag))
}

/// A text outlasts the turn, so with two people it has neither hand.
fn hides_both_hands(current: &BoardGame) -> bool {
    let is_for_two = current.info().settings.engine_side().is_none();
    is_for_two && current.outcome().is_none() && has_hands(current.game())
}

fn for_keeping(current: &BoardGame) -> AnyGame {
    if hides_both_hands(current) {
        deal::hide(current.game(), Audience::Both)
    } else {
        current.as_seen()
    }
}
