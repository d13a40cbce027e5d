//! PGN in export form.

use std::fmt::Write;

use super::start::describe_start;
use super::tokens::is_tag_name;
use super::{GameResult, Tags};
use crate::board::{Color, Kind};
use crate::games::Rules;
use crate::record::TypedGame;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Notation {
    /// Nf3
    #[default]
    San,
    /// Ng1f3
    Lan,
    /// g1f3
    Uci,
}

impl Notation {
    fn text<G: Rules>(self, position: &G, mv: G::Move) -> String {
        let parts = position.parts(mv);
        match (self, parts.mover) {
            (Self::Uci, _) => position.uci(mv),
            (Self::Lan, Some(mover)) if parts.castling_rook.is_none() && parts.drop.is_none() => {
                let mut text: String =
                    (mover != Kind::Pawn).then(|| mover.letter()).into_iter().collect();
                let _ = write!(
                    text,
                    "{}{}{}",
                    parts.from,
                    parts.captured.map_or("", |_| "x"),
                    parts.to
                );
                text.extend(parts.promotions[0].into_iter().flat_map(|kind| ['=', kind.letter()]));
                text + position.play(mv).check_mark()
            }
            _ => position.san(mv),
        }
    }
}

/// As [`write_in`], in SAN.
#[cfg(feature = "internals")]
pub fn write<G: Rules>(
    game: &TypedGame<G>,
    tags: &Tags,
    comments: &[String],
    result: GameResult,
) -> String {
    write_in(Notation::San, game, tags, comments, result)
}

/// One game, with a blank line after it. The tags `Result`, `Variant`, `SetUp` and `FEN` are set
/// here. `comments[n]` follows move `n`, from 0; any more follow the last move.
pub fn write_in<G: Rules>(
    notation: Notation,
    game: &TypedGame<G>,
    tags: &Tags,
    comments: &[String],
    result: GameResult,
) -> String {
    let mut tags = tags.clone();
    tags.set("Result", result.word());
    describe_start(game.start(), &mut tags);
    format!("{}\n{}\n\n", tag_section(&tags), move_section(notation, game, comments, result))
}

fn tag_section(tags: &Tags) -> String {
    in_export_order(tags).map(|(name, value)| tag_line(name, value)).collect()
}

/// The seven tags that every game has, and then the others by name.
pub fn in_export_order(tags: &Tags) -> impl Iterator<Item = (&str, &str)> {
    let in_roster = |name: &str| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
    let mut others: Vec<_> = tags.iter().filter(|(name, _)| !in_roster(name)).collect();
    others.sort_by_key(|&(name, _)| name);
    ROSTER
        .map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown)))
        .into_iter()
        .chain(others)
}

pub(super) fn tag_line(name: &str, value: &str) -> String {
    let name = match name {
        _ if is_tag_name(name) => name.into(),
        "" => "_".into(),
        _ => name.replace(|symbol: char| !symbol.is_alphanumeric(), "_"),
    };
    format!("[{name} \"{}\"]\n", on_one_line(value).replace('\\', "\\\\").replace('"', "\\\""))
}

fn on_one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

fn move_section<G: Rules>(
    notation: Notation,
    game: &TypedGame<G>,
    comments: &[String],
    result: GameResult,
) -> String {
    let mut text = Paragraph::default();
    let mut comments = comments.iter();
    let mut needs_number = true;
    for (position, mv) in game.history() {
        let (number, notation) = (position.move_number(), notation.text(&position, mv));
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
pub(super) struct Paragraph {
    pub text: String,
    line_start: usize,
}

impl Paragraph {
    pub fn push(&mut self, word: &str) {
        let columns = self.text.len() - self.line_start;
        let width = word.find('\n').unwrap_or(word.len());
        // Readers skip a line that starts with a percent sign, and end a comment at a tag's line.
        let line = &self.text[self.line_start..];
        let is_like_tag = line.starts_with('[') && line.ends_with(']') && line.contains('"');
        let may_break = !is_like_tag && !word.starts_with('%');
        if columns > 0 && columns + 1 + width > MAX_COLUMNS && may_break {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if columns > 0 {
            self.text.push(' ');
        }
        self.append(word);
    }

    /// The bracket clings to the word before it, unless that makes the line too long.
    pub fn close_variation(&mut self) {
        if self.text.len() - self.line_start < MAX_COLUMNS {
            self.append(")");
        } else {
            self.push(")");
        }
    }

    fn append(&mut self, text: &str) {
        if let Some(line_end) = text.rfind('\n') {
            self.line_start = self.text.len() + line_end + 1;
        }
        self.text.push_str(text);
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
