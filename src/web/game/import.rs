//! Reads the games of a text of any length, a piece at a time.
//!
//! Nothing is kept between two pieces: the page is told how much it may drop, and sends the rest
//! again with what follows. So a piece may end anywhere.

use serde::{Deserialize, Serialize};

use super::export;
use super::paste::{self, Pasted};
use super::study::{MAX_STUDY_BYTES, Study, too_large};
use crate::games::Variant;
use crate::record::pgn::Record;

/// Bounds the time that one piece takes.
pub const GAMES_AT_ONCE: usize = 1000;
/// A game that has not ended after this much text is passed over.
const MAX_OPEN_BYTES: usize = 2 * MAX_STUDY_BYTES;

/// How far an import has come. The page hands it back with the next piece.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Bookmark {
    /// When the import began, in milliseconds since 1970.
    pub began: u64,
    pub lines: usize,
    pub games: usize,
    /// Whether the text is a library's export, and not PGN.
    pub is_backup: bool,
    /// Whether the rest of a game that is too large comes next.
    pub skips: bool,
}

/// What a piece of text held.
pub struct Batch<T> {
    pub games: Vec<T>,
    /// A sentence for each game that is left out.
    pub faults: Vec<String>,
    /// A sentence for each game that may not have been read as it was meant.
    pub remarks: Vec<String>,
    /// The bytes of the piece that are dealt with.
    pub used: usize,
}

impl<T> Batch<T> {
    pub const fn of(used: usize) -> Self {
        Self { games: Vec::new(), faults: Vec::new(), remarks: Vec::new(), used }
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Batch<U> {
        let Self { games, faults, remarks, used } = self;
        Batch { games: games.into_iter().map(convert).collect(), faults, remarks, used }
    }
}

/// `chosen` is the variant of games that leave it open.
pub fn read(text: &str, chosen: Variant, is_last: bool, at: &mut Bookmark) -> Batch<Study> {
    let (mut reader, mut records, mut failure) = (paste::reader(text), Vec::new(), None);
    let mut is_whole = is_last;
    while let Some(next) = reader.next_game().transpose() {
        match next {
            Ok(record) => records.push(record),
            Err(error) => failure = Some(paste::unreadable(&error, at.lines)),
        }
        let is_enough =
            records.len() > GAMES_AT_ONCE && records.last().is_some_and(may_begin_piece);
        is_whole &= !is_enough;
        if is_enough || failure.is_some() {
            break;
        }
    }
    let next = records.iter().rposition(may_begin_piece).filter(|&it| it > 0 && !is_whole);
    let (mut batch, mut is_too_large) = (Batch::of(text.len()), false);
    let mut lines = line_starts(text).count() - 1;
    match next {
        _ if is_whole || failure.is_some() => {}
        Some(next) => {
            lines = records[next].line - 1;
            let start = line_starts(text).nth(lines).unwrap_or_default();
            let line = text[start..].strip_prefix('\u{feff}').unwrap_or(&text[start..]);
            batch.used = text.len() - line.len() + records[next].column;
            records.truncate(next);
        }
        None if text.len() < MAX_OPEN_BYTES => return Batch::of(0),
        None => is_too_large = true,
    }
    let oversized = records.pop_if(|_| is_too_large);
    let was_skipping = std::mem::replace(&mut at.skips, is_too_large);
    let is_new = |record: &Record| !was_skipping || !record.tags.is_empty();
    for record in records.iter().skip_while(|record| !is_new(record)) {
        at.games += 1;
        let study = Pasted::of(record, chosen)
            .map_err(|fault| paste::explain(&fault, record, at.lines))
            .and_then(|pasted| {
                let remarks = pasted.remarks(at.lines);
                batch.remarks.extend(remarks.map(|it| format!("{}: {it}.", name(record, at))));
                Study::imported(pasted.tree, at.began, at.games).map_err(|why| why.to_string())
            });
        match study {
            Ok(study) => batch.games.push(study),
            Err(why) => batch.faults.push(format!("{}: {why}", name(record, at))),
        }
    }
    if let Some(record) = oversized.filter(is_new) {
        at.games += 1;
        batch.faults.push(format!("{}: {}", name(&record, at), too_large()));
    }
    batch.faults.extend(failure);
    at.lines += lines;
    batch
}

/// A comment that the piece's end cuts off looks like a game with no tags, and is none.
fn may_begin_piece(record: &Record) -> bool {
    record.begins_in_its_place() && !(record.tags.is_empty() && record.moves.is_empty())
}

fn name(record: &Record, at: &Bookmark) -> String {
    let known = ["White", "Black"].into_iter().filter_map(|it| export::known_tag(&record.tags, it));
    match known.collect::<Vec<_>>().join(" – ") {
        players if players.is_empty() => format!("Game {}", at.games),
        players => format!("Game {} ({players})", at.games),
    }
}

/// Lines end in LF, CRLF or CR.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    [0].into_iter().chain(ends.filter(|&at| !text[at..].starts_with("\r\n")).map(|at| at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each game's text or fault, when the pieces are `step` bytes longer each time.
    fn in_pieces(text: &str, step: usize) -> (Vec<String>, Vec<String>) {
        let (mut games, mut faults, mut at) = (Vec::new(), Vec::new(), Bookmark::default());
        let (mut start, mut end) = (0, 0);
        while start < text.len() {
            end = text.ceil_char_boundary(end + step);
            let batch = read(&text[start..end], Variant::Chess, end == text.len(), &mut at);
            games.extend(batch.games.iter().map(|study| study.pgn().to_owned()));
            faults.extend(batch.faults);
            start += batch.used;
        }
        (games, faults)
    }

    #[test]
    fn a_text_reads_the_same_wherever_it_is_cut() {
        let text = [
            include_str!("../../../tests/cases/comment-places.pgn"),
            include_str!("../../../tests/cases/chessbase.pgn"),
            "[White \"Zoë\"] 1. e4 1-0 {won} [White \"Bad\"]\r\n1. e5 * [White \"C\"] 1. c4\r\r",
            "[Event \"No result\"]\n\n1. d4 {ü\n\nmore}\n\n",
            include_str!("../../../tests/cases/lichess-study.pgn"),
            "\n1. a3 a6 *\n\n{Preface} 1. b3 b6 *\n1. g3 g6 2. Bg2 *\nHere is one more:\n",
            include_str!("../../../tests/cases/club.pgn"),
        ]
        .concat();
        let whole = in_pieces(&text, text.len());
        assert_eq!((whole.0.len(), whole.1.len()), (11, 1), "{whole:?}");
        for step in [1, 7, 100, 900] {
            assert_eq!(in_pieces(&text, step), whole, "{step}");
        }
    }

    #[test]
    fn a_game_that_is_too_large_is_named_and_the_rest_are_read() {
        let large = format!("[White \"Long\"]\n\n1. e4 {} *\n\n", "{words}\n".repeat(400_000));
        let text = format!("[White \"A\"] 1. d4 *\n\n{large}[White \"B\"] 1. c4 *");
        let (games, faults) = in_pieces(&text, 1 << 20);
        assert_eq!((games.len(), faults), (2, vec![format!("Game 2 (Long): {}", too_large())]));
    }
}
