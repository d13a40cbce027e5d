//! Recognises the start of a game as we write it, which a kill or a power cut has left unfinished.
//!
//! It is the only thing that is ever cut from a file, so anything else in it means that it stays.

use once_cell::sync::Lazy;
use regex_lite::Regex;

use crate::record::pgn::Tags;

const START: &[u8] = b"[Event \"";
const TAGS: &str = "Event Site Date Round White Black Result BlackTimeControl Ending FEN MatchFormat \
    MatchGame MatchId MatchOpenings MatchPolicy MatchPrograms MatchSeed PlyCount SetUp Termination \
    TimeControl Variant WhiteTimeControl";

/// Moves that each have our comment, and then the start of one more, or of the ending and result.
static MOVES: Lazy<Regex> = Lazy::new(|| {
    let pattern = r"(?x)^
        (?: \d+\.+\ \S+\ \{ (?: book | (?:[-+M\d.]+/\d+\ )? \d+\.\d+s ) (?:,[^}]*)? \} (?:\ |$) )*
        (?: \d+ (?: \.+ (?: \ \S+ (?: \ \{ [-+M\d./\ sbok]* (?:,[^}]*)? )? )? )?
          | \{ (?: \w* | (?:White|Black|Draw) [^}]* )
          | (?: \{ (?:White|Black|Draw) [^}]* \} \ ? )? (?: [01]-? | 1/ | 1/2 | 1/2- | 1/2-1/? )?
        )$";
    Regex::new(pattern).expect("the pattern is valid")
});

pub struct UnfinishedGame {
    /// Where it begins in the bytes that were searched.
    pub start: usize,
    /// Those whose lines are complete.
    pub tags: Tags,
}

/// Looks at the end of a file. `event` is the `Event` tag of the match.
pub fn find(tail: &[u8], event: &str) -> Option<UnfinishedGame> {
    let starts_game = |&at: &usize| {
        let (before, rest) = tail.split_at(at);
        match before {
            // Only here can a lone `[` be nothing but the start of a game.
            [] | [0xef, 0xbb, 0xbf] | [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] => {
                rest.starts_with(START) || START.starts_with(rest)
            }
            [.., b'\n'] => rest.starts_with(START),
            _ => false,
        }
    };
    let start = (0..tail.len()).rev().find(starts_game)?;
    // It may end within a character, and an editor may have added a line end.
    let text = String::from_utf8_lossy(&tail[start..]);
    let lines: Vec<_> = text.trim_end_matches(['\u{fffd}', '\x1a']).trim_end().lines().collect();
    let mut sections = lines.split(|line| line.is_empty());
    let (tag_lines, moves) = (sections.next()?, sections.next());

    let mut tags = Tags::default();
    for (number, line) in (1..).zip(tag_lines) {
        let line = line.strip_prefix('[')?;
        let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
        let value = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix("\"]"));
        let mut known = TAGS.split_whitespace();
        match value {
            Some(value) if known.any(|known| known == name) => tags.set(name, value),
            None if number == lines.len() && known.any(|known| known.starts_with(name)) => {}
            _ => return None,
        }
    }
    let is_ours = if tags.get("MatchSeed").is_some() {
        moves.is_none_or(|moves| MOVES.is_match(&moves.join(" ")))
    } else {
        // It ends before the tags that name its match.
        let event = event.replace('\\', "\\\\").replace('"', "\\\"");
        moves.is_none() && format!("[Event \"{event}\"]").starts_with(tag_lines[0])
    };
    (is_ours && sections.next().is_none()).then_some(UnfinishedGame { start, tags })
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn a_game_is_unfinished_up_to_the_last_byte_of_its_result() {
        for file in [
            include_str!("../../../tests/tournament/older/a99a01b-openings.pgn"),
            include_str!("../../../tests/tournament/older/580589a-sliding-gap.pgn"),
            include_str!("../../../tests/tournament/older/580589a-schachen.pgn"),
            include_str!("../../../tests/tournament/older/580589a-fastchess.pgn"),
        ] {
            let (start, end) = (file.rfind("[Event").unwrap(), file.trim_end().len());
            for length in start + 1..=file.len() {
                let found = find(&file.as_bytes()[..length], "Kachel match").map(|game| game.start);
                let text = String::from_utf8_lossy(&file.as_bytes()[start..length]);
                assert_eq!(found, (length < end).then_some(start), "{text}");
            }
        }
    }
}
