//! A certificate, checked against Kayles.
#![no_main]

use grundy::{Certificate, heap::Octal};
use grundy_fuzz::{Scratch, small_budget};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(certificate) = Certificate::load(&Scratch::sealed(b"GRUNDYpf", input).path) {
        let _ = certificate.check(&Octal::new("0.77").unwrap(), &small_budget());
    }
});
