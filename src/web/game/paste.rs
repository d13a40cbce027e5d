//! Pasted text as a game: PGN, a log of moves, or a position.

use super::deal;
use super::export;
use super::info::GameOver;
use crate::games::{Conventions, MoveError, Rules, StartOptions, Status, Variant};
use crate::record::pgn::{self, Fault, GameResult, Reason, Record, Tags};
use crate::record::{AnyGame, Epd, decode};
use crate::web::Refusal;
use crate::web::view::scene::Audience;

/// No position has more, with all the operations of an EPD line.
const MAX_POSITION_WORDS: usize = 1000;

const EXPECTED: &str = "Paste PGN, moves such as “1. e4 e5”, or a position such as a FEN.";

pub struct Pasted {
    /// With a `?` for each tile that the text does not show.
    pub seen: AnyGame,
    pub tags: Tags,
    result: Option<GameResult>,
    /// A sentence for each part of the text that was dropped, or may have been misread.
    pub remarks: Vec<String>,
}

impl Pasted {
    pub fn game(&self) -> AnyGame {
        deal::fill(&self.seen)
    }

    /// The ending that the text states, if the moves do not show it.
    pub fn ending(&self) -> Option<GameOver> {
        let stated = self.result.filter(|&result| result != GameResult::Unfinished);
        let winner = match stated.or_else(|| GameResult::parse(self.tags.get("Result")?))? {
            GameResult::Unfinished => return None,
            GameResult::DoubleForfeit => return Some(GameOver::new(None, "forfeit")),
            GameResult::Draw => None,
            GameResult::Win(winner) => Some(winner),
        };
        let reason = match (self.seen.status(), winner) {
            (Status::Checkmate, _) => return None,
            (Status::Ongoing, _) | (_, Some(_)) if self.tags.is_time_forfeit() => "time",
            (_, Some(_)) => "resignation",
            (Status::Ongoing, None) => "agreement",
            (_, None) => return None,
        };
        Some(GameOver::new(winner, reason))
    }

    /// The tags that say something of their own.
    pub fn known_tags(&self) -> Vec<(String, String)> {
        let says_something = |value: &str| value.contains(|c| !matches!(c, '?' | '.' | ' '));
        let tags = self
            .tags
            .iter()
            .filter(|(name, value)| !export::is_derived(name) && says_something(value));
        tags.map(|(name, value)| (name.into(), value.into())).collect()
    }
}

/// The text may be of any variant; `chosen` settles what it leaves open.
pub fn read(text: &str, chosen: Variant) -> Result<Pasted, Refusal> {
    let text = decode(text.as_bytes());
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let record = if first_word.contains("://") || first_word.starts_with("www.") {
        return Err(
            format!("This is a web address, and the board fetches nothing. {EXPECTED}").into()
        );
    } else if first_word.contains('/') && !first_word.starts_with(['[', '{', ';', '%']) {
        // A position begins with its rows, which no move or tag looks like.
        position_record(&text).map_err(|cause| format!("This position cannot be used: {cause}."))?
    } else {
        pgn::read_one(&text).map_err(|error| match error.line {
            Some(line) => format!("Line {line} cannot be read: {}.", error.reason),
            None => format!("There is no game in this text. {EXPECTED}"),
        })?
    };
    let played = record.variant(None).and_then(|implied| {
        let is_open = record.tags.is_empty() && implied == Variant::default();
        let first = play(&record, if is_open { chosen } else { implied });
        first.or_else(|fault| play(&record, implied).map_err(|other| later(fault, other, &record)))
    });
    played.map_err(|fault| explain(&fault, &record).into())
}

/// The fault of the game that the text fits for longer.
fn later(first: Fault, second: Fault, record: &Record) -> Fault {
    if is_at_first_word(&first, record) { second } else { first }
}

fn is_at_first_word(fault: &Fault, record: &Record) -> bool {
    record.tags.is_empty() && fault.at_move.as_deref() == Some("1.")
}

fn explain(fault: &Fault, record: &Record) -> String {
    let Fault { line, at_move, reason } = fault;
    match (reason, at_move) {
        (Reason::Move(MoveError::Unreadable(word)), _) if is_at_first_word(fault, record) => {
            format!("This is no game: it begins with “{word}” in line {line}. {EXPECTED}")
        }
        (_, Some(number)) => {
            format!("Move {number} {reason}. That is in line {line}; the moves before it are fine.")
        }
        (_, None) => format!("Line {line} cannot be read: {reason}."),
    }
}

fn position_record(text: &str) -> Result<Record, Refusal> {
    let words: Vec<_> = text.split_whitespace().take(MAX_POSITION_WORDS + 1).collect();
    if words.len() + text.matches([';', '"']).count() > MAX_POSITION_WORDS {
        return Err(format!("it is over the limit of {MAX_POSITION_WORDS} words").into());
    }
    let (mut record, line) = (Record::default(), words.join(" "));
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

fn play(record: &Record, variant: Variant) -> Result<Pasted, Fault> {
    with_rules!(variant, G => {
        let (setup, mut record) = (record.setup::<G>()?, record.clone());
        // A bare log may come from any deal.
        if setup.is_none() && Conventions::of(variant).is_dealt {
            record.tags.set("FEN", Audience::Both.view(&G::start(StartOptions::default())).fen());
        }
        let dropped = setup.into_iter().flat_map(|setup| setup.dropped);
        let doubt = record.doubt.iter().map(|doubt| format!("line {}: {doubt}", doubt.line));
        Ok(Pasted {
            seen: record.play::<G>()?.into(),
            remarks: dropped.chain(doubt).collect(),
            tags: record.tags,
            result: record.result,
        })
    })
}
