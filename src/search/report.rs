//! What a search tells of its progress and its result.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::root::RootMove;
use super::score::{Bound, MAX_EVALUATION, Score, TABLEBASE_WIN, is_decisive, plies_to_mate};
use super::worker::Shared;
use super::{Request, Wdl};
use crate::games::{Draws, Hidden, Searchable, Status};
use crate::record::View;

/// One line of play, with the state of the search that found it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    /// 1 for the best line.
    pub multipv: usize,
    pub depth: u32,
    pub seldepth: u32,
    pub score: Score,
    pub bound: Bound,
    /// By the tablebase, by the rules or by perpetual check.
    pub is_proven_draw: bool,
    pub nodes: u64,
    pub elapsed: Duration,
    pub hashfull: u32,
    /// How often the tablebase has answered.
    pub tb_hits: u64,
    /// It ends where the game would.
    pub pv: Vec<M>,
}

impl<M> Report<M> {
    /// For a result that took no search, such as a book move.
    pub fn without_search(score: Score, pv: Vec<M>) -> Self {
        Self {
            multipv: 1,
            depth: pv.len() as u32,
            seldepth: pv.len() as u32,
            score,
            bound: Bound::Exact,
            is_proven_draw: false,
            nodes: 0,
            elapsed: Duration::ZERO,
            hashfull: 0,
            tb_hits: 0,
            pv,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<M> {
    /// The last report of the best line; none if there is no legal move.
    pub best: Option<Report<M>>,
    pub nodes: u64,
}

pub enum Update<'a, M> {
    Pv(&'a Report<M>),
    /// The root move that a long search has turned to, and its place in the order, from 1.
    CurrMove {
        depth: u32,
        mv: M,
        number: usize,
    },
}

pub type Listener<'a, M> = dyn FnMut(Update<M>) + 'a;

/// Before this a search changes its root move too often for anyone to read.
const CURRMOVE_FROM: Duration = Duration::from_secs(3);

pub struct PvReporter<'a, G: Searchable> {
    shared: &'a Shared<'a, G>,
    listener: &'a mut dyn FnMut(Update<G::Move>),
    hidden: G::Hidden,
    pub best: Option<Report<G::Move>>,
}

impl<'a, G: Searchable> PvReporter<'a, G> {
    pub fn new(shared: &'a Shared<'a, G>, listener: &'a mut dyn FnMut(Update<G::Move>)) -> Self {
        Self { shared, listener, hidden: G::Hidden::default(), best: None }
    }

    /// Reports the given root moves, best first.
    pub fn report(&mut self, root_moves: &[RootMove<G::Move>], nodes: u64) {
        let tt = self.shared.tt;
        let hashfull = if self.shared.request.reports_progress { tt.hashfull() } else { 0 };
        for (place, root_move) in root_moves.iter().enumerate() {
            let report = Report {
                multipv: place + 1,
                depth: root_move.depth.max(1) as u32,
                seldepth: root_move.seldepth as u32,
                score: self.shown_score(root_move, nodes / root_moves.len() as u64),
                bound: if tb_result(root_move).is_some() { Bound::Exact } else { root_move.bound },
                is_proven_draw: self.is_proven_draw(root_move),
                nodes,
                elapsed: self.shared.request.started.elapsed(),
                hashfull,
                tb_hits: self.shared.tb_hits.load(Relaxed),
                pv: shown_pv(&self.shared.request.view, &root_move.pv),
            };
            (self.listener)(Update::Pv(&report));
            if place == 0 {
                self.best = Some(report);
            }
        }
    }

    pub fn report_currmove(&mut self, depth: i32, mv: G::Move, number: usize) {
        let request = self.shared.request;
        if request.reports_progress && request.started.elapsed() >= CURRMOVE_FROM {
            (self.listener)(Update::CurrMove { depth: depth as u32, mv, number });
        }
    }

    /// A win that is no certain mate is shown as a score just above all evaluations.
    pub fn shown_score(&mut self, root_move: &RootMove<G::Move>, nodes: u64) -> Score {
        let score = match (tb_result(root_move), root_move.score) {
            (Some(wdl), score) if plies_to_mate(score).is_none() || score * wdl.score(0) <= 0 => {
                wdl.score(0)
            }
            _ => without_contempt(self.shared.request, root_move),
        };
        match plies_to_mate(score) {
            Some(plies) if self.proves_mate(plies, nodes) => {
                Score::Mate(score.signum() * plies.div_ceil(2) as i32)
            }
            _ if is_decisive(score) => {
                Score::Centipawns(score - score.signum() * (TABLEBASE_WIN - MAX_EVALUATION - 1000))
            }
            _ => Score::Centipawns(score),
        }
    }

    /// Whether the tablebase calls the move a draw, or its line ends in a draw by the rules, by the
    /// tablebase or by perpetual check.
    fn is_proven_draw(&self, root_move: &RootMove<G::Move>) -> bool {
        let request = self.shared.request;
        if let Some(wdl) = tb_result(root_move) {
            return wdl == Wdl::Draw;
        }
        let end = end_of(&request.view, &root_move.pv);
        matches!(
            end.status(),
            Status::Stalemate | Status::InsufficientMaterial | Status::FiftyMoves
        ) || without_contempt(request, root_move) == 0
            && is_forced_repetition(&request.view, &root_move.pv)
            || request.tablebase.as_ref().and_then(|it| it.wdl(&end)) == Some(Wdl::Draw)
    }

    fn proves_mate(&mut self, plies: u32, nodes: u64) -> bool {
        // A proof ignores the clock, so it gets only a small share of the work done so far.
        let budget = nodes.clamp(10_000, 80_000) / if self.shared.is_cut_off() { 10 } else { 1 };
        self.hidden.proves_mate(self.shared.request.view.position(), plies, budget)
    }
}

fn tb_result<M>(root_move: &RootMove<M>) -> Option<Wdl> {
    root_move.tb_rank.filter(|rank| rank.is_sure).map(|rank| rank.wdl)
}

/// Past the part that is shown, a PV may hold moves of another line.
fn end_of<G: Searchable>(view: &View<G>, pv: &[G::Move]) -> G {
    shown_pv(view, pv).into_iter().fold(view.position().clone(), |position, mv| position.play(mv))
}

/// A line's score is that of its last position, so contempt is taken out by looking there.
fn without_contempt<G: Searchable>(request: &Request<G>, root_move: &RootMove<G::Move>) -> i32 {
    let (&RootMove { score, correction, ref pv, .. }, draw) = (root_move, request.draws.score(0));
    if request.draws.contempt() == 0 || is_decisive(score) {
        return score;
    }
    if score == draw && ends_in_draw(&request.view, pv) {
        return 0;
    }
    // The correction history learns from draws too, so a correction that takes the score half of
    // the way to a draw contains half of the contempt.
    let way = draw - (score - correction);
    let gone = (correction * way.signum()).clamp(0, way.abs());
    let learned = (draw * gone).checked_div(way.abs()).unwrap_or(0);
    score - learned - request.draws.eval_bias(&end_of(&request.view, pv), 0)
}

/// Whether a line ends in a draw by the rules, or comes back to an earlier position.
pub fn ends_in_draw<G: Searchable>(view: &View<G>, pv: &[G::Move]) -> bool {
    let (shown, mut view) = (shown_pv(view, pv), view.clone());
    for mv in shown {
        view.play(mv);
    }
    !matches!(view.status(), Status::Ongoing | Status::Checkmate)
        || view.earlier_keys().contains(&view.position().key())
}

/// Whether a line ends the game by repetition, or goes round a circle in which every move of one
/// side is a check. Any other repetition is only one of many ways to play a level position.
fn is_forced_repetition<G: Searchable>(view: &View<G>, pv: &[G::Move]) -> bool {
    let (shown, mut view) = (shown_pv(view, pv), view.clone());
    let mut line = vec![(view.position().key(), view.position().in_check())];
    for mv in shown {
        view.play(mv);
        line.push((view.position().key(), view.position().in_check()));
    }
    let end = view.position().key();
    let circle = line.iter().position(|&(key, _)| key == end).map_or(&[][..], |it| &line[it + 1..]);
    let is_checked = |side: usize| circle.iter().skip(side).step_by(2).all(|&(_, check)| check);
    view.status() == Status::Repetition || !circle.is_empty() && (is_checked(0) || is_checked(1))
}

/// A PV ends where the game would, or where the player cannot know that it may go on.
pub fn shown_pv<G: Searchable>(view: &View<G>, pv: &[G::Move]) -> Vec<G::Move> {
    let mut view = view.clone();
    let goes_on = |pair: &&[G::Move]| {
        view.play(pair[0]);
        view.status() == Status::Ongoing
            && G::Hidden::known_part(view.position(), pair[1]) == pair[1]
    };
    let length = 1 + pv.windows(2).take_while(goes_on).count();
    pv.iter().copied().take(length).collect()
}
