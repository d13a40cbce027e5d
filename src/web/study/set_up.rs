//! A position that the player has put together on the board.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use serde::Deserialize;

use crate::board::{Color, Kind, Piece};
use crate::games::gap::Section;
use crate::games::schachen::{Tile, parse_point};
use crate::games::{Point, Variant, excerpt};
use crate::record::AnyGame;
use crate::web::Refusal;
use crate::web::game::deal;
use crate::web::game::settings::variant_name;
use crate::web::view::side::Side;

const MAX_PIECES: usize = 64;
/// As far as a position's text reaches.
const MAX_COORDINATE: i32 = 20_000;

#[derive(Debug, Deserialize)]
pub struct SetUp {
    #[serde(with = "variant_name")]
    variant: Variant,
    /// As in `Ke1 ke8`.
    pieces: String,
    turn: Side,
    gap: Option<u8>,
    /// The tiles of both players that should be in hand, and be lost, as far as the table allows.
    #[serde(default)]
    hands: String,
    #[serde(default)]
    lost: String,
}

type Letters = BTreeMap<Point, char>;

impl SetUp {
    pub fn game(&self) -> Result<AnyGame, Refusal> {
        let mut letters = self.letters()?;
        let side = Color::from(self.turn).pick('w', 'b');
        let is_off = |at: &&Point| !(1..=8).contains(&at.file) || !(1..=8).contains(&at.rank);
        let on_board = |letters: &Letters| match letters.keys().find(is_off) {
            Some(at) => Err(format!("The board has no square {at}.")),
            // Reading drops each right to castle that the board contradicts.
            None => Ok(format!("{} {side} KQkq - 0 1", rows(letters, 1..=8, 1..=8))),
        };
        let fen = match self.variant {
            Variant::Chess => on_board(&letters)?,
            Variant::SlidingGap => {
                let gap =
                    self.gap.and_then(|it| Section::numbered(it.into())).ok_or("Place the gap.")?;
                letters.extend(gap.squares().into_iter().map(|square| (square.into(), '*')));
                on_board(&letters)?
            }
            Variant::Schachen => self.on_table(&letters, side),
        };
        let parsed = AnyGame::parse(self.variant, &fen, false);
        Ok(parsed.map_err(|cause| format!("This position cannot be used: {cause}."))?.position)
    }

    fn letters(&self) -> Result<Letters, Refusal> {
        let place = |word: &str| {
            let (letter, square) = word.split_at_checked(1)?;
            let at = parse_point(square)
                .filter(|at| at.file.abs().max(at.rank.abs()) <= MAX_COORDINATE)?;
            Some((at, Piece::from_letter(letter.parse().ok()?)?.letter()))
        };
        let words =
            self.pieces.split_whitespace().zip(0..).map(|(word, count)| match place(word) {
                _ if count == MAX_PIECES => Err("There are far too many pieces.".into()),
                placed => placed
                    .ok_or_else(|| format!("'{}' is no piece on a square", excerpt(word)).into()),
            });
        words.collect()
    }

    fn on_table(&self, letters: &Letters, side: char) -> String {
        let span = |of: fn(&Point) -> i32| {
            letters.keys().map(of).min().unwrap_or(1)..=letters.keys().map(of).max().unwrap_or(1)
        };
        let (files, ranks) = (span(|at| at.file), span(|at| at.rank));
        let corner = Point { file: *files.start(), rank: *ranks.start() };
        let stocks = Color::ALL.map(|owner| self.stock(letters, owner));
        let piles =
            [0, 1, 2].map(|pile| deal::piles_text(|owner| stocks[owner.index()][pile].clone()));
        format!("{} {side} {corner} {} 0 1", rows(letters, files, ranks), piles.join(" "))
    }

    /// The hand, deck and lost tiles. What is nowhere else is shuffled into the hand and the deck.
    fn stock(&self, letters: &Letters, owner: Color) -> [Vec<Tile>; 3] {
        let mut rest: Vec<Tile> = "QRRBBNNPPPPPPPP".chars().map(Kind::from_letter).collect();
        let mut take = |letter: char| {
            let kind = Piece::from_letter(letter).filter(|it| it.color() == owner)?.kind();
            Some(rest.remove(rest.iter().position(|&tile| tile == Some(kind))?))
        };
        for &letter in letters.values() {
            take(letter);
        }
        let lost = self.lost.chars().filter_map(&mut take).collect();
        let mut hand: Vec<_> = self.hands.chars().filter_map(take).collect();
        rest.shuffle(&mut rand::rng());
        hand.append(&mut rest);
        let deck = hand.split_off(hand.len().min(3));
        [hand, deck, lost]
    }
}

/// The first field of a position's text.
fn rows(letters: &Letters, files: RangeInclusive<i32>, ranks: RangeInclusive<i32>) -> String {
    let row = |rank| {
        let (mut text, mut next) = (String::new(), *files.start());
        let end = (files.end() + 1, None);
        let on_rank = letters.iter().filter(|(at, _)| at.rank == rank);
        for (file, letter) in on_rank.map(|(at, &letter)| (at.file, Some(letter))).chain([end]) {
            if file > next {
                let _ = write!(text, "{}", file - next);
            }
            text.extend(letter);
            next = file + 1;
        }
        text
    };
    ranks.rev().map(row).collect::<Vec<_>>().join("/")
}
