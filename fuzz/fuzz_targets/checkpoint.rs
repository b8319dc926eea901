//! A checkpoint, resumed by a sequence of heaps, a dense table and a search.
#![no_main]

use grundy::{Checkpoint, catalog::Query};
use grundy_fuzz::{Scratch, small_budget};

const POSITIONS: [(&str, &str); 3] =
    [("octal(0.77)", "100"), ("circular-nim(2)", "2 3 2 3"), ("node-kayles", "grid(3,4)")];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for (ruleset, position) in POSITIONS {
        let file = Scratch::sealed(b"GRUNDYcp", input);
        let Ok(checkpoint) = Checkpoint::open(&file.path) else { return };
        let query = Query::new(ruleset, "nimber").with_budget(small_budget());
        let _ = query.with_checkpoint(&checkpoint).ask(position);
    }
});
