//! The text format of books.
//!
//! ```text
//! # A comment.
//! start rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
//! King's Gambit | 1. e4 e5 2. f4? exf4
//! 12 games | 1. d4(15) d5(9)
//! ```
//!
//! A `start` line holds for the lines below it; before the first, lines begin at `startpos`.

use crate::games::{MoveError, Rules, StartOptions};
use crate::record::{FileError, Lines, TypedGame};

#[derive(Clone, Debug)]
pub struct BookLine<G: Rules> {
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "names are for people"))]
    pub name: String,
    pub game: TypedGame<G>,
    /// One for each move.
    pub weights: Vec<Weight>,
}

/// What a line says of a move's chance to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Each line with the move adds 1.
    OneMore,
    /// `e4(15)`, however many lines say so.
    Stated(u32),
    /// `f4?`: the book answers it, but does not play it.
    Never,
}

/// Takes bytes, since an editor may have saved the book in any encoding.
pub fn read_lines<G: Rules>(book: &[u8]) -> Result<Vec<BookLine<G>>, FileError> {
    let mut lines = Vec::new();
    for_each_line(Lines::new(book, "the book".as_ref()), |line| lines.push(line))?;
    Ok(lines)
}

pub fn for_each_line<G: Rules>(
    mut rows: Lines,
    mut visit: impl FnMut(BookLine<G>),
) -> Result<(), FileError> {
    let mut start = G::start(StartOptions::default());
    while rows.next_line()?.is_some() {
        let row = rows.line().trim();
        if row.is_empty() || row.starts_with('#') {
            continue;
        }
        match (row.split_once('|'), row.split_once(char::is_whitespace)) {
            (Some((name, moves)), _) if !name.is_empty() && !moves.is_empty() => {
                let line = read_line(name.trim(), start.clone(), moves);
                visit(line.map_err(|cause| rows.error(cause))?);
            }
            (None, Some((word, position))) if word.eq_ignore_ascii_case("start") => {
                start = G::parse(position, false).map_err(|cause| rows.error(cause))?.position;
            }
            _ => return Err(rows.error("expected 'NAME | MOVES' or 'start POSITION'")),
        }
    }
    Ok(())
}

fn read_line<G: Rules>(name: &str, start: G, moves: &str) -> Result<BookLine<G>, MoveError> {
    let mut line = BookLine { name: name.into(), game: TypedGame::new(start), weights: Vec::new() };
    for word in moves.split_whitespace().map(without_number).filter(|word| !word.is_empty()) {
        let (word, weight) = split_weight(word);
        line.game.play(line.game.position().parse_san(word)?)?;
        line.weights.push(weight);
    }
    Ok(line)
}

fn split_weight(word: &str) -> (&str, Weight) {
    let stated = word.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match stated.and_then(|(text, number)| Some((text, number.parse().ok()?))) {
        Some((text, weight)) => (text, Weight::Stated(weight)),
        None if word.ends_with('?') => (word, Weight::Never),
        None => (word, Weight::OneMore),
    }
}

/// Drops a leading `1.` or `1...`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
