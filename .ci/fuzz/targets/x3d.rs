#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fingerspell_fuzz::exercise(b'<', bytes));
