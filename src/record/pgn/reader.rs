//! Finds the games in a stream of text.

use super::draft::{Draft, Place};
use super::{Record, tokens};
use crate::record::{Encoding, FileError, Lines};

/// What is wanted of a file. Less is read faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    /// Comments, NAGs and variations too.
    Everything,
    /// Tags, the main line and the result.
    #[default]
    Games,
    /// The same, but a line of moves with no tags and no numbers is a game by itself.
    Openings,
    /// Tags and results only. The moves are not whole.
    Results,
}

/// Reads one game at a time, so that memory does not grow with the file.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// How much of the current line has been used; nothing once all of it has.
    column: Option<usize>,
    follows_blank: bool,
    games: usize,
    wanted: Wanted,
    /// The next game, if it was begun in the search for comments after a result.
    next: Option<Result<Draft, FileError>>,
}

/// Reads the first game of a text.
#[cfg(feature = "internals")]
pub fn read_one(text: &str) -> Result<Record, FileError> {
    let name = std::path::Path::new("the text");
    let game = Reader::of(Wanted::Everything, Lines::new(text.as_bytes(), name)).next_game()?;
    game.ok_or_else(|| FileError::new(name, "there is no game in it"))
}

impl<'a> Reader<'a> {
    pub const fn new(lines: Lines<'a>) -> Self {
        Self::of(Wanted::Games, lines)
    }

    /// Starts with the line that was read last, if any was.
    pub const fn of(wanted: Wanted, lines: Lines<'a>) -> Self {
        Self { lines, column: Some(0), follows_blank: false, games: 0, wanted, next: None }
    }

    pub(super) fn with_encoding(self, encoding: Encoding) -> Self {
        Self { lines: self.lines.with_encoding(Some(encoding)), ..self }
    }

    pub const fn lines(&self) -> &Lines<'a> {
        &self.lines
    }

    /// The next game. Bad text is the game's own fault; an error means that reading cannot go on.
    pub fn next_game(&mut self) -> Result<Option<Record>, FileError> {
        let mut draft = self.next.take().unwrap_or_else(|| Ok(Draft::new(self.wanted)))?;
        self.read(&mut draft, Draft::has_result)?;
        let Some(mut record) = draft.finish(self.games == 0) else { return Ok(None) };
        self.games += 1;
        record.number = self.games;
        if self.wanted == Wanted::Everything && record.result.is_some() {
            let mut next = Draft::new(self.wanted);
            let outcome = self.read(&mut next, Draft::has_begun);
            next.hand_back_comments(&mut record);
            self.next = Some(outcome.map(|()| next));
        }
        Ok(Some(record))
    }

    /// Reads until `is_done`, or to the end of the game.
    fn read(&mut self, draft: &mut Draft, is_done: fn(&Draft) -> bool) -> Result<(), FileError> {
        loop {
            let column = match self.column {
                Some(column) => column,
                None if self.lines.next_line()?.is_some() => 0,
                None => return Ok(()),
            };
            let (text, line) = (&self.lines.line()[column..], self.lines.number());
            let place =
                Place { line, column, starts_line: column == 0, follows_blank: self.follows_blank };
            self.column = draft.take_line(text, place, is_done).map(|used| column + used);
            if self.column.is_some() {
                return Ok(());
            }
            self.follows_blank = column == 0 && tokens::trim_start(text).is_empty();
            if self.wanted == Wanted::Openings && draft.is_bare_list() {
                return Ok(());
            }
        }
    }
}
