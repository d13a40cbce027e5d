//! A plain alpha-beta search that sees only what its player [`Notices`](super::profile::Notices).

use std::cmp::Reverse;
use std::time::Duration;

use super::Layout;
use super::evaluation::{evaluate, worth};
use super::profile::{Captures, Profile};
use crate::games::{Draws, MoveParts, Point};
use crate::search::score::{INFINITE, flip, is_loss, mated_at};
use crate::search::{Request, Signals, TimeLimits};

pub const MAX_PLY: usize = 32;
/// The plies that a player always looks at may take this many nodes whatever the request says.
const GRACE_NODES: u64 = 6000;
/// Nor may they take more than this many, however wild the position.
const MAX_NODES: u64 = 50_000;
const NODES_PER_POLL: u64 = 128;
/// Each drop brings new captures, so an exchange might never end. After this many plies of
/// one, only a recapture may come with a drop.
const DROP_PLIES: usize = 3;

/// The arguments of the search at one position.
#[derive(Clone, Copy)]
struct Node {
    alpha: i32,
    beta: i32,
    depth: u32,
    ply: usize,
    /// Where the move that led here took something.
    capture: Option<Point>,
}

pub struct Lookahead<'a, G: Layout> {
    profile: &'a Profile,
    request: &'a Request<G>,
    signals: &'a Signals,
    deadline: Option<Duration>,
    seed: u64,
    /// The keys of the game so far and of the line being searched.
    keys: Vec<u64>,
    /// The best line from each ply.
    lines: Vec<Vec<G::Move>>,
    /// The quiet move that was last found best at each ply.
    killers: [Option<G::Move>; MAX_PLY],
    root_depth: u32,
    pub nodes: u64,
    pub seldepth: usize,
    /// Once set, scores mean nothing.
    pub stopped: bool,
}

impl<'a, G: Layout> Lookahead<'a, G> {
    pub fn new(
        profile: &'a Profile,
        request: &'a Request<G>,
        signals: &'a Signals,
        seed: u64,
    ) -> Self {
        Self {
            profile,
            request,
            signals,
            deadline: TimeLimits::new(request).hard,
            seed,
            keys: request.view.earlier_keys().to_vec(),
            lines: vec![Vec::new(); MAX_PLY + 1],
            killers: [None; MAX_PLY],
            root_depth: 0,
            nodes: 0,
            seldepth: 0,
            stopped: false,
        }
    }

    /// The score of a move at the root, which is exact if above `alpha`, and its line.
    pub fn try_move(&mut self, mv: G::Move, alpha: i32, depth: u32) -> (i32, Vec<G::Move>) {
        self.root_depth = depth;
        let node = Node { alpha, beta: INFINITE, depth, ply: 0, capture: None };
        let score = self.score_of(self.request.view.position(), mv, node);
        (score, [&[mv], &self.lines[1][..]].concat())
    }

    fn score_of(&mut self, position: &G, mv: G::Move, node: Node) -> i32 {
        let parts = position.parts(mv);
        let reply = Node {
            alpha: -node.beta,
            beta: -node.alpha,
            depth: node.depth.saturating_sub(1),
            ply: node.ply + 1,
            capture: parts.captured.map(|_| parts.to),
        };
        self.keys.push(position.key());
        let score = -self.search(&position.play(mv), reply);
        self.keys.pop();
        score
    }

    fn search(&mut self, position: &G, mut node: Node) -> i32 {
        let (notices, ply, in_check) = (self.profile.notices, node.ply, position.in_check());
        self.enter(ply);
        let draw = flip(-self.request.draws.contempt(), ply);
        let would_notice = if in_check { notices.mates } else { notices.draws };
        if would_notice && !position.has_legal_move() {
            return if in_check { mated_at(ply) } else { draw };
        }
        let mut best = -INFINITE;
        if notices.draws && self.is_drawish(position) {
            // Right after its own move the draw is only the least that the opponent can get.
            if ply > 1 {
                return draw;
            }
            best = draw;
        }
        if ply == MAX_PLY {
            return evaluate(position, &self.profile.values);
        } else if in_check && notices.captures == Captures::All {
            node.depth = node.depth.max(1);
        } else if node.depth == 0 && best == -INFINITE {
            best = evaluate(position, &self.profile.values);
        }
        if best >= node.beta {
            return best;
        }

        let checks = position.check_info();
        let (seen, mut unseen) = self.candidates(position, &checks, node);
        best = self.best_of(position, &seen, node, best);
        // Before it believes in a mate, a player looks at every move.
        if is_loss(best) && best < node.beta {
            position.last_resort_moves(&checks, |mv| unseen.push(mv));
            best = self.best_of(position, &unseen, node, best);
        }
        best
    }

    /// The highest of `best` and the scores of `moves`.
    fn best_of(&mut self, position: &G, moves: &[G::Move], node: Node, mut best: i32) -> i32 {
        for &mv in moves {
            let alpha = node.alpha.max(best);
            let score = self.score_of(position, mv, Node { alpha, ..node });
            best = best.max(score);
            if score > alpha {
                if let [line, rest, ..] = &mut self.lines[node.ply..] {
                    line.clear();
                    line.push(mv);
                    line.extend_from_slice(rest);
                }
                if position.parts(mv).captured.is_none() {
                    self.killers[node.ply] = Some(mv);
                }
            }
            if best >= node.beta || self.stopped {
                break;
            }
        }
        best
    }

    /// The moves that matter here, the most promising first: those seen, and those overlooked.
    fn candidates(
        &self,
        position: &G,
        checks: &G::CheckInfo,
        node: Node,
    ) -> (Vec<G::Move>, Vec<G::Move>) {
        let mut moves = Vec::new();
        position.noisy_moves(checks, |mv| moves.push(mv));
        if node.depth > 0 {
            position.quiet_moves(checks, |mv| moves.push(mv));
        } else {
            moves.retain(|&mv| self.plays_out(position, mv, node));
        }
        let killer = self.killers[node.ply];
        moves.sort_by_cached_key(|&mv| Reverse((mvv_lva(&position.parts(mv)), Some(mv) == killer)));
        let unseen = moves.extract_if(.., |mv| self.overlooks(position, *mv, node)).collect();
        (moves, unseen)
    }

    /// Whether the player follows a capture at the end of a line.
    fn plays_out(&self, position: &G, mv: G::Move, node: Node) -> bool {
        let MoveParts { to, drop, .. } = position.parts(mv);
        let is_recapture = Some(to) == node.capture;
        let is_near = node.ply < self.root_depth as usize + DROP_PLIES;
        match self.profile.notices.captures {
            Captures::None => false,
            Captures::Recaptures => is_recapture,
            Captures::All => (is_near || is_recapture || drop.is_none()) && position.see_ge(mv, 0),
        }
    }

    /// A move that is overlooked stays so in every line, and a recapture never is.
    fn overlooks(&self, position: &G, mv: G::Move, node: Node) -> bool {
        let oversight = self.profile.notices.oversight;
        oversight > 0 && {
            let MoveParts { from, to, .. } = position.parts(mv);
            let mix =
                |hash: u64, part: i32| (hash ^ part as u64).wrapping_mul(GOLDEN).rotate_left(32);
            let hash = [from.file, from.rank, to.file, to.rank].into_iter().fold(self.seed, mix);
            Some(to) != node.capture && hash % 100 < oversight.into()
        }
    }

    /// Whether the game is drawn here, or has come back to an earlier position.
    fn is_drawish(&self, position: &G) -> bool {
        let mut earlier = self.keys.iter().rev().take(position.repetition_window());
        position.has_insufficient_material()
            || position.halfmove_clock() >= 100
            || earlier.any(|&key| key == position.key())
    }

    fn enter(&mut self, ply: usize) {
        self.lines[ply].clear();
        self.seldepth = self.seldepth.max(ply);
        self.nodes += 1;
        let horizon = self.profile.horizon;
        if self.root_depth > horizon.plies {
            self.stopped |= self.nodes >= horizon.nodes;
        } else if self.nodes < GRACE_NODES {
            return;
        }
        self.stopped |= self.nodes >= MAX_NODES.max(horizon.nodes);
        self.stopped |= self.request.limits.nodes.is_some_and(|limit| self.nodes >= limit);
        if self.nodes.is_multiple_of(NODES_PER_POLL) {
            let is_late =
                |deadline| self.signals.clock_time(self.request.started) >= Some(deadline);
            self.stopped |= self.signals.is_stopped() || self.deadline.is_some_and(is_late);
        }
    }
}

/// 2^64 divided by the golden ratio, which scatters small numbers well.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Orders captures by the most valuable victim, then by the least valuable attacker.
pub fn mvv_lva(parts: &MoveParts) -> i32 {
    let risk = parts.mover.map_or(0, worth) / 32;
    parts.captured.map_or(0, |victim| worth(victim) - risk) + parts.promotions[0].map_or(0, worth)
}
