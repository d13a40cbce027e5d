//! Verifies the checksums of tablebase files, so that no value is taken from a damaged one.
//!
//! Reading all files of six or seven pieces would take minutes or hours. So a large file is read
//! only when a probe first needs it, on a thread of its own, and until then it counts as missing.

use std::fs::File;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::SyzygyError;
use super::checksum::is_intact;

/// What is known of one file's checksum.
pub struct Verification {
    path: PathBuf,
    pub bytes: u64,
    is_requested: AtomicBool,
    has_passed: AtomicBool,
}

impl Verification {
    pub fn new(path: PathBuf, bytes: u64) -> Self {
        Self { path, bytes, is_requested: false.into(), has_passed: false.into() }
    }

    /// Reads the whole file, unless it `is_cancelled` first.
    pub fn run(&self, is_cancelled: impl Fn() -> bool) -> Result<(), SyzygyError> {
        let verdict = File::open(&self.path)
            .and_then(|file| is_intact(file, self.bytes, is_cancelled))
            .map_err(|cause| SyzygyError::Unreadable { path: self.path.clone(), cause })?;
        self.has_passed.store(verdict == Some(true), Relaxed);
        if verdict == Some(false) { Err(SyzygyError::Checksum(self.path.clone())) } else { Ok(()) }
    }
}

#[derive(Default)]
struct Queue {
    waiting: Vec<Arc<Verification>>,
    ended: usize,
    has_thread: bool,
    is_cancelled: bool,
    failures: Vec<SyzygyError>,
}

/// Runs verifications in the background. Its thread lives only while there is work.
#[derive(Default)]
pub struct Verifier(Arc<Mutex<Queue>>);

impl Verifier {
    /// Whether the file may be used now. If it has not been verified yet, that is started.
    #[inline]
    pub fn admits(&self, file: &Arc<Verification>) -> bool {
        let has_passed = file.has_passed.load(Relaxed);
        if !has_passed && !file.is_requested.swap(true, Relaxed) {
            self.request(Arc::clone(file));
        }
        has_passed
    }

    /// How many verifications have ended.
    pub fn count(&self) -> usize {
        lock(&self.0).ended
    }

    /// Whether none is running, and none has ended since there were `count`.
    pub fn is_idle_at(&self, count: usize) -> bool {
        let queue = lock(&self.0);
        !queue.has_thread && queue.ended == count
    }

    /// The files that have failed since the last call.
    pub fn take_failures(&self) -> Vec<SyzygyError> {
        std::mem::take(&mut lock(&self.0).failures)
    }

    #[cold]
    fn request(&self, file: Arc<Verification>) {
        let (mut queue, shared) = (lock(&self.0), Arc::clone(&self.0));
        queue.waiting.push(file);
        if !queue.has_thread {
            let builder = std::thread::Builder::new().name("tablebase checksums".into());
            match builder.spawn(move || work_off(&shared)) {
                Ok(_) => queue.has_thread = true,
                Err(cause) => queue.failures.push(SyzygyError::NoThread(cause)),
            }
        }
    }
}

impl Drop for Verifier {
    fn drop(&mut self) {
        let mut queue = lock(&self.0);
        queue.waiting.clear();
        queue.is_cancelled = true;
    }
}

/// Takes the smallest file first, so that a huge one holds up as few others as possible.
fn work_off(shared: &Mutex<Queue>) {
    loop {
        let mut queue = lock(shared);
        queue.waiting.sort_unstable_by_key(|file| std::cmp::Reverse(file.bytes));
        let Some(file) = queue.waiting.pop() else {
            queue.has_thread = false;
            return;
        };
        drop(queue);
        let failure = file.run(|| lock(shared).is_cancelled).err();
        let mut queue = lock(shared);
        queue.failures.extend(failure);
        queue.ended += 1;
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}
