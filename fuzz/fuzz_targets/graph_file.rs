//! A file of graphs, in any format.
#![no_main]

use grundy::graph::GraphReader;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for record in GraphReader::new(file).map_while(Result::ok).take(16) {
        let _ = record.to_graph();
    }
});
