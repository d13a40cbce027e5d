//! The words of PGN, one line at a time.

use super::GameResult;

/// Far more than any move has. It bounds the time and the memory that one word can take.
const MAX_WORD_BYTES: usize = 64;

/// How a record holds a pass, however it was written.
pub const NULL_MOVE: &str = "--";

pub const DASHES: [char; 6] = ['‐', '‑', '‒', '–', '—', '−'];

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, String),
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
    Digits(&'a str),
    Move(&'a str),
    Result(GameResult),
    /// A NAG, or a comment to the end of the line.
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
        b'[' if !is_slide(text) => {
            let is_open =
                text[1..].starts_with(char::is_alphabetic) && !text.trim_end().ends_with(']');
            let otherwise =
                if is_open { Token::OpenTag(text.trim_end()) } else { Token::BrokenTag };
            return tag(text).unwrap_or((otherwise, text.len()));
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
        _ if number == word => (Token::Digits(word), word.len()),
        _ => {
            let length = result_at_end(word).filter(|&start| start > 0).unwrap_or(word.len());
            (Token::Move(&word[..length]), length)
        }
    }
}

/// Where the result begins that `text` ends with, as in `Qh4#0-1`.
pub fn result_at_end(text: &str) -> Option<usize> {
    const RESULTS: [&str; 8] = ["*", "1-0", "0-1", "1/2-1/2", "1–0", "0–1", "½-½", "½–½"];
    RESULTS.iter().find_map(|result| text.strip_suffix(result)).map(str::len)
}

/// Files that were joined have a BOM or an end mark in the middle; web pages, spaces of no width.
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\x1a' | '\0')
}

/// A move in plain ASCII where a typesetter has been at it, and free of a sign such as `±`.
pub fn plain_move(word: &str) -> String {
    let text =
        if word.is_ascii() { word.into() } else { word.replace(DASHES, "-").replace('×', "x") };
    let marked = text.trim_end_matches(['+', '#', '!', '?']);
    if matches!(marked, "--" | "Z0" | "0000" | "@@@@") {
        return NULL_MOVE.into();
    } else if marked.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ',') || is_slide(&text) {
        return text;
    }
    match text.trim_end_matches(is_sign) {
        "" => text,
        bare => bare.into(),
    }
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

/// Whether a word is a remark on a move, such as `!?`, `+-` or `e.p.`.
pub fn is_remark(word: &str) -> bool {
    matches!(word.trim_end_matches(['+', '#', '!', '?']), "e.p." | "ep" | "N" | "TN")
        || word != NULL_MOVE
            && !word.starts_with(char::is_alphanumeric)
            && word.chars().all(is_sign)
}

fn is_sign(symbol: char) -> bool {
    "!?+-=/#~,±∓⩲⩱∞□⊙⨀○⟳↑→⇆∆‼⁇⁈⁉†‡".contains(symbol)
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
        _ => is_blank(c) || matches!(c, '{' | '}' | ';' | '$'),
    };
    let end = text.char_indices().find(|place| place.0 >= MAX_WORD_BYTES || ends_word(place));
    end.map_or(text.len(), |(at, _)| at)
}

/// Reads `[Name "value"]`. Many writers do not escape quotes or backslashes in the value.
pub fn tag(text: &str) -> Option<(Token<'_>, usize)> {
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
