//! Moves as UCI text and as SAN.

use super::movegen::ALL;
use super::{Chess, Move, MoveKind, castling, plain_san};
use crate::board::{Bitboard, Kind, Square};
use crate::games::san::{self, Found, Pattern};
use crate::games::{Legal, MoveError, Rules};

/// The target that UCI text names: for castling the king's, but in Chess960 the rook.
fn written_target(position: &Chess, mv: Move) -> Square {
    if mv.kind() == MoveKind::Castling && !position.chess960 {
        castling::destinations(mv.from(), mv.to()).0
    } else {
        mv.to()
    }
}

pub fn uci(position: &Chess, mv: Move) -> String {
    let mut text = format!("{}{}", mv.from(), written_target(position, mv));
    text.extend(mv.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
    text
}

fn split_uci(text: &str) -> Option<(Square, Square, Option<Kind>)> {
    let (from, to) = (Square::parse(text.get(..2)?)?, Square::parse(text.get(2..4)?)?);
    match *text.get(4..)?.as_bytes() {
        [] => Some((from, to, None)),
        [letter] => Some((from, to, Some(Kind::from_letter(letter.into())?))),
        _ => None,
    }
}

/// Reads castling in both forms, unless the king's two-square move could be mistaken.
pub fn parse_uci(position: &Chess, text: &str) -> Result<Move, MoveError> {
    let (from, to, promotion) = split_uci(text).ok_or_else(|| MoveError::unreadable(text))?;
    let lands_on_target = |mv: Move| {
        mv.to() == to
            || mv.kind() == MoveKind::Castling
                && castling::destinations(from, mv.to()).0 == to
                && from.distance(to) > 1
    };
    let goes_there = |mv: Move| mv.from() == from && lands_on_target(mv);
    san::find(position, text, |mv| goes_there(mv) && mv.promotion() == promotion).map_err(|error| {
        let side = position.side;
        if !position.board().color(side).has(from) {
            MoveError::illegal(text, format!("{side} has no piece on {from}"))
        } else if position
            .legal_moves()
            .iter()
            .any(|&mv| goes_there(mv) && mv.promotion().is_some())
        {
            MoveError::illegal(text, "a promotion ends in q, r, b or n")
        } else {
            error
        }
    })
}

pub fn san(position: &Chess, mv: Move) -> String {
    let parts = position.parts(mv);
    let text = match mv.kind() {
        MoveKind::Castling if mv.to() > mv.from() => "O-O".into(),
        MoveKind::Castling => "O-O-O".into(),
        _ => san::format(position, parts.mover.unwrap_or(Kind::Pawn), &parts),
    };
    text + position.play_unchecked(mv, Legal).check_mark()
}

#[inline(always)]
pub fn parse_san(position: &Chess, text: &str) -> Result<Move, MoveError> {
    plain_san::find(position, text.as_bytes()).map_or_else(|| parse_any_san(position, text), Ok)
}

fn parse_any_san(position: &Chess, text: &str) -> Result<Move, MoveError> {
    let bare = san::strip_marks(text);
    if let Some(long) = san::castling_is_long(bare) {
        let castles = |mv: Move| mv.kind() == MoveKind::Castling && (mv.to() < mv.from()) == long;
        return san::find(position, text, castles);
    }
    let pattern = Pattern::parse(bare).ok_or_else(|| san::unreadable(text))?;
    let fits = |mv: Move| {
        mv.to() == pattern.to
            && mv.kind() != MoveKind::Castling
            && pattern.fits(&position.parts(mv))
    };
    // Only the pieces that the text could mean are asked for their moves.
    let movers = pattern.mover.map_or(Bitboard::FULL, |kind| position.board().kind(kind))
        & pattern.from_file.map_or(Bitboard::FULL, Bitboard::file);
    let mut found = Found::default();
    position.generate::<ALL>(&position.masks(), movers, |mv| found.consider(mv, fits));
    // What is left is castling written as a king's move, and upper-case UCI text from the b-file.
    found.verdict(position, text).or_else(|error| {
        let coordinates = bare.trim_start_matches('K').replace('-', "");
        parse_uci(position, &coordinates).map_err(|_| error)
    })
}
