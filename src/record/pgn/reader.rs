//! Finds the games in a stream of text, and the main line of each.

use std::path::Path;

use super::tokens::{self, Token};
use super::{Fault, Record};
use crate::games::MoveError;
use crate::record::{FileError, Lines, MAX_LINE_BYTES, MAX_PLIES};

/// The most tags that one game may have.
const MAX_TAGS: usize = 1000;

/// Reads one game at a time, so that memory does not grow with the file.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// How much of the current line has been used.
    column: usize,
    games: usize,
}

/// Reads the first game of a pasted text.
pub fn read_one(text: &str) -> Result<Record, FileError> {
    let name = Path::new("the text");
    let game = Reader::new(Lines::new(text.as_bytes(), name)).next_game()?;
    game.ok_or_else(|| FileError::new(name, "there is no game in it"))
}

impl<'a> Reader<'a> {
    pub const fn new(lines: Lines<'a>) -> Self {
        Self { lines, column: 0, games: 0 }
    }

    pub const fn lines(&self) -> &Lines<'a> {
        &self.lines
    }

    /// The next game. Bad text is the game's own fault; an error means that reading cannot go on.
    pub fn next_game(&mut self) -> Result<Option<Record>, FileError> {
        let mut draft = Draft::default();
        let mut follows_blank = false;
        loop {
            let (line, number) = (self.lines.line(), self.lines.number());
            let rest = line[self.column..].trim_start();
            if rest.is_empty() {
                follows_blank = line.trim_start().is_empty();
                if self.lines.next_line()?.is_none() {
                    break;
                }
                self.column = 0;
                continue;
            }
            let starts_line = self.column == 0;
            let place = Place { line: number, starts_line, follows_blank };
            let Some(used) = draft.take(rest, place) else { break };
            self.column = line.len() - rest.len() + used;
            if draft.record.result.is_some() {
                break;
            }
        }
        Ok(draft.finish().map(|record| {
            self.games += 1;
            Record { number: self.games, ..record }
        }))
    }
}

#[derive(Clone, Copy)]
struct Place {
    line: usize,
    starts_line: bool,
    follows_blank: bool,
}

/// A game while it is read.
#[derive(Default)]
struct Draft {
    record: Record,
    /// The line in which the open comment began.
    comment: Option<usize>,
    variation_depth: usize,
    /// The line in which the outermost open variation began.
    variation_line: usize,
    tag_count: usize,
    tag_bytes: usize,
}

impl Draft {
    /// Takes the start of `text` and says how long it was; nothing if it belongs to the next game.
    fn take(&mut self, text: &str, place: Place) -> Option<usize> {
        if self.comment.is_some() {
            // A brace that was never closed must not swallow all the games after it.
            if place.starts_line && place.follows_blank && text.starts_with("[Event \"") {
                return None;
            }
            let end = text.find('}');
            self.comment = self.comment.filter(|_| end.is_none());
            return Some(end.map_or(text.len(), |end| end + 1));
        }
        if place.starts_line && text.starts_with(['%', '#']) {
            return Some(text.len());
        }
        let (token, length) = tokens::first(text);
        if self.starts_next_game(&token, place) {
            return None;
        }
        if self.record.line == 0 && !matches!(token, Token::OpenComment | Token::Ignored) {
            self.record.line = place.line;
        }
        self.take_token(token, place.line);
        Some(length)
    }

    fn starts_next_game(&self, token: &Token, place: Place) -> bool {
        let Record { tags, moves, .. } = &self.record;
        match token {
            Token::Tag(name, _) => {
                let opens_section = place.follows_blank || name.eq_ignore_ascii_case("Event");
                !moves.is_empty() || opens_section && tags.get(name).is_some()
            }
            Token::BrokenTag => !moves.is_empty() && place.starts_line && place.follows_blank,
            Token::FirstNumber => place.starts_line && moves.len() > 1 && self.variation_depth == 0,
            _ => false,
        }
    }

    fn take_token(&mut self, token: Token, line: usize) {
        match token {
            Token::Tag(name, value) => self.take_tag(name, value, line),
            Token::BrokenTag => self.fail(line, "a tag must read [Name \"value\"]"),
            Token::OpenComment => self.comment = Some(line),
            Token::CloseComment => self.fail(line, "'}' closes no comment"),
            Token::OpenVariation if self.variation_depth == 0 => {
                (self.variation_depth, self.variation_line) = (1, line);
            }
            Token::OpenVariation => self.variation_depth += 1,
            Token::CloseVariation => match self.variation_depth.checked_sub(1) {
                Some(depth) => self.variation_depth = depth,
                None => self.fail(line, "')' closes no variation"),
            },
            Token::Move(word) if self.variation_depth == 0 => self.take_move(word, line),
            Token::Result(result) if self.variation_depth == 0 => self.record.result = Some(result),
            _ => {}
        }
    }

    fn take_tag(&mut self, name: &str, value: String, line: usize) {
        self.tag_count += 1;
        self.tag_bytes += name.len() + value.len();
        if self.tag_count <= MAX_TAGS && self.tag_bytes <= MAX_LINE_BYTES {
            self.record.tags.set(name, value);
        } else {
            let size = MAX_LINE_BYTES >> 20;
            self.fail(line, format!("the tags are over the limit of {MAX_TAGS} or of {size} MiB"));
        }
    }

    fn take_move(&mut self, word: &str, line: usize) {
        let text = if word.is_ascii() { word.to_owned() } else { word.replace('–', "-") };
        let count = self.record.moves.len();
        match self.record.moves.last_mut() {
            Some((last, _)) if continues(last, &text) => last.push_str(&text),
            _ if tokens::is_remark(word) => {}
            _ if count == MAX_PLIES => {
                self.fail(line, MoveError::GameTooLong(MAX_PLIES).to_string());
            }
            _ => self.record.moves.push((text, line)),
        }
    }

    fn fail(&mut self, line: usize, reason: impl Into<String>) {
        if self.record.line == 0 {
            self.record.line = line;
        }
        self.record.fault.get_or_insert_with(|| Fault {
            line,
            at_move: None,
            reason: reason.into(),
        });
    }

    fn finish(mut self) -> Option<Record> {
        if let Some(line) = self.comment {
            self.fail(line, "a comment opens with '{' and is never closed");
        } else if self.variation_depth > 0 {
            self.fail(self.variation_line, "a variation opens with '(' and is never closed");
        }
        (self.record.line > 0).then_some(self.record)
    }
}

/// Whether `word` is the rest of a move that was typed with a blank: `[11] ↑` or `e3-e4, N@e3`.
fn continues(start: &str, word: &str) -> bool {
    let lacks_arrow = tokens::is_slide(start) && start.len() <= 4 && start.ends_with(']');
    lacks_arrow || start.ends_with(',') && !start.contains('@') && word.contains('@')
}
