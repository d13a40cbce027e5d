//! A game while it is read: what each token adds to it, and where it ends.

use super::fault::{MAX_ANNOTATION_BYTES, MAX_ANNOTATIONS, MAX_NESTING, MAX_TAG_BYTES, MAX_TAGS};
use super::record::{Annotation, AnnotationKind};
use super::tags::is_event;
use super::tokens::{self, Token};
use super::{Fault, GameResult, Reason, Record, Wanted, prose, scan, signs};
use crate::games::MoveError;
use crate::record::MAX_PLIES;

const MAX_LINES_OF_A_TAG: usize = 8;
/// A long line is scanned in pieces, so that the limits are checked in between.
const SCAN_BYTES: usize = 1024;

#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    /// Where in the line the text begins, in bytes.
    pub column: usize,
    pub starts_line: bool,
    pub follows_blank: bool,
}

#[derive(Default)]
pub struct Draft {
    record: Record,
    wanted: Wanted,
    /// The line in which the open comment began.
    comment: Option<usize>,
    variation_depth: usize,
    /// The line in which the outermost open variation began.
    variation_line: usize,
    /// The text so far of a tag that runs over a line end, and its first line.
    open_tag: Option<(String, usize)>,
    /// The fault that the prose so far is, unless a tag or a move number follows it.
    prose: Option<Fault>,
    /// How many of the comments before the game stand before any blank line.
    comments_before_blank: Option<usize>,
    has_move_numbers: bool,
    follows_digits: bool,
}

impl Draft {
    pub fn new(wanted: Wanted) -> Self {
        Self { wanted, ..Self::default() }
    }

    pub const fn has_begun(&self) -> bool {
        self.record.line > 0
    }

    pub const fn has_result(&self) -> bool {
        self.record.result.is_some()
    }

    /// Whether there are moves so far, and nothing that marks them as a game of several lines.
    pub fn is_bare_list(&self) -> bool {
        let is_open = self.comment.is_some() || self.variation_depth > 0;
        !(self.record.moves.is_empty() || self.has_move_numbers || is_open)
            && self.record.tags.is_empty()
    }

    /// Takes a line. If the game ends in it, or `until` comes true, says how much of it was used.
    pub fn take_line(
        &mut self,
        text: &str,
        mut place: Place,
        until: fn(&Self) -> bool,
    ) -> Option<usize> {
        if !self.has_begun()
            && self.comment.is_none()
            && place.starts_line
            && text.trim().is_empty()
        {
            self.comments_before_blank.get_or_insert(self.record.annotations.len());
        }
        let mut rest = text;
        if self.comment.is_some() {
            if place.starts_line && self.is_next_games_tag(text.trim_start(), place) {
                return Some(0);
            }
            self.continue_annotation("\n");
            rest = &rest[self.take_comment(rest)..];
            place.starts_line = false;
        }
        loop {
            rest = tokens::trim_start(rest);
            if rest.is_empty() && !until(self) {
                return None;
            }
            if !self.has_begun() {
                self.record.column = place.column + text.len() - rest.len();
            }
            let taken = if until(self) { None } else { self.take(rest, place) };
            let Some(length) = taken else {
                return Some(if place.starts_line { 0 } else { text.len() - rest.len() });
            };
            rest = &rest[length..];
            place.starts_line = false;
        }
    }

    /// Takes the start of `text` and says how long it was; nothing if it belongs to the next game.
    fn take(&mut self, text: &str, place: Place) -> Option<usize> {
        if let Some(length) = self.continue_tag(text, place) {
            return Some(length);
        } else if place.starts_line && text.starts_with(['%', '#']) {
            self.annotate(AnnotationKind::Comment, &text[1..], place.line);
            return Some(text.len());
        } else if !self.has_begun() && !self.has_move_numbers {
            if let Some(length) = prose::length(text) {
                self.take_prose(text[..length].trim_end(), place.line);
                return Some(length);
            }
        } else if let length @ 1.. = self.take_plain(text, place) {
            return Some(length);
        }
        let (token, mut length) = tokens::first(text);
        if self.starts_next_game(&token, place) {
            return None;
        }
        self.take_token(token, &text[..length], place.line);
        if self.comment.is_some() {
            length += self.take_comment(&text[length..]);
        }
        Some(length)
    }

    /// Takes a run of plain moves at once.
    fn take_plain(&mut self, text: &str, place: Place) -> usize {
        let (bytes, moves) = (text.as_bytes(), &mut self.record.moves);
        let keeps_all = self.wanted == Wanted::Everything;
        if place.starts_line && bytes.starts_with(b"1.") || self.follows_digits {
            return 0;
        } else if self.variation_depth > 0 || self.wanted == Wanted::Results && moves.len() >= 2 {
            return if keeps_all { 0 } else { scan::skip(bytes) };
        } else if moves.len() + bytes.len().min(SCAN_BYTES) > MAX_PLIES
            || moves.bytes() > MAX_ANNOTATION_BYTES
        {
            return 0;
        }
        let whole_words = if bytes.len() <= SCAN_BYTES {
            bytes
        } else {
            &bytes[..memchr::memrchr(b' ', &bytes[..SCAN_BYTES]).unwrap_or(0)]
        };
        let count = moves.len();
        let scanned = scan::moves(whole_words, !keeps_all, |at| moves.mark(at, place.line));
        self.has_move_numbers |= scanned.has_numbers;
        if moves.len() > count {
            moves.supply(&text[..scanned.length]);
            self.begin(place.line);
        }
        scanned.length
    }

    fn take_prose(&mut self, text: &str, line: usize) {
        let word = text.split_whitespace().next().unwrap_or_default();
        let reason = MoveError::unreadable(word).into();
        self.prose.get_or_insert(Fault { line, at_move: Some("1.".into()), reason });
        self.annotate(AnnotationKind::Comment, text, line);
    }

    /// A brace that was never closed must not swallow the games after it.
    fn is_next_games_tag(&self, text: &str, place: Place) -> bool {
        text.starts_with('[')
            && matches!(tokens::tag(text), Some((name, _, length))
                if (place.follows_blank || length == text.trim_end().len())
                    && (name == "Event" || self.record.tags.get(name).is_some()))
    }

    /// Takes the open comment's text up to its end, or to the line's.
    fn take_comment(&mut self, text: &str) -> usize {
        let end = memchr::memchr(b'}', text.as_bytes());
        let inner = &text[..end.unwrap_or(text.len())];
        if self.record.doubt.is_none() && inner.contains('{') {
            self.record.doubt =
                self.comment.map(|line| Fault::in_line(line, Reason::NestedComment));
        }
        self.continue_annotation(inner);
        self.comment = self.comment.filter(|_| end.is_none());
        end.map_or(text.len(), |end| end + 1)
    }

    fn continue_annotation(&mut self, text: &str) {
        if self.has_room(self.comment.unwrap_or(self.variation_line)) {
            self.record.annotations.extend_last(text);
        }
    }

    fn annotate(&mut self, kind: AnnotationKind, text: &str, line: usize) {
        if self.has_room(line) {
            let plies = self.record.moves.len() as u32;
            self.record.annotations.push(text, Annotation { kind, plies, line });
        }
    }

    /// Whether an annotation is to be kept.
    fn has_room(&mut self, line: usize) -> bool {
        let annotations = &self.record.annotations;
        if self.wanted != Wanted::Everything || self.record.fault.is_some() {
            return false;
        } else if annotations.len() >= MAX_ANNOTATIONS || annotations.bytes() > MAX_ANNOTATION_BYTES
        {
            self.fail(line, Reason::TooLarge);
        } else if self.variation_depth > MAX_NESTING {
            self.fail(line, Reason::TooDeep);
        }
        self.record.fault.is_none()
    }

    /// Says how much of `text` goes on with the tag of the line before, if any does.
    fn continue_tag(&mut self, text: &str, place: Place) -> Option<usize> {
        let (start, line) = self.open_tag.take()?;
        let joined = format!("{start} {}", text.trim_end());
        if !text.starts_with('[') && !place.follows_blank && place.line < line + MAX_LINES_OF_A_TAG
        {
            if let Some((name, value, length)) = tokens::tag(&joined) {
                self.take_tag(name, &value, line);
                return Some(length - start.len() - 1);
            } else if !text.starts_with("1.") {
                self.open_tag = Some((joined, line));
                return Some(text.len());
            }
        }
        match tokens::tag(&format!("{start}]")) {
            Some((name, value, _)) => self.take_tag(name, &value, line),
            None => self.fail(line, Reason::BrokenTag),
        }
        None
    }

    fn starts_next_game(&self, token: &Token, place: Place) -> bool {
        let Record { tags, moves, .. } = &self.record;
        match token {
            Token::Tag(name, _) => {
                let repeats_last =
                    || tags.iter().next_back().is_some_and(|(last, _)| is_event(last));
                let opens_section =
                    place.follows_blank && place.starts_line || is_event(name) && !repeats_last();
                !moves.is_empty() || opens_section && tags.get(name).is_some()
            }
            Token::BrokenTag => !moves.is_empty() && place.starts_line && place.follows_blank,
            Token::OpenTag(_) => !moves.is_empty() && place.starts_line,
            Token::Wrapper => !moves.is_empty(),
            // Under tags, a second `1.` may still number Black's first move.
            Token::FirstNumber => {
                let least = if tags.is_empty() { 1 } else { 2 };
                place.starts_line && moves.len() >= least && self.variation_depth == 0
            }
            _ => false,
        }
    }

    /// `text` is the token as it was written.
    fn take_token(&mut self, token: Token, text: &str, line: usize) {
        let follows_digits = std::mem::take(&mut self.follows_digits);
        let is_main_line = self.variation_depth == 0;
        match token {
            Token::Tag(name, value) => self.take_tag(name, &value, line),
            Token::OpenTag(start) => {
                self.begin_tags(line);
                self.open_tag = Some((start.into(), line));
            }
            Token::BrokenTag => self.fail(line, Reason::BrokenTag),
            Token::Wrapper => {}
            Token::FirstNumber | Token::MoveNumber if is_main_line => self.has_move_numbers = true,
            Token::Digits if is_main_line => self.take_digits(text, follows_digits, line),
            Token::Digits if text.len() >= 4 => self.take_numeric_move(text, line),
            Token::Result(result) if is_main_line => {
                self.begin(line);
                self.record.result = Some(result);
            }
            Token::Result(_) => self.annotate(AnnotationKind::Comment, text, line),
            Token::FirstNumber | Token::MoveNumber | Token::Digits => {
                self.annotate(AnnotationKind::Number, text, line);
            }
            Token::OpenComment => {
                self.annotate(AnnotationKind::Comment, "", line);
                self.comment = Some(line);
            }
            Token::LineComment => self.annotate(AnnotationKind::Comment, &text[1..], line),
            Token::CloseComment => self.fail(line, Reason::UnopenedComment),
            Token::OpenVariation => {
                self.begin(line);
                self.variation_line = if is_main_line { line } else { self.variation_line };
                self.variation_depth += 1;
                self.annotate(AnnotationKind::Open, text, line);
            }
            Token::CloseVariation if is_main_line => self.fail(line, Reason::UnopenedVariation),
            Token::CloseVariation => {
                self.variation_depth -= 1;
                self.annotate(AnnotationKind::Close, text, line);
            }
            Token::Nag => self.annotate(AnnotationKind::Nag, text, line),
            Token::Move => self.take_move(text, line),
        }
    }

    fn begin_tags(&mut self, line: usize) {
        if !self.has_begun() {
            self.prose = None;
            self.begin(line);
            self.record.comments_before_tags = self.record.take_comments(usize::MAX);
        }
    }

    fn take_tag(&mut self, name: &str, value: &str, line: usize) {
        self.begin_tags(line);
        let tags = &mut self.record.tags;
        if tags.len() < MAX_TAGS && tags.bytes() + name.len() + value.len() <= MAX_TAG_BYTES {
            tags.push(name, value);
        } else {
            self.fail(line, Reason::TooManyTags);
        }
    }

    /// Digits are a move's number if they can be that, and else a move.
    fn take_digits(&mut self, digits: &str, follows_digits: bool, line: usize) {
        let moves_so_far = self.record.moves.len() / 2;
        let is_due = digits.parse::<usize>().is_ok_and(|n| n.abs_diff(moves_so_far + 1) <= 1);
        if (digits.len() < 4 || is_due && digits != "0000") && !follows_digits {
            (self.has_move_numbers, self.follows_digits) = (true, true);
        } else {
            self.take_numeric_move(digits, line);
        }
    }

    fn take_numeric_move(&mut self, digits: &str, line: usize) {
        self.take_move(tokens::numeric_move(digits).as_deref().unwrap_or(digits), line);
    }

    fn take_move(&mut self, word: &str, line: usize) {
        let word = tokens::plain_text(word);
        let is_main_line = self.variation_depth == 0;
        self.record.has_odd_moves |= word.contains(['[', '@']);
        let last = if is_main_line {
            self.record.moves.last().map(|(text, _)| text)
        } else {
            let last = self.record.annotations.last();
            last.filter(|(_, it)| it.kind == AnnotationKind::Move).map(|(text, _)| text)
        };
        let start = last.filter(|start| continues(start, &word));
        let whole = start.map(|start| format!("{start}{word}"));
        let (text, signs) = signs::split(whole.as_deref().unwrap_or(&word));
        let (text, comma) = (tokens::plain_move(text), if signs.ends_with(',') { "," } else { "" });
        match (is_main_line, start.map(str::len)) {
            (true, Some(known)) => self.record.moves.extend_last(text.get(known..).unwrap_or("")),
            (false, Some(known)) => self.continue_annotation(text.get(known..).unwrap_or("")),
            _ if text.is_empty() => {}
            (false, None) => self.annotate(AnnotationKind::Move, &[text, comma].concat(), line),
            (true, None) if self.record.moves.len() == MAX_PLIES => {
                self.fail(line, MoveError::GameTooLong(MAX_PLIES).into());
            }
            (true, None) => {
                self.begin(line);
                self.record.moves.push(text, line);
                self.record.moves.extend_last(comma);
            }
        }
        if signs != comma && !(whole.is_some() && word == "=") {
            self.annotate(AnnotationKind::Signs, signs, line);
        }
    }

    fn begin(&mut self, line: usize) {
        if self.has_begun() {
            return;
        }
        self.record.line = line;
        self.record.moves.reserve(192, 1024);
        // Without a move number, the prose may have been the first moves, misspelt.
        self.record.fault = self.prose.take().filter(|_| !self.has_move_numbers);
    }

    fn fail(&mut self, line: usize, reason: Reason) {
        self.begin(line);
        self.record.fault.get_or_insert(Fault::in_line(line, reason));
    }

    /// Gives the game before this one the comments that follow its result. Those after a blank
    /// line stay, if this game's moves come next.
    pub fn hand_back_comments(&mut self, before: &mut Record) {
        let count = self.comments_before_blank.unwrap_or(usize::MAX);
        let mut comments = std::mem::take(&mut self.record.comments_before_tags);
        let are_moves_next = self.has_begun() && self.record.tags.is_empty();
        comments.extend(self.record.take_comments(if are_moves_next { count } else { usize::MAX }));
        before.comments_after_game = comments.split_off(count.min(comments.len()));
        before.comments_after_result = comments;
    }

    /// Prose alone is a fault if it `is_all` that there is.
    pub fn finish(mut self, is_all: bool) -> Option<Record> {
        let Record { tags, moves, result, .. } = &mut self.record;
        if result.is_none()
            && moves.last().is_some_and(|(text, _)| text == "0-0")
            && GameResult::of_tags(tags) == Some(GameResult::DoubleForfeit)
        {
            moves.truncate(moves.len() - 1);
            *result = Some(GameResult::DoubleForfeit);
        }
        if let Some((_, line)) = self.open_tag {
            self.fail(line, Reason::BrokenTag);
        }
        if let Some(line) = self.comment {
            self.fail(line, Reason::UnclosedComment);
        } else if self.variation_depth > 0 {
            self.fail(self.variation_line, Reason::UnclosedVariation);
        } else if let Some(prose) = self.prose.as_ref().filter(|_| is_all) {
            self.begin(prose.line);
        }
        self.has_begun().then_some(self.record)
    }
}

/// Whether `word` is the rest of a move that was typed with a blank: `[11] ↑` or `e3-e4, N@e3`.
fn continues(start: &str, word: &str) -> bool {
    let lacks_arrow = tokens::is_slide(start) && start.len() <= 4 && start.ends_with(']');
    let lacks_drop = start.ends_with(',') && !start.contains('@') && word.contains('@');
    lacks_arrow || lacks_drop || signs::completes_promotion(start, word)
}
