//! A position as text: rows, side, corner, hands, decks, lost tiles, clock and move number.

use std::fmt::Write;

use super::stock::{HAND_SIZE, LOOSE_KINDS, owned};
use super::{Schachen, Stock, Table, Tile, parse_point};
use crate::board::{Color, Kind, Piece};
use crate::games::fen::Fields;
use crate::games::{Point, PositionError, Rules};

/// The largest file or rank, either way from 0, on which a tile is read.
const MAX_COORDINATE: i64 = 20_000;

const TILES_OWNED: usize = 16;

pub fn parse(text: &str) -> Result<Schachen, PositionError> {
    let mut fields = Fields::new(text);
    let (rows, side) = (fields.required("rows")?, fields.side()?);
    let corner = fields.required("corner")?;
    let corner = parse_point(corner).ok_or_else(|| {
        let reason = format!("expected a square such as c2, within {MAX_COORDINATE} of 0");
        PositionError::bad_field("corner", corner, reason)
    })?;
    let table = parse_rows(rows, corner)?;
    let mut piles = |name| parse_piles(name, fields.required(name)?);
    let (hands, decks, lost) = (piles("hands")?, piles("decks")?, piles("lost")?);
    let (clock, move_number) = fields.counters()?;
    fields.finish()?;
    let stock = |color: Color| {
        let [hand, deck, lost] = [&hands, &decks, &lost].map(|piles| &piles[color.index()][..]);
        checked_stock(&table, color, hand, deck, lost)
    };
    let stocks = [stock(Color::White)?, stock(Color::Black)?];
    if table.is_in_check(!side) {
        return Err(PositionError::WrongSideInCheck(!side));
    }
    Ok(Schachen { table, stocks, side, clock, move_number, plies_since_view: None })
}

fn parse_rows(text: &str, corner: Point) -> Result<Table, PositionError> {
    let bad = |reason: String| PositionError::bad_field("rows", text, reason);
    let (mut table, mut first_width) = (Table::default(), None);
    for (mut row, rank) in text.rsplit('/').zip(i64::from(corner.rank)..) {
        let mut width = 0;
        while let Some(symbol) = row.chars().next() {
            let digits = row.bytes().take_while(u8::is_ascii_digit).count();
            if digits > 0 {
                let run = row[..digits].parse::<u32>().ok().filter(|&run| run > 0);
                let reason = || format!("rank {rank} has a run of no squares, or of far too many");
                width += i64::from(run.ok_or_else(|| bad(reason()))?);
            } else {
                let piece = Piece::from_letter(symbol)
                    .ok_or_else(|| bad(format!("'{}' is no tile", symbol.escape_default())))?;
                put(&mut table, piece, i64::from(corner.file) + width, rank)?;
                width += 1;
            }
            row = &row[digits.max(1)..];
        }
        let expected = *first_width.get_or_insert(width);
        if width != expected {
            let bottom = corner.rank;
            return Err(bad(format!("rank {rank} has {width} squares, rank {bottom} {expected}")));
        }
    }
    Ok(table)
}

fn put(table: &mut Table, piece: Piece, file: i64, rank: i64) -> Result<(), PositionError> {
    let (color, kind) = (piece.color(), piece.kind());
    if file.abs().max(rank.abs()) > MAX_COORDINATE {
        return Err(PositionError::Impossible(format!(
            "a tile on file {file}, rank {rank} is past the limit of {MAX_COORDINATE} from 0"
        )));
    }
    if !table.has_room_for(color, kind) {
        return Err(too_many(color, kind));
    }
    table.put(color, kind, Point { file: file as i32, rank: rank as i32 });
    Ok(())
}

fn too_many(color: Color, kind: Kind) -> PositionError {
    if kind == Kind::King {
        return PositionError::SeveralKings(color);
    }
    let (name, owned) = (kind.name(), owned(kind));
    PositionError::Impossible(format!("{color} has more {name}s than the {owned} that it owns"))
}

/// Reads White's and Black's part of the hands, decks or lost tiles.
fn parse_piles(field: &'static str, text: &str) -> Result<[Vec<Tile>; 2], PositionError> {
    let bad = |reason: String| PositionError::bad_field(field, text, reason);
    let halves =
        text.split_once('/').filter(|(white, black)| !white.is_empty() && !black.is_empty());
    let (white, black) =
        halves.ok_or_else(|| bad("expected White's tiles or -, a /, and Black's".into()))?;
    let pile = |color: Color, letters: &str| -> Result<Vec<Tile>, PositionError> {
        let tile = |letter: char| match Piece::from_letter(letter) {
            Some(piece) if piece.color() == color && piece.kind() != Kind::King => {
                Ok(Some(piece.kind()))
            }
            None if letter == '?' && field != "lost" => Ok(None),
            _ => Err(bad(format!("{color} cannot have '{}' there", letter.escape_default()))),
        };
        if letters == "-" { Ok(Vec::new()) } else { letters.chars().map(tile).collect() }
    };
    Ok([pile(Color::White, white)?, pile(Color::Black, black)?])
}

fn checked_stock(
    table: &Table,
    color: Color,
    hand: &[Tile],
    deck: &[Tile],
    lost: &[Tile],
) -> Result<Stock, PositionError> {
    let impossible = |reason: String| Err(PositionError::Impossible(reason));
    if table.tiles(color, Kind::King) == 0 {
        return Err(PositionError::NoKing(color));
    }
    let total = table.side(color).count_ones() as usize + hand.len() + deck.len() + lost.len();
    if total != TILES_OWNED {
        return impossible(format!("{color}'s tiles add up to {total}, not {TILES_OWNED}"));
    }
    for kind in LOOSE_KINDS.into_iter().rev() {
        let loose = hand.iter().chain(deck).chain(lost).filter(|&&tile| tile == Some(kind)).count();
        if table.tiles(color, kind).count_ones() + loose as u32 > owned(kind) {
            return Err(too_many(color, kind));
        }
    }
    let held = hand.len() as u32;
    if held > HAND_SIZE || held < HAND_SIZE && !deck.is_empty() {
        return impossible(format!(
            "{color}'s hand has {held} tiles: a hand has {HAND_SIZE}, or fewer once its deck is empty"
        ));
    }
    Ok(Stock::new(hand, deck, lost))
}

/// Tiles in their owner's letter case; `-` for none.
pub fn letters(owner: Color, tiles: impl Iterator<Item = Tile>) -> String {
    let letter = |tile: Tile| tile.map_or('?', |kind| Piece::new(owner, kind).letter());
    Some(tiles.map(letter).collect::<String>())
        .filter(|text| !text.is_empty())
        .unwrap_or("-".into())
}

pub fn format(position: &Schachen) -> String {
    let pieces = position.pieces();
    let files = pieces.iter().map(|(point, _)| point.file);
    let (left, right) = files.fold((i32::MAX, i32::MIN), |(l, r), file| (l.min(file), r.max(file)));
    let (bottom, top) = (pieces[0].0.rank, pieces[pieces.len() - 1].0.rank);
    let mut text = String::new();
    let skip = |text: &mut String, run: i32| {
        if run > 0 {
            let _ = write!(text, "{run}");
        }
    };
    for rank in (bottom..=top).rev() {
        let mut file = left;
        for (point, piece) in pieces.iter().filter(|(point, _)| point.rank == rank) {
            skip(&mut text, point.file - file);
            text.push(piece.letter());
            file = point.file + 1;
        }
        skip(&mut text, right + 1 - file);
        text.push(if rank == bottom { ' ' } else { '/' });
    }
    let both = |pile: fn(Color, &Stock) -> String| {
        Color::ALL.map(|color| pile(color, position.stock(color))).join("/")
    };
    format!(
        "{text}{} {} {} {} {} {} {}",
        position.side.pick('w', 'b'),
        Point { file: left, rank: bottom },
        both(|color, stock| letters(color, stock.hand.tiles())),
        both(|color, stock| letters(color, stock.drawing_order())),
        both(|color, stock| letters(color, stock.lost.tiles())),
        position.clock,
        position.move_number,
    )
}
