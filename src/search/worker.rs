//! One thread's state during a search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::correction::CorrectionHistory;
use super::history::{Continuations, History, PieceTo};
use super::picker::ScoredMove;
use super::root::RootMove;
use super::score::{MAX_EVALUATION, MAX_PLY};
use super::time::TimeLimits;
use super::tt::tt_key_of;
use super::votes::Votes;
use super::{Request, RootRanks, Signals, TranspositionTable};
use crate::board::cpu::Cpu;
use crate::eval::Evaluator;
use crate::games::{Legal, MoveFacts, Searchable};

/// Limits and signals are looked at once in this many nodes.
const NODES_PER_POLL: u64 = 256;
/// The first iteration may use this many nodes whatever the limits, so that the move makes sense.
const GRACE_NODES: u64 = 2048;
/// Frames before the root, so that looking back needs no test.
const FRAMES_BEFORE_ROOT: usize = 5;

/// What a thread learns in one search and takes into the next.
pub struct ThreadData<E> {
    pub history: History,
    pub corrections: CorrectionHistory,
    pub evaluator: E,
}

/// What all threads of one search share.
pub struct Shared<'a, G: Searchable> {
    pub request: &'a Request<G>,
    pub tt: &'a TranspositionTable,
    pub signals: &'a Signals,
    pub time_limits: TimeLimits,
    /// Set by the main thread when it is done.
    pub finished: AtomicBool,
    pub nodes: AtomicU64,
    pub votes: Votes,
    pub root_ranks: Option<RootRanks<G::Move>>,
    pub tb_hits: AtomicU64,
}

impl<G: Searchable> Shared<'_, G> {
    /// Whether the search was stopped or is out of time.
    pub fn is_cut_off(&self) -> bool {
        let is_late = |hard| self.signals.clock_time(self.request.started) >= Some(hard);
        self.signals.is_stopped() || self.time_limits.hard.is_some_and(is_late)
    }

    pub fn is_over(&self) -> bool {
        self.finished.load(Relaxed) || self.is_cut_off()
    }
}

/// What is known of one ply of the line being searched.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The move made from here; none for a null move.
    pub played: Option<MoveFacts>,
    pub piece_to: PieceTo,
    /// The corrected static evaluation; none in check.
    pub static_eval: Option<i32>,
    /// The history of the move made from here, if it is quiet.
    pub history: i32,
    /// By how many plies the move made from here is reduced.
    pub reduction: i32,
    /// How many nodes of this ply were cut off under the present grandparent.
    pub cutoffs: u32,
    /// How many plies back a repetition may be looked for without crossing a null move.
    pub plies_from_null: usize,
    pub tt_pv: bool,
}

pub struct Worker<'a, G: Searchable, E, C> {
    pub cpu: C,
    pub shared: &'a Shared<'a, G>,
    pub tt: &'a TranspositionTable,
    pub data: &'a mut ThreadData<E>,
    pub draws: G::Draws,
    /// The main thread is number 0.
    pub number: usize,

    pub root_moves: Vec<RootMove<G::Move>>,
    pub root_depth: i32,
    /// The best line from each ply of the line being searched.
    pub pv_table: Vec<Vec<G::Move>>,
    /// For each of those, the correction history's part of its score.
    pub pv_corrections: [i32; MAX_PLY + 1],
    pub move_stack: Vec<ScoredMove<G::Move>>,
    frames: [Frame; 256],
    /// The keys of the game's earlier positions, then of the root, then one for each ply.
    keys: Vec<u64>,
    root_index: usize,
    /// No null move is tried before this ply, while an earlier one is verified.
    pub nmp_min_ply: usize,

    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    pub seldepth: usize,
    /// The time ran out while pondering, so the search ends as soon as the clock starts.
    pub stops_at_ponder_hit: bool,
    /// Once set, scores mean nothing and every node returns at once.
    pub stopped: bool,
}

impl<'a, G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'a, G, E, C> {
    pub fn new(
        cpu: C,
        shared: &'a Shared<'a, G>,
        data: &'a mut ThreadData<E>,
        number: usize,
    ) -> Self {
        data.history.age();
        let view = &shared.request.view;
        let mut keys = view.earlier_keys().to_vec();
        let root_index = keys.len();
        keys.resize(root_index + MAX_PLY + 1, view.position().key());
        let frame = Frame { plies_from_null: root_index, tt_pv: true, ..Frame::default() };
        Self {
            cpu,
            shared,
            tt: shared.tt,
            data,
            draws: shared.request.draws,
            number,
            root_moves: Vec::new(),
            root_depth: 0,
            pv_table: vec![Vec::new(); MAX_PLY + 1],
            pv_corrections: [0; _],
            move_stack: Vec::with_capacity(2048),
            frames: [frame; 256],
            keys,
            root_index,
            nmp_min_ply: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            seldepth: 0,
            stops_at_ponder_hit: false,
            stopped: false,
        }
    }

    pub const fn is_main(&self) -> bool {
        self.number == 0
    }

    #[inline(always)]
    pub fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[(ply + FRAMES_BEFORE_ROOT) % 256]
    }

    /// The frame `back` plies before `ply`.
    #[inline(always)]
    pub fn earlier(&self, ply: usize, back: usize) -> &Frame {
        &self.frames[(ply + FRAMES_BEFORE_ROOT - back) % 256]
    }

    #[inline(always)]
    pub fn continuations(&self, ply: usize) -> Continuations {
        [
            self.earlier(ply, 1).piece_to,
            self.earlier(ply, 2).piece_to,
            self.earlier(ply, 4).piece_to,
        ]
    }

    /// Makes a move from the position at `ply`.
    #[inline(always)]
    pub fn play(&mut self, position: &G, ply: usize, mv: G::Move, facts: &MoveFacts) -> G {
        let child = position.play_unchecked(mv, Legal);
        self.tt.prefetch(tt_key_of(&child));
        let frame = self.frame(ply);
        (frame.played, frame.history) = (Some(*facts), 0);
        frame.piece_to = PieceTo::new(position.side_to_move(), facts.step);
        self.frame(ply + 1).plies_from_null = self.frame(ply).plies_from_null + 1;
        self.enter(&child, ply + 1);
        child
    }

    #[inline(always)]
    pub fn play_null_move(&mut self, position: &G, ply: usize) -> G {
        let child = position.play_null_move();
        self.tt.prefetch(tt_key_of(&child));
        let frame = self.frame(ply);
        (frame.played, frame.piece_to, frame.history) = (None, PieceTo::NONE, 0);
        self.frame(ply + 1).plies_from_null = 0;
        self.enter(&child, ply + 1);
        child
    }

    #[inline(always)]
    fn enter(&mut self, position: &G, ply: usize) {
        self.keys[self.root_index + ply] = position.key();
        self.data.corrections.prefetch(position, self.continuations(ply));
        self.nodes += u64::from(!self.stopped);
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// The nodes of all threads.
    pub fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    fn poll(&mut self) {
        let (shared, all_nodes) = (self.shared, self.publish_nodes());
        let nodes_left = shared.request.limits.nodes.unwrap_or(u64::MAX).saturating_sub(all_nodes);
        self.next_poll = self.nodes + nodes_left.min(NODES_PER_POLL);
        if self.is_main() && self.root_depth == 1 && self.nodes < GRACE_NODES {
            return;
        }
        // Helpers watch the limits too: with more threads than cores, the main one may be asleep.
        self.stopped |= nodes_left == 0
            || shared.is_over()
            || self.stops_at_ponder_hit && !shared.signals.is_pondering();
    }

    /// Makes `mv`, followed by the best line after it, the best line from `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: G::Move) {
        if let [line, rest, ..] = &mut self.pv_table[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
            self.pv_corrections[ply] = -self.pv_corrections[ply + 1];
        }
    }

    /// The key of the position `back` plies before `ply`.
    #[inline(always)]
    pub fn key_at(&self, ply: usize, back: usize) -> u64 {
        self.keys[self.root_index + ply - back]
    }

    /// The evaluator's own result.
    #[inline(always)]
    pub fn raw_eval(&mut self, position: &G, ply: usize) -> i32 {
        self.data.evaluator.evaluate(position, ply).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
