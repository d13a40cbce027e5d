//! Pasted text as a game: PGN, a log of moves, or a position.

use std::borrow::Cow;
use std::path::Path;

use super::export;
use crate::games::{Conventions, MoveError, Rules, StartOptions, Variant};
use crate::record::pgn::{Fault, NodeId, Reader, Reason, Record, Step, Tree, Wanted};
use crate::record::{AnyGame, Epd, FileError, Lines};
use crate::web::Refusal;
use crate::web::view::scene::Audience;

/// No position has more, with all the operations of an EPD line.
const MAX_POSITION_WORDS: usize = 1000;

const EXPECTED: &str = "Paste PGN, moves such as “1. e4 e5”, or a position such as a FEN.";

pub struct Pasted {
    /// With a `?` for each tile that the text does not show.
    pub tree: Tree,
    /// What was dropped of the starting position.
    dropped: Vec<String>,
}

impl Pasted {
    /// `chosen` settles the variant if the record leaves it open.
    pub fn of(record: &Record, chosen: Variant) -> Result<Self, Fault> {
        let implied = record.variant(None)?;
        let is_open = record.tags.is_empty() && implied == Variant::default();
        if !is_open || chosen == implied {
            return play(record, implied);
        }
        play(record, chosen)
            .or_else(|fault| play(record, implied).map_err(|other| later(fault, other, record)))
    }

    /// What was dropped of the text, or may have been misread. `earlier` lines came before it.
    pub fn remarks(&self, earlier: usize) -> Option<String> {
        let doubt = |doubt: &Fault| format!("line {}: {doubt}", earlier + doubt.line);
        let doubts = self.tree.warnings().iter().map(doubt);
        let all: Vec<_> = self.dropped.iter().cloned().chain(doubts).collect();
        (!all.is_empty()).then(|| all.join("; "))
    }

    /// Whether there is more to it than a start, a main line and a result.
    pub fn is_annotated(&self) -> bool {
        let tree = &self.tree;
        let has_notes = |id: NodeId| !(tree[id].comments.is_empty() && tree[id].nags.is_empty());
        let around =
            [&tree.comments_before_tags, &tree.comments_after_result, &tree.comments_after_game];
        export::own_tags(&tree.tags).next().is_some()
            || around.iter().any(|comments| !comments.is_empty())
            || has_notes(NodeId::ROOT)
            || tree.walk().any(|step| Step::as_move(step).is_none_or(has_notes))
    }
}

pub fn reader(text: &str) -> Reader<'_> {
    let lines = Lines::new(text.as_bytes(), Path::new("the text"));
    Reader::of(Wanted::Everything, lines.with_encoding(Some(encoding_rs::UTF_8)))
}

pub fn has_several_games(text: &str) -> bool {
    let mut reader = reader(text);
    !is_position(text) && (0..2).all(|_| matches!(reader.next_game(), Ok(Some(_))))
}

fn first_word(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').split_whitespace().next().unwrap_or_default()
}

/// A position begins with its rows, which no move or tag looks like.
fn is_position(text: &str) -> bool {
    first_word(text).contains('/') && !first_word(text).starts_with(['[', '{', ';', '%'])
}

/// The first game of a text of any variant; `chosen` settles what it leaves open.
pub fn read(text: &str, chosen: Variant) -> Result<Pasted, Refusal> {
    let text = text.trim_start_matches('\u{feff}');
    let record = if first_word(text).contains("://") || first_word(text).starts_with("www.") {
        return Err(
            format!("This is a web address, and the board fetches nothing. {EXPECTED}").into()
        );
    } else if is_position(text) {
        position_record(text).map_err(|cause| format!("This position cannot be used: {cause}."))?
    } else {
        let first = reader(text).next_game().map_err(|error| unreadable(&error, 0))?;
        first.ok_or_else(|| format!("There is no game in this text. {EXPECTED}"))?
    };
    Pasted::of(&record, chosen).map_err(|fault| explain(&fault, &record, 0).into())
}

/// `earlier` lines came before the text that was read.
pub fn unreadable(error: &FileError, earlier: usize) -> String {
    format!("Line {} cannot be read: {}.", earlier + error.line.unwrap_or(1), error.reason)
}

/// The fault of the game that the text fits for longer.
fn later(first: Fault, second: Fault, record: &Record) -> Fault {
    if is_at_first_word(&first, record) { second } else { first }
}

fn is_at_first_word(fault: &Fault, record: &Record) -> bool {
    record.tags.is_empty() && fault.at_move.as_deref() == Some("1.")
}

/// `earlier` lines came before the text that was read.
pub fn explain(fault: &Fault, record: &Record, earlier: usize) -> String {
    let (Fault { at_move, reason, .. }, line) = (fault, earlier + fault.line);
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
        let (setup, mut record) = (record.setup::<G>()?, Cow::Borrowed(record));
        // A bare log may come from any deal.
        if setup.is_none() && Conventions::of(variant).is_dealt {
            let start = Audience::Both.view(&G::start(StartOptions::default()));
            record.to_mut().tags.set("FEN", start.fen());
        }
        let dropped = setup.into_iter().flat_map(|setup| setup.dropped).collect();
        Ok(Pasted { tree: record.tree(variant)?, dropped })
    })
}

/// A tree from the text that it was written as.
pub fn read_tree(text: &str) -> Result<Tree, Refusal> {
    let record = reader(text).next_game()?.ok_or("there is no game in it")?;
    Ok(record.tree(record.variant(None)?)?)
}
