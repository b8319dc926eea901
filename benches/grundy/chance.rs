//! Long tables of probabilities, and searches in the plane.

use criterion::Criterion;
use grundy::catalog::ask;

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("chance and geometry");
    group.sample_size(10);
    for (ruleset, position, question) in [
        ("minmax-random(sequence,count)", "18", "approx-value(2/3)"),
        ("all-heads(9/20)", "200", "records"),
        ("parrondo(1,4/25,4/25,7/10)", "14", "approx-value"),
        ("top-to-bottom(2)", "8", "mixing-time(1/4)"),
        ("coins(triangular)", "ooo|oo.|o.. / oooooo", "moves"),
        ("dots-polygons(simple)", "0,0 1,1 2,4 3,9 4,16 5,25 6,36", "value"),
    ] {
        group.bench_function(format!("{ruleset}, {position}, {question}"), |b| {
            b.iter(|| ask(ruleset, position, question).unwrap());
        });
    }
    group.finish();
}
