//! Text around a game, such as "Here is my game:".

use super::tokens::{self, Token};

/// How much of a line that stands between games is prose: all of it, the part before a game that
/// begins in it, or nothing. A line that may be a game with a mistake in it is no prose.
pub fn length(line: &str) -> Option<usize> {
    if line.starts_with(['[', '{', '}', '(', ';', '%', '#', '$']) {
        return None;
    }
    let (mut rest, mut has_word, mut follows_move) = (line, false, false);
    while !rest.is_empty() && !begins_game(rest) {
        let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        let is_move = is_like_move(word);
        if is_move && (follows_move || !has_word) {
            return None;
        }
        if word.contains(char::is_alphabetic) {
            (follows_move, has_word) = (is_move, true);
        }
        rest = after.trim_start();
    }
    has_word.then_some(line.len() - rest.len())
}

fn begins_game(text: &str) -> bool {
    if text.starts_with('[') {
        // Only the next few words are looked at, or a line of brackets would take quadratic time.
        let start = &text[..text.floor_char_boundary(200)];
        return matches!(tokens::first(start).0, Token::Tag(..) | Token::Wrapper);
    }
    let first_move = text.strip_prefix("1.").and_then(|rest| rest.split_whitespace().next());
    first_move.is_some_and(is_like_move)
}

/// Whether a word has a square or a slide in it, or castles.
fn is_like_move(word: &str) -> bool {
    let is_square =
        |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H' | b'Z' | b'[', b'0'..=b'9']);
    let is_castling = |part: &[u8]| part.eq_ignore_ascii_case(b"O-O") || part == b"0-0";
    let bytes = word.as_bytes();
    !word.contains("://") && (bytes.windows(2).any(is_square) || bytes.windows(3).any(is_castling))
}
