//! Moves as UCI text, and as a game record has them: SAN, and `[11]↑` for a slide.

use super::{Direction, Gap, Move, MoveKind, Section, Slide};
use crate::board::{Kind, Square};
use crate::games::san::{self, Pattern};
use crate::games::{Legal, MoveError, Rules};

type Promotions = [Option<Kind>; 2];

fn promotion_letters(mv: Move) -> String {
    mv.promotions().into_iter().flatten().map(Kind::letter).collect()
}

fn parse_promotions(letters: &str) -> Option<Promotions> {
    let kind = |letter: u8| Kind::from_letter(letter.into());
    match *letters.as_bytes() {
        [] => Some([None, None]),
        [only] => Some([Some(kind(only)?), None]),
        [west, east] => Some([Some(kind(west)?), Some(kind(east)?)]),
        _ => None,
    }
}

pub fn uci(mv: Move) -> String {
    format!("{}{}{}", mv.from(), mv.to(), promotion_letters(mv).to_ascii_lowercase())
}

fn split_uci(text: &str) -> Option<(Square, Square, Promotions)> {
    let (from, to) = (Square::parse(text.get(..2)?)?, Square::parse(text.get(2..4)?)?);
    Some((from, to, parse_promotions(text.get(4..)?)?))
}

pub fn parse_uci(position: &Gap, text: &str) -> Result<Move, MoveError> {
    let (from, to, promotions) = split_uci(text).ok_or_else(|| MoveError::unreadable(text))?;
    let (mover, gap) = (position.side, position.missing.corner());
    if to == gap && Section::CORNERS.has(from) {
        let slide = slide_of(position, text, Section::containing(from))?;
        return find_slide(position, text, slide, promotions);
    }
    let goes_there = |mv: Move| mv.from() == from && mv.to() == to;
    san::find(position, text, |mv| goes_there(mv) && mv.promotions() == promotions).map_err(|error| {
        let reason = if position.gap().has(to) {
            format!(
                "no piece lands in the gap; a slide is a section's south-west square, then {gap}"
            )
        } else if !position.board().color(mover).has(from) {
            format!("{mover} has no piece on {from}, and a slide ends on the gap's square {gap}")
        } else if position.legal_moves().iter().any(|&mv| goes_there(mv) && mv.promotes()) {
            "a promotion ends in q, r, b or n".into()
        } else {
            return error;
        };
        MoveError::illegal(text, reason)
    })
}

fn slide_of(position: &Gap, text: &str, named: Section) -> Result<Slide, MoveError> {
    position.slides().iter().copied().find(|slide| slide.named == named).ok_or_else(|| {
        let reason = match position.missing {
            gap if gap == named => format!("section {named} is the gap"),
            gap => format!("section {named} is not in the row or column of the gap at {gap}"),
        };
        MoveError::illegal(text, reason)
    })
}

fn find_slide(
    position: &Gap,
    text: &str,
    slide: Slide,
    promotions: Promotions,
) -> Result<Move, MoveError> {
    let mover = position.side;
    let fits = |mv: Move| mv.slide() == Some(slide) && mv.promotions() == promotions;
    san::find(position, text, fits).map_err(|_| {
        let reason = match slide.promotions(position.board(), mover).len() {
            _ if !position.allows(slide) => format!("the slide leaves {mover}'s king in check"),
            0 => format!("the slide promotes no pawn of {mover}'s"),
            1 => "the slide promotes one pawn: name one of q, r, b or n".into(),
            _ => "the slide promotes two pawns: name two of q, r, b or n, western first".into(),
        };
        MoveError::illegal(text, reason)
    })
}

/// For a castling, whether the rook is 4 away.
fn castling_is_long(position: &Gap, mv: Move) -> Option<bool> {
    (mv.kind() == MoveKind::Castling).then(|| position.castling_rook(mv).distance(mv.from()) == 4)
}

pub fn record(position: &Gap, mv: Move) -> String {
    let is_only_castling = |long: &bool| {
        let alike = |other: Move| other != mv && castling_is_long(position, other) == Some(*long);
        !position.legal_moves().into_iter().any(alike)
    };
    let text = if let Some(slide) = mv.slide() {
        let sign = if mv.promotes() { "=" } else { "" };
        format!("[{}]{}{sign}{}", slide.named, slide.direction.arrow(), promotion_letters(mv))
    } else if let Some(long) = castling_is_long(position, mv).filter(is_only_castling) {
        if long { "O-O-O" } else { "O-O" }.into()
    } else {
        let parts = position.parts(mv);
        san::format(position, parts.mover.unwrap_or(Kind::Pawn), &parts)
    };
    text + position.play_unchecked(mv, Legal).check_mark()
}

fn split_slide(text: &str) -> Option<(&str, Direction, Promotions)> {
    let (number, rest) = text.strip_prefix('[')?.split_once(']')?;
    let mut symbols = rest.chars();
    let direction = Direction::from_symbol(symbols.next()?)?;
    Some((number, direction, parse_promotions(symbols.as_str().trim_start_matches('='))?))
}

pub fn parse_record(position: &Gap, text: &str) -> Result<Move, MoveError> {
    let bare = san::strip_marks(text);
    if let Some((number, direction, promotions)) = split_slide(bare) {
        let named = number.parse().ok().and_then(Section::numbered);
        let named = named.ok_or_else(|| MoveError::illegal(text, "sections run from 1 to 16"))?;
        let slide = slide_of(position, text, named)?;
        if slide.direction != direction {
            let (arrow, gap) = (slide.direction.arrow(), position.missing);
            let reason = format!("with the gap at {gap}, section {named} slides {arrow}");
            return Err(MoveError::illegal(text, reason));
        }
        return find_slide(position, text, slide, promotions);
    }
    if let Some(long) = san::castling_is_long(bare) {
        return san::find(position, text, |mv| castling_is_long(position, mv) == Some(long));
    }
    let pattern = Pattern::parse(bare);
    let found = match pattern {
        Some(pattern) if position.gap().has(pattern.to) => {
            Err(MoveError::illegal(text, format!("{} lies in the gap", pattern.to)))
        }
        Some(pattern) => san::find(position, text, |mv| pattern.fits(&position.parts(mv))),
        None => Err(san::unreadable(text)),
    };
    match (found, split_uci(bare)) {
        (Err(_), Some(_)) if !bare.starts_with('B') => parse_uci(position, bare),
        // `B1c3` is a bishop's move, or else upper-case UCI text.
        (Err(error), Some(_)) => parse_uci(position, bare).map_err(|_| error),
        (found, _) => found,
    }
}
