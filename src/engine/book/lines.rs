//! The text format of the built-in books.
//!
//! ```text
//! # A comment.
//! start rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
//! King's Gambit | 1. e4 e5 2. f4? exf4
//! ```
//!
//! A `start` line holds for the lines below it; before the first, lines begin at `startpos`.

use std::path::Path;

use crate::games::{MoveError, Rules, StartOptions};
use crate::record::{FileError, Lines, TypedGame};

#[derive(Clone, Debug)]
pub struct BookLine<G: Rules> {
    #[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "names are for people"))]
    pub name: String,
    pub game: TypedGame<G>,
    /// For each move, whether it is marked `?`: the book answers it, but does not play it.
    pub is_shunned: Vec<bool>,
}

/// Takes bytes, since an editor may have saved the book in any encoding.
pub fn read_lines<G: Rules>(book: &[u8]) -> Result<Vec<BookLine<G>>, FileError> {
    let (mut start, mut lines) = (G::start(StartOptions::default()), Vec::new());
    let mut rows = Lines::new(book, Path::new("the book"));
    while rows.next_line()?.is_some() {
        let row = rows.line().trim();
        if row.is_empty() || row.starts_with('#') {
            continue;
        }
        match (row.split_once('|'), row.split_once(char::is_whitespace)) {
            (Some((name, moves)), _) if !name.is_empty() && !moves.is_empty() => {
                let line = read_line(name.trim(), start.clone(), moves);
                lines.push(line.map_err(|cause| rows.error(cause))?);
            }
            (None, Some((word, position))) if word.eq_ignore_ascii_case("start") => {
                start = G::parse(position, false).map_err(|cause| rows.error(cause))?.position;
            }
            _ => return Err(rows.error("expected 'NAME | MOVES' or 'start POSITION'")),
        }
    }
    Ok(lines)
}

fn read_line<G: Rules>(name: &str, start: G, moves: &str) -> Result<BookLine<G>, MoveError> {
    let mut line =
        BookLine { name: name.into(), game: TypedGame::new(start), is_shunned: Vec::new() };
    for word in moves.split_whitespace().map(without_number).filter(|word| !word.is_empty()) {
        line.game.play(line.game.position().parse_san(word)?)?;
        line.is_shunned.push(word.ends_with('?'));
    }
    Ok(line)
}

/// Drops a leading `1.` or `1...`.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
