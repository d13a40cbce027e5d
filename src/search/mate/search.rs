//! The search itself. The attacker is to move wherever an odd number of plies is left.

use super::Provable;
use super::proof_number::Finding::{self, Open, Proven, Refuted};
use super::proof_number::{
    COUNTERBLOW, Focus, UNLIMITED, UNTRIED, attack, defence_penalty, defend,
};
use super::table::ProofTable;
use crate::board::cpu::{AnyCpu, Cpu};
use crate::board::zobrist::scramble;
use crate::games::Legal;
use crate::record::View;

/// The longest mate that can be sought.
pub const MAX_MOVES: u32 = 127;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof<M> {
    /// A mate, in which the defender holds out for as long as the proof allows.
    Mate(Vec<M>),
    NoMate,
    /// The search was cut off. Another call goes on with it.
    Unfinished,
}

pub struct MateSearch<G: Provable> {
    root: G,
    /// The first moves to choose among; all if empty.
    only_moves: Vec<G::Move>,
    /// Sorted keys of the positions that have stood twice. No proof passes a position twice.
    drawn_keys: Vec<u64>,
    /// Whether the fifty-move rule is within reach, so that the clock tells positions apart.
    minds_clock: bool,
    table: ProofTable,
    /// The moves of all open positions, the deepest last.
    children: Vec<(G::Move, Finding)>,
    /// The positions that were looked at.
    pub nodes: u64,
    root_plies: u8,
    is_cut_off: bool,
}

impl<G: Provable> MateSearch<G> {
    /// For mates in up to `max_moves`.
    pub fn new(view: &View<G>, only_moves: &[G::Move], max_moves: u32, mebibytes: usize) -> Self {
        let mut keys = [view.earlier_keys(), &[view.position().key()]].concat();
        keys.sort_unstable();
        Self {
            root: view.position().clone(),
            only_moves: only_moves.to_vec(),
            drawn_keys: keys.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0]).collect(),
            minds_clock: view.position().halfmove_clock() + 2 * max_moves.min(MAX_MOVES) > 100,
            table: ProofTable::new(mebibytes),
            children: Vec::new(),
            nodes: 0,
            root_plies: 0,
            is_cut_off: false,
        }
    }

    /// Seeks any mate in up to `moves`, until `must_stop` says so for the count of nodes.
    pub fn prove(&mut self, moves: u32, must_stop: &dyn Fn(u64) -> bool) -> Proof<G::Move> {
        if moves == 0 {
            return Proof::NoMate;
        }
        let (root, plies) = (self.root.clone(), (2 * moves.min(MAX_MOVES) - 1) as u8);
        self.root_plies = plies;
        loop {
            if self.table.is_full() {
                self.table.make_room();
            }
            self.is_cut_off = false;
            match self.search(&root, plies, UNLIMITED, must_stop) {
                Proven(_) => return Proof::Mate(self.line(&root, plies)),
                Refuted => return Proof::NoMate,
                Open(_) if must_stop(self.nodes) => return Proof::Unfinished,
                Open(_) => {}
            }
        }
    }

    /// Works on a position until it is decided or its proof number reaches the `threshold`.
    fn search(
        &mut self,
        position: &G,
        plies: u8,
        threshold: u32,
        must_stop: &dyn Fn(u64) -> bool,
    ) -> Finding {
        let (first, is_attacker) = (self.children.len(), plies % 2 == 1);
        let nodes_before = self.nodes;
        self.expand(position, plies);
        if nodes_before / 1024 != self.nodes / 1024 {
            self.is_cut_off |= self.table.is_full() || must_stop(self.nodes);
        }
        let flights = if is_attacker { 0 } else { position.flights() };
        let finding = loop {
            let children = &self.children[first..];
            let focus = if is_attacker { attack(children) } else { defend(children, flights) };
            let Focus { place, proof_number, penalty, limit } = match focus {
                Ok(focus) => focus,
                Err(decided) => break decided,
            };
            let proof_number = (proof_number + penalty).min(UNLIMITED - 1);
            if proof_number >= threshold || self.is_cut_off {
                break Open(proof_number as u16);
            }
            let limit =
                limit.min(if threshold == UNLIMITED { UNLIMITED } else { threshold - penalty });
            let next = position.play_unchecked(children[place].0, Legal);
            self.children[first + place].1 = self.search(&next, plies - 1, limit, must_stop);
        };
        self.children.truncate(first);
        if plies < self.root_plies {
            self.table.set(self.key(position), plies, finding);
        }
        finding
    }

    /// Adds the moves of a position to `children`, each with what is known or guessed of it.
    fn expand(&mut self, position: &G, plies: u8) {
        let (first, is_attacker) = (self.children.len(), plies % 2 == 1);
        let only_moves = if plies == self.root_plies { &self.only_moves[..] } else { &[] };
        position.for_each_try(is_attacker, |mv| {
            if only_moves.is_empty() || only_moves.contains(&mv) {
                self.children.push((mv, Refuted));
            }
        });
        with_cpu!(AnyCpu::best(), cpu => cpu.run(
            #[inline(always)]
            || for place in first..self.children.len() {
                self.children[place].1 = self.assess(position, self.children[place].0, plies - 1);
            },
        ));
        self.nodes += (self.children.len() - first) as u64;
    }

    /// A first look at a move, after which `plies` are left.
    #[inline(always)]
    fn assess(&self, before: &G, mv: G::Move, plies: u8) -> Finding {
        let position = &before.play_unchecked(mv, Legal);
        let penalty = if plies % 2 == 1 {
            let captures = before.parts(mv).captured.is_some();
            COUNTERBLOW * (u32::from(captures) + u32::from(position.in_check()))
        } else if plies == 0 && !position.in_check() {
            return Refuted;
        } else {
            match position.count_moves() {
                0 if position.in_check() => return Proven(0),
                replies if replies == 0 || plies == 0 => return Refuted,
                replies => defence_penalty(replies as u32, position.flights()),
            }
        };
        if position.halfmove_clock() >= 100
            || position.has_insufficient_material()
            || self.drawn_keys.binary_search(&position.key()).is_ok()
        {
            return Refuted;
        }
        self.table.get(self.key(position), plies).unwrap_or(Open((UNTRIED + penalty) as u16))
    }

    #[inline(always)]
    fn key(&self, position: &G) -> u64 {
        position.key()
            ^ if self.minds_clock { scramble(position.halfmove_clock().into()) } else { 0 }
    }

    /// The line of a proven position. Distances in the table may have been undercut since they were
    /// stored, so they are corrected until the line is as long as the mate.
    fn line(&mut self, position: &G, plies: u8) -> Vec<G::Move> {
        loop {
            let first = self.children.len();
            self.expand(position, plies);
            let children = self.children.drain(first..);
            let chosen = match plies % 2 {
                1 => children.min_by_key(|&(_, finding)| finding),
                _ => children.max_by_key(|&(_, finding)| finding),
            };
            // Only two positions with one key could leave a gap in a proof.
            let Some((mv, Proven(distance))) = chosen else { return Vec::new() };
            let next = position.play_unchecked(mv, Legal);
            let mut line = if distance == 0 { Vec::new() } else { self.line(&next, plies - 1) };
            if line.len() >= distance.into() {
                line.insert(0, mv);
                return line;
            }
            self.table.set(self.key(&next), plies - 1, Proven(line.len() as u16));
        }
    }
}
