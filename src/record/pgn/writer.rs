//! PGN in export form.

use std::fmt::Write;

use super::{GameResult, Tags};
use crate::board::Color;
use crate::games::{Conventions, Rules, StartOptions};
use crate::record::Game;

/// The tags that every game has, in their order, and what stands for an unknown value.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

const MAX_COLUMNS: usize = 79;

/// One game, with a blank line after it. The tags `Result`, `Variant`, `SetUp` and `FEN` are set
/// here. `comments[n]` follows move `n`, from 0; any more follow the last move.
pub fn write<G: Rules>(
    game: &Game<G>,
    tags: &Tags,
    comments: &[String],
    result: GameResult,
) -> String {
    let mut tags = tags.clone();
    tags.set("Result", result.word());
    describe_start(game.start(), &mut tags);
    format!("{}\n{}\n\n", tag_section(&tags), move_section(game, comments, result))
}

fn describe_start<G: Rules>(start: &G, tags: &mut Tags) {
    let text = start.text();
    if !Conventions::of(G::VARIANT).has_one_start {
        tags.set("Variant", G::VARIANT.name());
    } else if G::parse(&text, true).is_ok_and(|as_chess960| as_chess960.position == *start) {
        tags.set("Variant", "Chess960");
    } else if *start == G::start(StartOptions::default()) {
        return;
    }
    tags.set("SetUp", "1");
    tags.set("FEN", text);
}

fn tag_section(tags: &Tags) -> String {
    let in_roster = |name: &str| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
    let mut others: Vec<_> = tags.iter().filter(|(name, _)| !in_roster(name)).collect();
    others.sort_unstable();
    let roster = ROSTER.map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown)));
    let mut text = String::new();
    for (name, value) in roster.into_iter().chain(others) {
        let value = on_one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
        let _ = writeln!(text, "[{name} \"{value}\"]");
    }
    text
}

fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

fn move_section<G: Rules>(game: &Game<G>, comments: &[String], result: GameResult) -> String {
    let mut text = Paragraph::default();
    let mut comments = comments.iter();
    let mut needs_number = true;
    for (position, mv) in game.history() {
        let (number, notation) = (position.move_number(), position.notation(mv));
        text.push(&match position.side_to_move() {
            Color::White => format!("{number}. {notation}"),
            Color::Black if needs_number => format!("{number}... {notation}"),
            Color::Black => notation,
        });
        needs_number = comments.next().is_some_and(|comment| text.push_comment(comment));
    }
    for comment in comments {
        text.push_comment(comment);
    }
    text.push(result.word());
    text.text
}

/// Words filled into lines.
#[derive(Default)]
struct Paragraph {
    text: String,
    line_start: usize,
}

impl Paragraph {
    fn push(&mut self, word: &str) {
        let columns = self.text.len() - self.line_start;
        // Readers skip a line that starts with a percent sign.
        if columns > 0 && columns + 1 + word.len() > MAX_COLUMNS && !word.starts_with('%') {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if columns > 0 {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    /// Says whether there was anything to write.
    fn push_comment(&mut self, comment: &str) -> bool {
        if comment.is_empty() {
            return false;
        }
        let braced = format!("{{{}}}", on_one_line(comment).replace('{', "(").replace('}', ")"));
        if braced.len() <= MAX_COLUMNS {
            self.push(&braced);
        } else {
            braced.split_whitespace().for_each(|word| self.push(word));
        }
        true
    }
}
