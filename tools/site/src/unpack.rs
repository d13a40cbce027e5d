//! A small module that unpacks the large one. `page/worker/unpack.js` calls it, once.
//!
//! Browsers themselves unpack only deflate, with which the first download is half as large again.

#![cfg(site)]

use std::io::Read;

use lzma_rust2::LzipReader;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Writes the packed bytes.
    fn copy_input(target: *mut u8);
    fn output(start: *const u8, length: usize);
}

/// Gives no output if the data is damaged.
#[unsafe(no_mangle)]
extern "C" fn unpack(length: usize) {
    let (mut packed, mut bytes) = (vec![0; length], Vec::new());
    // SAFETY: the worker writes as many bytes as it has named.
    unsafe { copy_input(packed.as_mut_ptr()) };
    if LzipReader::new(packed.as_slice()).read_to_end(&mut bytes).is_ok() {
        // SAFETY: the worker only reads this range.
        unsafe { output(bytes.as_ptr(), bytes.len()) };
    }
}
