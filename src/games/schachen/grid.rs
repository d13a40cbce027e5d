//! The touching rule: on which empty squares a tile may stop.
//!
//! Nearly always all tiles fit a window of 32 by 32 squares, where each rank, file and diagonal is
//! one word of bits. When they do not, the same answers come from the list of tiles.

use arrayvec::ArrayVec;

use super::geometry::{AXES, Offset};
use super::table::{Table, each};
use crate::board::{Bitboard, Color, Square, attacks};
use crate::games::Point;

/// How far from the window's centre a tile may be: its whole [`Patch`] still fits.
const REACH: i32 = 12;

/// Where each axis has its lines in [`Grid::lines`].
const FIRST_LINE: [usize; 4] = [0, 32, 64, 128];
const FIRST_ENEMY_RANK: usize = 192;

/// The squares around a point as a chess board, with the point on [`Self::CENTRE`].
#[derive(Clone, Copy, Default)]
pub struct Patch {
    pub occupied: Bitboard,
    pub enemies: Bitboard,
}

impl Patch {
    pub const CENTRE: Square = Square::D4;

    #[inline(always)]
    pub const fn offset(square: Square) -> Offset {
        (square.file() as i32 - 3, square.rank() as i32 - 3)
    }

    /// The square at most three files and ranks from the centre.
    #[inline(always)]
    pub const fn square((files, ranks): Offset) -> Square {
        Self::CENTRE.offset((files + 8 * ranks) as isize)
    }

    /// The empty squares that touch a tile other than the one on `mover`.
    #[inline(always)]
    pub fn stops(self, mover: Square) -> Bitboard {
        attacks::kings(self.occupied & !mover.bitboard()) & !self.occupied
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    /// The window's bottom-left square.
    corner: Point,
    all_inside: bool,
    enemy: Color,
    lines: [u32; 224],
}

impl Grid {
    #[inline(always)]
    pub fn new(table: &Table, enemy: Color) -> Self {
        let (white, black) = (table.king(Color::White), table.king(Color::Black));
        let centre =
            Point { file: white.file.midpoint(black.file), rank: white.rank.midpoint(black.rank) };
        let outside = |_, files: i32, ranks: i32| files.abs().max(ranks.abs()) > REACH;
        let all_inside = table.select::<32>(0, centre, outside) == 0;
        let mut grid = Self { corner: centre.plus((-16, -16)), all_inside, enemy, lines: [0; 224] };
        for slot in each(table.present()) {
            let places = grid.locate(table.point(slot));
            for (line, bit) in places {
                grid.lines[line] |= 1 << bit;
            }
            let (rank, file) = places[0];
            grid.lines[FIRST_ENEMY_RANK + rank] |= (table.side(enemy) >> slot & 1) << file;
        }
        grid
    }

    /// For each axis, the line through `point` and the point's bit in it.
    #[inline(always)]
    fn locate(&self, point: Point) -> [(usize, usize); 4] {
        let (file, rank) = point.minus(self.corner);
        let (file, rank) = (file as usize % 32, rank as usize % 32);
        [
            (FIRST_LINE[0] + rank, file),
            (FIRST_LINE[1] + file, rank),
            (FIRST_LINE[2] + 32 + file - rank, file),
            (FIRST_LINE[3] + file + rank, file),
        ]
    }

    /// The patch around a square that has or touches a tile. Only the squares up to `RADIUS` from
    /// it are right.
    #[inline(always)]
    pub fn patch<const RADIUS: usize>(&self, table: &Table, centre: Point) -> Patch {
        if !self.all_inside {
            return patch_far(table, centre, self.enemy);
        }
        let (rank, file) = self.locate(centre)[0];
        let cut_out = |first: usize| {
            let mut squares = 0;
            for row in 3 - RADIUS..4 + RADIUS {
                let line = self.lines[first + (rank + row - 3) % 32];
                squares |= u64::from((line >> (file - 3)) as u8) << (8 * row);
            }
            Bitboard(squares)
        };
        Patch { occupied: cut_out(0), enemies: cut_out(FIRST_ENEMY_RANK) }
    }

    /// For the tile on `from`, sliding both ways along an axis: visits its stops if `wants_stops`,
    /// and returns the enemies that it runs into.
    #[inline(always)]
    pub fn slide<const AXIS: usize>(
        &self,
        table: &Table,
        from: Point,
        wants_stops: bool,
        mut visit: impl FnMut(Point),
    ) -> [Option<Point>; 2] {
        if !self.all_inside {
            let mut stops = Stops::new();
            let victims = slide_far(table, from, AXES[AXIS], self.enemy, &mut stops);
            if wants_stops {
                stops.iter().for_each(|&stop| visit(stop));
            }
            return victims;
        }
        let (line, bit) = self.locate(from)[AXIS];
        let others = self.lines[line] ^ 1 << bit;
        // The window's border is empty, so its bits can stand in where nothing blocks.
        let top = ((others | 1 << 31) & !0 << bit).trailing_zeros();
        let bottom = (others & !(!0 << bit) | 1).ilog2();
        let point_of = |other: u32| from.along(AXES[AXIS], other as i32 - bit as i32);
        if wants_stops {
            let open = ((1 << top) - (2 << bottom)) ^ 1 << bit;
            for stop in each(open & self.touched::<AXIS>(line, others)) {
                visit(point_of(stop as u32));
            }
        }
        let victim = |end: u32| {
            let (rank, file) = self.locate(point_of(end))[0];
            let is_enemy = self.lines[FIRST_ENEMY_RANK + rank] >> file & others >> end & 1 != 0;
            is_enemy.then_some(point_of(end))
        };
        [victim(top), victim(bottom)]
    }

    /// The squares of a line that touch a tile of the lines nearby, or one of its `own`.
    #[inline(always)]
    fn touched<const AXIS: usize>(&self, line: usize, own: u32) -> u32 {
        let beside = self.lines[line - 1] | self.lines[line + 1];
        if AXIS < 2 {
            beside | (own | beside) << 1 | (own | beside) >> 1
        } else {
            let before = own | self.lines[line - 1] | self.lines[line - 2];
            let after = own | self.lines[line + 1] | self.lines[line + 2];
            beside | before << 1 | after >> 1
        }
    }
}

#[cold]
fn patch_far(table: &Table, centre: Point, enemy: Color) -> Patch {
    patch_of_list(table, centre, 3, enemy)
}

/// [`Grid::patch`] at any distance and with no grid, up to a `radius` of 3.
#[inline(always)]
pub fn patch_of_list(table: &Table, centre: Point, radius: i32, enemy: Color) -> Patch {
    let is_near = |_, files: i32, ranks: i32| files.abs().max(ranks.abs()) <= radius;
    let mut patch = Patch::default();
    for slot in each(table.select::<32>(0, centre, is_near)) {
        let square = Patch::square(table.point(slot).minus(centre)).bitboard();
        patch.occupied |= square;
        patch.enemies |= Bitboard(square.0 * u64::from(table.side(enemy) >> slot & 1));
    }
    patch
}

/// Each of the 31 other tiles touches at most three squares of a line.
type Stops = ArrayVec<Point, 96>;

/// [`Grid::slide`] at any distance: each tile near the line names the squares that it touches.
#[cold]
fn slide_far(
    table: &Table,
    from: Point,
    up: Offset,
    enemy: Color,
    stops: &mut Stops,
) -> [Option<Point>; 2] {
    let is_near = |_, files: i32, ranks: i32| {
        ((files * up.1 - ranks * up.0).abs() <= 2) & (files | ranks != 0)
    };
    let near = table.select::<32>(0, from, is_near);
    [up, (-up.0, -up.1)].map(|way| {
        let distance = |&slot: &usize| from.distance(table.point(slot));
        let end = each(near).filter(|&slot| table.point(slot).is_on_ray(from, way));
        let end = end.min_by_key(distance);
        let length = end.as_ref().map_or(i32::MAX, distance);
        for tile in each(near).map(|slot| table.point(slot)) {
            let (files, ranks) = tile.minus(from);
            let abreast = if way.0 == 0 { ranks * way.1 } else { files * way.0 };
            for steps in (abreast - 1).max(1)..(abreast + 2).min(length) {
                let stop = from.along(way, steps);
                if stop.distance(tile) == 1 && !stops.contains(&stop) {
                    stops.push(stop);
                }
            }
        }
        end.filter(|slot| table.side(enemy) >> slot & 1 != 0).map(|slot| table.point(slot))
    })
}
