//! The GDWN sieve, and the dense solver beside hashed search.

use criterion::Criterion;
use grundy::heap::{ExactSlowNim, Gdwn, Heaps, SetNim, Wythoff};
use grundy::{Budget, Solver};

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("several heaps");
    group.sample_size(10);

    let gdwn = Gdwn::new([[1, 2]]).unwrap();
    group.bench_function("gdwn(1:2), 10^6 columns", |b| {
        b.iter(|| gdwn.survey(1_000_000, &Budget::new()).unwrap());
    });
    group.bench_function("wythoff, nimbers to 1000", |b| {
        b.iter(|| Solver::new(Wythoff).nimber(&[1000, 1000].into()).unwrap());
    });
    group.bench_function("circular-nim(2), outcomes of six heaps to 9", |b| {
        b.iter(|| Solver::new(SetNim::circular(2).unwrap()).p_count(&[9; 6].into()).unwrap());
    });

    let slow = || Solver::new(ExactSlowNim::new(2).unwrap()).without_theorems();
    let (small, large) = (Heaps::from([15; 7]), Heaps::from([40; 7]));
    group.bench_function("exact-slow-nim(2), nimbers of seven heaps to 15, dense", |b| {
        b.iter(|| slow().nimber(&small).unwrap());
    });
    group.bench_function("exact-slow-nim(2), nimbers of seven heaps to 15, hashed", |b| {
        b.iter(|| slow().without_plan().nimber(&small).unwrap());
    });
    group.bench_function("exact-slow-nim(2), outcomes of seven heaps to 40", |b| {
        b.iter(|| slow().outcome(&large).unwrap());
    });
    group.finish();
}
