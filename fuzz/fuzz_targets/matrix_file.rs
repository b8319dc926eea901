//! A matrix, as a table or in Gambit's `.nfg`.
#![no_main]

use grundy::matrix::{Labels, MatrixReader};
use grundy_fuzz::small_budget;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let reader = MatrixReader::new().with_budget(small_budget());
    let _ = reader.read(file);
    let _ = reader.labels(Labels::Both).round(1000).read(file);
});
