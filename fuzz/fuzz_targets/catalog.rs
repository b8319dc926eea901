//! A ruleset, a position and a question, with tabs between them as in `tests/vectors`.
#![no_main]

use grundy::catalog::Query;
use grundy_fuzz::small_budget;

libfuzzer_sys::fuzz_target!(|row: &str| {
    if let [ruleset, position, question, ..] = row.split('\t').collect::<Vec<_>>()[..] {
        let _ = Query::new(ruleset, question).with_budget(small_budget()).ask(position);
    }
});
