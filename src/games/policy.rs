//! What the games' policies have in common.
//!
//! A policy says how likely a move is to be the best, before any search. It gives the move a logit:
//! a sum of terms, fitted to the moves that searches chose. A term has a weight for each kind of
//! piece.

/// A logit of 1.0: a move that is this far ahead of another is the best `e` times as often.
pub const LOGIT_UNIT: i32 = 64;
/// The weights of a term: one for each kind, padded to fill a register.
pub const COLUMNS: usize = 8;
