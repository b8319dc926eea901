//! An OEIS b-file.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = grundy::BFile::read(file);
});
