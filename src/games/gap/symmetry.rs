//! Without pawns and castling, a position can be turned and mirrored until its gap is in one of
//! three places. So a table of an ending needs only those.

use super::Section;
#[cfg(feature = "internals")]
use crate::board::Bitboard;
use crate::board::Square;

#[derive(Clone, Copy)]
pub struct Symmetry {
    /// Mirrors a square's files and ranks by XOR.
    mirror: usize,
    /// Whether files and ranks then change places.
    transposes: bool,
    /// Where the gap ends up, as a place in [`Self::GAPS`].
    pub gap: usize,
}

impl Symmetry {
    /// In a corner, at an edge, and in the middle.
    #[cfg(feature = "internals")]
    pub const GAPS: [Section; 3] = [Section::new(0, 0), Section::new(1, 0), Section::new(1, 1)];

    pub fn of(gap: Section) -> Self {
        let mirror = 0o07 * (gap.column() / 2) + 0o70 * (gap.row() / 2);
        let (column, row) = (gap.column().min(3 - gap.column()), gap.row().min(3 - gap.row()));
        Self { mirror, transposes: row > column, gap: column + row }
    }

    /// A gap on the diagonal can be turned in a second way. For any other this is the same way.
    #[inline(always)]
    pub const fn twin(self) -> Self {
        Self { transposes: self.transposes ^ (self.gap != 1), ..self }
    }

    #[inline(always)]
    pub const fn apply(self, square: Square) -> Square {
        let mirrored = Square::from_index(square.index() ^ self.mirror);
        if self.transposes { Square::new(mirrored.rank(), mirrored.file()) } else { mirrored }
    }

    /// The squares that [`Self::apply`] takes to these.
    #[cfg(feature = "internals")]
    #[inline(always)]
    pub fn undo(self, Bitboard(mut bits): Bitboard) -> Bitboard {
        if self.transposes {
            for (shift, mask) in [
                (28, 0x0f0f_0f0f_0000_0000),
                (14, 0x3333_0000_3333_0000),
                (7, 0x5500_5500_5500_5500),
            ] {
                let swapped = mask & (bits ^ bits << shift);
                bits ^= swapped ^ swapped >> shift;
            }
        }
        Bitboard(match self.mirror {
            0o00 => bits,
            0o07 => bits.reverse_bits().swap_bytes(),
            0o70 => bits.swap_bytes(),
            _ => bits.reverse_bits(),
        })
    }
}
