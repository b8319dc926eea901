//! A list of rulesets or positions.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    grundy::catalog::read_list(file).for_each(drop);
});
