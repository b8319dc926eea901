//! Positional games.

use criterion::Criterion;
use grundy::catalog::ask;

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("positional");
    group.sample_size(10);
    for (ruleset, position, question) in [
        ("sim", "6", "winner"),
        ("maker-breaker", "connected(2,complete(7))", "rounds"),
        ("maker-maker", "copies(cycle(4),omega)", "rounds"),
        ("waiter-client", "copies(complete(3),complete(6))", "score"),
    ] {
        group.bench_function(format!("{ruleset} {position} {question}"), |bencher| {
            bencher.iter(|| ask(ruleset, position, question).unwrap());
        });
    }
    group.finish();
}
