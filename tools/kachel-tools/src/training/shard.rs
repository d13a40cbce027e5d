//! Saved self-play games, many to a file.
//!
//! After a mark, a shard has for each game: White's half points (u8), the start as text (u16 length),
//! the plies (u16 count; each the move's place among the legal ones, u16, and its score for White,
//! i16, the least of which means none), and the last position's key (u64), which shows any damage.
//! Numbers are little-endian.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kachel::internals::games::Rules;

pub const EXTENSION: &str = "games";
const MARK: &[u8] = b"Kachel games 1\n";
const NO_SCORE: i16 = i16::MIN;

#[derive(Debug, PartialEq)]
pub struct Record<G: Rules> {
    pub start: G,
    /// With their scores for White. A move that had no search of its own has none.
    pub moves: Vec<(G::Move, Option<i32>)>,
    pub white_half_points: u8,
}

pub fn encode<G: Rules>(records: &[Record<G>]) -> Vec<u8> {
    let mut bytes = MARK.to_vec();
    for Record { start, moves, white_half_points } in records {
        // The order of the moves may depend on how a position came about, and a reader has only its text.
        let text = start.fen();
        let mut position = G::parse(&text, true).expect("a position's text is valid").position;
        bytes.push(*white_half_points);
        bytes.extend((text.len() as u16).to_le_bytes());
        bytes.extend(text.bytes());
        bytes.extend((moves.len() as u16).to_le_bytes());
        for &(mv, score) in moves {
            let place = position.legal_moves().iter().position(|&legal| legal == mv);
            bytes.extend((place.expect("a played move is legal") as u16).to_le_bytes());
            bytes.extend(score.map_or(NO_SCORE, |score| score as i16).to_le_bytes());
            position = position.play(mv);
        }
        bytes.extend(position.key().to_le_bytes());
    }
    bytes
}

pub fn read<G: Rules>(path: &Path) -> Result<Vec<Record<G>>> {
    let records = std::fs::read(path).map_err(Into::into).and_then(|bytes| decode(&bytes));
    records.with_context(|| format!("cannot read {}", path.display()))
}

fn decode<G: Rules>(bytes: &[u8]) -> Result<Vec<Record<G>>> {
    let mut rest = bytes.strip_prefix(MARK).context("it is no shard")?;
    let mut records = Vec::new();
    while !rest.is_empty() {
        records.push(take_game(&mut rest).with_context(|| format!("game {}", records.len() + 1))?);
    }
    Ok(records)
}

fn take_game<G: Rules>(rest: &mut &[u8]) -> Result<Record<G>> {
    let [white_half_points @ 0..=2] = take(rest)? else { bail!("it has no result") };
    let text_bytes = u16::from_le_bytes(take(rest)?).into();
    let text = rest.split_off(..text_bytes).context("it is cut short")?;
    let start = G::parse(str::from_utf8(text)?, true)?.position;
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for _ in 0..u16::from_le_bytes(take(rest)?) {
        let place = usize::from(u16::from_le_bytes(take(rest)?));
        let mv = *position.legal_moves().get(place).context("a move is not legal")?;
        let score = i16::from_le_bytes(take(rest)?);
        moves.push((mv, (score != NO_SCORE).then_some(score.into())));
        position = position.play(mv);
    }
    ensure!(u64::from_le_bytes(take(rest)?) == position.key(), "its moves are damaged");
    Ok(Record { start, moves, white_half_points })
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N]> {
    Ok(rest.split_off(..N).context("it is cut short")?.try_into()?)
}

#[cfg(test)]
mod tests {
    use kachel::internals::games::Searchable;
    use kachel::internals::games::chess::Chess;
    use kachel::internals::record::opening::random_opening;
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    fn game() -> Vec<Record<Chess>> {
        let start = Chess::parse("r3k3/8/8/8/8/8/4P3/4K2R w Kq - 0 1", false).unwrap().position;
        let mut position = start.clone();
        let moves = [("e1g1", 31), ("e8c8", -25), ("e2e4", 30_000)].map(|(text, score)| {
            let mv = position.parse_uci(text).unwrap();
            position = position.play(mv);
            (mv, Some(score))
        });
        vec![Record { start, moves: moves.to_vec(), white_half_points: 2 }]
    }

    #[test]
    fn games_from_random_openings_survive_in_every_variant() {
        fn survives<G: Searchable>() {
            let mut random = StdRng::seed_from_u64(1);
            for score in [Some(7), None].repeat(25) {
                let start = random_opening::<G>(&mut random);
                let moves = vec![(*start.legal_moves().choose(&mut random).unwrap(), score)];
                let records = decode::<G>(&encode(&[Record {
                    start,
                    moves: moves.clone(),
                    white_half_points: 1,
                }]));
                assert_eq!(records.unwrap()[0].moves, moves);
            }
        }
        for &variant in kachel::Variant::ALL {
            kachel::with_rules!(variant, G => survives::<G>());
        }
    }

    #[test]
    fn a_shard_that_is_cut_short_or_has_another_move_is_refused() {
        let mut bytes = encode(&game());
        for len in (0..bytes.len()).filter(|&len| len != MARK.len()) {
            assert!(decode::<Chess>(&bytes[..len]).is_err(), "{len}");
        }
        let last_move = bytes.len() - 12;
        bytes[last_move] ^= 1;
        assert_eq!(
            format!("{:#}", decode::<Chess>(&bytes).unwrap_err()),
            "game 1: its moves are damaged"
        );
    }
}
