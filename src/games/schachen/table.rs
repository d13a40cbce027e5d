//! The tiles on the table, as a list of coordinates.
//!
//! Each of the 32 tiles has a slot of its own, since a promotion only brings back a lost tile. A
//! question such as "what stands here?" is put to all slots at once, which compiles to a few vector
//! instructions and is exact at any distance.

use super::geometry::forward;
use crate::board::zobrist::scramble;
use crate::board::{Color, Kind, Piece};
use crate::games::Point;

/// A set of slots. White has the low 16 bits; a side's slots run from its pawns to its king.
pub type Slots = u32;

pub const SIDE_SLOTS: usize = 16;
const KING_SLOT: usize = 15;

#[rustfmt::skip]
const KINDS: [Kind; SIDE_SLOTS] = {
    use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
    [Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn,
     Knight, Knight, Bishop, Bishop, Rook, Rook, Queen, King]
};

#[inline(always)]
pub const fn slots_of(color: Color, kind: Kind) -> Slots {
    [0xff, 0x300, 0xc00, 0x3000, 0x4000, 0x8000][kind.index()] << first_slot(color)
}

#[inline(always)]
pub const fn first_slot(color: Color) -> usize {
    color.index() * SIDE_SLOTS
}

#[inline(always)]
pub const fn kind_in(slot: usize) -> Kind {
    KINDS[slot % SIDE_SLOTS]
}

#[inline(always)]
pub const fn piece_in(slot: usize) -> Piece {
    Piece::new(if slot < SIDE_SLOTS { Color::White } else { Color::Black }, kind_in(slot))
}

/// The bishops, rooks and queens of both sides.
pub const SLIDERS: Slots = 0x7c00_7c00;
pub const KINGS: Slots = 0x8000_8000;

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub fn each(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The kinds, one bit each, that attack from `files` and `ranks` away if nothing is in between.
/// `ranks` counts forward for the attacker.
#[inline(always)]
pub fn kinds_reaching(files: i32, ranks: i32) -> u32 {
    let (across, along) = (files.abs(), ranks.abs());
    let bit = |holds: bool, kinds: u32| if holds { kinds } else { 0 };
    bit((across == 1) & (ranks == 1), 0b1)
        | bit((across + along == 3) & (across != 0) & (along != 0), 0b10)
        | bit((across == along) & (across != 0), 0b1_0100)
        | bit((across == 0) != (along == 0), 0b1_1000)
        | bit(across | along == 1, 0b10_0000)
}

/// The sign of each byte as a bit. Compilers do not find the instruction for this by themselves.
#[inline(always)]
fn sign_bits(bytes: [i8; 16]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE2, and any 16 bytes are a valid vector.
    unsafe {
        use std::arch::x86_64::{__m128i, _mm_movemask_epi8};
        _mm_movemask_epi8(std::mem::transmute::<[i8; 16], __m128i>(bytes)) as u32
    }
    #[cfg(target_feature = "simd128")]
    // SAFETY: any 16 bytes are a valid vector.
    unsafe {
        use std::arch::wasm32::{i8x16_bitmask, v128};
        i8x16_bitmask(std::mem::transmute::<[i8; 16], v128>(bytes)).into()
    }
    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u32::from(byte < 0))
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Table {
    files: [i32; 32],
    ranks: [i32; 32],
    present: Slots,
    /// Of the pawns, of White's other tiles and of Black's.
    keys: [u64; 3],
}

/// Two tiles of one kind may have swapped slots.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.present.count_ones() == other.present.count_ones()
            && self.pieces().all(|(point, piece)| other.piece_at(point) == Some(piece))
    }
}

impl Table {
    #[inline(always)]
    pub const fn present(&self) -> Slots {
        self.present
    }

    #[inline(always)]
    pub const fn side(&self, color: Color) -> Slots {
        self.present & 0xffff << first_slot(color)
    }

    #[inline(always)]
    pub const fn tiles(&self, color: Color, kind: Kind) -> Slots {
        self.present & slots_of(color, kind)
    }

    #[inline(always)]
    pub const fn point(&self, slot: usize) -> Point {
        Point { file: self.files[slot % 32], rank: self.ranks[slot % 32] }
    }

    #[inline(always)]
    pub const fn king(&self, color: Color) -> Point {
        self.point(first_slot(color) + KING_SLOT)
    }

    #[inline(always)]
    pub const fn keys(&self) -> [u64; 3] {
        self.keys
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> {
        each(self.present).map(|slot| (self.point(slot), piece_in(slot)))
    }

    pub fn piece_at(&self, point: Point) -> Option<Piece> {
        each(self.at(point)).next().map(piece_in)
    }

    /// The tiles from the bottom rank up, each rank from the left.
    pub(super) fn sorted_pieces(&self) -> Vec<(Point, Piece)> {
        let mut pieces: Vec<_> = self.pieces().collect();
        pieces.sort_unstable_by_key(|(point, _)| (point.rank, point.file));
        pieces
    }

    /// The same table with slots that depend on nothing but the squares. Moves are listed by slot,
    /// so this makes a search independent of how its position came about.
    pub(super) fn reslotted(&self) -> Self {
        let mut table = Self::default();
        for (point, piece) in self.sorted_pieces() {
            table.put(piece.color(), piece.kind(), point);
        }
        table
    }

    /// Whether a slot is free for another such tile.
    pub(super) const fn has_room_for(&self, color: Color, kind: Kind) -> bool {
        self.tiles(color, kind) != slots_of(color, kind)
    }

    /// Adds a tile for which there is room.
    #[inline(always)]
    pub(super) fn put(&mut self, color: Color, kind: Kind, point: Point) {
        self.put_in((slots_of(color, kind) & !self.present).trailing_zeros() as usize, point);
    }

    #[inline(always)]
    pub(super) fn put_in(&mut self, slot: usize, point: Point) {
        (self.files[slot % 32], self.ranks[slot % 32]) = (point.file, point.rank);
        self.toggle(slot);
    }

    /// Lifts the tile in `slot`, or puts it back.
    #[inline(always)]
    pub(super) fn toggle(&mut self, slot: usize) {
        let (piece, Point { file, rank }) = (piece_in(slot), self.point(slot));
        let part = if piece.kind() == Kind::Pawn { 0 } else { 1 + piece.color().index() };
        let fact = (i64::from(file) << 32) + (i64::from(rank) << 4) + piece.index() as i64;
        self.keys[part] ^= scramble(!fact as u64 ^ 1 << 62);
        self.present ^= 1 << slot;
    }

    /// Those of `N` slots, from `first` on, whose tiles pass `test`. It gets the slot's number
    /// within the `N`, and the tile's offset from `origin`.
    #[inline(always)]
    pub(super) fn select<const N: usize>(
        &self,
        first: usize,
        origin: Point,
        test: impl Fn(usize, i32, i32) -> bool,
    ) -> Slots {
        let (files, ranks) = (&self.files[first..first + N], &self.ranks[first..first + N]);
        let mut passed = [[0; 16]; 2];
        for lane in 0..N {
            let is_hit = test(lane, files[lane] - origin.file, ranks[lane] - origin.rank);
            passed[lane / 16][lane % 16] = -i8::from(is_hit);
        }
        (sign_bits(passed[0]) | sign_bits(passed[1]) << 16) << first & self.present
    }

    #[inline(always)]
    pub(super) fn at(&self, point: Point) -> Slots {
        self.select::<32>(0, point, |_, files, ranks| files | ranks == 0)
    }

    /// The slot of the tile that `color` has on `point`.
    #[inline(always)]
    pub(super) fn slot_at(&self, color: Color, point: Point) -> usize {
        let here = |_, files, ranks| files | ranks == 0;
        self.select::<SIDE_SLOTS>(first_slot(color), point, here).trailing_zeros() as usize
    }

    /// The tiles strictly between two points that share a rank, file or diagonal.
    #[inline(always)]
    pub(super) fn between(&self, from: Point, to: Point) -> Slots {
        let ((east, north), length) = (from.direction_to(to), from.distance(to));
        if length == 1 {
            return 0;
        }
        self.select::<32>(0, from, |_, files, ranks| {
            let steps = files.abs().max(ranks.abs());
            (files == east * steps) & (ranks == north * steps) & (steps != 0) & (steps < length)
        })
    }

    /// The tiles of `color` that would attack `target` if nothing were in between.
    #[inline(always)]
    pub(super) fn aiming_at(&self, color: Color, target: Point) -> Slots {
        const KIND_BITS: [u32; SIDE_SLOTS] = [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 4, 4, 8, 8, 16, 32];
        let backward = -forward(color);
        self.select::<SIDE_SLOTS>(first_slot(color), target, |lane, files, ranks| {
            kinds_reaching(files, ranks * backward) & KIND_BITS[lane] != 0
        })
    }

    /// The tiles of `color` that attack `target` when only those in `standing` are on the table.
    #[inline(always)]
    pub(super) fn attackers(&self, color: Color, target: Point, standing: Slots) -> Slots {
        let mut attackers = self.aiming_at(color, target) & standing;
        for slider in each(attackers & SLIDERS) {
            if self.between(target, self.point(slider)) & standing != 0 {
                attackers ^= 1 << slider;
            }
        }
        attackers
    }

    #[inline(always)]
    pub(super) fn is_in_check(&self, color: Color) -> bool {
        self.attackers(!color, self.king(color), self.present) != 0
    }
}
