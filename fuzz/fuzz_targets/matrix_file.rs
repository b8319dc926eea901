//! A matrix, as a table or in Gambit's `.nfg`.
#![no_main]

use grundy::matrix::MatrixReader;
use grundy::text::{FileOptions, Labels};
use grundy_fuzz::small_budget;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let reader = MatrixReader::new();
    let _ = reader.read(file, &small_budget());
    let _ = reader
        .with_options(FileOptions::new().with_labels(Labels::Both))
        .with_max_denominator(1000)
        .read(file, &small_budget());
});
