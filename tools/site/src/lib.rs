//! The static site's WebAssembly module. `page/worker/wasm.js` calls it.
//!
//! Each export asks the worker for its `subject` and `input`, and hands it the `output`.

#![cfg(site)]

use std::sync::LazyLock;

use kachel::internals::platform::call_host;
use kachel::internals::{engine, web};

fn export(work: impl FnOnce(&str, &[u8]) -> String) {
    // A panic cannot unwind here. The worker drops the instance, and shows this message.
    std::panic::set_hook(Box::new(|panic| drop(call_host("panic", &panic.to_string(), &[]))));
    let [subject, input] =
        ["subject", "input"].map(|name| call_host(name, "", &[]).unwrap_or_default());
    call_host("output", "", work(&String::from_utf8_lossy(&subject), &input).as_bytes());
}

/// Answers a request of the page.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    static APP: LazyLock<web::App> = LazyLock::new(|| web::App::new(web::BrowserStorage));
    export(|action, request| {
        web::deliver_events();
        APP.answer(action, request).unwrap_or_else(|error| {
            call_host("reject", &format!("Bad request: {error}"), &[]);
            String::new()
        })
    });
}

/// Runs one search of the board's.
#[unsafe(no_mangle)]
extern "C" fn search() {
    export(|_, job| web::run_job(job));
}

/// The last line of `kachel bench` for a variant.
#[unsafe(no_mangle)]
extern "C" fn bench() {
    export(|variant, _| {
        let measured = engine::bench::run(variant.parse().expect("the name of a variant"));
        measured.map_or_else(|error| error.to_string(), |measurement| measurement.to_string())
    });
}

/// The source of `rand`'s seeds.
///
/// # Safety
///
/// `target` must have room for `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    target: *mut u8,
    length: usize,
) -> Result<(), getrandom::Error> {
    let bytes = call_host("random", &length.to_string(), &[]).filter(|it| it.len() == length);
    let bytes = bytes.ok_or(getrandom::Error::UNEXPECTED)?;
    // SAFETY: the caller vouches for the room, and the vector has just that length.
    unsafe { target.copy_from_nonoverlapping(bytes.as_ptr(), length) };
    Ok(())
}
