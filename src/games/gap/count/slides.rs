//! The six slides, when each lane has its gap in another place.

use super::GapGroup;
use super::safety::KingLines;
use crate::board::lanes::{Geometry, Lanes};
use crate::board::{Bitboard, Color};
use crate::games::chess::count::Group;
use crate::games::gap::Section;

/// One slide in each lane, all along rows or all along columns.
#[derive(Clone, Copy)]
struct Slides<L> {
    /// How far the squares move, in bits.
    bits: i32,
    /// Where the squares land that move toward h8, and those that move toward a1. In each lane
    /// one of the two is empty.
    rising: L,
    falling: L,
    /// The new gap.
    named: L,
}

impl<L: Lanes> Slides<L> {
    #[inline(always)]
    fn shift(self, squares: L) -> L {
        squares & !(self.rising | self.falling | self.named)
            | squares.shift(self.bits) & self.rising
            | squares.shift(-self.bits) & self.falling
    }
}

/// The squares of the first `count` columns or rows of sections.
#[inline(always)]
const fn first_sections(along_rows: bool, count: usize) -> Bitboard {
    if along_rows {
        Bitboard(Bitboard::file(0).0 * (0xff >> (8 - 2 * count)))
    } else {
        Bitboard((u64::MAX as u128 >> (64 - 16 * count)) as u64)
    }
}

impl<L: Geometry> GapGroup<L> {
    /// Visits the positions after each slide, before our own pawns promote, with the new gap in
    /// the lanes where the slide is legal.
    #[inline(always)]
    pub fn for_each_slide(&self, us: Color, mut visit: impl FnMut(Group<L>, L)) {
        let king_lines = KingLines::new(self.0.king(), us);
        self.slides_in_line::<true>(us, &king_lines, &mut visit);
        self.slides_in_line::<false>(us, &king_lines, &mut visit);
    }

    #[inline(always)]
    fn slides_in_line<const ROW: bool>(
        &self,
        us: Color,
        king_lines: &KingLines<L>,
        visit: &mut impl FnMut(Group<L>, L),
    ) {
        let (files, ranks, bits) = if ROW { (2, 0, 2) } else { (0, 2, 16) };
        let (mut low, mut high) = (self.gap(), self.gap());
        for _ in 0..3 {
            (low, high) = (low | low.step(-files, -ranks), high | high.step(files, ranks));
        }
        // A line has three seams. Each belongs to the slide that names the section beyond it.
        for seam in 1..4 {
            let before_seam = first_sections(ROW, seam);
            let (rising, falling) = (low.within(!before_seam), high.within(before_seam));
            let named = (rising.shift(-bits) | falling.shift(bits)) & !(rising | falling);
            let after = self.slid(us, Slides { bits, rising, falling, named });
            let attackers = if (after.king() ^ self.0.king()).any() {
                KingLines::new(after.king(), us).attackers(&after.pieces)
            } else {
                king_lines.attackers(&after.pieces)
            };
            visit(after, named.if_none(attackers));
        }
    }

    #[inline(always)]
    fn slid(&self, us: Color, slides: Slides<L>) -> Group<L> {
        let columns = self.0.columns();
        let mut after = Group::from_columns(
            #[inline(always)]
            |column| slides.shift(columns[column]),
        );
        let pieces = &mut after.pieces;
        if slides.bits == 16 {
            let queens = (pieces.theirs & pieces.pawns).within(Bitboard::rank_of(us, 0));
            pieces.pawns = pieces.pawns ^ queens;
            pieces.diagonal = pieces.diagonal | queens;
            pieces.straight = pieces.straight | queens;
            after.rights = after.rights & !queens;
        }
        pieces.ours = pieces.ours | slides.named;
        pieces.theirs = pieces.theirs | slides.named;
        after
    }

    /// The number of legal slides in each lane, with each choice of promotions.
    #[inline(always)]
    pub fn count_slides(&self, us: Color) -> L {
        let mut legal = self.gap().splat(Bitboard::EMPTY);
        self.for_each_slide(
            us,
            #[inline(always)]
            |_, named| legal = legal | named,
        );
        let count = legal.within(Section::CORNERS).tally();
        let last_squares = self.gap().within(Bitboard::rank_of(us, 7));
        let promoting =
            last_squares.ahead(!us).ahead(!us) & self.0.pieces.pawns & self.0.pieces.ours;
        if !promoting.any() {
            return count.settle();
        }
        // The legal slides outside the gap's row are those of its column, and all of them promote.
        let slides =
            legal.within(Section::CORNERS & !Bitboard::rank(us.pick(6, 0))).tally().settle();
        let three_more = slides.shift(2).minus(slides).if_any(promoting);
        let twelve_more = three_more.shift(2).if_any(promoting.without_lowest());
        count.settle().plus(three_more).plus(twelve_more)
    }
}
