//! A player's tiles that are not on the table: hand, deck and lost tiles.

use super::Table;
use crate::board::zobrist::scramble;
use crate::board::{Color, Kind};

/// A tile off the table: its kind, or `None` if that is hidden.
pub type Tile = Option<Kind>;

pub const HAND_SIZE: u32 = 3;

/// The chance of a tile that is surely in the hand.
pub const CERTAIN: u32 = 1000;

/// The kinds that can be off the table.
pub const LOOSE_KINDS: [Kind; 5] =
    [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen];

/// How many tiles of a kind each player owns.
#[inline(always)]
pub const fn owned(kind: Kind) -> u32 {
    [8, 2, 2, 2, 1, 1][kind.index()]
}

/// No king leaves the table, so its number stands for a hidden tile.
#[inline(always)]
fn code(tile: Tile) -> usize {
    tile.unwrap_or(Kind::King).index()
}

/// Tiles in no order.
///
/// ```
/// use kachel::{Color, Kind, Schachen};
///
/// let hand = Schachen::default().stock(Color::White).hand;
/// assert_eq!((hand.size(), hand.count(Some(Kind::Queen))), (3, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pile(
    /// A count of each kind in four bits.
    u32,
);

impl Pile {
    /// How many tiles of a kind it has; for `None`, how many hidden ones.
    #[inline(always)]
    pub fn count(self, tile: Tile) -> u32 {
        self.0 >> (4 * code(tile)) & 15
    }

    /// How many tiles it has.
    #[inline(always)]
    pub const fn size(self) -> u32 {
        self.0.wrapping_mul(0x11_1111) >> 20 & 15
    }

    /// One bit for each kind that the pile shows.
    #[doc(hidden)]
    #[inline(always)]
    pub fn kinds(self) -> u32 {
        let bit = |kind: Kind| u32::from(self.count(Some(kind)) != 0) << kind.index();
        LOOSE_KINDS.into_iter().fold(0, |kinds, kind| kinds | bit(kind))
    }

    /// From the queen down to the pawns, then the hidden tiles.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let tiles = LOOSE_KINDS.into_iter().rev().map(Some).chain([None]);
        tiles.flat_map(move |tile| std::iter::repeat_n(tile, self.count(tile) as usize))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, tile: Tile) {
        self.0 += 1 << (4 * code(tile));
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, tile: Tile) {
        self.0 -= 1 << (4 * code(tile));
    }
}

/// A player's tiles that are not on the table.
///
/// ```
/// use kachel::{Color, Kind, Schachen};
///
/// let stock = *Schachen::default().stock(Color::White);
/// assert_eq!((stock.deck.size(), stock.lost.size()), (8, 0));
/// assert_eq!(stock.drawing_order().next(), Some(Some(Kind::Bishop)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    /// The tiles that can be dropped.
    pub hand: Pile,
    /// The tiles that were captured, or exchanged in a promotion.
    pub lost: Pile,
    /// The tiles of the deck in no order.
    pub deck: Pile,
    /// Their order: four bits a tile, the top one lowest.
    order: u64,
}

impl Stock {
    /// At most 15 tiles in all; the deck's top tile comes first.
    pub(super) fn new(hand: &[Tile], deck: &[Tile], lost: &[Tile]) -> Self {
        let pile = |tiles: &[Tile]| Pile(tiles.iter().map(|&tile| 1 << (4 * code(tile))).sum());
        let order = deck.iter().rev().fold(0, |order, &tile| order << 4 | code(tile) as u64);
        Self { hand: pile(hand), lost: pile(lost), deck: pile(deck), order }
    }

    /// The eleven tiles that start off the table, shuffled by `seed` and dealt. Saved games and
    /// match results name deals by their seeds, so this must never change.
    pub(super) fn shuffled(seed: u32, color: Color) -> Self {
        let mut tiles = b"QRRBBNNPPPP".map(|letter| Kind::from_letter(letter.into()));
        for last in (1..tiles.len()).rev() {
            let random = scramble(u64::from(seed) << 8 | (color.index() << 4 | last) as u64);
            tiles.swap(last, (random % (last as u64 + 1)) as usize);
        }
        let (hand, deck) = tiles.split_at(HAND_SIZE as usize);
        Self::new(hand, deck, &[])
    }

    /// The deck's tiles, the top one first.
    pub fn drawing_order(&self) -> impl Iterator<Item = Tile> {
        (0..self.deck.size()).map(|place| self.in_deck(place))
    }

    #[inline(always)]
    fn in_deck(&self, place: u32) -> Tile {
        Kind::ALL[..5].get((self.order >> (4 * place) & 15) as usize).copied()
    }

    /// Takes a tile from the hand, a hidden one if it shows none of the kind, and draws the next.
    #[inline(always)]
    pub(super) fn drop_and_draw(&mut self, kind: Kind) {
        self.hand.remove(Some(kind).filter(|_| self.hand.count(Some(kind)) != 0));
        if self.deck != Pile::default() {
            let drawn = self.in_deck(0);
            self.order >>= 4;
            self.deck.remove(drawn);
            self.hand.add(drawn);
        }
    }

    /// The stock as its owner sees it, or as the opponent does.
    pub(super) fn hidden(&self, for_owner: bool) -> Self {
        let hide = |pile: Pile| Pile(pile.size() << (4 * code(None)));
        let order = 0x5555_5555_5555_5555 & !(!0 << (4 * self.deck.size()));
        let hand = if for_owner { self.hand } else { hide(self.hand) };
        Self { hand, lost: self.lost, deck: hide(self.deck), order }
    }

    #[inline(always)]
    pub(super) fn key(&self, owner: Color) -> u64 {
        let piles = u64::from(self.hand.0) << 24 | u64::from(self.lost.0);
        let deck = self.order << 4 | u64::from(self.deck.size());
        scramble(scramble(deck) ^ piles << 1 ^ owner.index() as u64)
    }

    /// How many of the hidden tiles are of a kind.
    #[inline(always)]
    pub(crate) fn unseen(&self, table: &Table, owner: Color, kind: Kind) -> u32 {
        let shown = Pile(self.hand.0 + self.deck.0 + self.lost.0).count(Some(kind));
        owned(kind) - shown - table.tiles(owner, kind).count_ones()
    }

    /// The chance in thousandths that the hand holds a kind, all deals being equally likely.
    #[inline(always)]
    pub(crate) fn chance_of(&self, table: &Table, owner: Color, kind: Kind) -> u32 {
        if self.hand.count(Some(kind)) != 0 {
            return CERTAIN;
        }
        let (in_hand, unseen) = (self.hand.count(None), self.unseen(table, owner, kind));
        let hidden = in_hand + self.deck.count(None);
        CHANCES[in_hand as usize % 4][hidden as usize % 16][unseen as usize % 16].into()
    }

    /// The chance of each kind.
    #[doc(hidden)]
    #[inline(always)]
    pub fn chances(&self, table: &Table, owner: Color) -> [u32; 5] {
        std::array::from_fn(|index| self.chance_of(table, owner, Kind::ALL[index]))
    }
}

/// The chance to find a wanted tile, by the number of tiles drawn, of all, and of wanted ones.
static CHANCES: [[[u16; 16]; 16]; 4] = {
    let mut chances = [[[0; 16]; 16]; 4];
    let mut entry: usize = 0;
    while entry < 4 * 16 * 16 {
        let (drawn, all, wanted) = (entry / 256, entry / 16 % 16, entry % 16);
        let (mut misses, mut draws, mut turn) = (1, 1, 0);
        while turn < drawn && turn < all {
            misses *= (all - turn).saturating_sub(wanted);
            draws *= all - turn;
            turn += 1;
        }
        chances[drawn][all][wanted] = (CERTAIN as usize * (draws - misses) / draws) as u16;
        entry += 1;
    }
    chances
};
