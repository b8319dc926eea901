//! Every benchmark, in one binary so that the crate is linked once.

mod algebra;
mod arena;
mod chance;
mod graph;
mod matrix;
mod one_heap;
mod overhead;
mod partizan;
mod plot;
mod positional;
mod ranked;
mod several_heaps;

fn main() {
    let mut criterion = criterion::Criterion::default().configure_from_args();
    algebra::benches(&mut criterion);
    chance::benches(&mut criterion);
    arena::benches(&mut criterion);
    graph::benches(&mut criterion);
    matrix::benches(&mut criterion);
    one_heap::benches(&mut criterion);
    overhead::benches(&mut criterion);
    partizan::benches(&mut criterion);
    plot::benches(&mut criterion);
    positional::benches(&mut criterion);
    ranked::benches(&mut criterion);
    several_heaps::benches(&mut criterion);
    criterion.final_summary();
}
