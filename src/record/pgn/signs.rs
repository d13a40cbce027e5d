//! The signs that people write after a move, such as `!?` and `±`, and their NAGs.

use super::tokens::{NULL_MOVE, is_slide};

/// The longer come before those that they start with.
#[rustfmt::skip]
const SIGNS: [(&str, u16); 37] = [
    ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6),
    ("!", 1), ("?", 2), ("□", 7),
    ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19),
    ("=/∞", 44), ("=", 10), ("∞", 13), ("~", 13), ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32),
    ("↑", 36), ("→", 40), ("⇆", 132), ("∆", 140), ("TN", 146), ("N", 146),
];

/// They say what the position shows anyway.
const CHECK_MARKS: [char; 4] = ['+', '#', '†', '‡'];

fn is_sign(symbol: char) -> bool {
    "!?+-=/#~,±∓⩲⩱∞□⊙⨀○⟳↑→⇆∆‼⁇⁈⁉†‡".contains(symbol)
}

/// Takes a word apart into a move and the signs that are glued to it. Either may be empty.
pub fn split(word: &str) -> (&str, &str) {
    let least = if word.starts_with(NULL_MOVE) && !word.starts_with("---") {
        NULL_MOVE.len()
    } else if is_slide(word) {
        // The first arrow belongs to the slide.
        let arrow = word.find(']').map_or(0, |bracket| bracket + 1);
        arrow + word[arrow..].chars().next().map_or(0, char::len_utf8)
    } else {
        0
    };
    match word.split_at(word.trim_end_matches(is_sign).len().max(least)) {
        ("N" | "TN", _) => ("", word),
        ("e.p." | "ep", signs) => ("", signs),
        parts => parts,
    }
}

/// Whether `word` is the `=` or the piece of a promotion that was typed with blanks: `f8 = R`.
pub fn completes_promotion(start: &str, word: &str) -> bool {
    let piece = word.trim_start_matches('=').trim_end_matches(is_sign);
    matches!(
        start.as_bytes(),
        [b'a'..=b'h', b'1' | b'8'] | [b'a'..=b'h', b'x', b'a'..=b'h', b'1' | b'8']
    ) && (word == "=" || matches!(piece, "Q" | "R" | "B" | "N"))
}

/// The NAGs that a run of signs stands for, and whatever has none. After a move that `is_check`,
/// `+=` is a check in a level position.
pub fn nags(signs: &str, is_check: bool) -> (Vec<u16>, String) {
    if let Some(rest) = signs.strip_prefix('+').filter(|_| is_check)
        && let read @ (_, unknown) = &nags(rest, false)
        && unknown.is_empty()
    {
        return read.clone();
    }
    let (mut rest, mut nags, mut unknown) = (signs, Vec::new(), String::new());
    while let Some(first) = rest.chars().next() {
        let found = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign));
        match found {
            Some(&(_, nag)) => nags.push(nag),
            None if CHECK_MARKS.contains(&first) || first == ',' => {}
            None => unknown.push(first),
        }
        rest = &rest[found.map_or(first.len_utf8(), |(sign, _)| sign.len())..];
    }
    (nags, unknown)
}
