//! The platform of the static site: a web worker, whose side is `tools/site/page/worker/wasm.js`.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::Aligned;

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Milliseconds since the worker started.
        pub safe fn elapsed() -> f64;
        /// Milliseconds since 1970.
        pub safe fn date() -> f64;
        pub safe fn interrupted() -> u32;
        /// Returns the length of the result, or -1 if there is none.
        pub fn call(
            service: *const u8,
            service_length: usize,
            subject: *const u8,
            subject_length: usize,
            data: *const u8,
            data_length: usize,
        ) -> isize;
        /// Writes the result of the last call.
        pub fn copy_result(target: *mut u8);
    }
}

/// As much of `std::time::Instant` as the engine needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(imports::elapsed() / 1000.0))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

pub fn wall_time() -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(imports::date() as u64)
}

pub fn random_seed() -> u32 {
    rand::random()
}

/// Whether the page has called off this worker's search. No other thread could tell its `Signals`.
pub fn is_interrupted() -> bool {
    imports::interrupted() != 0
}

fn result_length(service: &str, subject: &str, data: &[u8]) -> Option<usize> {
    // SAFETY: the worker only reads these three ranges.
    let length = unsafe {
        imports::call(
            service.as_ptr(),
            service.len(),
            subject.as_ptr(),
            subject.len(),
            data.as_ptr(),
            data.len(),
        )
    };
    length.try_into().ok()
}

/// Asks one of the worker's services.
pub fn call_host(service: &str, subject: &str, data: &[u8]) -> Option<Vec<u8>> {
    let mut result = vec![0; result_length(service, subject, data)?];
    // SAFETY: the vector is as long as the result.
    unsafe { imports::copy_result(result.as_mut_ptr()) };
    Some(result)
}

/// If the file is not there yet, this never returns: the worker drops the whole instance, gets the
/// file, and repeats the request. So nothing has to know beforehand which files a request needs.
#[allow(clippy::cast_ptr_alignment, reason = "the bytes are those of aligned lines")]
pub fn load_large_file(path: &str) -> &'static Aligned<[u8]> {
    let length = result_length("file", path, &[]).expect("the worker has the file");
    let lines: Vec<_> = (0..length.div_ceil(64)).map(|_| Aligned([0_u8; 64])).collect();
    let start = lines.leak().as_mut_ptr().cast::<u8>();
    // SAFETY: the memory is never freed, is aligned to 64 bytes, and has room for the file with the
    // padding that this alignment gives it.
    unsafe {
        imports::copy_result(start);
        &*(std::ptr::slice_from_raw_parts(start, length) as *const Aligned<[u8]>)
    }
}

/// A network or a table, as a `&'static Aligned<[u8]>`. It is downloaded when first used.
macro_rules! large_file {
    ($path:expr) => {{
        use $crate::platform::{Aligned, load_large_file};
        static FILE: std::sync::OnceLock<&Aligned<[u8]>> = std::sync::OnceLock::new();
        *FILE.get_or_init(|| load_large_file($path))
    }};
}
