//! A game as it was written, and how its main line becomes a game by the rules.

use super::start::is_chess960;
use super::tokens::NULL_MOVE;
use super::words::Words;
use super::{Fault, GameResult, Reason, Tags};
use crate::games::{Conventions, MoveError, Rules, StartOptions};
use crate::record::TypedGame;

/// The words of one game, not yet judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The game's place in its file, from 1.
    pub number: usize,
    /// The line in which it begins.
    pub line: usize,
    pub tags: Tags,
    /// The text and the line of each move of the main line.
    pub moves: Words<usize>,
    /// The result that ends the moves, if one does.
    pub result: Option<GameResult>,
    /// The first thing in the text that is not PGN.
    pub fault: Option<Fault>,
    /// The first thing that is PGN, but may not be what was meant.
    pub doubt: Option<Fault>,
    /// Whether any move has a `[` or an `@`, and so may imply a variant.
    pub(super) has_odd_moves: bool,
    /// These four are empty unless everything was wanted.
    pub(super) annotations: Words<Annotation>,
    pub(super) comments_before_tags: Vec<String>,
    pub(super) comments_after_result: Vec<String>,
    pub(super) comments_after_game: Vec<String>,
}

/// A word or a comment that stands between the moves of the main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Annotation {
    pub kind: AnnotationKind,
    /// How many moves of the main line come before it.
    pub plies: u32,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AnnotationKind {
    Comment,
    Nag,
    Signs,
    /// The rest make up variations.
    Open,
    Number,
    Move,
    Close,
}

type Parts<G> = (Vec<TypedGame<G>>, TypedGame<G>);

impl Record {
    /// Plays the moves by the rules of `G`. A null move is a fault, since no game can hold it.
    pub fn play<G: Rules>(&self) -> Result<TypedGame<G>, Fault> {
        let (before_passes, game) = self.play_with_passes()?;
        let Some(first) = before_passes.first() else { return Ok(game) };
        let line = self.moves.iter().nth(first.moves().len()).map_or(self.line, |(_, line)| line);
        Err(fault_at(line, first.position(), Reason::NullMove))
    }

    /// As [`Self::play`], but a null move passes the turn. That gives the part of the game before
    /// each null move, and the part after the last.
    pub fn play_with_passes<G: Rules>(&self) -> Result<Parts<G>, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if let Some(setup) = self.setup()? {
            return self.play_from(setup.position).map_err(|(_, fault)| fault);
        }
        let options = StartOptions { chess960: self.is_tagged_chess960(), ..Default::default() };
        // With no position given, a sliding-gap game began with whichever gap its moves fit.
        let attempt = self.play_from(G::start(options)).or_else(|first| {
            let second = self.play_from(G::start(StartOptions { gap_start: 7, ..options }));
            second.map_err(|second| if second.0 > first.0 { second } else { first })
        });
        attempt.map_err(|(_, fault)| fault)
    }

    /// A fault comes with the number of plies before it.
    fn play_from<G: Rules>(&self, start: G) -> Result<Parts<G>, (usize, Fault)> {
        let (mut before_passes, mut game) = (Vec::new(), TypedGame::new(start));
        for (ply, (text, line)) in self.moves.iter().enumerate() {
            let played = read_move(game.position(), text).and_then(|mv| {
                let Some(mv) = mv else {
                    let next = TypedGame::new(after_pass(game.position())?);
                    before_passes.push(std::mem::replace(&mut game, next));
                    return Ok(());
                };
                game.play(mv)
            });
            played.map_err(|error| (ply, fault_at(line, game.position(), error.into())))?;
        }
        Ok((before_passes, game))
    }

    /// Takes up to `count` comments from the start of the annotations.
    pub(super) fn take_comments(&mut self, count: usize) -> Vec<String> {
        let is_comment = |it: &Annotation| it.kind == AnnotationKind::Comment && it.plies == 0;
        let leading = self.annotations.iter().take(count).take_while(|(_, it)| is_comment(it));
        let comments: Vec<String> = leading.map(|(text, _)| text.into()).collect();
        self.annotations.remove_first(comments.len());
        comments
    }
}

pub(super) fn fault_at<G: Rules>(line: usize, position: &G, reason: Reason) -> Fault {
    let dots = position.side_to_move().pick(".", "...");
    Fault { line, at_move: Some(format!("{}{dots}", position.move_number())), reason }
}

/// The move that a word of a record names; none for a null move.
#[inline]
pub(super) fn read_move<G: Rules>(position: &G, text: &str) -> Result<Option<G::Move>, MoveError> {
    if text == NULL_MOVE {
        return Ok(None);
    }
    position.parse_san(text.strip_suffix(',').unwrap_or(text)).map(Some)
}

/// No game's rules know a pass, so it is made in the position's text. It counts as a quiet move.
pub(super) fn after_pass<G: Rules>(position: &G) -> Result<G, MoveError> {
    let Conventions { fields_before_counters, en_passant_field, .. } = Conventions::of(G::VARIANT);
    let side = position.side_to_move();
    let mut fields: Vec<_> = position.fen().split(' ').map(String::from).collect();
    fields[1] = side.pick("b", "w").into();
    if let Some(field) = en_passant_field {
        fields[field] = "-".into();
    }
    fields[fields_before_counters] = (position.halfmove_clock() + 1).to_string();
    fields[fields_before_counters + 1] = (position.move_number() + side.pick(0, 1)).to_string();
    let parsed = G::parse(&fields.join(" "), is_chess960(position));
    parsed.map(|parsed| parsed.position).map_err(|e| MoveError::illegal(NULL_MOVE, e.to_string()))
}
