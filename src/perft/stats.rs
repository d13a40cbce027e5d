//! Sorting the leaves by their last move, which narrows down a wrong count.

use std::ops::Add;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Settings, tasks};
use crate::games::{Legal, Rules};

/// How many leaves were reached by each kind of move. A move may be of several kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// En passant included.
    pub captures: u64,
    pub en_passant: u64,
    pub castlings: u64,
    pub promotions: u64,
    /// Mates included.
    pub checks: u64,
    pub mates: u64,
    pub slides: u64,
    pub drops: u64,
}

/// Plays every move of the last ply, so it is far slower than counting, and needs no hash table.
pub fn stats<G: Rules>(
    position: &G,
    depth: u32,
    settings: &Settings,
    stop: &AtomicBool,
) -> Option<Stats> {
    let new_worker = || |position: &G, depth| Stats::below(position, depth, stop);
    let parts = tasks::share_out([position.clone()].into_iter(), depth, settings, new_worker)?;
    Some(parts.into_iter().fold(Stats::default(), |sum, (_, part)| sum + part))
}

impl Stats {
    fn below<G: Rules>(position: &G, depth: u32, stop: &AtomicBool) -> Option<Self> {
        let mut sum = Self::default();
        match depth {
            _ if stop.load(Ordering::Relaxed) => return None,
            0 => {}
            1 => position.for_each_move(|mv| sum = sum + Self::of_move(position, mv)),
            _ => {
                for mv in position.legal_moves() {
                    sum = sum + Self::below(&position.play_unchecked(mv, Legal), depth - 1, stop)?;
                }
            }
        }
        Some(sum)
    }

    fn of_move<G: Rules>(position: &G, mv: G::Move) -> Self {
        let (parts, next) = (position.parts(mv), position.play_unchecked(mv, Legal));
        let checks = next.in_check();
        Self {
            captures: parts.captured.is_some().into(),
            en_passant: parts.is_en_passant.into(),
            castlings: parts.castling_rook.is_some().into(),
            promotions: parts.promotions.iter().any(Option::is_some).into(),
            checks: checks.into(),
            mates: (checks && !next.has_legal_move()).into(),
            slides: parts.mover.is_none().into(),
            drops: parts.drop.is_some().into(),
        }
    }
}

impl Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            captures: self.captures + other.captures,
            en_passant: self.en_passant + other.en_passant,
            castlings: self.castlings + other.castlings,
            promotions: self.promotions + other.promotions,
            checks: self.checks + other.checks,
            mates: self.mates + other.mates,
            slides: self.slides + other.slides,
            drops: self.drops + other.drops,
        }
    }
}
