//! One thread's state during a search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::correction::Corrections;
use super::history::{Arrival, Context, History};
use super::opinions::Opinions;
use super::picker::Ranked;
use super::root::RootMove;
use super::score::{MAX_PLY, flip};
use super::shuffling::CONTEMPT_FACTOR;
use super::time::Budget;
use super::{Request, Signals, Table, Verdict};
use crate::board::cpu::Cpu;
use crate::eval::{Evaluator, MAX_EVALUATION};
use crate::games::{MoveFacts, Searchable};

/// Limits and signals are looked at once in this many nodes.
const NODES_PER_POLL: u64 = 256;
/// The first iteration may use this many nodes whatever the limits, so that the move makes sense.
const GRACE_NODES: u64 = 2048;
/// Frames before the root, so that looking back needs no test.
const FRAMES_BEFORE_ROOT: usize = 5;

/// What a thread learns in one search and takes into the next.
pub struct Memory<E> {
    pub history: History,
    pub corrections: Corrections,
    pub evaluator: E,
}

impl<E> Memory<E> {
    pub fn new(evaluator: E) -> Self {
        Self { history: History::default(), corrections: Corrections::default(), evaluator }
    }
}

/// What all threads of one search share.
pub struct Shared<'a, G: Searchable> {
    pub request: &'a Request<G>,
    pub table: &'a Table,
    pub signals: &'a Signals,
    pub budget: Budget,
    /// Set by the main thread when it is done.
    pub finished: AtomicBool,
    pub nodes: AtomicU64,
    pub opinions: Opinions,
    /// The moves to choose among; all if empty.
    pub only_moves: &'a [G::Move],
    pub root_verdict: Option<Verdict>,
    pub oracle_hits: AtomicU64,
}

impl<G: Searchable> Shared<'_, G> {
    /// Whether the search was stopped or is out of time.
    pub fn is_cut_off(&self) -> bool {
        let is_late = |hard| self.signals.clock_time(self.request.started) >= Some(hard);
        self.signals.is_stopped() || self.budget.hard.is_some_and(is_late)
    }

    pub fn is_over(&self) -> bool {
        self.finished.load(Relaxed) || self.is_cut_off()
    }
}

/// What is known of one ply of the line being searched.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The move made from here; none for a pass.
    pub played: Option<MoveFacts>,
    pub arrival: Arrival,
    /// The corrected static evaluation; none in check.
    pub evaluation: Option<i32>,
    /// By how many plies the move made from here is reduced.
    pub reduction: i32,
    /// How many nodes of this ply were cut off under the present grandparent.
    pub cutoffs: u32,
    /// How many plies back a repetition may be looked for without crossing a pass.
    pub plies_since_pass: usize,
    pub was_pv: bool,
}

pub struct Worker<'a, G: Searchable, E, C> {
    pub cpu: C,
    pub shared: &'a Shared<'a, G>,
    pub table: &'a Table,
    pub memory: &'a mut Memory<E>,
    /// The main thread is number 0.
    pub number: usize,

    pub root_moves: Vec<RootMove<G::Move>>,
    pub root_depth: i32,
    /// The best line from each ply of the line being searched.
    pub lines: Vec<Vec<G::Move>>,
    pub move_stack: Vec<Ranked<G::Move>>,
    frames: [Frame; 256],
    /// The keys of the game's earlier positions, then of the root, then one for each ply.
    keys: Vec<u64>,
    root_index: usize,
    /// No pass is tried before this ply, while an earlier one is verified.
    pub first_ply_to_pass: usize,
    /// Nothing is pruned before this ply. A composed mate lives on moves that look hopeless.
    pub first_ply_to_prune: usize,

    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    pub deepest_ply: usize,
    /// The time ran out while pondering, so the search ends as soon as the clock starts.
    pub stops_at_ponder_hit: bool,
    /// Once set, scores mean nothing and every node returns at once.
    pub stopped: bool,
}

impl<'a, G: Searchable, E: Evaluator<G>, C: Cpu> Worker<'a, G, E, C> {
    pub fn new(
        cpu: C,
        shared: &'a Shared<'a, G>,
        memory: &'a mut Memory<E>,
        number: usize,
    ) -> Self {
        let view = &shared.request.view;
        let mut keys = view.earlier_keys().to_vec();
        let root_index = keys.len();
        keys.resize(root_index + MAX_PLY + 1, view.position().key());
        let frame = Frame {
            played: None,
            arrival: Arrival::NONE,
            evaluation: None,
            reduction: 0,
            cutoffs: 0,
            plies_since_pass: root_index,
            was_pv: true,
        };
        Self {
            cpu,
            shared,
            table: shared.table,
            memory,
            number,
            root_moves: Vec::new(),
            root_depth: 0,
            lines: vec![Vec::new(); MAX_PLY + 1],
            move_stack: Vec::with_capacity(2048),
            frames: [frame; 256],
            keys,
            root_index,
            first_ply_to_pass: 0,
            first_ply_to_prune: shared
                .request
                .limits
                .mate
                .map_or(0, |moves| 2 * moves.min(3) as usize),
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            deepest_ply: 0,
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
    pub fn context(&self, ply: usize) -> Context {
        [self.earlier(ply, 1).arrival, self.earlier(ply, 2).arrival, self.earlier(ply, 4).arrival]
    }

    /// Makes a move from the position at `ply`.
    #[inline(always)]
    pub fn play(&mut self, position: &G, ply: usize, mv: G::Move, facts: &MoveFacts) -> G {
        let child = position.play(mv);
        self.table.prefetch(child.key());
        let frame = self.frame(ply);
        frame.played = Some(*facts);
        frame.arrival = Arrival::new(position.side_to_move(), facts.step);
        self.frame(ply + 1).plies_since_pass = self.frame(ply).plies_since_pass + 1;
        self.enter(&child, ply + 1);
        child
    }

    #[inline(always)]
    pub fn pass(&mut self, position: &G, ply: usize) -> G {
        let child = position.pass();
        self.table.prefetch(child.key());
        let frame = self.frame(ply);
        (frame.played, frame.arrival) = (None, Arrival::NONE);
        self.frame(ply + 1).plies_since_pass = 0;
        self.enter(&child, ply + 1);
        child
    }

    #[inline(always)]
    fn enter(&mut self, position: &G, ply: usize) {
        self.keys[self.root_index + ply] = position.key();
        self.nodes += 1;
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
    pub fn extend_line(&mut self, ply: usize, mv: G::Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }

    #[inline(always)]
    pub fn is_draw(&self, position: &G, ply: usize) -> bool {
        position.has_insufficient_material()
            || self.repeats(position, ply)
            || position.halfmove_clock() >= 100 && !is_mated(position)
    }

    /// The key of the position `back` plies before `ply`.
    #[inline(always)]
    pub fn key_at(&self, ply: usize, back: usize) -> u64 {
        self.keys[self.root_index + ply - back]
    }

    /// Whether the position stands for the third time, in the game and the line together.
    pub fn stands_thrice(&self, position: &G, ply: usize) -> bool {
        let window = position.repetition_window().min(self.earlier(ply, 0).plies_since_pass);
        let earlier = (2..=window).step_by(2).map(|back| self.key_at(ply, back));
        earlier.filter(|&key| key == position.key()).count() >= 2
    }

    /// One repetition within the search is enough: whoever could do better would have. A position
    /// from before the root has to stand for the third time.
    #[inline(always)]
    pub fn repeats(&self, position: &G, ply: usize) -> bool {
        let window = position.repetition_window().min(self.earlier(ply, 0).plies_since_pass);
        let mut seen_before = false;
        let mut back = 2;
        while back <= window {
            if self.key_at(ply, back) == position.key() {
                if back < ply || seen_before {
                    return true;
                }
                seen_before = true;
            }
            back += 2;
        }
        false
    }

    #[inline(always)]
    pub fn draw_score(&self, ply: usize) -> i32 {
        let factor = if G::REPEATS_AT_WILL { CONTEMPT_FACTOR } else { 1 };
        flip(-factor * self.shared.request.contempt, ply)
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &G, ply: usize) -> i32 {
        let (cpu, evaluator) = (self.cpu, &mut self.memory.evaluator);
        let evaluation = cpu.run(
            #[inline(always)]
            || evaluator.evaluate(cpu, position, ply),
        );
        evaluation.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// A static evaluation, faded as the fifty-move draw nears, with the `correction` added.
    #[inline(always)]
    pub fn corrected(position: &G, evaluation: i32, correction: i32) -> i32 {
        evaluation * (256 - position.halfmove_clock().min(100) as i32) / 256 + correction
    }
}

#[cold]
fn is_mated<G: Searchable>(position: &G) -> bool {
    position.in_check() && !position.has_legal_move()
}
