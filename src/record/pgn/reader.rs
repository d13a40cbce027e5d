//! Finds the games in a stream of text, and the main line of each.

use std::path::Path;

use super::draft::{Draft, Place};
use super::{Record, tokens};
use crate::record::{FileError, Lines};

/// What is wanted of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Games,
    /// Games with their comments and variations.
    Notes,
    /// A line of moves with no tags and no numbers is a game by itself.
    Openings,
    /// Tags and results only, which is far quicker. The moves are not whole.
    Results,
}

/// Reads one game at a time, so that memory does not grow with the file.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// How much of the current line has been used.
    column: usize,
    games: usize,
    wanted: Wanted,
}

/// Reads the first game of a pasted text.
pub fn read_one(text: &str) -> Result<Record, FileError> {
    let name = Path::new("the text");
    let game = Reader::new(Lines::new(text.as_bytes(), name)).next_game()?;
    game.ok_or_else(|| FileError::new(name, "there is no game in it"))
}

impl<'a> Reader<'a> {
    pub const fn new(lines: Lines<'a>) -> Self {
        Self::of(Wanted::Games, lines)
    }

    pub const fn of(wanted: Wanted, lines: Lines<'a>) -> Self {
        Self { lines, column: 0, games: 0, wanted }
    }

    pub const fn lines(&self) -> &Lines<'a> {
        &self.lines
    }

    pub fn into_lines(self) -> Lines<'a> {
        self.lines
    }

    /// The next game. Bad text is the game's own fault; an error means that reading cannot go on.
    pub fn next_game(&mut self) -> Result<Option<Record>, FileError> {
        let mut draft = Draft::default();
        let mut follows_blank = false;
        let take = if self.wanted == Wanted::Notes { Draft::take_with_asides } else { Draft::take };
        loop {
            let (line, number) = (self.lines.line(), self.lines.number());
            let rest = line[self.column..].trim_start_matches(tokens::is_blank);
            if rest.is_empty() {
                follows_blank = line.trim_start().is_empty();
                let ends_opening = self.wanted == Wanted::Openings && draft.is_bare_list();
                let is_done = follows_blank && draft.is_closed();
                if ends_opening || is_done || self.lines.next_line()?.is_none() {
                    break;
                }
                self.column = 0;
                continue;
            }
            let starts_line = self.column == 0;
            let place = Place { line: number, starts_line, follows_blank };
            let skimmed = if self.wanted == Wanted::Results { draft.skim(rest) } else { None };
            let Some(used) = skimmed.or_else(|| take(&mut draft, rest, place)) else { break };
            self.column = line.len() - rest.len() + used;
            if draft.has_result() && self.wanted != Wanted::Notes {
                break;
            }
        }
        Ok(draft.finish().map(|record| {
            self.games += 1;
            Record { number: self.games, ..record }
        }))
    }
}
