//! The parts of FEN that the games have in common.

use std::fmt::Write;

use super::PositionError;
use crate::board::{Bitboard, Board, Color, Kind, Piece, Placement, Square};

/// The largest half-move clock or move number that is read.
pub const MAX_COUNTER: u32 = 1_000_000;

/// Hands out the fields of a position's text in order.
pub struct Fields<'a>(std::str::SplitWhitespace<'a>);

impl<'a> Fields<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split_whitespace())
    }

    pub fn required(&mut self, name: &'static str) -> Result<&'a str, PositionError> {
        self.0.next().ok_or(PositionError::MissingField(name))
    }

    pub fn optional(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    pub fn side(&mut self) -> Result<Color, PositionError> {
        match self.required("side")? {
            "w" | "W" => Ok(Color::White),
            "b" | "B" => Ok(Color::Black),
            text => Err(PositionError::bad_field("side", text, "expected w or b")),
        }
    }

    pub fn en_passant(&mut self) -> Result<Option<Square>, PositionError> {
        match self.optional() {
            None | Some("-") => Ok(None),
            Some(text) => Square::parse(text).map(Some).ok_or_else(|| {
                PositionError::bad_field("en passant", text, "expected a square or -")
            }),
        }
    }

    /// The half-move clock and the move number: 0 and 1 if they are left out.
    pub fn counters(&mut self) -> Result<(u32, u32), PositionError> {
        let clock = self.counter("half-move clock")?;
        // Some programs number the first move 0.
        Ok((clock, self.counter("move number")?.max(1)))
    }

    fn counter(&mut self, name: &'static str) -> Result<u32, PositionError> {
        let Some(text) = self.optional() else { return Ok(0) };
        text.parse().ok().filter(|&number| number <= MAX_COUNTER).ok_or_else(|| {
            let reason = format!("expected a number from 0 to {MAX_COUNTER}");
            PositionError::bad_field(name, text, reason)
        })
    }

    /// Fails if a field is left over.
    pub fn finish(mut self) -> Result<(), PositionError> {
        self.optional().map_or(Ok(()), |text| Err(PositionError::ExtraField(super::excerpt(text))))
    }
}

/// Reads the eight rows of a board: its pieces, and the squares marked `*`.
pub fn parse_rows(text: &str) -> Result<(Placement, Bitboard), PositionError> {
    let bad = |reason: String| PositionError::bad_field("board", text, reason);
    let rows = text.split('/').count();
    if rows != 8 {
        return Err(bad(format!("expected 8 ranks, found {rows}")));
    }
    let (mut placement, mut missing) = (Placement::default(), Bitboard::EMPTY);
    for (rank, row) in (0..8).rev().zip(text.split('/')) {
        let mut file = 0;
        for symbol in row.chars() {
            let square = Square::new(file, rank);
            file += if let '1'..='8' = symbol { symbol as usize - '0' as usize } else { 1 };
            match (symbol, Piece::from_letter(symbol)) {
                _ if file > 8 => break,
                (_, Some(piece)) => placement.put(piece, square),
                ('*', _) => missing |= square.bitboard(),
                ('1'..='8', _) => {}
                _ => return Err(bad(format!("'{}' is no piece", symbol.escape_default()))),
            }
        }
        if file != 8 {
            return Err(bad(format!("rank {} does not have 8 squares", rank + 1)));
        }
    }
    Ok((placement, missing))
}

/// Checks what every position on a board needs: one king a side, at most 16 pieces a side (which
/// bounds the number of moves), and no check on the side that has just moved.
pub fn validate(board: &Board, side: Color, missing: Bitboard) -> Result<(), PositionError> {
    for color in Color::ALL {
        match board.pieces(color, Kind::King).len() {
            0 => return Err(PositionError::NoKing(color)),
            1 if board.color(color).len() > 16 => return Err(PositionError::TooManyPieces(color)),
            1 => {}
            _ => return Err(PositionError::SeveralKings(color)),
        }
    }
    if board.checkers(!side, board.occupied() | missing).any() {
        return Err(PositionError::WrongSideInCheck(!side));
    }
    Ok(())
}

fn symbol(placement: &Placement, missing: Bitboard, square: Square) -> Option<char> {
    placement.at(square).map(Piece::letter).or(missing.has(square).then_some('*'))
}

pub fn format_rows(placement: &Placement, missing: Bitboard) -> String {
    let mut text = String::with_capacity(96);
    for rank in (0..8).rev() {
        let mut next_file = 0;
        for square in (placement.board().occupied() | missing) & Bitboard::rank(rank) {
            push_run(&mut text, square.file() - next_file);
            text.extend(symbol(placement, missing, square));
            next_file = square.file() + 1;
        }
        push_run(&mut text, 8 - next_file);
        text.push('/');
    }
    text.pop();
    text
}

/// Adds the digit for a run of empty squares, if there are any, with no branch to mispredict.
fn push_run(text: &mut String, squares: usize) {
    text.push(char::from(b'0' + (squares as u8 & 15)));
    text.truncate(text.len() - usize::from(squares == 0));
}

pub fn diagram(placement: &Placement, missing: Bitboard) -> String {
    let mut text = String::new();
    for rank in (0..8).rev() {
        let _ = write!(text, "{} ", rank + 1);
        for file in 0..8 {
            text.push(' ');
            text.push(symbol(placement, missing, Square::new(file, rank)).unwrap_or('.'));
        }
        text.push('\n');
    }
    text + "   a b c d e f g h"
}
