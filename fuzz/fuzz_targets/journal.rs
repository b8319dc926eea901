//! The journal of a sweep.
#![no_main]

use grundy::Sweep;
use grundy_fuzz::{Scratch, small_budget};

/// Makes a record of each line, after the name, and gives it its true checksum.
fn sealed(records: &[u8]) -> Vec<u8> {
    let (mut journal, mut crc) = (b"grundy-sweep 1\n".to_vec(), crc32fast::Hasher::new());
    for record in [b"name\tperiod\n", records].concat().split_inclusive(|&byte| byte == b'\n') {
        crc.update(record);
        journal.extend(format!("{:08x}\t", crc.clone().finalize()).bytes());
        journal.extend(record);
    }
    journal
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let journal = if input.starts_with(b"grundy") { input.to_vec() } else { sealed(input) };
    let file = Scratch::new("out.csv.journal", &journal);
    let sweep = Sweep::new("period", ["0.77", "0.6", "0.16"]).with_budget(small_budget());
    let _ = sweep.run(file.path.with_extension(""), |code, _| Ok(code.len()));
});
