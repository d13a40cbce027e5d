//! What counts in a Schachen position.

use super::weights::WEIGHTS;
use crate::board::Color;
use crate::eval::terms::{FULL_PHASE, FULL_SCALE, Tally, Taper, TermGroup, Terms, Weight};
use crate::games::Rules;
use crate::games::schachen::{CERTAIN, Schachen};

// Groups of five run from the pawn to the queen, groups of four from the knight.
term_groups! {
    /// Every tile that is not lost, wherever it is.
    MATERIAL: 5,
    /// Eighths of a tile in the hand. A hidden tile counts by its expectation.
    IN_HAND: 5,
    /// Eighths of a tile in the deck.
    IN_DECK: 5,
    /// By the number of pawns on the table, up to 4: each tile that waits for a drop.
    ANCHORS: 5,
    /// Open squares for the drop of a pawn and of another tile, while the hand holds any.
    DROP_SITES: 2,
    /// The move, without and with a tile in hand.
    TEMPO: 2,
    /// By kind and distance: 1 to 6, or more.
    NEAR_OWN_KING: 5 * 7,
    NEAR_ENEMY_KING: 5 * 7,
    /// By distance from the enemy king: a pawn while the hand holds a tile; then for the nearest
    /// pawn, eighths of a queen in the hand.
    BRIDGEHEADS: 2 * 7,
    /// For the side to move: by the ranks between the kings, up to 7, then by the files.
    KINGS_APART: 2 * 8,
    /// By the ranks to go, 1 to 5 or more; again when a rook or the queen is there to win back.
    PROMOTION: 2 * 5,
    /// Side by side; guarded by a pawn; unable to step.
    PAWN_STRUCTURE: 3,
    /// By kind and the number of safe squares, 0 to 7 or more.
    MOBILITY: 4 * 8,
    /// Attacked and unguarded; attacked by something cheaper. Again with the enemy to move.
    THREATENED: 4 * 5,
    /// By kind. Again with the enemy to move.
    PINNED: 2 * 5,
    /// By the number of squares that the king can go to.
    KING_ROOM: 6,
    /// A pawn, then another tile: ahead of the king, diagonally ahead, beside, behind.
    KING_SHELTER: 2 * 4,
    /// By kind: attacks on the squares around the king. Again with the enemy to move, like the
    /// next five groups.
    KING_ATTACKS: 2 * 4,
    /// By the number of attacked squares there that only the king guards, up to 4.
    KING_HOLES: 2 * 5,
    /// By the enemy's attacks and tiles near the king, less the tiles that guard it. Again when
    /// the enemy's queen is on the table.
    KING_DANGER: 2 * 2 * 12,
    /// By kind: a check with a tile on the table that could be taken.
    RISKY_CHECKS: 2 * 4,
    /// By kind: a safe check with a tile on the table. Again when the king has no room.
    SAFE_CHECKS: 2 * 2 * 4,
    /// By kind, in eighths by its chance: a safe check by a drop. Again when the king has no room,
    /// which threatens mate.
    DROP_CHECKS: 2 * 2 * 5,
    /// By square of the king's window: own pawns, own other tiles, enemy pawns, enemy other tiles.
    AROUND_KING: 4 * 64,
    /// By square of that window, up to two from the king: the enemy has the upper hand there.
    WEAK_SQUARES: 64,
}

#[inline(always)]
pub const fn eighths(chance: u32) -> u32 {
    (8 * chance + CERTAIN / 2) / CERTAIN
}

pub struct SchachenTerms;

impl Terms for SchachenTerms {
    type Position = Schachen;

    const GROUPS: &'static [TermGroup] = GROUPS;
    const WEIGHTS: &'static [Weight] = &WEIGHTS;

    #[inline(always)]
    fn count(position: &Schachen, tally: &mut impl Tally) -> Taper {
        let mut phase = 0;
        for us in Color::ALL {
            let mut side = SideTerms { position, us, tally };
            phase += side.material();
            side.distances();
            side.around_king();
        }
        let mover = position.side_to_move();
        tally.add(mover, TEMPO + usize::from(position.stock(mover).hand.size() != 0), 1);
        let [white, black] = Color::ALL.map(|color| position.table().king(color));
        tally.add(mover, KINGS_APART + (black.rank - white.rank).clamp(0, 7) as usize, 1);
        tally.add(mover, KINGS_APART + 8 + black.file.abs_diff(white.file).min(7) as usize, 1);
        Taper { phase: phase.min(FULL_PHASE), scale: [FULL_SCALE; 2] }
    }
}

/// Counts the terms of one side.
pub struct SideTerms<'a, T> {
    pub position: &'a Schachen,
    pub us: Color,
    tally: &'a mut T,
}

impl<T: Tally> SideTerms<'_, T> {
    #[inline(always)]
    pub fn add(&mut self, term: usize, count: u32) {
        self.tally.add(self.us, term, count as i32);
    }

    /// The first term of the half of a `group` that fits whose turn it is.
    #[inline(always)]
    pub fn by_turn(&self, group: usize, half: usize) -> usize {
        group + half * usize::from(self.position.side_to_move() != self.us)
    }
}
