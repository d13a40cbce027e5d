//! The words of PGN, one line at a time.

use std::borrow::Cow;

use super::GameResult;

/// Far more than any move has. It bounds the time and the memory that one word can take.
const MAX_WORD_BYTES: usize = 64;

/// How a record holds a pass, however it was written.
pub const NULL_MOVE: &str = "--";

pub const DASHES: [char; 6] = ['‐', '‑', '‒', '–', '—', '−'];

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, Cow<'a, str>),
    /// The start of a tag that the next line may complete.
    OpenTag(&'a str),
    BrokenTag,
    OpenComment,
    CloseComment,
    OpenVariation,
    CloseVariation,
    /// The number `1.`, with which a game that has no tags begins.
    FirstNumber,
    /// Any other move number with its dots.
    MoveNumber,
    /// Digits alone: a move number, or a move in ICCF's numeric notation.
    Digits,
    Move,
    Result(GameResult),
    Nag,
    /// From `;` to the end of the line.
    LineComment,
    /// What a forum has around a game: `[pgn]`, `[/pgn]` or a code fence.
    Wrapper,
}

/// The token that `text` starts with, and its length. `text` does not start with a blank.
pub fn first(text: &str) -> (Token<'_>, usize) {
    let count_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match text.as_bytes()[0] {
        b'{' => return (Token::OpenComment, 1),
        b'}' => return (Token::CloseComment, 1),
        b'(' => return (Token::OpenVariation, 1),
        b')' => return (Token::CloseVariation, 1),
        b';' => return (Token::LineComment, text.len()),
        b'$' => return (Token::Nag, 1 + count_digits(&text[1..])),
        b'[' if !is_slide(text) => return bracket(text),
        b'`' => {
            let language = text.trim_start_matches('`');
            return (Token::Wrapper, text.len() - language.trim_start_matches("pgn").len());
        }
        _ => {}
    }
    let word = &text[..word_length(text)];
    if let Some(result) = GameResult::parse(word) {
        return (Token::Result(result), word.len());
    }
    let digits = count_digits(word);
    let number = &word[..word.len() - word[digits..].trim_start_matches(['.', '…']).len()];
    match number {
        "1." if !text[2..].trim_start().starts_with(['.', '…']) => (Token::FirstNumber, 2),
        _ if number.len() > digits || digits == MAX_WORD_BYTES => (Token::MoveNumber, number.len()),
        _ if number == word => (Token::Digits, word.len()),
        _ => (Token::Move, result_at_end(word).filter(|&start| start > 0).unwrap_or(word.len())),
    }
}

/// The token of a `[` that begins no slide.
fn bracket(text: &str) -> (Token<'_>, usize) {
    if let Some((name, value, length)) = tag(text) {
        return (Token::Tag(name, value), length);
    } else if let Some(length) = wrapper(text) {
        return (Token::Wrapper, length);
    }
    let line = text.trim_end();
    let token = match line.strip_suffix(']') {
        Some(inner) => badly_quoted_tag(&inner[1..]).unwrap_or(Token::BrokenTag),
        None if line[1..].starts_with(char::is_alphabetic) => Token::OpenTag(line),
        None => Token::BrokenTag,
    };
    (token, text.len())
}

/// The length of `[pgn]`, `[pgn height=500]` or `[/code]`.
fn wrapper(text: &str) -> Option<usize> {
    let end = text.bytes().take(MAX_WORD_BYTES).position(|byte| matches!(byte, b']' | b'"'))?;
    let name = text[end..].starts_with(']').then(|| text[1..end].split([' ', '=']).next())??;
    let is_name = |known: &&str| name.trim_start_matches('/').eq_ignore_ascii_case(known);
    ["pgn", "code", "quote", "game"].iter().any(is_name).then_some(end + 1)
}

/// Reads `Name "value`, `Name value"` and `Name “value”`.
fn badly_quoted_tag(inner: &str) -> Option<Token<'_>> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let (name, quoted) = inner.trim().split_once(char::is_whitespace)?;
    let quoted = quoted.trim_start();
    let value = quoted.strip_prefix(QUOTES).unwrap_or(quoted);
    let value = value.strip_suffix(QUOTES).unwrap_or(value);
    (is_tag_name(name) && value != quoted).then(|| Token::Tag(name, value.into()))
}

pub fn is_tag_name(name: &str) -> bool {
    let is_odd = |c: char| c.is_whitespace() || c.is_control() || matches!(c, ']' | '"');
    !name.is_empty() && !name.contains(is_odd)
}

/// Where the result begins that `text` ends with, as in `Qh4#0-1`.
fn result_at_end(text: &str) -> Option<usize> {
    const RESULTS: [&str; 8] = ["*", "1-0", "0-1", "1/2-1/2", "1–0", "0–1", "½-½", "½–½"];
    RESULTS.iter().find_map(|result| text.strip_suffix(result)).map(str::len)
}

/// Files that were joined have a BOM or an end mark in the middle; web pages, spaces of no width.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\x1a' | '\0')
}

#[inline]
pub fn trim_start(text: &str) -> &str {
    match text.as_bytes() {
        [] | [b'!'..=b'~', ..] => text,
        _ => text.trim_start_matches(is_blank),
    }
}

/// A word with plain dashes and a plain `x`, where a typesetter has been at it.
pub fn plain_text(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { word.into() } else { word.replace(DASHES, "-").replace('×', "x").into() }
}

/// A move as it is, but a null move in one spelling.
pub fn plain_move(text: &str) -> &str {
    if matches!(text, "Z0" | "0000" | "@@@@") { NULL_MOVE } else { text }
}

/// ICCF numbers the files too, and then the piece of a promotion: `5254` is `e2e4`.
pub fn numeric_move(digits: &str) -> Option<String> {
    let pick = |at: usize, symbols: &str| {
        symbols.chars().nth(usize::from(digits.as_bytes().get(at)?.checked_sub(b'1')?))
    };
    let symbols = ["abcdefgh", "12345678", "abcdefgh", "12345678", "qrbn"];
    (0..digits.len().max(4)).map(|at| pick(at, symbols.get(at)?)).collect()
}

/// A tag's name may begin with a digit too, but then a quote comes before the bracket closes.
pub fn is_slide(text: &str) -> bool {
    let mut marks = text.bytes().take(MAX_WORD_BYTES).filter(|byte| matches!(byte, b']' | b'"'));
    matches!(text.as_bytes(), [b'[', b'0'..=b'9', ..]) && marks.next() == Some(b']')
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
        _ => is_blank(c) || matches!(c, '{' | '}' | ';' | '$' | '`'),
    };
    let end = text.char_indices().find(|place| place.0 >= MAX_WORD_BYTES || ends_word(place));
    end.map_or(text.len(), |(at, _)| at)
}

/// The name, the value and the length of `[Name "value"]`. Many writers do not escape quotes or
/// backslashes in the value.
pub fn tag(text: &str) -> Option<(&str, Cow<'_, str>, usize)> {
    let quote = text.bytes().position(|byte| byte == b'"')?;
    let (name, rest) = (text[1..quote].trim(), &text[quote + 1..]);
    if !is_tag_name(name) {
        return None;
    }
    let plain = memchr::memchr2(b'"', b'\\', rest.as_bytes())?;
    if rest[plain..].starts_with("\"]") {
        return Some((name, rest[..plain].into(), quote + plain + 3));
    }
    let closes_line =
        |rest: &str| rest.strip_prefix("\"]").is_some_and(|end| end.trim_start().is_empty());
    let mut value = String::new();
    let mut chars = rest.chars();
    loop {
        let (symbol, after) = (chars.next()?, chars.as_str());
        match symbol {
            '"' if after.trim_start().starts_with(']') => {
                return Some((name, value.into(), text.len() - after.trim_start().len() + 1));
            }
            '\\' if after.starts_with(['"', '\\']) && !closes_line(after) => {
                value.extend(chars.next());
            }
            _ => value.push(symbol),
        }
    }
}
