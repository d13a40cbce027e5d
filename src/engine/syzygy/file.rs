//! One tablebase file: a table for each side to move and each file of the leading pawn.

use std::path::Path;
use std::sync::Arc;

use arrayvec::ArrayVec;
use memmap2::Mmap;

use super::SyzygyError;
use super::checksum::CHECKSUM_BYTES;
use super::index::{Indexer, pawn_order};
use super::material::{MAX_PIECES, Material};
use super::pairs::{Cursor, PairTree, number_at};
use super::verifier::Verification;
use crate::board::{Board, Color, Kind, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Win, draw or loss.
    Wdl,
    /// The distance to zeroing: the next capture, pawn move or mate. Stored for one side to move
    /// only.
    Dtz,
}

// The flags of a distance table.
const FOR_BLACK: usize = 1;
const IS_MAPPED: usize = 2;
const WINS_IN_PLIES: usize = 4;
const LOSSES_IN_PLIES: usize = 8;
const HAS_WIDE_MAPS: usize = 16;

struct Subtable {
    index: Indexer,
    pairs: PairTree,
    /// Where the lists start that turn a value into a distance: for a win, a loss, and those two
    /// when the fifty-move rule spoils them.
    maps: [usize; 4],
}

impl Subtable {
    const fn map_entry_bytes(&self) -> usize {
        if self.pairs.flags & HAS_WIDE_MAPS == 0 { 1 } else { 2 }
    }
}

pub struct TableFile {
    bytes: Mmap,
    pub verification: Arc<Verification>,
    material: Material,
    sides: usize,
    tables: Vec<Subtable>,
}

impl TableFile {
    pub fn open(path: &Path, material: Material, metric: Metric) -> Result<Self, SyzygyError> {
        // SAFETY: sound unless another program changes the file while it is mapped. Tables are
        // written once and are too large to read into memory; the manual states this condition.
        let map = std::fs::File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
        let bytes = map.map_err(|cause| SyzygyError::Unreadable { path: path.into(), cause })?;
        let sides = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
        let tables = read_tables(&bytes, material, metric, sides)
            .ok_or_else(|| SyzygyError::Damaged(path.into()))?;
        let verification = Arc::new(Verification::new(path.into(), bytes.len() as u64));
        Ok(Self { bytes, verification, material, sides, tables })
    }

    /// The table for a board whose colours are those of the file.
    fn table(&self, board: &Board, side: Color) -> &Subtable {
        let leader = self.tables[0].index.pieces[0];
        let pawns = board.pieces(leader.color(), Kind::Pawn).into_iter();
        let file = pawns
            .max_by_key(|&pawn| pawn_order(pawn))
            .map_or(0, |pawn| pawn.file().min(7 - pawn.file()));
        &self.tables[file * self.sides + side.index() % self.sides]
    }

    /// From -2 for a loss to 2 for a win.
    pub fn probe_wdl(&self, board: &Board, side: Color) -> Option<i32> {
        let table = self.table(board, side);
        let value = table.pairs.value(&self.bytes, table.index.number(board))?;
        (value <= 4).then(|| value as i32 - 2)
    }

    pub fn has_dtz_for(&self, board: &Board, side: Color) -> bool {
        self.table(board, side).pairs.flags & FOR_BLACK == side.index()
            || self.material.is_symmetric() && self.material.sides_with_pawns() == 0
    }

    /// In plies, for a position with this `wdl`, which is no draw.
    pub fn probe_dtz(&self, board: &Board, side: Color, wdl: i32) -> Option<i32> {
        let table = self.table(board, side);
        let (flags, mut value) =
            (table.pairs.flags, table.pairs.value(&self.bytes, table.index.number(board))?);
        let (map, plies_flag, head_start) = match wdl {
            2 => (0, WINS_IN_PLIES, 0),
            -2 => (1, LOSSES_IN_PLIES, 0),
            1 => (2, 0, 100),
            _ => (3, 0, 100),
        };
        if flags & IS_MAPPED != 0 {
            let len = table.map_entry_bytes();
            value = number_at(&self.bytes, table.maps[map] + value * len, len)?;
        }
        Some(1 + head_start + value as i32 * if flags & plies_flag == 0 { 2 } else { 1 })
    }
}

fn read_tables(
    bytes: &[u8],
    material: Material,
    metric: Metric,
    sides: usize,
) -> Option<Vec<Subtable>> {
    let cursor = &mut Cursor { bytes, at: 0 };
    let magic = if metric == Metric::Wdl { 0x5d23_e871 } else { 0xa50c_66d7 };
    if cursor.number(4)? != magic || bytes.len() % 64 != CHECKSUM_BYTES {
        return None;
    }
    cursor.skip(1)?;
    let indexes = read_indexes(cursor, material, sides)?;
    cursor.align(2);
    let with_pairs = |index: Indexer| {
        Some(Subtable { pairs: PairTree::read(cursor, index.positions)?, index, maps: [0; 4] })
    };
    let mut tables = indexes.into_iter().map(with_pairs).collect::<Option<Vec<_>>>()?;

    if metric == Metric::Dtz {
        for table in tables.iter_mut().filter(|table| table.pairs.flags & IS_MAPPED != 0) {
            let len = table.map_entry_bytes();
            cursor.align(len);
            for start in &mut table.maps {
                let entries = cursor.number(len)?;
                *start = cursor.skip(entries * len)?;
            }
        }
        cursor.align(2);
    }
    for (section, alignment) in [1, 1, 64].into_iter().enumerate() {
        for table in &mut tables {
            cursor.align(alignment);
            let section = &mut table.pairs.sections[section];
            section.start = cursor.skip(section.len)?;
        }
    }
    cursor.skip(CHECKSUM_BYTES).map(|_| tables)
}

/// Each byte here serves both sides to move, with four bits for each.
fn read_indexes(cursor: &mut Cursor, material: Material, sides: usize) -> Option<Vec<Indexer>> {
    let digit_bytes = material.sides_with_pawns().max(1);
    let mut indexes = Vec::new();
    for file in 0..if material.sides_with_pawns() > 0 { 4 } else { 1 } {
        let start = cursor.skip(digit_bytes + material.pieces())?;
        for side in 0..sides {
            let nibble = |place: usize| usize::from(cursor.bytes[start + place] >> (4 * side) & 15);
            let mut pieces = ArrayVec::<Piece, MAX_PIECES>::new();
            let mut listed = [[0; 6]; 2];
            for code in (0..material.pieces()).map(|place| nibble(digit_bytes + place)) {
                let (color, kind) =
                    (Color::ALL[code / 8], *Kind::ALL.get((code % 8).checked_sub(1)?)?);
                listed[color.index()][kind.index()] += 1;
                pieces.push(Piece::new(color, kind));
            }
            if Material(listed) != material {
                return None;
            }
            indexes.push(Indexer::new(material, pieces, [nibble(0), nibble(1)], file)?);
        }
    }
    Some(indexes)
}
