//! The terms that are counted in the window around a side's king.

use super::terms::{
    AROUND_KING, DROP_CHECKS, DROP_SITES, KING_ATTACKS, KING_DANGER, KING_HOLES, KING_ROOM,
    KING_SHELTER, MOBILITY, PAWN_STRUCTURE, PINNED, RISKY_CHECKS, SAFE_CHECKS, SideTerms,
    THREATENED, WEAK_SQUARES, eighths,
};
use super::window::{HOME, Window};
use crate::board::control::Control;
use crate::board::{Bitboard, Color, Kind, attacks};
use crate::eval::terms::Tally;
use crate::games::schachen::LOOSE_KINDS;

impl<T: Tally> SideTerms<'_, T> {
    #[inline(always)]
    pub fn around_king(&mut self) {
        let window = Window::new(self.position.table(), self.us);
        let (ring, first_attack) = (attacks::king(HOME), self.by_turn(KING_ATTACKS, 4));
        // Attacks pass through the king, which cannot hide behind itself.
        let enemy = window.enemy.control(
            Color::Black,
            window.occupied ^ HOME.bitboard(),
            #[inline(always)]
            |kind, attacked| self.add(first_attack + kind.index() - 1, (attacked & ring).len()),
        );
        let targets = (window.stops | window.enemy.all) & !enemy.by(Kind::Pawn);
        let own = window.own.control(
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
        self.pins(&window);
        self.danger(&window, &own, &enemy);
        self.shelter(&window);
        self.squares(&window);
        let not_behind = !Bitboard::rank(HOME.rank() - 1);
        let room = ring & (window.stops & not_behind | window.enemy.all) & !enemy.once;
        self.add(KING_ROOM + room.len().min(5) as usize, 1);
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
    fn pins(&mut self, window: &Window) {
        let (enemy, queens) = (&window.enemy, window.enemy.of(Kind::Queen));
        let snipers = attacks::rook(HOME, enemy.all) & (enemy.of(Kind::Rook) | queens)
            | attacks::bishop(HOME, enemy.all) & (enemy.of(Kind::Bishop) | queens);
        let first = self.by_turn(PINNED, 5);
        for sniper in snipers {
            let screens = attacks::between(HOME, sniper) & window.own.all;
            if !screens.several() {
                for kind in LOOSE_KINDS {
                    self.add(first + kind.index(), (screens & window.own.of(kind)).len());
                }
            }
        }
    }

    #[inline(always)]
    fn danger(&mut self, window: &Window, own: &Control, enemy: &Control) {
        let ring = attacks::king(HOME);
        let near = ring | attacks::kings(ring);
        let holes = ring & enemy.once & !own.twice;
        let attack = (ring & enemy.once).len()
            + (ring & enemy.twice).len()
            + holes.len()
            + (near & window.enemy.all).len();
        let danger = (attack + 3).saturating_sub((ring & window.own.all).len()).min(11) as usize;
        let has_queen = self.position.table().tiles(!self.us, Kind::Queen) != 0;
        self.add(self.by_turn(KING_DANGER, 12) + 24 * usize::from(has_queen) + danger, 1);
        self.add(self.by_turn(KING_HOLES, 5) + holes.len().min(4) as usize, 1);
        for square in holes | near & (enemy.once & !own.once | enemy.twice & !own.twice) {
            self.add(WEAK_SQUARES + square.index(), 1);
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
        let safe = !own.once | only_king_guards & enemy.twice;
        let first_risky = self.by_turn(RISKY_CHECKS, 4);
        let first = self.by_turn(SAFE_CHECKS, 8) + 4 * usize::from(is_boxed_in);
        for &kind in &LOOSE_KINDS[1..] {
            let checks = from[kind.index()] & enemy.by(kind) & reachable;
            self.add(first + kind.index() - 1, (checks & safe).any().into());
            self.add(first_risky + kind.index() - 1, (checks & !safe).any().into());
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
        let first = self.by_turn(DROP_CHECKS, 10) + 5 * usize::from(is_boxed_in);
        for kind in LOOSE_KINDS {
            let sites = if kind == Kind::Pawn { beside } else { behind };
            if (from[kind.index()] & sites & safe).any() {
                let chance = stock.chance_of(self.position.table(), !self.us, kind);
                self.add(first + kind.index(), eighths(chance));
            }
        }
    }
}
