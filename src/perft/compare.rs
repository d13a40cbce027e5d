//! Following a wrong count down to the position where two move generators part ways.

use std::collections::BTreeMap;

use crate::games::Rules;

/// The first position in which the move lists differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference<G> {
    pub position: G,
    /// The moves that lead there.
    pub path: Vec<String>,
    pub only_ours: Vec<String>,
    /// A move that they list twice is here once.
    pub only_theirs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison<G> {
    /// Both found this many leaves, and as many below each move.
    Same(u64),
    Differs(Difference<G>),
    /// Their count below the last of these moves is not what they count on starting from there.
    Inconsistent(Vec<String>),
}

/// Both sides' counts for each move of one position.
pub struct Divides<M> {
    pub ours: Vec<(M, u64)>,
    pub theirs: Vec<(String, u64)>,
}

/// Descends through the first move whose counts differ. `divide` is given a position, the moves
/// that lead to it from `root`, and a depth.
pub fn compare<G: Rules, E>(
    root: &G,
    depth: u32,
    mut divide: impl FnMut(&G, &[String], u32) -> Result<Divides<G::Move>, E>,
) -> Result<Comparison<G>, E> {
    let (mut position, mut path) = (root.clone(), Vec::new());
    for depth in (1..=depth).rev() {
        let Divides { ours, theirs } = divide(&position, &path, depth)?;
        let leaves = super::total(&ours);
        let mut unmatched: BTreeMap<_, _> =
            ours.into_iter().map(|(mv, count)| (position.uci(mv), (mv, count))).collect();
        let (mut only_theirs, mut suspect) = (Vec::new(), None);
        for (text, their_count) in theirs {
            // Their way to write castling or a promotion is no difference.
            let known_as = position.parse_uci(&text).map(|mv| position.uci(mv));
            match known_as.ok().and_then(|text| unmatched.remove(&text)) {
                None => only_theirs.push(text),
                Some((mv, count)) if count != their_count => suspect = suspect.or(Some((mv, text))),
                Some(_) => {}
            }
        }
        if !(unmatched.is_empty() && only_theirs.is_empty()) {
            let only_ours = unmatched.into_keys().collect();
            return Ok(Comparison::Differs(Difference { position, path, only_ours, only_theirs }));
        }
        match suspect {
            None if path.is_empty() => return Ok(Comparison::Same(leaves)),
            None => break,
            Some((mv, text)) => {
                path.push(text);
                position = position.play(mv);
            }
        }
    }
    Ok(if path.is_empty() { Comparison::Same(1) } else { Comparison::Inconsistent(path) })
}
