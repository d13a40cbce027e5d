//! One thread's walk down a tree.

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Settings, TOO_MANY};
use crate::board::cpu::Cpu;
use crate::games::chess::{Chess, count::Counter};
use crate::games::gap::Gap;
use crate::games::{Legal, Rules};

/// How many of the last plies are counted in lanes. A hash table is of no use within those.
const PLIES_IN_LANES: u32 = 5;
const PLIES_IN_LANES_WITH_HASH: u32 = 3;

pub struct Walker<'a> {
    settings: &'a Settings,
    stop: &'a AtomicBool,
    lanes: Counter,
}

impl<'a> Walker<'a> {
    pub fn new(settings: &'a Settings, stop: &'a AtomicBool) -> Self {
        Self { settings, stop, lanes: Counter::default() }
    }

    pub fn leaves<G: Rules>(&mut self, position: &G, depth: u32) -> Option<u64> {
        match depth {
            _ if self.stop.load(Ordering::Relaxed) => return None,
            0 => return Some(1),
            1 => return Some(position.count_moves()),
            _ => {}
        }
        let Some(table) = &self.settings.hash else { return self.descend(position, depth) };
        table.get(position.key(), depth).or_else(|| {
            let leaves = self.descend(position, depth)?;
            table.put(position.key(), depth, leaves);
            Some(leaves)
        })
    }

    fn descend<G: Rules>(&mut self, position: &G, depth: u32) -> Option<u64> {
        let Settings { hash, cpu, .. } = self.settings;
        if depth <= if hash.is_some() { PLIES_IN_LANES_WITH_HASH } else { PLIES_IN_LANES } {
            if let Some(chess) = (position as &dyn Any).downcast_ref::<Chess>() {
                return with_cpu!(*cpu, cpu => self.lanes.leaves(cpu, chess, depth, self.stop));
            }
            if let Some(gap) = (position as &dyn Any).downcast_ref::<Gap>() {
                return with_cpu!(*cpu, cpu => self.lanes.leaves(cpu, gap, depth, self.stop));
            }
        }
        if depth == 2 {
            return Some(with_cpu!(*cpu, cpu => last_two_plies(cpu, position)));
        }
        let mut sum = 0_u64;
        for mv in position.legal_moves() {
            sum = sum.saturating_add(self.leaves(&position.play_unchecked(mv, Legal), depth - 1)?);
            if sum == TOO_MANY {
                break;
            }
        }
        Some(sum)
    }
}

fn last_two_plies<G: Rules>(cpu: impl Cpu, position: &G) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut sum = 0;
            for mv in position.legal_moves() {
                sum += position.play_unchecked(mv, Legal).count_moves();
            }
            sum
        },
    )
}
