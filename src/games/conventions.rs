//! What records and the referee must know of a game besides its rules.

use super::{MoveParts, Variant};

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Conventions {
    pub has_chess960: bool,
    /// Whether what is known of endings in chess holds: tablebases, and which pieces can mate.
    pub has_chess_endings: bool,
    /// Whether `startpos`, and a record with no `FEN` tag, always mean the same position.
    pub has_one_start: bool,
    /// Whether a start that is drawn at random is new enough to be an opening.
    pub is_dealt: bool,
    /// The referee's starts, where random ones would say little of the players: a position a line,
    /// perhaps with `moves` after it.
    pub chosen_starts: Option<&'static str>,
    /// How many fields of a position's text stand before the two counters.
    pub fields_before_counters: usize,
    pub en_passant_field: Option<usize>,
    /// Whether a word after the counters may be one more field.
    pub is_extra_field: fn(&str) -> bool,
    /// Whether a position's text can only be of this game.
    pub claims_position: fn(&str) -> bool,
    /// Whether a move of a record can only be of this game.
    pub claims_move: fn(&str) -> bool,
    /// Whether an engine must be told its view anew after a move, since a move list cannot tell it
    /// all that it now knows. No earlier position can come back after such a move.
    pub renews_view: fn(&MoveParts) -> bool,
}

const CHESS: Conventions = Conventions {
    has_chess960: true,
    has_chess_endings: true,
    has_one_start: true,
    is_dealt: false,
    chosen_starts: None,
    fields_before_counters: 4,
    en_passant_field: Some(3),
    is_extra_field: |_| false,
    claims_position: |_| false,
    claims_move: |_| false,
    renews_view: |_| false,
};

const SLIDING_GAP: Conventions = Conventions {
    has_chess960: false,
    has_chess_endings: false,
    has_one_start: false,
    chosen_starts: Some(include_str!("../../books/sliding-gap-odds.epd")),
    // A list of pawns.
    is_extra_field: |word| {
        word.as_bytes().chunks(2).all(|s| matches!(s, [b'a'..=b'h', b'1'..=b'8']))
    },
    claims_position: |text| text.contains('*'),
    claims_move: |text| text.starts_with('['),
    ..CHESS
};

const SCHACHEN: Conventions = Conventions {
    has_chess960: false,
    has_chess_endings: false,
    has_one_start: false,
    is_dealt: true,
    chosen_starts: Some(include_str!("../../books/schachen-even.epd")),
    fields_before_counters: 6,
    en_passant_field: None,
    claims_position: |text| text.split_whitespace().skip(1).any(|hands| hands.contains('/')),
    claims_move: |text| text.contains(',') && text.contains('@'),
    renews_view: |parts| parts.drop.is_some() || parts.captured.is_some(),
    ..CHESS
};

impl Conventions {
    pub const fn of(variant: Variant) -> Self {
        match variant {
            Variant::Chess => CHESS,
            Variant::SlidingGap => SLIDING_GAP,
            Variant::Schachen => SCHACHEN,
        }
    }
}
