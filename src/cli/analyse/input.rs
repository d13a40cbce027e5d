//! The games that `analyse` was asked for. What is wrong with a file or a game goes to stderr.

use std::collections::VecDeque;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;

use indicatif::ProgressBar;

use super::Args;
use crate::engine::analysis::coach::{Names, PlayerName};
use crate::games::excerpt;
use crate::record::FileError;
use crate::record::pgn::{Fault, Reader, Record, Tags, Tree, Wanted};

pub struct InputGame {
    pub file: String,
    /// Its place in the file, from 1.
    pub number: usize,
    pub tree: Tree,
}

impl InputGame {
    pub fn source(&self) -> String {
        let name = Path::new(&self.file).file_name().unwrap_or_default().to_string_lossy();
        format!("{}, game {}", excerpt(&name), self.number)
    }
}

/// A game that has been read, and not yet spoken of.
struct Entry {
    tags: Tags,
    game: Result<InputGame, FileError>,
    warnings: Vec<FileError>,
}

pub struct Input<'a> {
    args: &'a Args,
    progress: ProgressBar,
    /// The files that have not been opened.
    paths: VecDeque<&'a Path>,
    /// The open file, and whether it has had a game.
    reading: Option<(&'a Path, Reader<'static>, bool)>,
    player: Option<PlayerName>,
    /// A player's games, which are all read before the name can be judged.
    waiting: VecDeque<Entry>,
    has_failed: bool,
    has_given_a_game: bool,
}

impl<'a> Input<'a> {
    pub fn open(args: &'a Args, progress: ProgressBar) -> Result<Self, Box<dyn Error>> {
        // A mistyped name should not come to light after an hour's work.
        for path in args.files.iter().filter(|&path| path != Path::new("-")) {
            path.metadata().map_err(|error| FileError::new(path, error))?;
        }
        let mut input = Self {
            args,
            progress,
            paths: args.files.iter().map(AsRef::as_ref).collect(),
            reading: None,
            player: None,
            waiting: VecDeque::new(),
            has_failed: false,
            has_given_a_game: false,
        };
        if let Some(wanted) = &args.player {
            let mut names = Names::default();
            while let Some(record) = input.next_record() {
                names.add(&record.tags);
                if wanted.may_play_in(&record.tags) {
                    input.waiting.extend(input.entry(record));
                }
            }
            let player = names.choose(wanted)?;
            input.waiting.retain(|entry| player.plays_in(&entry.tags));
            input.player = Some(player);
        }
        Ok(input)
    }

    pub const fn player(&self) -> Option<&PlayerName> {
        self.player.as_ref()
    }

    pub const fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub const fn has_given_a_game(&self) -> bool {
        self.has_given_a_game
    }

    pub fn next_game(&mut self) -> Option<InputGame> {
        loop {
            let next = self.waiting.pop_front();
            let entry =
                next.or_else(|| self.next_record().and_then(|record| self.entry(record)))?;
            entry.warnings.iter().for_each(|warning| self.say("warning", warning));
            match entry.game {
                Ok(game) => {
                    self.has_given_a_game = true;
                    return Some(game);
                }
                Err(error) => self.fail(&error),
            }
        }
    }

    fn next_record(&mut self) -> Option<Record> {
        loop {
            let Some((path, reader, had_game)) = &mut self.reading else {
                let path = self.paths.pop_front()?;
                match self.args.input.open(path) {
                    Ok(lines) => {
                        self.reading = Some((path, Reader::of(Wanted::Everything, lines), false));
                    }
                    Err(error) => self.fail(&error),
                }
                continue;
            };
            let error = match reader.next_game() {
                Ok(Some(record)) => {
                    *had_game = true;
                    return Some(record);
                }
                Ok(None) => (!*had_game).then(|| FileError::new(path, "there is no game in it")),
                Err(error) => Some(error),
            };
            self.reading = None;
            if let Some(error) = error {
                self.fail(&error);
            }
        }
    }

    /// For the record that was read last.
    fn entry(&self, record: Record) -> Option<Entry> {
        let ((path, reader, _), number) = (self.reading.as_ref()?, record.number);
        let place =
            |fault: &Fault| reader.lines().error_at(fault.line, format!("game {number}: {fault}"));
        let tree = record.variant(self.args.variant).and_then(|variant| record.tree(variant));
        let warnings = tree.iter().flat_map(Tree::warnings).map(place).collect();
        let game = |tree| InputGame { file: path.to_string_lossy().into(), number, tree };
        Some(Entry {
            tags: record.tags,
            game: tree.map(game).map_err(|fault| place(&fault)),
            warnings,
        })
    }

    fn fail(&mut self, error: &FileError) {
        self.has_failed = true;
        self.say("error", error);
    }

    fn say(&self, kind: &str, what: &FileError) {
        let _ = self.progress.suspend(|| writeln!(io::stderr(), "{kind}: {what}"));
    }
}
