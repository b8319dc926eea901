//! A group in a file.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = grundy::algebra::Group::read(file);
});
