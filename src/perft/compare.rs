//! Following a wrong count down to the position where two move generators part ways.

use std::collections::BTreeMap;

use crate::games::{Legal, Rules};

/// The first position in which the move lists differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference<G> {
    pub position: G,
    /// The moves that lead there.
    pub path: Vec<String>,
    pub only_ours: Vec<String>,
    pub only_theirs: Vec<String>,
    /// Legal moves that they list more than once.
    pub listed_twice: Vec<String>,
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
            ours.into_iter().map(|(mv, count)| (position.uci(mv), count)).collect();
        let (mut only_theirs, mut listed_twice, mut suspect) = (Vec::new(), Vec::new(), None);
        for (text, their_count) in theirs {
            // Their way to write castling or a promotion is no difference.
            let as_uci = position.parse_uci(&text);
            let Ok(mv) = as_uci.clone().or_else(|_| position.parse_san(&text)) else {
                only_theirs.push(text);
                continue;
            };
            match unmatched.remove(&position.uci(mv)) {
                None => listed_twice.push(text),
                Some(count) if count != their_count && suspect.is_none() => {
                    suspect = Some((mv, if as_uci.is_ok() { text } else { position.uci(mv) }));
                }
                Some(_) => {}
            }
        }
        if !(unmatched.is_empty() && only_theirs.is_empty() && listed_twice.is_empty()) {
            let only_ours = unmatched.into_keys().collect();
            return Ok(Comparison::Differs(Difference {
                position,
                path,
                only_ours,
                only_theirs,
                listed_twice,
            }));
        }
        match suspect {
            None if path.is_empty() => return Ok(Comparison::Same(leaves)),
            None => break,
            Some((mv, text)) => {
                path.push(text);
                position = position.play_unchecked(mv, Legal);
            }
        }
    }
    Ok(if path.is_empty() { Comparison::Same(1) } else { Comparison::Inconsistent(path) })
}
