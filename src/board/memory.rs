//! How much memory can be had, and zeroed memory for the hash tables.

use std::marker::PhantomData;

#[cfg(not(target_family = "wasm"))]
use memmap2::{MmapMut, MmapRaw};

#[cfg(target_family = "wasm")]
use super::pages::{Pages as MmapMut, Pages as MmapRaw};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot get {0} MiB of memory for the hash table")]
pub struct OutOfMemory(pub usize);

/// # Safety
///
/// The type consists of atomic integers only, and is aligned to at most a page.
pub unsafe trait Atomics {}

/// As many `T` as fit a number of MiB.
pub struct Buckets<T> {
    /// Raw, because a reference to its bytes would promise that no thread writes them.
    memory: MmapRaw,
    bucket: PhantomData<T>,
}

impl<T: Atomics> Buckets<T> {
    pub fn new(mebibytes: usize) -> Result<Self, OutOfMemory> {
        #[allow(clippy::useless_conversion, reason = "only in WebAssembly are the types the same")]
        let memory = MmapRaw::from(map(mebibytes).ok_or(OutOfMemory(mebibytes))?);
        // Probes land anywhere, so with small pages nearly each would miss the address cache.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, bucket: PhantomData })
    }

    pub fn clear(&mut self) {
        // SAFETY: the range is the whole mapping, and `&mut self` rules out any other access.
        unsafe { self.memory.as_mut_ptr().write_bytes(0, self.memory.len()) };
    }

    #[inline(always)]
    pub fn all(&self) -> &[T] {
        let len = self.memory.len() / size_of::<T>();
        // SAFETY: the mapping is page-aligned, writable and long enough, and any bits are valid
        // atomics. It is written only through those or through `&mut self`.
        unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), len) }
    }

    /// The bucket that the key's high bits choose.
    #[inline(always)]
    pub fn of(&self, key: u64) -> &T {
        let buckets = self.all();
        &buckets[scale(key, buckets.len())]
    }
}

/// `key * len / 2^64`.
#[inline(always)]
const fn scale(key: u64, len: usize) -> usize {
    if usize::BITS > 32 {
        return ((key as u128 * len as u128) >> 64) as usize;
    }
    // The same, where a product of 128 bits would be a slow call.
    let (high, low) = ((key >> 32) * len as u64, (key as u32 as u64) * len as u64);
    ((high + (low >> 32)) >> 32) as usize
}

/// Starts to load `value` into the cache, so that a later read does not wait for memory.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for cache_line in 0..size_of::<T>().div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = std::ptr::from_ref(value).cast::<i8>().wrapping_add(64 * cache_line);
        // SAFETY: a prefetch changes nothing, and every x86-64 CPU has the instruction.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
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
    #[cfg(unix)]
    const BYTES_PER_THREAD: u64 = 128 << 20;
    #[cfg(unix)]
    if let Ok(bytes) = rlimit::Resource::AS.get_soft() {
        return usize::try_from(bytes / BYTES_PER_THREAD).unwrap_or(usize::MAX).max(1);
    }
    usize::MAX
}

/// Linux grants more memory than it has free, and kills the process that then fills it.
#[cfg(target_os = "linux")]
fn available_mebibytes() -> Option<usize> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // With no figure to be had, both are zero.
    let of_machine = (system.total_memory() > 0).then(|| system.available_memory());
    let of_group = super::cgroup::available_bytes("/".as_ref());
    of_machine.into_iter().chain(of_group).min().map(|bytes| (bytes >> 20) as usize)
}

#[cfg(not(target_os = "linux"))]
const fn available_mebibytes() -> Option<usize> {
    None
}
