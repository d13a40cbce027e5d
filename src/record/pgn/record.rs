//! A game as it was written, and how its main line becomes a game by the rules.

use super::start::is_chess960;
use super::tokens::NULL_MOVE;
use super::words::Words;
use super::{Fault, GameResult, Reason, Tags};
use crate::board::cpu::{AnyCpu, Cpu};
use crate::games::{Conventions, Legal, MoveError, Rules, StartOptions, Status};
use crate::record::TypedGame;
use crate::record::game::status_after;

/// The words of one game, not yet judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The game's place in its file, from 1.
    pub number: usize,
    /// The line in which it begins.
    pub line: usize,
    /// The bytes of that line before its first tag or move.
    pub column: usize,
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
    #[cfg(feature = "internals")]
    pub fn play<G: Rules>(&self) -> Result<TypedGame<G>, Fault> {
        let (before_passes, game) = self.play_with_passes()?;
        let Some(first) = before_passes.first() else { return Ok(game) };
        let line = self.moves.iter().nth(first.moves().len()).map_or(self.line, |(_, line)| line);
        Err(fault_at(line, first.position(), Reason::NullMove))
    }

    /// Plays the moves, where a null move passes the turn. That gives the part of the game before
    /// each null move, and the part after the last.
    pub fn play_with_passes<G: Rules>(&self) -> Result<Parts<G>, Fault> {
        self.try_starts(|start: G| {
            let (mut before_passes, mut game) = (Vec::new(), TypedGame::new(start.clone()));
            self.follow(start, |mv, after| {
                let Some(mv) = mv else {
                    before_passes.push(std::mem::replace(&mut game, TypedGame::new(after.clone())));
                    return Ok(());
                };
                game.play(mv)
            })?;
            Ok((before_passes, game))
        })
    }

    /// The last position of the main line, and its status. This is quicker than keeping the game.
    pub fn end<G: Rules>(&self) -> Result<(G, Status), Fault> {
        self.try_starts(|start: G| {
            let mut keys = Vec::with_capacity(self.moves.len() + 1);
            keys.push(start.key());
            let end = self.follow(start, |mv, after| {
                if mv.is_none() {
                    keys.clear();
                }
                keys.push(after.key());
                Ok(())
            })?;
            let status = status_after(&end, keys.into_iter().rev().skip(1));
            Ok((end, status))
        })
    }

    /// The position from which the main line can be played.
    pub(super) fn start<G: Rules>(&self) -> Result<G, Fault> {
        self.try_starts(|start: G| self.follow(start.clone(), |_, _| Ok(())).map(|_| start))
    }

    /// Calls `play` with the game's start. Its fault comes with the number of plies before it.
    fn try_starts<G: Rules, T>(
        &self,
        play: impl Fn(G) -> Result<T, (usize, Fault)>,
    ) -> Result<T, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if let Some(setup) = self.setup()? {
            return play(setup.position).map_err(|(_, fault)| fault);
        }
        let options = StartOptions { chess960: self.is_tagged_chess960(), ..Default::default() };
        // With no position given, a sliding-gap game began with whichever gap its moves fit.
        let attempt = play(G::start(options)).or_else(|first| {
            let second = play(G::start(StartOptions { gap_start: 7, ..options }));
            second.map_err(|second| if second.0 > first.0 { second } else { first })
        });
        attempt.map_err(|(_, fault)| fault)
    }

    /// Visits each move, or none for a null move, with the position after it. Gives the last one.
    fn follow<G: Rules>(
        &self,
        mut position: G,
        mut visit: impl FnMut(Option<G::Move>, &G) -> Result<(), MoveError>,
    ) -> Result<G, (usize, Fault)> {
        with_narrow_cpu!(AnyCpu::best(), cpu => cpu.run(#[inline(always)] || {
            for (ply, (text, line)) in self.moves.iter().enumerate() {
                let blame = |at: &G, error: MoveError| (ply, fault_at(line, at, error.into()));
                let mv = read_move(&position, text).map_err(|error| blame(&position, error))?;
                match mv { Some(mv) => position.play_in_place(mv, Legal), None => position = after_pass(&position).map_err(|error| blame(&position, error))?, }
                visit(mv, &position).map_err(|error| blame(&position, error))?;
            }
            Ok(position)
        }))
    }

    /// Whether a reader that starts at its line and column finds all of it.
    pub fn begins_in_its_place(&self) -> bool {
        let has_preface = || self.annotations.iter().next().is_some_and(|(_, it)| it.plies == 0);
        !self.tags.is_empty() || self.fault.is_none() && !has_preface()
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
#[inline(always)]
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
