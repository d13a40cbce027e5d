//! A game while it is read: what each token adds to it, and where it ends.

use super::tokens::{self, Token};
use super::{Fault, GameResult, Record};
use crate::games::MoveError;
use crate::record::{MAX_LINE_BYTES, MAX_PLIES};

/// The most tags that one game may have.
const MAX_TAGS: usize = 1000;
const MAX_LINES_OF_A_TAG: usize = 8;
/// The most text that the comments and variations of one game may have, where they are kept.
const MAX_ASIDE_BYTES: usize = 64 << 20;
const BROKEN_TAG: &str = "a tag must read [Name \"value\"]";

#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub starts_line: bool,
    pub follows_blank: bool,
}

#[derive(Default)]
pub struct Draft {
    record: Record,
    /// The line in which the open comment began.
    comment: Option<usize>,
    variation_depth: usize,
    /// The line in which the outermost open variation began.
    variation_line: usize,
    tag_count: usize,
    tag_bytes: usize,
    aside_bytes: usize,
    /// The text so far of a tag that runs over a line end, and its first line.
    open_tag: Option<(String, usize)>,
    has_move_numbers: bool,
    follows_digits: bool,
}

impl Draft {
    pub const fn has_result(&self) -> bool {
        self.record.result.is_some()
    }

    /// Whether there are moves so far, and nothing that marks them as a game of several lines.
    pub fn is_bare_list(&self) -> bool {
        let is_open = self.comment.is_some() || self.variation_depth > 0;
        !(self.record.moves.is_empty() || self.has_move_numbers || is_open)
            && self.record.tags.is_empty()
    }

    /// Passes over the moves and comments of a line up to its result, if it can hold no tag.
    pub fn skim(&mut self, text: &str) -> Option<usize> {
        let bytes = text.as_bytes();
        let has = |byte| memchr::memchr(byte, bytes).is_some();
        if self.record.moves.is_empty()
            || self.variation_depth > 0
            || matches!(bytes, [b'[' | b'%' | b'#', ..] | [b'1', b'.', ..])
            || has(b';')
            || has(b']') && has(b'"')
        {
            return None;
        }
        if let Some(brace) = memchr::memrchr2(b'{', b'}', bytes) {
            self.comment = (bytes[brace] == b'{').then_some(self.record.line);
        }
        let result = tokens::result_at_end(text.trim_end()).filter(|_| self.comment.is_none());
        Some(result.unwrap_or(text.len())).filter(|&length| length > 0)
    }

    /// Takes the start of `text` and says how long it was; nothing if it belongs to the next game.
    pub fn take(&mut self, text: &str, place: Place) -> Option<usize> {
        if self.comment.is_some() {
            return self.take_comment(text, place);
        } else if let Some(length) = self.continue_tag(text, place) {
            return Some(length);
        }
        if place.starts_line && text.starts_with(['%', '#']) {
            return Some(text.len());
        }
        let (token, length) = tokens::first(text);
        if self.starts_next_game(&token, place) {
            return None;
        }
        if !matches!(
            token,
            Token::OpenComment | Token::Ignored | Token::MoveNumber | Token::Digits(_)
        ) {
            self.begin(place.line);
        }
        self.take_token(token, place.line);
        Some(length)
    }

    /// Whether the result has come, and no comment after it is still open.
    pub const fn is_closed(&self) -> bool {
        self.has_result() && self.comment.is_none()
    }

    /// As [`Self::take`], but keeps what is no tag, move or result. Comments may follow the result.
    pub fn take_with_asides(&mut self, text: &str, place: Place) -> Option<usize> {
        if self.is_closed() && !text.starts_with(['{', ';']) {
            return None;
        }
        let extent = |draft: &Self| {
            let Record { moves, result, .. } = &draft.record;
            let open_tag = draft.open_tag.as_ref().map(|(text, _)| text.len());
            (draft.tag_count, open_tag, moves.len(), moves.last().map(|mv| mv.0.len()), *result)
        };
        let (before, is_in_comment) = (extent(self), self.comment.is_some());
        let mut length = self.take(text, place)?;
        // The reader would skip the blanks at a comment's start.
        if !is_in_comment && self.comment.is_some() {
            length += self.take_comment(&text[length..], Place { starts_line: false, ..place })?;
        }
        self.aside_bytes += length;
        if self.aside_bytes > MAX_ASIDE_BYTES {
            self.fail(
                place.line,
                format!("the game is over the limit of {} MiB", MAX_ASIDE_BYTES >> 20),
            );
        } else if extent(self) == before {
            let Record { moves, asides, .. } = &mut self.record;
            asides.resize(moves.len() + 1, String::new());
            // Each token gets a line, and a comment keeps its own lines.
            let gap = if place.starts_line && place.follows_blank { "\n\n" } else { "\n" };
            asides[moves.len()].extend([gap, &text[..length]]);
        }
        Some(length)
    }

    fn take_comment(&mut self, text: &str, place: Place) -> Option<usize> {
        // A brace that was never closed must not swallow the games after it.
        if place.starts_line
            && text.starts_with('[')
            && let Some((Token::Tag(name, _), length)) = tokens::tag(text)
            && (place.follows_blank || length == text.trim_end().len())
            && (name == "Event" || self.record.tags.get(name).is_some())
        {
            return None;
        }
        let end = text.find('}');
        if self.record.doubt.is_none() && text[..end.unwrap_or(text.len())].contains('{') {
            let reason = "a comment has a second '{' in it, so a '}' may be missing".into();
            self.record.doubt = self.comment.map(|line| Fault { line, at_move: None, reason });
        }
        self.comment = self.comment.filter(|_| end.is_none());
        Some(end.map_or(text.len(), |end| end + 1))
    }

    /// Says how much of `text` goes on with the tag of the line before, if any does.
    fn continue_tag(&mut self, text: &str, place: Place) -> Option<usize> {
        let (start, line) = self.open_tag.take()?;
        let joined = format!("{start} {}", text.trim_end());
        if !text.starts_with('[') && !place.follows_blank && place.line < line + MAX_LINES_OF_A_TAG
        {
            if let Some((Token::Tag(name, value), length)) = tokens::tag(&joined) {
                self.take_tag(name, value, line);
                return Some(length - start.len() - 1);
            } else if !text.starts_with("1.") {
                self.open_tag = Some((joined, line));
                return Some(text.len());
            }
        }
        self.fail(line, BROKEN_TAG);
        None
    }

    fn starts_next_game(&self, token: &Token, place: Place) -> bool {
        let Record { tags, moves, .. } = &self.record;
        match token {
            Token::Tag(name, _) => {
                let opens_section = place.follows_blank || name.eq_ignore_ascii_case("Event");
                !moves.is_empty() || opens_section && tags.get(name).is_some()
            }
            Token::BrokenTag => !moves.is_empty() && place.starts_line && place.follows_blank,
            Token::OpenTag(_) => !moves.is_empty() && place.starts_line,
            // Under tags, a second `1.` may still number Black's first move.
            Token::FirstNumber => {
                let least = if tags.is_empty() { 1 } else { 2 };
                place.starts_line && moves.len() >= least && self.variation_depth == 0
            }
            _ => false,
        }
    }

    fn take_token(&mut self, token: Token, line: usize) {
        let follows_digits = std::mem::take(&mut self.follows_digits);
        match token {
            Token::Tag(name, value) => self.take_tag(name, value, line),
            Token::OpenTag(start) => self.open_tag = Some((start.into(), line)),
            Token::BrokenTag => self.fail(line, BROKEN_TAG),
            Token::FirstNumber | Token::MoveNumber => self.has_move_numbers = true,
            Token::Digits(digits) if self.variation_depth == 0 => {
                self.take_digits(digits, follows_digits, line);
            }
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

    /// Digits are a move's number if they can be that, and else a move.
    fn take_digits(&mut self, digits: &str, follows_digits: bool, line: usize) {
        let moves_so_far = self.record.moves.len() / 2;
        let is_due = digits.parse::<usize>().is_ok_and(|n| n.abs_diff(moves_so_far + 1) <= 1);
        if (digits.len() < 4 || is_due && digits != "0000") && !follows_digits {
            (self.has_move_numbers, self.follows_digits) = (true, true);
        } else {
            self.begin(line);
            self.take_move(tokens::numeric_move(digits).as_deref().unwrap_or(digits), line);
        }
    }

    fn take_move(&mut self, word: &str, line: usize) {
        let text = tokens::plain_move(word);
        let count = self.record.moves.len();
        match self.record.moves.last_mut() {
            Some((last, _)) if continues(last, &text) => last.push_str(&text),
            _ if tokens::is_remark(&text) => {}
            _ if count == MAX_PLIES => {
                self.fail(line, MoveError::GameTooLong(MAX_PLIES).to_string());
            }
            _ => self.record.moves.push((text, line)),
        }
    }

    const fn begin(&mut self, line: usize) {
        if self.record.line == 0 {
            self.record.line = line;
        }
    }

    fn fail(&mut self, line: usize, reason: impl Into<String>) {
        self.begin(line);
        self.record.fault.get_or_insert_with(|| Fault {
            line,
            at_move: None,
            reason: reason.into(),
        });
    }

    pub fn finish(mut self) -> Option<Record> {
        let Record { tags, moves, result, .. } = &mut self.record;
        if result.is_none()
            && GameResult::of_tags(tags) == Some(GameResult::DoubleForfeit)
            && moves.pop_if(|(text, _)| text == "0-0").is_some()
        {
            *result = Some(GameResult::DoubleForfeit);
        }
        if let Some((_, line)) = self.open_tag {
            self.fail(line, BROKEN_TAG);
        }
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
