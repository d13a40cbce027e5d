//! One line of a suite, and whether an answer solves it.

use crate::games::{Parsed, Rules, excerpt};
use crate::record::{Epd, parse_implying_chess960};
use crate::tournament::client::UciScore;

pub struct Problem<G: Rules> {
    pub position: G,
    pub is_chess960: bool,
    /// What was dropped from the position's text.
    pub warnings: Vec<String>,
    pub id: Option<String>,
    best: Vec<G::Move>,
    avoid: Vec<G::Move>,
    /// In moves; negative if the side to move is mated.
    pub mate: Option<i32>,
}

impl<G: Rules> Problem<G> {
    pub fn parse(epd: &Epd, chess960: bool) -> Result<Self, String> {
        let (Parsed { position, dropped: warnings }, is_chess960) =
            parse_implying_chess960::<G>(&epd.position, chess960)
                .map_err(|error| error.to_string())?;
        if !position.has_legal_move() {
            return Err("the position has no legal move".into());
        }
        let id = epd.operand("id").map(excerpt);
        let mut problem = Self {
            position,
            is_chess960,
            warnings,
            id,
            best: Vec::new(),
            avoid: Vec::new(),
            mate: None,
        };
        for (opcode, operands) in &epd.operations {
            let opcode = opcode.to_ascii_lowercase();
            for word in operands.split_whitespace() {
                problem.take(&opcode, word).map_err(|reason| format!("{opcode}: {reason}"))?;
            }
        }
        if problem.best.is_empty() && problem.avoid.is_empty() && problem.mate.is_none() {
            return Err("there is nothing to solve: expected bm, am or dm".into());
        }
        Ok(problem)
    }

    fn take(&mut self, opcode: &str, word: &str) -> Result<(), String> {
        match (opcode, word.strip_prefix('#')) {
            ("dm", number) | ("bm", number @ Some(_)) => {
                let moves = number.unwrap_or(word).parse::<i16>().ok().filter(|&moves| moves != 0);
                let moves =
                    moves.ok_or_else(|| format!("'{}' is no number of moves", excerpt(word)))?;
                self.mate = Some(moves.into());
            }
            ("bm" | "am", _) => {
                // Lists have commas between their moves, and a turn of Schachen has one within.
                let parse = |text| self.position.parse_san(text).map_err(|error| error.to_string());
                let texts = word.split(',').filter(|text| !text.is_empty());
                let moves =
                    parse(word).map(|mv| vec![mv]).or_else(|_| texts.map(parse).collect())?;
                if opcode == "bm" { &mut self.best } else { &mut self.avoid }.extend(moves);
            }
            _ => {}
        }
        Ok(())
    }

    /// Where moves are given, they alone decide. Else the score must be a mate as short as the given.
    pub fn is_solved_by(&self, mv: G::Move, score: Option<UciScore>) -> bool {
        if self.best.is_empty() && self.avoid.is_empty() {
            return self.mate_excess(score).is_some_and(|excess| excess <= 0);
        }
        (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv)
    }

    /// By how many moves the score's mate is longer than the given one, if one side gives both.
    pub fn mate_excess(&self, score: Option<UciScore>) -> Option<i32> {
        let (given, UciScore::Mate(found)) = (self.mate?, score?) else { return None };
        (found.signum() == given.signum()).then(|| found.saturating_abs() - given.abs())
    }

    /// What is asked for, as a suite would write it.
    pub fn wanted(&self) -> String {
        let list = |opcode: &str, moves: &[G::Move]| {
            let words: Vec<_> = moves.iter().map(|&mv| self.position.san(mv)).collect();
            (!moves.is_empty()).then(|| format!("{opcode} {}", words.join(" ")))
        };
        let parts = [
            list("bm", &self.best),
            list("am", &self.avoid),
            self.mate.map(|it| format!("dm {it}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}
