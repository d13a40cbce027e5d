//! Openings from an EPD or PGN file.

use std::path::Path;

use rand::Rng;
use rand::seq::SliceRandom;

use super::pgn::{Reader, Record};
use super::{Epd, FileError, Game, Lines};
use crate::games::{Rules, Status};

/// Three times the size of the largest files in use.
const MAX_MEBIBYTES: u64 = 512;

pub struct OpeningFile<G: Rules> {
    /// Never empty.
    openings: Vec<Opening<G>>,
}

struct Opening<G: Rules> {
    start: G,
    moves: Box<[G::Move]>,
}

impl<G: Rules> OpeningFile<G> {
    /// Reads and checks the whole file, so that a bad line shows before the first game.
    pub fn read(path: &Path, chess960: bool) -> Result<Self, FileError> {
        let mut lines = Lines::open_within(path, MAX_MEBIBYTES)?;
        let is_blank = |line: &str| Epd::parse(line, G::VARIANT).is_none();
        while lines.next_line()?.is_some_and(is_blank) {}
        let second_word = lines.line().split_whitespace().nth(1);
        let mut file = Self { openings: Vec::new() };
        if matches!(second_word, Some("w" | "b" | "W" | "B")) {
            file.read_epd(lines, chess960)?;
        } else {
            file.read_pgn(Reader::new(lines), chess960)?;
        }
        if file.openings.is_empty() {
            return Err(FileError::new(path, "there is no opening in it"));
        }
        Ok(file)
    }

    /// Starts with the line that was read last.
    fn read_epd(&mut self, mut lines: Lines, chess960: bool) -> Result<(), FileError> {
        loop {
            if let Some(epd) = Epd::parse(lines.line(), G::VARIANT) {
                self.add(&epd.position, &[], chess960).map_err(|reason| lines.error(reason))?;
            }
            if lines.next_line()?.is_none() {
                return Ok(());
            }
        }
    }

    fn read_pgn(&mut self, mut reader: Reader, chess960: bool) -> Result<(), FileError> {
        while let Some(record) = reader.next_game()? {
            self.add_record(&record, chess960).map_err(|(line, reason)| {
                reader.lines().error_at(line, format!("game {}: {reason}", record.number))
            })?;
        }
        Ok(())
    }

    fn add_record(&mut self, record: &Record, chess960: bool) -> Result<(), (usize, String)> {
        let variant = record.variant(Some(G::VARIANT)).map_err(|f| (f.line, f.to_string()))?;
        if variant != G::VARIANT {
            return Err((record.line, format!("it is {variant}, not {}", G::VARIANT)));
        }
        let game = record.play::<G>().map_err(|fault| (fault.line, fault.to_string()))?;
        self.add(&game.start().text(), game.moves(), chess960).map_err(|why| (record.line, why))
    }

    fn add(&mut self, position: &str, moves: &[G::Move], chess960: bool) -> Result<(), String> {
        let parse = |chess960| G::parse(position, chess960).map_err(|error| error.to_string());
        let parsed = parse(chess960)?;
        if !parsed.dropped.is_empty() && parse(true)?.dropped.len() < parsed.dropped.len() {
            return Err("its castling rights need --chess960, or UCI_Chess960".into());
        }
        if position.contains('?') {
            return Err("an opening needs the whole deal, with no hidden tile".into());
        }
        self.openings.try_reserve(1).map_err(|_| "there is no memory for so many openings")?;
        let opening = Opening::<G> { start: parsed.position, moves: moves.into() };
        match opening.game().status() {
            Status::Ongoing => self.openings.push(opening),
            status => return Err(format!("the game is already over: {status}")),
        }
        Ok(())
    }

    pub const fn count(&self) -> usize {
        self.openings.len()
    }

    /// Each opening in a form that does not depend on how the file was saved.
    pub fn identities(&self) -> impl Iterator<Item = String> {
        self.openings.iter().map(|opening| {
            let moves = opening.game().history().map(|(at, mv)| at.uci(mv)).collect::<Vec<_>>();
            format!("{} {}\n", opening.start.text(), moves.join(" "))
        })
    }

    pub fn shuffle(&mut self, rng: &mut impl Rng) {
        self.openings.shuffle(rng);
    }

    /// After the last opening the first comes again.
    pub fn get(&self, number: usize) -> Game<G> {
        self.openings[number % self.count()].game()
    }
}

impl<G: Rules> Opening<G> {
    fn game(&self) -> Game<G> {
        let mut game = Game::new(self.start.clone());
        for &mv in &self.moves {
            // The moves come from a game, so they are not too many for one.
            let _ = game.play(mv);
        }
        game
    }
}
