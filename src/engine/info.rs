//! A report of the search in the terms of a front end.

use std::time::Duration;

use super::{Facts, Playable};
use crate::games::Rules;
use crate::search::{Bound, Report, Score};

/// A line of play with its score, and the state of the search that found it. The fields are those
/// of UCI's `info`.
///
/// ```
/// use kachel::{Engine, Game, Limits, Variant};
///
/// let mut engine = Engine::new()?;
/// engine.set_multipv(3)?;
/// let lines = engine.search(&Game::new(Variant::Chess), Limits::depth(4))?;
/// for line in &lines {
///     println!("{}. {:?} {}", line.multipv, line.score, line.pv.join(" "));
/// }
/// assert_eq!(lines.len(), 3);
/// # Ok::<(), kachel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(site, derive(serde::Serialize, serde::Deserialize))]
pub struct Info<M = String> {
    /// The rank of the line: 1 for the best.
    pub multipv: usize,
    /// The depth of the iteration, in plies.
    pub depth: u32,
    /// The furthest ply that the search reached.
    pub seldepth: u32,
    /// For the side to move. 100 centipawns stand for an even chance of winning.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// Wins, draws and losses in a thousand games.
    pub wdl: [u32; 3],
    /// The positions searched so far.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How full the transposition table is, in thousandths.
    pub hashfull: u32,
    /// How often a tablebase has answered.
    pub tb_hits: u64,
    /// The principal variation: the move, the expected reply, and so on. It is empty only if there
    /// is no legal move.
    pub pv: Vec<M>,
}

impl<M: Copy> Info<M> {
    pub(super) fn new<G: Playable<Move = M>>(root: &G, report: &Report<M>) -> Self {
        let pv = report.pv.clone();
        let end = pv.iter().fold(root.clone(), |position, &mv| position.play(mv));
        // The line of a score far from 0 goes on, or a tablebase knows better.
        let is_level = matches!(report.score, Score::Centipawns(-150..=150));
        let (score, wdl) =
            if is_level && (report.is_proven_draw || root.is_dead_draw() || end.is_dead_draw()) {
                (Score::Centipawns(0), [0, 1000, 0])
            } else {
                Facts::of(G::VARIANT).wdl.interpret(report.score, root.material())
            };
        let Report { multipv, depth, seldepth, bound, nodes, elapsed, hashfull, tb_hits, .. } =
            *report;
        Self { multipv, depth, seldepth, score, bound, wdl, nodes, elapsed, hashfull, tb_hits, pv }
    }

    /// The same with moves as UCI text.
    pub(super) fn into_text<G: Rules<Move = M>>(self, root: &G) -> Info {
        let Self { multipv, depth, seldepth, score, bound, wdl, nodes, elapsed, .. } = self;
        let (hashfull, tb_hits, pv) = (self.hashfull, self.tb_hits, line_in_text(root, self.pv));
        Info { multipv, depth, seldepth, score, bound, wdl, nodes, elapsed, hashfull, tb_hits, pv }
    }
}

pub fn line_in_text<G: Rules>(root: &G, line: impl IntoIterator<Item = G::Move>) -> Vec<String> {
    let write = |position: &mut G, mv| {
        let text = position.uci(mv);
        *position = position.play(mv);
        Some(text)
    };
    line.into_iter().scan(root.clone(), write).collect()
}
