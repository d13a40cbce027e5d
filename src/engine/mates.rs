//! Runs the proof search for mates: beside an analysis, and alone for `go mate`.

use crate::games::Searchable;
use crate::search::mate::{MAX_MOVES, MateSearch, Proof, Provable};
use crate::search::{Bound, Report, Request, Score, Signals, TimeLimits, shown_pv};

/// The longest mate that is sought beside an analysis, and the memory for that.
const SIDE_MOVES: u32 = 32;
const SIDE_MEBIBYTES: usize = 4;
/// For `go mate`. To make room in a larger table would hold up a `stop`.
const PROOF_MEBIBYTES: usize = 32;
/// `go mate` may always spend this many nodes on a shorter mate than the one that it has.
const SHORTENING_NODES: u64 = 3_000_000;

pub struct MateFinder<'a, G: Searchable + Provable> {
    request: &'a Request<G>,
    signals: &'a Signals,
    search: MateSearch<G>,
    /// The length in moves of the longest mate that is still worth finding; 0 if none is.
    sought: u32,
    /// The shortest mate that it has proven.
    line: Vec<G::Move>,
}

impl<'a, G: Searchable + Provable> MateFinder<'a, G> {
    fn new(request: &'a Request<G>, signals: &'a Signals, moves: u32, mebibytes: usize) -> Self {
        let search = MateSearch::new(&request.view, &request.searchmoves, moves, mebibytes);
        Self { request, signals, search, sought: moves, line: Vec::new() }
    }

    pub fn beside_analysis(request: &'a Request<G>, signals: &'a Signals) -> Self {
        Self::new(request, signals, SIDE_MOVES, SIDE_MEBIBYTES)
    }

    /// Catches up with the work that the search has reported. Its nodes are about ten times as
    /// quick, so it takes a tenth of the time; less in a long search, and more once a mate is
    /// known.
    pub fn accompany(&mut self, report: &Report<G::Move>) -> Report<G::Move> {
        let nodes = report.nodes / self.request.threads as u64;
        let mut budget = nodes / 2 + nodes.min(2_000_000);
        if let Score::Mate(moves) = report.score {
            // A mate of the same length is worth finding if the search's own line is cut short.
            let has_line = report.pv.len() as i32 == 2 * moves - 1;
            self.sought = self.sought.min((moves - i32::from(has_line)).max(0) as u32);
            budget *= 4;
        }
        self.shorten(budget);
        self.improve(report)
    }

    /// Seeks ever shorter mates until it has looked at `budget` nodes in all.
    fn shorten(&mut self, budget: u64) {
        while self.sought > 0 && self.prove(budget) {}
    }

    /// Says whether the sought mate was found or ruled out.
    fn prove(&mut self, budget: u64) -> bool {
        let (request, signals) = (self.request, self.signals);
        let deadline = TimeLimits::new(request).hard;
        let must_stop = |nodes| {
            let is_late = |deadline| signals.clock_time(request.started) >= Some(deadline);
            nodes >= budget || signals.is_stopped() || deadline.is_some_and(is_late)
        };
        if must_stop(self.search.nodes) {
            return false;
        }
        match self.search.prove(self.sought, &must_stop) {
            Proof::Mate(line) => (self.sought, self.line) = (line.len() as u32 / 2, line),
            Proof::NoMate => self.sought = 0,
            Proof::Unfinished => return false,
        }
        true
    }

    /// The search's report, with the proven mate in its place unless it has one as short.
    fn improve(&self, report: &Report<G::Move>) -> Report<G::Move> {
        let moves = self.line.len().div_ceil(2) as i32;
        if moves == 0 || matches!(report.score, Score::Mate(own @ 1..) if own < moves) {
            return report.clone();
        }
        Report {
            score: Score::Mate(moves),
            bound: Bound::Exact,
            is_proven_draw: false,
            seldepth: report.seldepth.max(self.line.len() as u32),
            elapsed: self.request.started.elapsed(),
            pv: shown_pv(&self.request.view, &self.line),
            ..*report
        }
    }
}

/// Answers `go mate`, given the `best` line of a short search. If no such mate is found, that line
/// comes back with a sentence that says why.
pub fn solve<G: Searchable + Provable>(
    request: &Request<G>,
    signals: &Signals,
    moves: u32,
    best: &Report<G::Move>,
) -> (Report<G::Move>, Option<String>) {
    let limits = request.limits;
    let moves =
        moves.min(limits.depth.map_or(MAX_MOVES, |depth| depth.div_ceil(2))).clamp(1, MAX_MOVES);
    let mut finder = MateFinder::new(request, signals, moves, PROOF_MEBIBYTES);
    if let Score::Mate(found @ 1..) = best.score {
        finder.sought = moves.min(found as u32);
    }
    let budget = limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(best.nodes));
    let mut sentence = None;
    if !finder.prove(budget) {
        sentence = Some(format!("the search for a mate in {moves} was cut short"));
    } else if finder.line.is_empty() {
        sentence = Some(format!("no mate in {moves}"));
    }
    finder.shorten(budget.min(2 * finder.search.nodes + SHORTENING_NODES));
    let report = finder.improve(best);
    let (nodes, elapsed) = (best.nodes + finder.search.nodes, request.started.elapsed());
    let depth = report.depth.max(finder.line.len() as u32);
    (Report { depth, nodes, elapsed, ..report }, sentence)
}
