//! The PGN file of a match: each game is appended whole, and a later run goes on from them.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::MatchConfig;
use super::game_loop::PlayedGame;
use super::identity::Identity;
use super::schedule::Plan;
use super::standings::{ScoredGame, Standings};
use crate::games::{Rules, excerpt};
use crate::record::pgn::{self, GameResult, Reader, Record, Tags};
use crate::record::{FileError, Lines};

const EVENT: &str = "Kachel match";

pub struct MatchFile {
    file: File,
    path: PathBuf,
    identity: Identity,
}

impl MatchFile {
    /// Opens the file for appending, and gives the games that it holds, in its order.
    pub fn open(
        path: &Path,
        resume: bool,
        mut identity: Identity,
        plan: &Plan,
    ) -> Result<(Self, Vec<ScoredGame>), FileError> {
        let io_error = |error: io::Error| FileError::new(path, error);
        let mut file = open_alone(path).map_err(io_error)?;
        let mut entries = Vec::new();
        if file.metadata().map_err(io_error)?.len() > 0 {
            if !resume {
                let reason = "the file exists; add --resume to go on from it, or name another";
                return Err(FileError::new(path, reason));
            }
            let mut reader = Reader::new(Lines::open(path)?);
            let kept_lines = read(&mut reader, &mut identity, plan, &mut entries)?;
            let is_plain = kept_lines == reader.lines().number()
                && is_as_written(&mut file, reader.lines().length());
            if !is_plain {
                mend(&mut file, path, kept_lines).map_err(io_error)?;
            }
        }
        Ok((Self { file, path: path.into(), identity }, entries))
    }

    pub fn seed(&mut self) -> u64 {
        self.identity.seed()
    }

    pub fn append<G: Rules>(
        &mut self,
        number: usize,
        played: &PlayedGame<G>,
        config: &MatchConfig,
        standings: &Standings,
    ) -> Result<(), FileError> {
        let engines = standings.plan.engines(number);
        let mut tags = Tags::default();
        tags.set("Event", EVENT);
        tags.set("Date", pgn::date_tag(SystemTime::now()));
        tags.set("Round", (number + 1).to_string());
        tags.set("White", &standings.tallies[engines[0]].name);
        tags.set("Black", &standings.tallies[engines[1]].name);
        tags.set("Ending", played.ending.word());
        tags.set("Termination", played.ending.termination());
        tags.set("PlyCount", played.game.moves().len().to_string());
        match engines.map(|engine| config.engines[engine].time.tag()) {
            [white, black] if white == black => tags.set("TimeControl", white),
            [white, black] => {
                tags.set("WhiteTimeControl", white);
                tags.set("BlackTimeControl", black);
            }
        }
        self.identity.stamp(&mut tags);
        let text = pgn::write(&played.game, &tags, &played.comments, played.ending.result());
        let written = self.file.write_all(text.as_bytes());
        // A pipe, and some network drives, cannot do this.
        let _ = self.file.sync_data();
        written.map_err(|error| FileError::new(&self.path, error))
    }
}

/// Opens a file so that others can read it, but no second match can write to it.
fn open_alone(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    // A lock on Windows would keep readers out too.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1); // FILE_SHARE_READ
    let file = options.open(path)?;
    if cfg!(unix)
        && file.metadata()?.is_file()
        && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
    {
        return Err(io::Error::other("another match is writing to this file"));
    }
    Ok(file)
}

/// Fills `entries`, and says how many lines stand before a last game that was cut off.
fn read(
    reader: &mut Reader,
    identity: &mut Identity,
    plan: &Plan,
    entries: &mut Vec<ScoredGame>,
) -> Result<usize, FileError> {
    let mut numbers = HashSet::new();
    while let Some(record) = reader.next_game()? {
        let last_line = reader.lines().line().trim();
        let is_whole = record.result.is_some_and(|result| last_line.ends_with(result.word()));
        let checked = if is_whole {
            identity.admit(&record.tags).and_then(|()| entry(&record, plan)).map(Some)
        } else if ends_before_identity(&record, reader.lines()) {
            Ok(None)
        } else {
            identity.admit(&record.tags).map(|()| None)
        };
        let reason = match checked {
            Ok(Some(entry)) if numbers.insert(entry.game) => {
                entries.push(entry);
                continue;
            }
            Ok(Some(_)) => "its round stands twice in the file".into(),
            Ok(None) if reader.next_game()?.is_some() => "it has no result".into(),
            Ok(None) => return Ok(record.line - 1),
            Err(reason) => reason,
        };
        let reason = format!("cannot resume from game {}: {reason}", record.number);
        return Err(reader.lines().error_at(record.line, reason));
    }
    Ok(reader.lines().number())
}

/// Whether a game begins as ours do, but is cut off before the tags that name its match.
fn ends_before_identity(record: &Record, lines: &Lines) -> bool {
    if record.tags.is_empty() {
        let start = lines.line().trim_end_matches(char::REPLACEMENT_CHARACTER);
        return record.line == lines.number() && format!("[Event \"{EVENT}\"]").starts_with(start);
    }
    let Record { tags, moves, .. } = record;
    tags.get("Event") == Some(EVENT) && tags.get("MatchSeed").is_none() && moves.is_empty()
}

fn entry(record: &Record, plan: &Plan) -> Result<ScoredGame, String> {
    if let Some(fault) = &record.fault {
        return Err(fault.to_string());
    }
    let round = record.tags.get("Round").and_then(|round| round.parse::<usize>().ok());
    let game = round.and_then(|round| round.checked_sub(1)).ok_or("its round is no number")?;
    if !plan.includes(game) {
        return Err("it is beyond the number that --games asks for".into());
    }
    let tagged = record.tags.get("Result").and_then(GameResult::parse);
    let result =
        tagged.filter(|&result| result != GameResult::Unfinished && tagged == record.result);
    Ok(ScoredGame {
        game,
        result: result.ok_or("its result is unclear")?,
        ending: excerpt(record.tags.get("Ending").ok_or("it has no Ending tag")?),
    })
}

/// Whether a file is its text in UTF-8, and ends in a blank line. It then stands at its end.
fn is_as_written(file: &mut File, text_length: u64) -> bool {
    let mut tail = [0; 2];
    file.seek(SeekFrom::End(-2)).is_ok_and(|place| place + 2 == text_length)
        && file.read_exact(&mut tail).is_ok()
        && tail == *b"\n\n"
}

/// Leaves the first lines, in UTF-8, and a blank one. They are safe in a copy meanwhile.
fn mend(file: &mut File, path: &Path, kept_lines: usize) -> io::Result<()> {
    let copy_path = path.with_added_extension("copy");
    let copy = File::create_new(&copy_path).map_err(|error| FileError::new(&copy_path, error));
    let copy = copy.map_err(io::Error::other)?;
    if let Err(error) = copy_lines(path, kept_lines, &copy) {
        drop(copy);
        return fs::remove_file(copy_path).and(Err(error));
    }
    drop(copy);
    file.rewind()?;
    let length = io::copy(&mut File::open(&copy_path)?, file)?;
    file.set_len(length)?;
    file.sync_data()?;
    fs::remove_file(copy_path)
}

fn copy_lines(path: &Path, count: usize, copy: &File) -> io::Result<()> {
    let mut lines = Lines::open(path).map_err(io::Error::other)?;
    let (mut out, mut is_blank) = (BufWriter::new(copy), true);
    while lines.number() < count
        && let Some(line) = lines.next_line().map_err(io::Error::other)?
    {
        is_blank = line.is_empty();
        writeln!(out, "{line}")?;
    }
    out.write_all(if is_blank { b"" } else { b"\n" })?;
    out.flush()?;
    copy.sync_data()
}
