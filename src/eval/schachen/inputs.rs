//! What the network sees of a Schachen position.
//!
//! The table has no edges, so each side sees the tiles by their offsets from its own king. It also
//! sees both stocks, and which handcrafted terms apply to it: those state the attacks, checks and
//! drops that a network could infer only from far more games.

use super::terms::{SchachenTerms, TERM_COUNT};
use super::window::Bearings;
use crate::board::{Bitboard, Color, Piece};
use crate::eval::nnue::inputs::output_bucket;
use crate::eval::nnue::planes::{PLANES, Planes};
use crate::eval::terms::{Tally, Terms};
use crate::games::schachen::table::{each, kind_in};
use crate::games::schachen::{CERTAIN, LOOSE_KINDS, Schachen};

/// After a plane for each piece come the viewer's stock, the other stock, and the terms.
const STOCKS: usize = 12;
const FIRST_TERM: usize = 64 * (STOCKS + 2);
const _: () = assert!((FIRST_TERM + TERM_COUNT).div_ceil(64) == PLANES);

pub struct Inputs {
    /// White's and Black's.
    pub views: [Planes; 2],
    pub bucket: usize,
    /// Centipawns for the side to move. The network learns only what this misses.
    pub handcrafted: i32,
}

impl Inputs {
    #[inline(always)]
    pub fn of(position: &Schachen) -> Self {
        let (table, mut views) = (position.table(), [Planes::default(); 2]);
        let handcrafted = SchachenTerms::score_before(position, &mut views);
        for viewer in Color::ALL {
            let (bearings, stock) = (Bearings::new(table, viewer), stock_plane(position, viewer));
            views[viewer.index()].0[STOCKS] = stock;
            views[(!viewer).index()].0[STOCKS + 1] = stock;
            for (owner, color) in [(viewer, Color::White), (!viewer, Color::Black)] {
                for slot in each(table.side(owner)) {
                    // A tile beyond the window is seen at its edge.
                    let (file, rank) = bearings.place(table.point(slot));
                    let square = 8 * rank.clamp(0, 7) + file.clamp(0, 7);
                    let plane = Piece::new(color, kind_in(slot)).index();
                    views[viewer.index()].0[plane].0 |= 1 << square;
                }
            }
        }
        Self { views, bucket: output_bucket(table.present().count_ones()), handcrafted }
    }
}

impl Tally for [Planes; 2] {
    #[inline(always)]
    fn add(&mut self, side: Color, term: usize, count: i32) {
        self[side.index()].set(FIRST_TERM + term, count != 0);
    }
}

/// Numbers as runs of bits, so that near ones share inputs: for each kind the lost tiles, the
/// unseen ones and the chance of one in the hand, and then the tiles that wait for a drop.
#[inline(always)]
fn stock_plane(position: &Schachen, owner: Color) -> Bitboard {
    let (table, stock) = (position.table(), position.stock(owner));
    let (mut bits, mut first) = (0, 0);
    let mut append = |number: u32, most: u32| {
        bits |= ((1 << number.min(most)) - 1) << first;
        first += most;
    };
    for (kind, owned) in LOOSE_KINDS.into_iter().zip([8, 2, 2, 2, 1]) {
        append(stock.lost.count(Some(kind)), owned);
        append(stock.unseen(table, owner, kind), owned.min(4));
        append((4 * stock.chance_of(table, owner, kind) + CERTAIN / 2) / CERTAIN, 4);
    }
    append(stock.hand.count(None), 3);
    append(stock.hand.size() + stock.deck.size(), 11);
    Bitboard(bits)
}
