//! Files of positions with their known counts: `FEN ;D1 20 ;D2 400`.

use super::MAX_DEPTH;
use crate::games::{Parsed, Rules, excerpt};
use crate::record::{Epd, FileError, Lines};

/// One position of a suite.
#[derive(Clone, Debug)]
pub struct Case<G> {
    pub line: usize,
    pub position: G,
    /// What the position's text claimed against the board, and counts that are not checked.
    pub warnings: Vec<String>,
    /// Depths with their counts, the shallowest first.
    pub counts: Vec<(u32, u64)>,
}

/// Reads a suite line by line. A bad line is an error of its own, and does not end the suite.
pub struct Suite {
    lines: Lines<'static>,
    chess960: bool,
}

impl Suite {
    #[cfg(feature = "internals")]
    pub fn open(path: &std::path::Path, chess960: bool) -> Result<Self, FileError> {
        Ok(Self::new(Lines::open(path)?, chess960))
    }

    pub const fn new(lines: Lines<'static>, chess960: bool) -> Self {
        Self { lines, chess960 }
    }

    /// The outer error is of the file, the inner one of a line.
    pub fn next_case<G: Rules>(&mut self) -> Result<Option<Result<Case<G>, FileError>>, FileError> {
        while let Some(line) = self.lines.next_line()? {
            if let Some(epd) = Epd::parse(line, G::VARIANT) {
                return Ok(Some(self.case(&epd)));
            }
        }
        Ok(None)
    }

    fn case<G: Rules>(&self, epd: &Epd) -> Result<Case<G>, FileError> {
        let Parsed { position, dropped: mut warnings } =
            G::parse(&epd.position, self.chess960).map_err(|error| self.lines.error(error))?;
        let counts = counts(epd).map_err(|reason| self.lines.error(reason))?;
        if has_count(&epd.comment) {
            warnings.push(format!(
                "the count in the comment '{}' is not checked",
                excerpt(&epd.comment)
            ));
        }
        Ok(Case { line: self.lines.number(), position, warnings, counts })
    }

    /// A message about a line, with the file's name.
    pub fn at(&self, line: usize, reason: impl std::fmt::Display) -> FileError {
        self.lines.error_at(line, reason)
    }
}

/// Passes over other operations, such as `id`, but not over anything that looks like a count.
fn counts(epd: &Epd) -> Result<Vec<(u32, u64)>, String> {
    const STANDARD_NUMBERS: [&str; 9] =
        ["acd", "acn", "acs", "ce", "dm", "fmvn", "hmvc", "id", "rc"];
    let mut counts = Vec::new();
    for (opcode, operands) in &epd.operations {
        let name = opcode.to_ascii_lowercase();
        let count = match name.split_at_checked(1) {
            Some(("d", depth)) if !depth.starts_with(char::is_alphabetic) => {
                Some((depth, &**operands))
            }
            _ if name == "perft" => operands.split_once(' '),
            _ => None,
        };
        let is_remark = matches!(name.as_bytes(), [b'c', b'0'..=b'9']);
        let is_number =
            !operands.is_empty() && operands.chars().all(|c| c.is_ascii_digit() || c == ' ');
        let may_be_count = count.is_some()
            || !name.starts_with(char::is_alphabetic)
            || name.contains([':', '='])
            || has_count(operands)
            || is_number && !is_remark && !STANDARD_NUMBERS.contains(&&*name);
        if let Some((Ok(depth @ 0..=MAX_DEPTH), Ok(count))) =
            count.map(|(d, n)| (d.parse(), n.parse()))
        {
            counts.push((depth, count));
        } else if may_be_count {
            let text = excerpt(format!("{opcode} {operands}").trim_end());
            return Err(format!("'{text}' is no count like ';D1 20' of a depth up to {MAX_DEPTH}"));
        }
    }
    if counts.is_empty() {
        return Err("the position has no count, such as ';D1 20'".into());
    }
    counts.sort_unstable();
    Ok(counts)
}

/// Whether there is something like `D2 400` in a text.
fn has_count(text: &str) -> bool {
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let words: Vec<_> = text.split([' ', '\t', ';', '#']).filter(|word| !word.is_empty()).collect();
    words
        .windows(2)
        .any(|pair| pair[0].strip_prefix('D').is_some_and(is_number) && is_number(pair[1]))
}
