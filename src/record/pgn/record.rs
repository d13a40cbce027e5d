//! A game as it was written, and how it becomes a game by the rules.

use std::fmt;

use super::tokens::NULL_MOVE;
use super::{GameResult, Tags};
use crate::games::{Conventions, MoveError, Parsed, Rules, StartOptions, Variant, excerpt};
use crate::record::TypedGame;

/// The tags and the main line of one game, not yet judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The game's place in its file, from 1.
    pub number: usize,
    /// The line in which it begins.
    pub line: usize,
    pub tags: Tags,
    /// The text and the line of each move.
    pub moves: Vec<(String, usize)>,
    /// What is written before the first move and after each, if the reader was to keep that.
    pub asides: Vec<String>,
    /// The result that ends the moves, if one does.
    pub result: Option<GameResult>,
    /// The first thing in the text that is not PGN.
    pub fault: Option<Fault>,
    /// The first thing that is PGN, but may not be what was meant.
    pub doubt: Option<Fault>,
}

type Parts<G> = (Vec<TypedGame<G>>, TypedGame<G>);

/// Why a record is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub line: usize,
    /// The number of the move, as in `12.` or `12...`.
    pub at_move: Option<String>,
    pub reason: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.at_move {
            Some(number) => write!(f, "move {number} {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

impl Record {
    /// The variant that the tag names, or else `untagged`, or else the one that the text implies.
    pub fn variant(&self, untagged: Option<Variant>) -> Result<Variant, Fault> {
        let name = self.variant_tag();
        match name.as_str() {
            "" | "fromposition" => Ok(untagged.unwrap_or_else(|| self.implied_variant())),
            "normal" | "classical" | "standardchess" | "orthodox" => Ok(Variant::Chess),
            "slidinggap" | "slidinggapchess" => Ok(Variant::SlidingGap),
            _ if self.is_tagged_chess960() => Ok(Variant::Chess),
            _ => name.parse().map_err(|error| self.fault_in_tags("Variant", error)),
        }
    }

    /// In lower case, with letters and digits only.
    fn variant_tag(&self) -> String {
        let tag = self.tags.get("Variant").unwrap_or_default();
        tag.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
    }

    fn is_tagged_chess960(&self) -> bool {
        let names = ["960", "fischerandom", "fischerrandom", "frc", "dfrc", "freestyle"];
        names.contains(&self.variant_tag().replace("chess", "").as_str())
    }

    fn fen(&self) -> Option<&str> {
        self.tags.get("FEN").filter(|fen| !fen.trim().is_empty())
    }

    fn implied_variant(&self) -> Variant {
        let is_claimed_by = |variant: &Variant| {
            let Conventions { claims_position, claims_move, .. } = Conventions::of(*variant);
            self.fen()
                .map_or_else(|| self.moves.iter().any(|mv| claims_move(&mv.0)), claims_position)
        };
        Variant::ALL.iter().copied().find(is_claimed_by).unwrap_or_default()
    }

    /// The position of the `FEN` tag. Castling rights that only Chess960 allows imply Chess960.
    pub fn setup<G: Rules>(&self) -> Result<Option<Parsed<G>>, Fault> {
        let Some(fen) = self.fen() else { return Ok(None) };
        let parse = |chess960| G::parse(fen, chess960).map_err(|e| self.fault_in_tags("FEN", e));
        let parsed = parse(self.is_tagged_chess960())?;
        if parsed.dropped.is_empty() {
            return Ok(Some(parsed));
        }
        let shuffled = parse(true)?;
        Ok(Some(if shuffled.dropped.len() < parsed.dropped.len() { shuffled } else { parsed }))
    }

    /// Plays the moves by the rules of `G`. A null move is a fault, since no game can hold it.
    pub fn play<G: Rules>(&self) -> Result<TypedGame<G>, Fault> {
        let (before_passes, game) = self.play_with_passes()?;
        let Some(first) = before_passes.first() else { return Ok(game) };
        let reason = "is a null move, after which no game can go on";
        Err(self.fault_at(first.moves().len(), first.position(), reason))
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
        for (ply, (text, _)) in self.moves.iter().enumerate() {
            let played = if text == NULL_MOVE {
                let next = after_pass(game.position()).map(TypedGame::new);
                next.map(|next| before_passes.push(std::mem::replace(&mut game, next)))
            } else {
                let mv = game.position().parse_san(text.trim_end_matches(','));
                mv.and_then(|mv| game.play(mv))
            };
            played.map_err(|error| (ply, self.fault_at(ply, game.position(), error)))?;
        }
        Ok((before_passes, game))
    }

    fn fault_at<G: Rules>(&self, ply: usize, position: &G, reason: impl fmt::Display) -> Fault {
        let dots = position.side_to_move().pick(".", "...");
        let at_move = Some(format!("{}{dots}", position.move_number()));
        Fault { line: self.moves[ply].1, at_move, reason: reason.to_string() }
    }

    fn fault_in_tags(&self, name: &str, reason: impl fmt::Display) -> Fault {
        let value = excerpt(self.tags.get(name).unwrap_or_default());
        let reason = format!("tag [{name} \"{value}\"]: {reason}");
        Fault { line: self.line, at_move: None, reason }
    }
}

/// No game's rules know a pass, so it is made in the position's text. It counts as a quiet move.
fn after_pass<G: Rules>(position: &G) -> Result<G, MoveError> {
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

pub(super) fn is_chess960<G: Rules>(position: &G) -> bool {
    Conventions::of(G::VARIANT).has_chess960
        && G::parse(&position.fen(), true).is_ok_and(|parsed| parsed.position == *position)
}
