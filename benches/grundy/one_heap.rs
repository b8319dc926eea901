//! The kernel for splitting games, beside the plain mex over all splits.

use criterion::Criterion;
use grundy::Solver;
use grundy::heap::{Grundy, HeapGame, Octal};

/// What a researcher writes first, for a game that takes `taken` and leaves one or two heaps.
fn plain_table(taken: usize, heaps: usize) -> u16 {
    let (mut nimbers, mut seen) = (vec![0u16; heaps + 1], vec![0; 1 << 16]);
    for heap in taken + 1..=heaps {
        let rest = heap - taken;
        for part in 0..=rest / 2 {
            seen[usize::from(nimbers[part] ^ nimbers[rest - part])] = heap;
        }
        nimbers[heap] = seen.iter().take_while(|&&stamp| stamp == heap).count() as u16;
    }
    nimbers[heaps]
}

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one-heap");
    group.sample_size(10);
    let octal = |code| HeapGame::from(Octal::new(code).unwrap());
    let nimber =
        |game: &HeapGame, heap: u64| Solver::new(game.clone()).nimber(&heap.into()).unwrap();
    assert_eq!(nimber(&octal("0.6"), 50_000), u64::from(plain_table(1, 50_000)));
    group.bench_function("0.6 to 50,000, plain", |b| b.iter(|| plain_table(1, 50_000)));
    let jobs = [
        ("0.6 to 50,000", octal("0.6"), 50_000),
        ("0.14 to 300,000", octal("0.14"), 300_000),
        ("0.007 to 50,000", octal("0.007"), 50_000),
        ("0.16 to its period", octal("0.16"), 10_000_000),
        ("Grundy's game to 65,535", Grundy::new().into(), 65_535),
    ];
    for (name, game, heap) in jobs {
        group.bench_function(name, |b| b.iter(|| nimber(&game, heap)));
    }
    group.finish();
}
