//! Directions and lines on a grid with no edges.

use crate::board::Color;
use crate::games::Point;

/// A difference of two points, as (files, ranks).
pub type Offset = (i32, i32);

/// The rank, the file and the two diagonals, each by the direction that counts as up.
pub const AXES: [Offset; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The change of rank that is forward for `color`.
#[inline(always)]
pub fn forward(color: Color) -> i32 {
    color.pick(1, -1)
}

impl Point {
    #[inline(always)]
    pub(super) const fn plus(self, offset: Offset) -> Self {
        self.along(offset, 1)
    }

    #[inline(always)]
    pub(super) const fn along(self, (files, ranks): Offset, steps: i32) -> Self {
        Self { file: self.file + files * steps, rank: self.rank + ranks * steps }
    }

    #[inline(always)]
    pub(super) const fn minus(self, other: Self) -> Offset {
        (self.file - other.file, self.rank - other.rank)
    }

    /// How many king steps it takes to reach `other`.
    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> i32 {
        (self.file - other.file).abs().max((self.rank - other.rank).abs())
    }

    /// The king step toward `other`.
    #[inline(always)]
    pub(super) const fn direction_to(self, other: Self) -> Offset {
        ((other.file - self.file).signum(), (other.rank - self.rank).signum())
    }

    /// Whether this point lies on the ray that leaves `origin` in `direction`.
    #[inline(always)]
    pub(super) fn is_on_ray(self, origin: Self, direction: Offset) -> bool {
        self == origin.along(direction, origin.distance(self))
    }
}
