//! The variant and the starting position of a record.

use super::{Fault, Reason, Record, Tags};
use crate::games::{Conventions, Parsed, Rules, StartOptions, Variant, excerpt};
use crate::record::parse_implying_chess960;

/// Other programs' names for games by the rules of chess. The `wild` ones are the chess servers'
/// games from other positions.
#[rustfmt::skip]
const NAMES_OF_CHESS: [&str; 23] = [
    "normal", "classical", "standardchess", "orthodox", "bullet", "lightning", "blitz", "rapid",
    "untimed", "odds", "oddschess", "thematic", "shuffle", "nocastle", "wild0", "wild1", "wild2",
    "wild3", "wild4", "wild5", "wild7", "wild8", "wild8a",
];
/// Without the word "chess".
const NAMES_OF_CHESS960: [&str; 8] =
    ["960", "fischerandom", "fischerrandom", "frc", "dfrc", "freestyle", "wildfr", "wild22"];

impl Record {
    /// The variant that the tag names, or else `untagged`, or else the one that the text implies.
    pub fn variant(&self, untagged: Option<Variant>) -> Result<Variant, Fault> {
        let name = self.variant_tag();
        match name.as_str() {
            "" | "fromposition" => Ok(untagged.unwrap_or_else(|| self.implied_variant())),
            "slidinggap" | "slidinggapchess" => Ok(Variant::SlidingGap),
            name if NAMES_OF_CHESS.contains(&name) || self.is_tagged_chess960() => {
                Ok(Variant::Chess)
            }
            name => name.parse().map_err(|error| {
                let value = excerpt(self.tags.get("Variant").unwrap_or_default());
                Fault::in_line(self.line, Reason::Variant(value, error))
            }),
        }
    }

    /// In lower case, with letters and digits only.
    fn variant_tag(&self) -> String {
        let Some(tag) = self.tags.get("Variant") else { return String::new() };
        tag.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
    }

    pub(super) fn is_tagged_chess960(&self) -> bool {
        self.tags.get("Variant").is_some()
            && NAMES_OF_CHESS960.contains(&self.variant_tag().replace("chess", "").as_str())
    }

    fn fen(&self) -> Option<&str> {
        self.tags.get("FEN").filter(|fen| !fen.trim().is_empty())
    }

    fn implied_variant(&self) -> Variant {
        let is_claimed_by = |variant: &Variant| {
            let Conventions { claims_position, claims_move, .. } = Conventions::of(*variant);
            self.fen().map_or_else(
                || self.has_odd_moves && self.moves.iter().any(|(text, _)| claims_move(text)),
                claims_position,
            )
        };
        Variant::ALL.iter().copied().find(is_claimed_by).unwrap_or_default()
    }

    /// The position of the `FEN` tag. Castling rights that only Chess960 allows imply Chess960.
    pub fn setup<G: Rules>(&self) -> Result<Option<Parsed<G>>, Fault> {
        let Some(fen) = self.fen() else { return Ok(None) };
        let blame =
            |error| Fault::in_line(self.line, Reason::Position(excerpt(fen), Box::new(error)));
        let (parsed, _) = parse_implying_chess960(fen, self.is_tagged_chess960()).map_err(blame)?;
        Ok(Some(parsed))
    }
}

/// Sets the tags that say which game is played from where. Chess from its usual start needs none.
pub fn describe_start<G: Rules>(start: &G, tags: &mut Tags) {
    if !Conventions::of(G::VARIANT).has_one_start {
        tags.set("Variant", G::VARIANT.name());
    } else if is_chess960(start) {
        tags.set("Variant", "Chess960");
    } else if *start == G::start(StartOptions::default()) {
        return;
    }
    tags.set("SetUp", "1");
    tags.set("FEN", start.fen());
}

pub fn is_chess960<G: Rules>(position: &G) -> bool {
    Conventions::of(G::VARIANT).has_chess960
        && G::parse(&position.fen(), true).is_ok_and(|parsed| parsed.position == *position)
}
