//! Cutting trees into many small tasks, and sharing those out among threads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::Settings;
use crate::board::memory::most_threads;
use crate::games::{Legal, Rules};

/// Is told, from any thread, how many tasks have been taken up and how many there are.
pub type ProgressHook = Box<dyn Fn(usize, usize) + Send + Sync>;

/// So many that the last task to end leaves the other threads idle only briefly.
const TASKS_PER_THREAD: usize = 256;
const MAX_TASKS: usize = 16_384;
/// A tree this shallow is not worth cutting up.
const SHALLOW: u32 = 3;

struct Subtree<G> {
    /// The index of the root that this subtree belongs to.
    root: usize,
    position: G,
    depth: u32,
}

/// Cuts the trees below `roots` into subtrees, and gives each to one thread's worker. Returns the
/// results in any order, each with the index of its root, or `None` if a worker gave up.
pub fn share_out<G: Rules, T: Send, W: FnMut(&G, u32) -> Option<T>>(
    roots: impl Iterator<Item = G>,
    depth: u32,
    settings: &Settings,
    new_worker: impl Fn() -> W + Sync,
) -> Option<Vec<(usize, T)>> {
    let is_cut = settings.threads > 1 || settings.progress.is_some();
    let wanted = if is_cut { settings.threads.saturating_mul(TASKS_PER_THREAD) } else { 0 };
    let tasks = cut(roots, depth, wanted.min(MAX_TASKS));
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut worker, mut results) = (new_worker(), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(task) = tasks.get(index) else { return Some(results) };
            if let Some(progress) = &settings.progress {
                progress(index, tasks.len());
            }
            results.push((task.root, worker(&task.position, task.depth)?));
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, those that run do all the work.
        let others: Vec<_> = (1..settings.threads.min(tasks.len()).min(most_threads()))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut results = work()?;
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Some(results)
    })
}

/// Replaces the deepest task by its children until there are `wanted` tasks. The deep ones stay in
/// front, so the work ends on small ones.
fn cut<G: Rules>(
    roots: impl Iterator<Item = G>,
    depth: u32,
    wanted: usize,
) -> VecDeque<Subtree<G>> {
    let mut tasks: VecDeque<_> =
        roots.enumerate().map(|(root, position)| Subtree { root, position, depth }).collect();
    while tasks.len() < wanted
        && let Some(Subtree { root, position, depth }) = tasks.pop_front_if(|t| t.depth > SHALLOW)
    {
        position.for_each_move(|mv| {
            tasks.push_back(Subtree {
                root,
                position: position.play_unchecked(mv, Legal),
                depth: depth - 1,
            });
        });
    }
    tasks
}
