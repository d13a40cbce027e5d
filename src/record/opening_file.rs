//! Openings from an EPD or PGN file.

use std::path::Path;

use rand::Rng;
use rand::seq::SliceRandom;

use super::pgn::{Fault, Reader, Record, Wanted};
use super::{Encoding, Epd, FileError, Lines, MAX_PLIES, TypedGame, parse_implying_chess960};
use crate::games::fen::MAX_COUNTER;
use crate::games::{Conventions, Rules, StartOptions, Status};

/// Three times the size of the largest files in use.
const MAX_MEBIBYTES: u64 = 512;

pub struct OpeningFile<G: Rules> {
    /// Never empty.
    openings: Vec<Opening<G>>,
}

struct Opening<G: Rules> {
    start: G,
    /// As the file has them.
    moves: Box<[G::Move]>,
    /// How many of them are played: all before one that would end the game.
    plies: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum OpeningFormat {
    Epd,
    Pgn,
}

impl<G: Rules> OpeningFile<G> {
    /// Reads and checks the whole file, so that a bad line shows before the first game.
    pub fn read(path: &Path, chess960: bool) -> Result<Self, FileError> {
        Self::read_as(None, None, usize::MAX, path, chess960)
    }

    /// Reads up to `plies` of each opening. With no format, the first line shows it.
    pub fn read_as(
        format: Option<OpeningFormat>,
        encoding: Option<Encoding>,
        plies: usize,
        path: &Path,
        chess960: bool,
    ) -> Result<Self, FileError> {
        let mut lines = Lines::open_within(path, MAX_MEBIBYTES)?.with_encoding(encoding);
        while lines.next_line()?.is_some_and(is_comment) {}
        let mut file = Self { openings: Vec::new() };
        if format.map_or_else(|| is_position(lines.line()), |format| format == OpeningFormat::Epd) {
            file.read_epd(lines, plies, chess960)?;
        } else {
            file.read_pgn(Reader::of(Wanted::Openings, lines), plies, chess960)?;
        }
        if file.openings.is_empty() {
            return Err(FileError::new(path, "there is no opening in it"));
        }
        Ok(file)
    }

    /// Starts with the line that was read last.
    fn read_epd(
        &mut self,
        mut lines: Lines,
        plies: usize,
        chess960: bool,
    ) -> Result<(), FileError> {
        loop {
            if !is_comment(lines.line()) {
                self.add_line(lines.line(), plies, chess960).map_err(|why| lines.error(why))?;
            }
            if lines.next_line()?.is_none() {
                return Ok(());
            }
        }
    }

    /// A position, with any moves after it as UCI's `position` has them.
    fn add_line(&mut self, line: &str, plies: usize, chess960: bool) -> Result<(), String> {
        let mut line = without_command(line).to_owned();
        if let Some(rest) = line.strip_prefix("startpos") {
            line = G::start(StartOptions { chess960, ..Default::default() }).fen() + rest;
        }
        let Some(epd) = Epd::parse(&line, G::VARIANT) else {
            return Err("it has no position".into());
        };
        let start = Self::start(&epd.position, chess960)?;
        let unnamed = epd.operations.first().filter(|(opcode, _)| {
            let is_remark = matches!(opcode.as_bytes(), [b'c', b'0'..=b'9']);
            !is_remark && start.parse_san(opcode).is_ok() && !opcode.starts_with('D')
        });
        let unnamed = unnamed.map(|(first, rest)| format!("{first} {rest}"));
        let mut game = TypedGame::new(start);
        for text in
            epd.operand("moves").or(unnamed.as_deref()).unwrap_or("").split_whitespace().take(plies)
        {
            let mv = game.position().parse_san(text);
            mv.and_then(|mv| game.play(mv)).map_err(|error| error.to_string())?;
        }
        self.add(game.start().clone(), game.moves())
    }

    fn read_pgn(
        &mut self,
        mut reader: Reader,
        plies: usize,
        chess960: bool,
    ) -> Result<(), FileError> {
        while let Some(mut record) = reader.next_game()? {
            record.moves.truncate(plies);
            self.add_record(&record, chess960).map_err(|(line, reason)| {
                reader.lines().error_at(line, format!("game {}: {reason}", record.number))
            })?;
        }
        Ok(())
    }

    fn add_record(&mut self, record: &Record, chess960: bool) -> Result<(), (usize, String)> {
        let place = |fault: Fault| (fault.line, fault.to_string());
        let variant = record.variant(Some(G::VARIANT)).map_err(place)?;
        if variant != G::VARIANT {
            return Err((record.line, format!("it is {variant}, not {}", G::VARIANT)));
        } else if let Some(doubt) = &record.doubt {
            return Err(place(doubt.clone()));
        }
        let (_, game) = record.play_with_passes::<G>().map_err(place)?;
        let start = Self::start(&game.start().fen(), chess960);
        start.and_then(|start| self.add(start, game.moves())).map_err(|why| (record.line, why))
    }

    fn start(position: &str, chess960: bool) -> Result<G, String> {
        let (parsed, is_chess960) =
            parse_implying_chess960::<G>(position, chess960).map_err(|error| error.to_string())?;
        if is_chess960 != chess960 {
            return Err("its castling rights need --chess960, or UCI_Chess960".into());
        }
        if position.contains('?') {
            return Err("an opening needs the whole deal, with no hidden tile".into());
        }
        // Where engines are told new positions during the game, these must stay readable.
        let last_start = MAX_COUNTER - MAX_PLIES as u32;
        if Conventions::of(G::VARIANT).is_dealt && parsed.position.move_number() > last_start {
            return Err(format!(
                "its move number leaves no room for a game: keep it to {last_start}"
            ));
        }
        Ok(parsed.position)
    }

    fn add(&mut self, start: G, moves: &[G::Move]) -> Result<(), String> {
        self.openings.try_reserve(1).map_err(|_| "there is no memory for so many openings")?;
        let mut game = TypedGame::new(start.clone());
        if game.status() != Status::Ongoing {
            return Err(format!("the game is already over: {}", game.status()));
        }
        let goes_on = |&&mv: &&G::Move| game.play(mv).is_ok() && game.status() == Status::Ongoing;
        let plies = moves.iter().take_while(goes_on).count() as u32;
        self.openings.push(Opening { start, moves: moves.into(), plies });
        Ok(())
    }

    pub const fn count(&self) -> usize {
        self.openings.len()
    }

    /// Each opening in a form that does not depend on how the file was saved.
    pub fn identities(&self) -> impl Iterator<Item = String> {
        self.openings.iter().map(|opening| {
            let game = opening.game(opening.moves.len());
            let moves = game.history().map(|(at, mv)| at.uci(mv)).collect::<Vec<_>>();
            format!("{} {}\n", opening.start.fen(), moves.join(" "))
        })
    }

    pub fn shuffle(&mut self, rng: &mut impl Rng) {
        self.openings.shuffle(rng);
    }

    /// Begins at this opening, from 0, and keeps no more than `count`.
    pub fn narrow(&mut self, first: usize, count: usize) {
        let first = first % self.count();
        self.openings.rotate_left(first);
        self.openings.truncate(count.max(1));
    }

    /// After the last opening the first comes again.
    pub fn get(&self, number: usize) -> TypedGame<G> {
        let opening = &self.openings[number % self.count()];
        opening.game(opening.plies as usize)
    }
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with(['#', '%', ';']) || line.starts_with("//")
}

fn without_command(line: &str) -> &str {
    line.trim_start().trim_start_matches("position ").trim_start_matches("fen ")
}

/// Whether a line begins with rows and a side to move, and not as PGN does.
fn is_position(line: &str) -> bool {
    let mut words = without_command(line).split_whitespace();
    let rows = words.next().unwrap_or_default();
    let has_side = matches!(words.next(), Some("w" | "b" | "W" | "B"));
    rows == "startpos" || has_side && !rows.starts_with(['{', '['])
}

impl<G: Rules> Opening<G> {
    fn game(&self, plies: usize) -> TypedGame<G> {
        let mut game = TypedGame::new(self.start.clone());
        for &mv in &self.moves[..plies] {
            // The moves come from a game, so they are not too many for one.
            let _ = game.play(mv);
        }
        game
    }
}
