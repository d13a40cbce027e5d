//! Algebraic notation for piece moves on the 8x8 board, as chess and sliding-gap share it.

use super::{MoveError, MoveParts, Point, Rules};
use crate::board::{Kind, Square};

/// Strips check marks and annotations, such as `+`, `#`, `!?` and `e.p.`.
pub fn strip_marks(text: &str) -> &str {
    let marks = ['+', '#', '!', '?'];
    let text = text.trim().trim_end_matches(marks).trim_end();
    let text = text.strip_suffix("e.p.").or(text.strip_suffix("ep")).unwrap_or(text);
    text.trim_end().trim_end_matches(marks).trim_end()
}

/// The error for a text that is no move. It may have a piece's letter in another language.
pub fn unreadable(text: &str) -> MoveError {
    let mut symbols = strip_marks(text).chars();
    let is_foreign = |first: char| first.is_uppercase() && Kind::from_letter(first).is_none();
    if symbols.next().is_some_and(is_foreign)
        && Pattern::parse(&format!("Q{}", symbols.as_str())).is_some()
    {
        return MoveError::illegal(text, "pieces have the English letters K, Q, R, B and N");
    }
    MoveError::unreadable(text)
}

/// For `O-O` and its other spellings, whether the castling is the long one.
pub fn castling_is_long(text: &str) -> Option<bool> {
    let all_castling = text.bytes().all(|byte| matches!(byte, b'O' | b'o' | b'0' | b'-'));
    let circles = text.bytes().filter(|&byte| byte != b'-').count();
    (all_castling && matches!(circles, 2 | 3)).then_some(circles == 3)
}

/// A piece move in short algebraic notation, with no check mark.
pub fn format<G: Rules>(position: &G, mover: Kind, parts: &MoveParts) -> String {
    let origin = parts.from.to_string();
    let (file, rank) = origin.split_at(1);
    let mut text = String::new();
    if mover != Kind::Pawn {
        let mut rivals = Vec::new();
        position.for_each_move(|mv| {
            let other = position.parts(mv);
            if other.to == parts.to && other.mover == parts.mover && other.from != parts.from {
                rivals.push(other.from);
            }
        });
        text.push(mover.letter());
        text += match rivals.as_slice() {
            [] => "",
            _ if rivals.iter().all(|rival| rival.file != parts.from.file) => file,
            _ if rivals.iter().all(|rival| rival.rank != parts.from.rank) => rank,
            _ => &origin,
        };
    } else if parts.captured.is_some() {
        text += file;
    }
    if parts.captured.is_some() {
        text.push('x');
    }
    text += &parts.to.to_string();
    if let Some(kind) = parts.promotions[0] {
        text.extend(['=', kind.letter()]);
    }
    text
}

/// What the text of a piece move says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Unknown if the text gives the whole origin and no letter, as UCI text does.
    pub mover: Option<Kind>,
    pub from_file: Option<usize>,
    pub from_rank: Option<usize>,
    pub to: Square,
    pub promotion: Option<Kind>,
}

impl Pattern {
    /// Reads short or long algebraic text whose marks were stripped.
    pub fn parse(text: &str) -> Option<Self> {
        let mut symbols = arrayvec::ArrayVec::<u8, 6>::new();
        for symbol in text
            .chars()
            .filter(|symbol| !matches!(symbol, 'x' | 'X' | ':' | '-' | '=' | '(' | ')' | '/' | ' '))
        {
            symbols.try_push(u8::try_from(letter_for_figurine(symbol)).ok()?).ok()?;
        }
        let promotion = match *symbols.last()? {
            b'1'..=b'8' => None,
            _ => Some(Kind::from_letter(symbols.pop()?.into())?),
        };
        let (origin, target) = symbols.split_at_checked(symbols.len().checked_sub(2)?)?;
        let to = Square::parse(std::str::from_utf8(target).ok()?)?;
        // A lower-case b is the file; other letters can only be pieces in either case.
        let letter = origin.first().filter(|&&letter| letter != b'b');
        let mover = letter.and_then(|&letter| Kind::from_letter(letter.into()));
        let coordinate = |symbol: u8, first: u8| {
            Some(usize::from(symbol.to_ascii_lowercase().wrapping_sub(first))).filter(|&at| at < 8)
        };
        let (from_file, from_rank) = match origin[usize::from(mover.is_some())..] {
            [] => (None, None),
            [rank @ b'1'..=b'8'] => (None, coordinate(rank, b'1')),
            [file] => (Some(coordinate(file, b'a')?), None),
            [file, rank] => (Some(coordinate(file, b'a')?), Some(coordinate(rank, b'1')?)),
            _ => return None,
        };
        // `Cc3` and `Cxd5` are a French knight's moves, and no pawn's. No language has a piece E.
        if let (None, &[file]) = (mover, origin) {
            let is_capital = file.is_ascii_uppercase() && target[0].is_ascii_lowercase();
            if is_capital && file != b'E' || from_file == Some(to.file()) {
                return None;
            }
        }
        let mover = mover.or(from_rank.is_none().then_some(Kind::Pawn));
        // A pawn move that names no file stays on its own.
        let from_file = from_file.or((mover == Some(Kind::Pawn)).then_some(to.file()));
        Some(Self { mover, from_file, from_rank, to, promotion })
    }

    pub fn fits(&self, parts: &MoveParts) -> bool {
        parts.to == Point::from(self.to)
            && self.mover.is_none_or(|mover| parts.mover == Some(mover))
            && self.from_file.is_none_or(|file| parts.from.file == file as i32 + 1)
            && self.from_rank.is_none_or(|rank| parts.from.rank == rank as i32 + 1)
            && parts.promotions == [self.promotion, None]
    }
}

fn letter_for_figurine(symbol: char) -> char {
    match symbol {
        '♔'..='♟' => b"KQRBNP"[(symbol as usize - '♔' as usize) % 6].into(),
        _ => symbol,
    }
}

/// The one legal move that `fits`. `text` is what the user wrote.
pub fn find<G: Rules>(
    position: &G,
    text: &str,
    fits: impl Fn(G::Move) -> bool,
) -> Result<G::Move, MoveError> {
    let mut found = Found::default();
    position.for_each_move(|mv| found.consider(mv, &fits));
    found.verdict(position, text)
}

/// The moves that fit a text so far.
pub struct Found<M> {
    found: Option<M>,
    several: bool,
}

impl<M> Default for Found<M> {
    fn default() -> Self {
        Self { found: None, several: false }
    }
}

impl<M: Copy> Found<M> {
    #[inline]
    pub fn consider(&mut self, mv: M, fits: impl Fn(M) -> bool) {
        self.several |= fits(mv) && self.found.replace(mv).is_some();
    }

    pub fn verdict<G: Rules>(self, position: &G, text: &str) -> Result<M, MoveError> {
        match self.found {
            Some(_) if self.several => Err(MoveError::Ambiguous(super::excerpt(text))),
            Some(mv) => Ok(mv),
            None => {
                let side = position.side_to_move();
                let check = if position.in_check() { " is in check and" } else { "" };
                Err(MoveError::illegal(text, format!("{side}{check} has no such move")))
            }
        }
    }
}
