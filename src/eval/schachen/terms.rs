//! What counts in a Schachen position.

use super::weights::WEIGHTS;
use super::window::{Control, HOME, Window};
use crate::board::{Bitboard, Color, Kind, attacks};
use crate::eval::terms::{FULL_PHASE, FULL_SCALE, Group, Tally, Taper, Terms, Weight};
use crate::games::Rules;
use crate::games::schachen::table::{each, kind_in};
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
    /// By the ranks to go, 1 to 5 or more; again when a rook or the queen is there to win back.
    PROMOTION: 2 * 5,
    /// Side by side; guarded by a pawn; unable to step.
    PAWN_STRUCTURE: 3,
    /// By kind and the number of safe squares, 0 to 7 or more.
    MOBILITY: 4 * 8,
    /// Attacked and unguarded; attacked by something cheaper. Again with the enemy to move.
    THREATENED: 4 * 5,
    /// By the number of squares that the king can go to.
    KING_ROOM: 6,
    /// A pawn, then another tile: ahead of the king, diagonally ahead, beside, behind.
    KING_SHELTER: 2 * 4,
    /// By kind: attacks on the squares around the king. Again with the enemy to move, like the
    /// next three groups.
    KING_ATTACKS: 2 * 4,
    /// By the number of attacked squares there that only the king guards, up to 4.
    KING_HOLES: 2 * 5,
    /// By kind: a safe check with a tile on the table. Again when the king has no room.
    SAFE_CHECKS: 2 * 2 * 4,
    /// By kind, in eighths by its odds: a safe check by a drop. Again when the king has no room,
    /// which threatens mate.
    DROP_CHECKS: 2 * 2 * 5,
    /// By square of the king's window: own pawns, own other tiles, enemy pawns, enemy other tiles.
    AROUND_KING: 4 * 64,
}

const LOOSE_KINDS: [Kind; 5] = [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

pub struct SchachenTerms;

impl Terms for SchachenTerms {
    type Position = Schachen;

    const GROUPS: &'static [Group] = GROUPS;
    const WEIGHTS: &'static [Weight] = &WEIGHTS;

    #[inline(always)]
    fn count(position: &Schachen, tally: &mut impl Tally) -> Taper {
        let mut phase = 0;
        for us in Color::ALL {
            let mut side = Side { position, us, tally };
            phase += side.material();
            side.distances();
            side.around_king();
        }
        let mover = position.side_to_move();
        tally.add(mover, TEMPO + usize::from(position.stock(mover).hand.size() != 0), 1);
        Taper { phase: phase.min(FULL_PHASE), scale: [FULL_SCALE; 2] }
    }
}

/// Counts the terms of one side.
struct Side<'a, T> {
    position: &'a Schachen,
    us: Color,
    tally: &'a mut T,
}

impl<T: Tally> Side<'_, T> {
    #[inline(always)]
    fn add(&mut self, term: usize, count: u32) {
        self.tally.add(self.us, term, count as i32);
    }

    /// The first term of the half of a `group` that fits whose turn it is.
    #[inline(always)]
    fn by_turn(&self, group: usize, half: usize) -> usize {
        group + half * usize::from(self.position.side_to_move() != self.us)
    }

    /// Returns this side's share of the phase.
    #[inline(always)]
    fn material(&mut self) -> i32 {
        let (table, stock) = (self.position.table(), self.position.stock(self.us));
        let waiting = stock.hand.size() + stock.deck.size();
        let hidden = (stock.hand.count(None) + stock.deck.count(None)).max(1);
        let mut phase = 0;
        for kind in LOOSE_KINDS {
            let mut alive = table.tiles(self.us, kind).count_ones();
            if waiting != 0 {
                let unseen = stock.unseen(table, self.us, kind);
                let (held, stacked) = (stock.hand.count(Some(kind)), stock.deck.count(Some(kind)));
                let expected = (8 * unseen * stock.hand.count(None) + hidden / 2) / hidden;
                self.add(IN_HAND + kind.index(), 8 * held + expected);
                self.add(IN_DECK + kind.index(), 8 * (stacked + unseen) - expected);
                alive += held + stacked + unseen;
            }
            self.add(MATERIAL + kind.index(), alive);
            phase += [0, 1, 1, 2, 4][kind.index()] * alive as i32;
        }
        let pawns = table.tiles(self.us, Kind::Pawn).count_ones().min(4);
        self.add(ANCHORS + pawns as usize, waiting);
        phase
    }

    /// The terms that see a tile however far away it is.
    #[inline(always)]
    fn distances(&mut self) {
        let (table, us) = (self.position.table(), self.us);
        let lost = self.position.stock(us).lost;
        let has_prize = lost.count(Some(Kind::Queen)) + lost.count(Some(Kind::Rook)) != 0;
        for slot in each(table.side(us) ^ table.tiles(us, Kind::King)) {
            let (point, kind) = (table.point(slot), kind_in(slot));
            for (group, owner) in [(NEAR_OWN_KING, us), (NEAR_ENEMY_KING, !us)] {
                let home = table.king(owner);
                let distance = point.file.abs_diff(home.file).max(point.rank.abs_diff(home.rank));
                self.add(group + 7 * kind.index() + distance.clamp(1, 7) as usize - 1, 1);
            }
            if kind == Kind::Pawn {
                let to_go = ((table.king(!us).rank - point.rank) * us.pick(1, -1)).clamp(1, 5);
                self.add(PROMOTION + 5 * usize::from(has_prize) + to_go as usize - 1, 1);
            }
        }
    }

    #[inline(always)]
    fn around_king(&mut self) {
        let window = Window::new(self.position.table(), self.us);
        let (ring, first_attack) = (attacks::king(HOME), self.by_turn(KING_ATTACKS, 4));
        // Attacks pass through the king, which cannot hide behind itself.
        let enemy = Control::new(
            &window.enemy,
            Color::Black,
            window.occupied ^ HOME.bitboard(),
            #[inline(always)]
            |kind, attacked| self.add(first_attack + kind.index() - 1, (attacked & ring).len()),
        );
        let targets = (window.stops | window.enemy.all) & !enemy.by(Kind::Pawn);
        let own = Control::new(
            &window.own,
            Color::White,
            window.occupied,
            #[inline(always)]
            |kind, attacked| {
                let squares = (attacked & targets).len().min(7) as usize;
                self.add(MOBILITY + 8 * (kind.index() - 1) + squares, 1);
            },
        );
        self.pawns(&window, &own);
        self.threats(&window, &own, &enemy);
        self.shelter(&window);
        self.squares(&window);
        let not_behind = !Bitboard::rank(HOME.rank() - 1);
        let room = ring & (window.stops & not_behind | window.enemy.all) & !enemy.once;
        self.add(KING_ROOM + room.len().min(5) as usize, 1);
        let holes = (ring & enemy.once & !own.twice).len().min(4) as usize;
        self.add(self.by_turn(KING_HOLES, 5) + holes, 1);
        self.checks(&window, &own, &enemy, room.is_empty());
    }

    #[inline(always)]
    fn pawns(&mut self, window: &Window, own: &Control) {
        let pawns = window.own.of(Kind::Pawn);
        self.add(PAWN_STRUCTURE, (pawns & pawns.east()).len());
        self.add(PAWN_STRUCTURE + 1, (pawns & own.by(Kind::Pawn)).len());
        self.add(PAWN_STRUCTURE + 2, (pawns.ahead(Color::White) & window.occupied).len());
        if self.position.stock(self.us).hand.size() != 0 {
            let (beside, behind) = window.drop_sites(&window.own, Color::White);
            self.add(DROP_SITES, beside.len().min(4));
            self.add(DROP_SITES + 1, behind.len().min(4));
        }
    }

    #[inline(always)]
    fn threats(&mut self, window: &Window, own: &Control, enemy: &Control) {
        let first = self.by_turn(THREATENED, 10);
        let by_minor = enemy.by(Kind::Pawn) | enemy.by(Kind::Knight) | enemy.by(Kind::Bishop);
        let by_pawn = enemy.by(Kind::Pawn);
        // Nothing is cheaper than a pawn, which is in danger when its attackers are more.
        let by_cheaper =
            [enemy.twice & !own.twice, by_pawn, by_pawn, by_minor, by_minor | enemy.by(Kind::Rook)];
        for kind in LOOSE_KINDS {
            let tiles = window.own.of(kind);
            self.add(first + kind.index(), (tiles & enemy.once & !own.once).len());
            self.add(first + 5 + kind.index(), (tiles & by_cheaper[kind.index()] & own.once).len());
        }
    }

    #[inline(always)]
    fn shelter(&mut self, window: &Window) {
        let (king, pawns) = (HOME.bitboard(), window.own.of(Kind::Pawn));
        let (ahead, beside) = (king.ahead(Color::White), king.east() | king.west());
        let behind = (king | beside).ahead(Color::Black);
        for (place, squares) in
            [ahead, ahead.east() | ahead.west(), beside, behind].into_iter().enumerate()
        {
            self.add(KING_SHELTER + place, (squares & pawns).len());
            self.add(KING_SHELTER + 4 + place, (squares & window.own.all & !pawns).len());
        }
    }

    #[inline(always)]
    fn squares(&mut self, window: &Window) {
        for (first, army) in [(AROUND_KING, &window.own), (AROUND_KING + 128, &window.enemy)] {
            for square in army.all & !army.of(Kind::King) {
                let is_pawn = army.of(Kind::Pawn).has(square);
                self.add(first + 64 * usize::from(!is_pawn) + square.index(), 1);
            }
        }
    }

    /// The checks that the enemy has against this side's king.
    #[inline(always)]
    fn checks(&mut self, window: &Window, own: &Control, enemy: &Control, is_boxed_in: bool) {
        let (straight, diagonal) =
            (attacks::rook(HOME, window.occupied), attacks::bishop(HOME, window.occupied));
        let from = [
            attacks::pawn(Color::White, HOME),
            attacks::knight(HOME),
            diagonal,
            straight,
            straight | diagonal,
        ];
        let only_king_guards = own.by(Kind::King) & !own.twice;
        let reachable = window.stops | window.own.all;
        let safe = (!own.once | only_king_guards & enemy.twice) & reachable;
        let first = self.by_turn(SAFE_CHECKS, 8) + 4 * usize::from(is_boxed_in);
        for &kind in &LOOSE_KINDS[1..] {
            let has_check = (from[kind.index()] & enemy.by(kind) & safe).any();
            self.add(first + kind.index() - 1, has_check.into());
        }
        let stock = self.position.stock(!self.us);
        if stock.hand.size() == 0 {
            return;
        }
        // The step before the drop may push a pawn, and so open new sites.
        let mut pushed = window.enemy;
        pushed.kinds[0] |= pushed.kinds[0].ahead(Color::Black) & window.stops;
        let (beside, behind) = window.drop_sites(&pushed, Color::Black);
        let behind = behind | (pushed.kinds[0] ^ window.enemy.kinds[0]).ahead(Color::White);
        let safe = !own.once | only_king_guards & enemy.once;
        let odds = stock.odds(self.position.table(), !self.us);
        let first = self.by_turn(DROP_CHECKS, 10) + 5 * usize::from(is_boxed_in);
        for kind in LOOSE_KINDS {
            let sites = if kind == Kind::Pawn { beside } else { behind };
            if (from[kind.index()] & sites & safe).any() {
                let eighths = (8 * odds[kind.index()] + CERTAIN / 2) / CERTAIN;
                self.add(first + kind.index(), eighths);
            }
        }
    }
}
