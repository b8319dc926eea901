//! A ruleset, a question and a file of positions, with tabs between them.
#![no_main]

use grundy::catalog::Query;
use grundy_fuzz::small_budget;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let parts: Vec<_> = input.splitn(3, |&byte| byte == b'\t').collect();
    if let [ruleset, question, file] = parts[..] {
        let [ruleset, question] = [ruleset, question].map(String::from_utf8_lossy);
        let query = Query::new(ruleset, question).with_budget(small_budget());
        query.ask_from(file).take(4).for_each(drop);
    }
});
