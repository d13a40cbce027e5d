//! How much memory can be had, and zeroed memory for the hash tables.

use std::marker::PhantomData;

use memmap2::MmapMut;
use once_cell::sync::Lazy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot get {0} MiB of memory for the hash table")]
pub struct OutOfMemory(usize);

/// # Safety
///
/// The type consists of atomic integers only, and is aligned to at most a page.
pub unsafe trait Atomics {}

/// As many `T` as fit a number of MiB.
pub struct Buckets<T> {
    memory: MmapMut,
    bucket: PhantomData<T>,
}

impl<T: Atomics> Buckets<T> {
    pub fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        let memory = map(mebibytes).ok_or(OutOfMemory(mebibytes))?;
        // Probes land anywhere, so with small pages nearly each would miss the address cache.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, bucket: PhantomData })
    }

    pub fn clear(&mut self) {
        self.memory.fill(0);
    }

    #[inline(always)]
    pub fn all(&self) -> &[T] {
        let len = self.memory.len() / size_of::<T>();
        // SAFETY: the mapping is page-aligned, writable and long enough, and any bits are valid
        // atomics. It is written only through those or through `&mut self`.
        unsafe { std::slice::from_raw_parts(self.memory.as_ptr().cast(), len) }
    }

    /// The bucket that the key's high bits choose.
    #[inline(always)]
    pub fn of(&self, key: u64) -> &T {
        let buckets = self.all();
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }
}

/// Starts to load `value` into the cache, so that a later read does not wait for memory.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing, and every x86-64 CPU has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Whether that many MiB could be had now. A failed allocation of the usual kind ends the process.
pub fn has_room_for(mebibytes: usize) -> bool {
    map(mebibytes).is_some()
}

fn map(mebibytes: usize) -> Option<MmapMut> {
    let fits = |_: &usize| available_mebibytes().is_none_or(|available| mebibytes <= available);
    MmapMut::map_anon(mebibytes.max(1).checked_mul(1 << 20).filter(fits)?).ok()
}

/// How many threads fit under a cap on the address space, as `ulimit -v` sets. More could still be
/// started, but one of them would then fail to allocate.
pub fn most_threads() -> usize {
    /// A stack, and the heap that glibc reserves for each thread.
    const BYTES_PER_THREAD: usize = 128 << 20;
    static MOST: Lazy<usize> = Lazy::new(|| {
        let cap = system_figure("/proc/self/limits", "Max address space");
        cap.map_or(usize::MAX, |bytes| (bytes / BYTES_PER_THREAD).max(1))
    });
    *MOST
}

/// Linux grants more memory than it has free, and kills the process that then fills it.
fn available_mebibytes() -> Option<usize> {
    Some(system_figure("/proc/meminfo", "MemAvailable:")? >> 10)
}

/// The number after `label` in one of Linux's tables. Other systems have none.
fn system_figure(table: &str, label: &str) -> Option<usize> {
    let table = std::fs::read_to_string(table).ok()?;
    let figures = table.lines().find_map(|line| line.strip_prefix(label))?;
    figures.split_whitespace().next()?.parse().ok()
}
