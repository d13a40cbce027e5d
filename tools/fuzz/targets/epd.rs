#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kachel_fuzz::epd(data));
