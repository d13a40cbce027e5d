//! The position editor: a position as the fields that the player sets, and back.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Refusal;
use super::game::board_game::fresh_start;
use super::game::deal;
use super::view::drawable::Drawable;
use super::view::scene::{Audience, Scene};
use super::view::side::{BySide, Side};
use crate::board::{Color, Kind, Piece};
use crate::games::gap::Section;
use crate::games::schachen::{Tile, parse_point};
use crate::games::{Point, Variant, excerpt};
use crate::record::AnyGame;

const HAND_SIZE: usize = 3;
const MAX_PIECES: usize = 64;
/// As far as a position's text reaches.
const MAX_COORDINATE: i32 = 20_000;

/// A list of squares or pieces is its words with blanks between them.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SetUp {
    variant: Variant,
    /// As in `Ke1 ke8`.
    pieces: String,
    turn: Side,
    gap: Option<usize>,
    chess960: bool,
    /// The squares of the rooks that may still castle.
    castling: String,
    en_passant: String,
    /// Sliding-gap's pawns that may step twice.
    unmoved_pawns: String,
    halfmove_clock: u32,
    move_number: u32,
    stocks: Option<BySide<StockLetters>>,
}

/// A player's Schachen tiles off the table.
#[derive(Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StockLetters {
    hand: String,
    /// From the top. It gives and takes whatever tiles the other places leave.
    deck: String,
    lost: String,
}

/// What the editor starts from.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Editing {
    scene: Scene,
    set_up: SetUp,
}

impl Editing {
    pub fn of(variant: Variant, fen: Option<&str>) -> Result<Self, Refusal> {
        let game = match fen {
            None => fresh_start(variant),
            Some(fen) => {
                // Only its way of writing the rights to castle shows that a position is of Chess960.
                let usual = AnyGame::parse(variant, fen, false)?.position;
                let shuffled = AnyGame::parse(variant, fen, true)?.position;
                if usual.fen() != fen && shuffled.fen() == fen { shuffled } else { usual }
            }
        };
        let set_up = with_game!(&game, typed => SetUp::of(&game, typed.position()));
        Ok(Self { scene: Scene::of(&game, Audience::Anyone), set_up })
    }
}

type Letters = BTreeMap<Point, char>;

fn words<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
}

fn unusable(cause: impl std::fmt::Display) -> Refusal {
    format!("This position cannot be used: {cause}.").into()
}

/// A field of a FEN, with a part for each square that `text` lists.
fn square_field(text: &str, part: impl Fn(Point) -> String) -> Result<String, Refusal> {
    let words = text.split([' ', ',']).filter(|&word| !matches!(word, "" | "-"));
    let square = |word: &str| {
        let at = parse_point(&word.to_lowercase()).filter(|&at| is_on_board(at));
        at.map(&part).ok_or_else(|| format!("The board has no square '{}'.", excerpt(word)))
    };
    let field = words.map(square).collect::<Result<String, _>>()?;
    Ok(if field.is_empty() { "-".into() } else { field })
}

fn is_on_board(at: Point) -> bool {
    (1..=8).contains(&at.file) && (1..=8).contains(&at.rank)
}

impl SetUp {
    fn of<G: Drawable>(game: &AnyGame, position: &G) -> Self {
        let stock = |owner| {
            let [hand, deck, lost] = deal::piles(game, owner)?.map(|tiles| {
                let letter =
                    |tile: Tile| tile.map_or('?', |it| Piece::new(Color::White, it).letter());
                tiles.into_iter().map(letter).collect()
            });
            Some(StockLetters { hand, deck, lost })
        };
        let pieces = position.pieces().into_iter();
        Self {
            variant: game.variant(),
            pieces: words(pieces.map(|(at, piece)| format!("{}{at}", piece.letter()))),
            turn: position.side_to_move().into(),
            gap: position.gap_number(),
            chess960: game.is_chess960(),
            castling: words(position.castling_squares()),
            en_passant: words(position.en_passant_square()),
            unmoved_pawns: words(position.unmoved_pawn_squares()),
            halfmove_clock: position.halfmove_clock(),
            move_number: position.move_number(),
            stocks: stock(Color::White)
                .zip(stock(Color::Black))
                .map(|(white, black)| BySide { white, black }),
        }
    }

    pub fn game(&self) -> Result<AnyGame, Refusal> {
        let fen = self.fen()?;
        let parse = |chess960| AnyGame::parse(self.variant, &fen, chess960).map_err(unusable);
        let mut parsed = parse(self.chess960)?;
        if !parsed.dropped.is_empty() {
            // A right to castle away from the usual squares makes it a position of Chess960.
            parsed = parse(true)?;
        }
        match parsed.dropped.first() {
            Some(cause) => Err(unusable(cause.trim_start_matches("dropped "))),
            None => Ok(parsed.position),
        }
    }

    fn fen(&self) -> Result<String, Refusal> {
        let mut letters = self.letters()?;
        let side = Color::from(self.turn).pick('w', 'b');
        let counters = format!("{} {}", self.halfmove_clock, self.move_number);
        let on_board = |letters: &Letters, rights: String| {
            if let Some(at) = letters.keys().find(|&&at| !is_on_board(at)) {
                return Err(format!("The board has no square {at}.").into());
            }
            let crossed = square_field(&self.en_passant, |at| at.to_string())?;
            Ok(format!("{} {side} {rights} {crossed} {counters}", rows(letters, 1..=8, 1..=8)))
        };
        match self.variant {
            Variant::Chess => {
                let file =
                    |at: Point| char::from(if at.rank == 1 { b'@' } else { b'`' } + at.file as u8);
                on_board(&letters, square_field(&self.castling, |at| file(at).into())?)
            }
            Variant::SlidingGap => {
                let gap = self.gap.and_then(Section::numbered).ok_or("Place the gap.")?;
                letters.extend(gap.squares().into_iter().map(|square| (square.into(), '*')));
                let [rights, unmoved] = [&self.castling, &self.unmoved_pawns]
                    .map(|text| square_field(text, |at| at.to_string()));
                Ok(format!("{} {}", on_board(&letters, rights?)?, unmoved?))
            }
            Variant::Schachen => Ok(format!("{} {counters}", self.on_table(&letters, side)?)),
        }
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

    fn on_table(&self, letters: &Letters, side: char) -> Result<String, Refusal> {
        let span = |of: fn(&Point) -> i32| {
            letters.keys().map(of).min().unwrap_or(1)..=letters.keys().map(of).max().unwrap_or(1)
        };
        let (files, ranks) = (span(|at| at.file), span(|at| at.rank));
        let corner = Point { file: *files.start(), rank: *ranks.start() };
        let stocks = [self.stock(letters, Color::White)?, self.stock(letters, Color::Black)?];
        let piles =
            [0, 1, 2].map(|pile| deal::piles_text(|owner| stocks[owner.index()][pile].clone()));
        Ok(format!("{} {side} {corner} {}", rows(letters, files, ranks), piles.join(" ")))
    }

    /// The hand, deck and lost tiles. What is nowhere else is shuffled in under the deck.
    fn stock(&self, letters: &Letters, owner: Color) -> Result<[Vec<Tile>; 3], Refusal> {
        let none = StockLetters::default();
        let wanted = self.stocks.as_ref().map_or(&none, |it| owner.pick(&it.white, &it.black));
        let mut rest: Vec<Tile> = "QRRBBNNPPPPPPPP".chars().map(Kind::from_letter).collect();
        let mut take = |letter: char| -> Result<Tile, String> {
            let kind = Piece::from_letter(letter).map(Piece::kind).filter(|&it| it != Kind::King);
            let kind = kind.ok_or("Name a tile by its letter: Q, R, B, N or P.")?;
            let place = rest.iter().position(|&tile| tile == Some(kind)).ok_or_else(|| {
                format!("{owner} has too many {}s on the table, in the hand and lost.", kind.name())
            })?;
            Ok(rest.remove(place))
        };
        for piece in letters.values().filter_map(|&letter| Piece::from_letter(letter)) {
            if piece.color() == owner && piece.kind() != Kind::King {
                take(piece.letter())?;
            }
        }
        let mut take_all = |text: &str| {
            let named = text.chars().filter(|it| !matches!(it, ' ' | ',' | '-' | '?'));
            named.map(&mut take).collect::<Result<Vec<_>, _>>()
        };
        let (lost, mut tiles) = (take_all(&wanted.lost)?, take_all(&wanted.hand)?);
        if tiles.len() > HAND_SIZE {
            return Err(format!("A hand holds at most {HAND_SIZE} tiles.").into());
        }
        tiles.extend(wanted.deck.chars().take(MAX_PIECES).flat_map(take));
        rest.shuffle(&mut rand::rng());
        tiles.append(&mut rest);
        let deck = tiles.split_off(tiles.len().min(HAND_SIZE));
        Ok([tiles, deck, lost])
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
