//! The words of PGN, one line at a time.

use super::GameResult;

/// Far more than any move has. It bounds the time and the memory that one word can take.
const MAX_WORD_BYTES: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    BrokenTag,
    OpenComment,
    CloseComment,
    OpenVariation,
    CloseVariation,
    /// The number `1.`, with which a game that has no tags begins.
    FirstNumber,
    Move(&'a str),
    Result(GameResult),
    /// Any other move number, a NAG or a comment to the end of the line.
    Ignored,
}

/// The token that `text` starts with, and its length. `text` does not start with a blank.
pub fn first(text: &str) -> (Token<'_>, usize) {
    let count_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match text.as_bytes()[0] {
        b'{' => return (Token::OpenComment, 1),
        b'}' => return (Token::CloseComment, 1),
        b'(' => return (Token::OpenVariation, 1),
        b')' => return (Token::CloseVariation, 1),
        b';' => return (Token::Ignored, text.len()),
        b'$' => return (Token::Ignored, 1 + count_digits(&text[1..])),
        b'[' if !is_slide(text) => return tag(text).unwrap_or((Token::BrokenTag, text.len())),
        _ => {}
    }
    let word = &text[..word_length(text)];
    if let Some(result) = GameResult::parse(word) {
        return (Token::Result(result), word.len());
    }
    let digits = count_digits(word);
    let number = &word[..word.len() - word[digits..].trim_start_matches(['.', '…']).len()];
    match number {
        "1." => (Token::FirstNumber, 2),
        _ if number.len() > digits || number == word => (Token::Ignored, number.len()),
        _ => (Token::Move(word), word.len()),
    }
}

/// A tag's name may begin with a digit too, but then a quote comes before the bracket closes.
pub fn is_slide(text: &str) -> bool {
    let mut marks = text.bytes().take(MAX_WORD_BYTES).filter(|byte| matches!(byte, b']' | b'"'));
    matches!(text.as_bytes(), [b'[', b'0'..=b'9', ..]) && marks.next() == Some(b']')
}

/// Whether a word is a remark on a move, such as `!?`, `+-` or `e.p.`. `--` is a null move.
pub fn is_remark(word: &str) -> bool {
    let is_glyph = |c: char| "!?+-−–=/#~,±∓⩲⩱∞□⊙⨀○⟳↑→⇆∆".contains(c);
    matches!(word.trim_end_matches(['+', '#', '!', '?']), "e.p." | "ep" | "N" | "TN")
        || word != "--" && !word.starts_with(char::is_alphanumeric) && word.chars().all(is_glyph)
}

fn word_length(text: &str) -> usize {
    let is_promotion = |at: usize| {
        let rest = &text.as_bytes()[at..];
        matches!(rest, [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..])
    };
    let ends_word = |&(at, c): &(usize, char)| match c {
        '(' => !is_promotion(at),
        ')' => at < 2 || !is_promotion(at - 2),
        '[' => at > 0,
        _ => c.is_whitespace() || matches!(c, '{' | '}' | ';' | '$'),
    };
    let end = text.char_indices().find(|place| place.0 >= MAX_WORD_BYTES || ends_word(place));
    end.map_or(text.len(), |(at, _)| at)
}

/// Reads `[Name "value"]`. Many writers do not escape quotes or backslashes in the value.
fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let (name, rest) = text[1..].split_once('"')?;
    let name = name.trim();
    if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control() || c == ']') {
        return None;
    }
    let closes_line =
        |rest: &str| rest.strip_prefix("\"]").is_some_and(|end| end.trim_start().is_empty());
    let mut value = String::new();
    let mut chars = rest.chars();
    loop {
        let (symbol, after) = (chars.next()?, chars.as_str());
        match symbol {
            '"' if after.trim_start().starts_with(']') => {
                return Some((Token::Tag(name, value), text.len() - after.trim_start().len() + 1));
            }
            '\\' if after.starts_with(['"', '\\']) && !closes_line(after) => {
                value.extend(chars.next());
            }
            _ => value.push(symbol),
        }
    }
}
