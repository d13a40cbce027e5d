//! What several groups of tests share.

#![allow(dead_code, reason = "each group of tests uses only some of this")]

use std::io::Write;
use std::path::{Path, PathBuf};

/// A file or folder of the outside test data, which lies beside the project.
pub fn shared_data(relative: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(relative);
    or_skip(path.exists().then_some(path), &format!("../shared/data/{relative}"))
}

/// Passes on what a test needs. If it is missing, says that the test skips, or fails it if
/// `KACHEL_NO_SKIP` is set, as `.ci/run` does.
pub fn or_skip<T>(found: Option<T>, name: &str) -> Option<T> {
    if found.is_none() {
        assert!(std::env::var_os("KACHEL_NO_SKIP").is_none(), "this test needs {name}");
        // Not `eprintln!`, whose output the test harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped a test for want of {name}");
    }
    found
}

/// `text` in UTF-16, little-endian and big-endian.
pub fn utf16(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| text.encode_utf16().flat_map(bytes).collect())
}

/// A file with an input that is easy to get wrong.
pub fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}
