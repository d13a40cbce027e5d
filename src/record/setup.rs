//! A position from a file that does not say whether it is of Chess960.

use crate::games::{Parsed, PositionError, Rules};

/// Also says whether it is read as Chess960. Castling rights that only Chess960 allows imply that.
pub fn parse_implying_chess960<G: Rules>(
    text: &str,
    chess960: bool,
) -> Result<(Parsed<G>, bool), PositionError> {
    let parsed = G::parse(text, chess960)?;
    if parsed.dropped.is_empty() {
        return Ok((parsed, chess960));
    }
    let shuffled = G::parse(text, true)?;
    let keeps_more = shuffled.dropped.len() < parsed.dropped.len();
    Ok(if keeps_more { (shuffled, true) } else { (parsed, chess960) })
}
