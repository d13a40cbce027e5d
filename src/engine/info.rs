//! A report of the search in the terms of a front end.

use std::time::Duration;

use super::{Facts, Playable};
use crate::search::{Bound, Report, Score};

/// A line of play. The fields are those of UCI's `info`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    pub multipv: usize,
    pub depth: u32,
    pub seldepth: u32,
    /// 100 centipawns stand for an even chance of winning.
    pub score: Score,
    pub bound: Bound,
    /// Wins, draws and losses in a thousand games.
    pub wdl: [u32; 3],
    pub nodes: u64,
    pub elapsed: Duration,
    pub hashfull: u32,
    pub tb_hits: u64,
    /// As UCI text. It is empty only if there is no legal move.
    pub pv: Vec<String>,
}

impl Info {
    pub(super) fn new<G: Playable>(root: &G, report: &Report<G::Move>) -> Self {
        let (mut end, mut pv) = (root.clone(), Vec::new());
        for &mv in &report.pv {
            pv.push(end.uci(mv));
            end = end.play(mv);
        }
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
}
