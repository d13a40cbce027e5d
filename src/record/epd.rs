//! EPD lines: a position, then operations such as `bm e4; id "one";` or `;D1 20 ;D2 400`.

use super::pgn::signs;
use crate::games::{Conventions, Variant};

const MOVE_OPCODES: [&str; 6] = ["bm", "am", "sm", "pm", "pv", "moves"];
const NUMBER_OPCODES: [&str; 7] = ["dm", "ce", "acd", "acn", "acs", "hmvc", "fmvn"];

/// One line of an EPD file, taken apart but not yet judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// Text for `Rules::parse`, with the counters of `hmvc` and `fmvn` if it had none.
    pub position: String,
    /// Each opcode with its operands, which are joined by blanks and freed of their quotes.
    pub operations: Vec<(String, String)>,
    /// From its `#` on, or empty.
    pub comment: String,
}

impl Epd {
    /// Takes a line apart. A blank line or a `#` comment gives nothing.
    pub fn parse(line: &str, variant: Variant) -> Option<Self> {
        let (mut words, comment) = words(line);
        if words.is_empty() {
            return None;
        }
        let conventions = Conventions::of(variant);
        // Some suites have a dash where the counters would begin.
        while words.get(conventions.fields_before_counters) == Some(&"-") {
            words.remove(conventions.fields_before_counters);
        }
        let (fields, rest) = words.split_at(count_fields(&words, &conventions));
        let mut epd = Self {
            position: fields.join(" "),
            operations: operations(rest),
            comment: comment.into(),
        };
        let (clock, number) = (epd.operand("hmvc"), epd.operand("fmvn"));
        if fields.len() == conventions.fields_before_counters && clock.or(number).is_some() {
            let (clock, number) = (clock.unwrap_or("0"), number.unwrap_or("1"));
            epd.position = format!("{} {clock} {number}", epd.position);
        }
        Some(epd)
    }

    /// The operands of the first operation with this opcode, in any letter case.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        let found = self.operations.iter().find(|(name, _)| name.eq_ignore_ascii_case(opcode));
        found.map(|(_, operands)| operands.as_str())
    }
}

fn is_one_of(opcodes: &[&str], word: &str) -> bool {
    opcodes.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}

fn operations(mut words: &[&str]) -> Vec<(String, String)> {
    let mut operations = Vec::new();
    while let Some((&opcode, rest)) = words.split_first() {
        let (operands, after) = rest.split_at(count_operands(opcode, rest));
        let operands = operands.iter().map(|word| word.trim_matches('"'));
        if is_one_of(&MOVE_OPCODES, opcode) {
            operations.push((opcode.into(), moves(operands.flat_map(str::split_whitespace))));
        } else if opcode != ";" {
            operations.push((opcode.into(), operands.collect::<Vec<_>>().join(" ")));
        }
        words = after;
    }
    operations
}

/// Operands end at a semicolon. Moves and numbers also end at the next opcode, if it was left out.
fn count_operands(opcode: &str, words: &[&str]) -> usize {
    let is_typed = |word| is_one_of(&MOVE_OPCODES, word) || is_one_of(&NUMBER_OPCODES, word);
    let is_quoted = |at: usize| words.get(at).is_some_and(|word| word.starts_with('"'));
    let is_opcode = |at: usize| {
        let is_remark = matches!(words[at].as_bytes(), [b'c', b'0'..=b'9']) && is_quoted(at + 1);
        is_typed(words[at]) || words[at] == "id" || is_remark
    };
    let ends = |&at: &usize| {
        let follows_operand = is_typed(opcode) || at > 0 && is_quoted(at - 1);
        opcode == ";" || words[at] == ";" || follows_operand && is_opcode(at)
    };
    (0..words.len()).find(ends).unwrap_or(words.len())
}

/// One word for each move: `f8 = R` is joined, and signs such as `+`, `!` and `e.p.` that stand
/// apart are dropped.
fn moves<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut moves: Vec<String> = Vec::new();
    for word in words {
        let bare = signs::split(word).0;
        match moves.last_mut() {
            Some(last) if signs::completes_promotion(last, word) => {
                last.push_str(word.trim_matches('='));
            }
            Some(last) if last == "#" => last.push_str(word),
            Some(_) if bare.is_empty() => {}
            _ if bare.is_empty() || word.trim_end_matches(['+', '#', ',']) == bare => {
                moves.push(word.into());
            }
            _ => moves.push(bare.into()),
        }
    }
    moves.join(" ")
}

/// Splits a line into words, quoted strings and semicolons, and a comment.
fn words(line: &str) -> (Vec<&str>, &str) {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !starts_comment(&words, rest) {
        let length = match rest.as_bytes()[0] {
            b';' => Some(1),
            b'"' if rest[1..].contains('"') => rest[1..].find('"').map(|at| at + 2),
            _ => rest.find(|c: char| c.is_whitespace() || c == ';'),
        };
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
        words.push(word);
        rest = after.trim_start();
    }
    (words, rest)
}

/// In `bm #3` and `id #1` the sign is an operand.
fn starts_comment(before: &[&str], rest: &str) -> bool {
    let Some(after) = rest.strip_prefix('#') else { return false };
    let follows_name = before.last().is_some_and(|word| word.starts_with(char::is_alphabetic));
    let is_glued = after.starts_with(|c: char| !c.is_whitespace());
    !(follows_name && (is_glued || matches!(before, [.., ";", _])))
}

/// How many of the words belong to the position.
fn count_fields(words: &[&str], conventions: &Conventions) -> usize {
    let before_counters = conventions.fields_before_counters;
    // An opcode starts with a letter. Anything else is a counter, for the position to judge.
    let is_counter = |word: &str| !word.starts_with(|c: char| c.is_alphabetic() || c == ';');
    let mut count = words.iter().take(before_counters).take_while(|&&word| word != ";").count();
    count += words[count..].iter().take_while(|word| is_counter(word)).count();
    if count == before_counters + 2
        && words.get(count).is_some_and(|w| (conventions.is_extra_field)(w))
    {
        // In `c1 "a comment"` and `d1 20` the square is an opcode.
        count += usize::from(!words.get(count + 1).is_some_and(|w| is_counter(w)));
    }
    count
}
