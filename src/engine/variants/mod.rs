//! All that the engine knows of each game beyond its rules, with one file for each game.
//!
//! A new game implements [`Playable`] and fills in its [`Facts`]. The search, the levels, the books
//! and the analysis then work for it, and name no game themselves.

mod chess;
mod gap;
mod gap_endings;
mod schachen;

use std::sync::{Arc, LazyLock};

use super::skill::{Layout, LimitedPlayer};
use super::syzygy::Syzygy;
use super::wdl::WdlModel;
use crate::board::material_in_pawns;
use crate::eval::Evaluator;
use crate::games::Variant;
use crate::games::chess::Chess;
use crate::games::gap::Gap;
use crate::games::schachen::Schachen;
use crate::search::mate::Provable;
use crate::search::{Searcher, Tablebase};

/// A game's measured numbers and built-in texts.
pub struct Facts {
    /// As `kachel-tools` fits it to the engine's own games.
    pub wdl: WdlModel,
    /// The ratings that Easy, Normal and Hard play like, as measured against the dial.
    pub level_ratings: [u32; 3],
    /// The text of the built-in opening book.
    pub book: &'static [u8],
    /// The positions of `bench`, one on each line.
    pub bench_positions: &'static str,
    pub bench_depth: u32,
    /// The nodes of a review's first look, so that a move takes about a tenth of a second in all.
    pub analysis_nodes: u64,
    /// The lead in centipawns with which a person scores 73%: a little less than a minor piece.
    pub clear_lead: f64,
}

impl Facts {
    pub const fn of(variant: Variant) -> &'static Self {
        match variant {
            Variant::Chess => &chess::FACTS,
            Variant::SlidingGap => &gap::FACTS,
            Variant::Schachen => &schachen::FACTS,
        }
    }
}

/// A game that the engine can play.
pub trait Playable: Layout + Provable {
    type Evaluator: Evaluator<Self>;

    /// This game's part of the `searchers`.
    fn players(searchers: &mut Searchers) -> &mut Players<Self>;

    fn searcher(searchers: &mut Searchers) -> &mut Searcher<Self::Evaluator> {
        &mut Self::players(searchers).full_strength
    }

    /// The evaluator with which the rating dial was calibrated.
    fn dial_evaluator() -> Self::Evaluator {
        Self::Evaluator::default()
    }

    /// The user's tables if they are of this game, or the game's own.
    fn tablebase(_syzygy: Option<Arc<Syzygy>>) -> Option<Arc<dyn Tablebase<Self>>> {
        None
    }

    /// Of both sides, in pawns.
    fn material(&self) -> u32 {
        material_in_pawns(self.pieces().into_iter().map(|(_, piece)| piece.kind()))
    }

    /// Whether the ending is known to be one that neither side can win.
    fn is_dead_draw(&self) -> bool {
        false
    }
}

/// What chooses the moves of one game. It takes memory and a network only once a search needs them.
pub struct Players<G: Playable> {
    pub full_strength: LazyLock<Searcher<G::Evaluator>>,
    pub limited: LimitedPlayer<G::Evaluator>,
}

impl<G: Playable> Default for Players<G> {
    fn default() -> Self {
        Self { full_strength: LazyLock::default(), limited: LimitedPlayer::new(G::dial_evaluator) }
    }
}

/// The players of every game.
#[derive(Default)]
pub struct Searchers {
    chess: Players<Chess>,
    gap: Players<Gap>,
    schachen: Players<Schachen>,
}
