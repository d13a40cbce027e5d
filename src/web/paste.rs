//! Pasted text as a game to go on from: PGN, a log of moves, or a position.

use rand::seq::SliceRandom;

use super::Refusal;
use super::game_text::GameText;
use super::scene::Audience;
use crate::board::{Color, Kind, Piece};
use crate::games::schachen::{Schachen, Tile};
use crate::games::{Rules, StartOptions, Variant};
use crate::record::pgn::{self, Record};
use crate::record::{AnyGame, Epd, Game, decode};

pub struct Pasted {
    pub game: AnyGame,
    /// A sentence for each claim of the position that its board contradicts.
    pub dropped: Vec<String>,
}

/// The text may be of any variant; `chosen` settles what it leaves open.
pub fn read(text: &str, chosen: Variant) -> Result<Pasted, Refusal> {
    let text = decode(text.as_bytes());
    let text = text.trim();
    let record = if is_position(text) { position_record(text)? } else { pgn::read_one(text)? };
    let implied = record.variant(None)?;
    if record.tags.is_empty() && implied == Variant::Chess {
        play(&record, chosen).or_else(|error| play(&record, implied).map_err(|_| error))
    } else {
        play(&record, implied)
    }
}

/// A position begins with its rows, which no move or tag looks like.
fn is_position(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    first_word.contains('/') && !first_word.starts_with(['[', '{', ';', '%'])
}

fn position_record(text: &str) -> Result<Record, Refusal> {
    let mut record = Record::default();
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    record.tags.set("FEN", line.as_str());
    let variant = record.variant(None)?;
    let position = match Epd::parse(&line, variant) {
        Some(epd) if line.contains(';') => epd.position,
        _ => line,
    };
    // A fault is told of the position itself, and not of a tag that the player never wrote.
    AnyGame::parse(variant, &position, false)?;
    record.tags.set("FEN", position);
    Ok(record)
}

fn play(record: &Record, variant: Variant) -> Result<Pasted, Refusal> {
    if variant == Variant::Schachen {
        return Ok(Pasted { game: play_schachen(record.clone())?, dropped: Vec::new() });
    }
    with_rules!(variant, G => {
        let dropped = record.setup::<G>()?.map(|setup| setup.dropped).unwrap_or_default();
        Ok(Pasted { game: record.play::<G>()?.into(), dropped })
    })
}

fn play_schachen(mut record: Record) -> Result<AnyGame, Refusal> {
    // A bare log, as Copy gives it, may come from any deal.
    if record.setup::<Schachen>()?.is_none() {
        let unknown_deal = Audience::Both.view(&Schachen::start(StartOptions::default()));
        record.tags.set("FEN", unknown_deal.text());
    }
    let seen = record.play::<Schachen>()?;
    GameText { start: deal(&seen), ..GameText::of(&seen.into()) }.play(Variant::Schachen)
}

/// The start of a game that was written down as one player saw it, with each `?` dealt at random
/// in a way that fits the drops.
fn deal(seen: &Game<Schachen>) -> String {
    let [white, black] = Color::ALL.map(|owner| {
        let letters: String =
            deal_to(seen, owner).into_iter().map(|kind| Piece::new(owner, kind).letter()).collect();
        let (hand, deck) = letters.split_at(seen.start().stock(owner).hand.size() as usize);
        [hand, deck].map(|pile| if pile.is_empty() { "-" } else { pile }.to_owned())
    });
    let start = seen.start().text();
    let mut fields: Vec<_> = start.split(' ').map(str::to_owned).collect();
    fields.splice(3..5, [0, 1].map(|pile| format!("{}/{}", white[pile], black[pile])));
    fields.join(" ")
}

/// A player's first hand, and then their deck from the top.
fn deal_to(seen: &Game<Schachen>, owner: Color) -> Vec<Kind> {
    let (stock, table) = (seen.start().stock(owner), seen.start().table());
    let mut tiles: Vec<Tile> = stock.hand.tiles().chain(stock.drawing_order()).collect();
    let copies = |kind| std::iter::repeat_n(kind, stock.unseen(table, owner, kind) as usize);
    let mut unseen: Vec<_> =
        Kind::ALL.into_iter().filter(|&it| it != Kind::King).flat_map(copies).collect();

    let mut draws = 0..tiles.len();
    let mut hand: Vec<_> = draws.by_ref().take(stock.hand.size() as usize).collect();
    let own_turns = seen.history().filter(|(position, _)| position.side_to_move() == owner);
    for kind in own_turns.filter_map(|(_, mv)| Some(mv.drop?.kind)) {
        let held = |tile: Tile| hand.iter().position(|&index| tiles[index] == tile);
        let Some(place) = held(Some(kind)).or_else(|| held(None)) else { break };
        if tiles[hand.remove(place)].replace(kind).is_none()
            && let Some(used) = unseen.iter().position(|&it| it == kind)
        {
            unseen.remove(used);
        }
        hand.extend(draws.next());
    }
    unseen.shuffle(&mut rand::rng());
    tiles.into_iter().filter_map(|tile| tile.or_else(|| unseen.pop())).collect()
}
