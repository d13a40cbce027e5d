//! The pieces of an ending, which name its table.

use crate::board::{Board, Color, Kind};

pub const MAX_PIECES: usize = 7;

/// How many pieces of each kind each side has. A table's first side counts as White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material(pub [[u8; 6]; 2]);

impl Material {
    pub fn of(board: &Board) -> Self {
        Self(Color::ALL.map(|side| Kind::ALL.map(|kind| board.pieces(side, kind).len() as u8)))
    }

    /// Reads an upper-case name such as `KRPVKR`.
    pub fn parse(name: &str) -> Option<Self> {
        let (first, second) = name.split_once('V').filter(|_| name.len() <= MAX_PIECES + 1)?;
        let mut counts = [[0; 6]; 2];
        for (counts, letters) in counts.iter_mut().zip([first, second]) {
            for letter in letters.chars() {
                counts[Kind::from_letter(letter)?.index()] += 1;
            }
        }
        let has_kings = counts.iter().all(|side| side[Kind::King.index()] == 1);
        (has_kings && Self(counts).pieces() > 2).then_some(Self(counts))
    }

    pub const fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(self) -> bool {
        self == self.swapped()
    }

    pub fn pieces(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    /// 0, 1 or 2.
    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[Kind::Pawn.index()] > 0).count()
    }

    /// Whether a piece besides the kings has no twin.
    pub fn has_lone_piece(self) -> bool {
        self.0.iter().any(|side| side[..Kind::King.index()].contains(&1))
    }
}
