//! Games in which a move takes from several heaps at once.

mod circular_theorems;
mod conditions;
mod exact_slow;
mod k_heap;
mod lowerings;
mod moore;
mod path_theorems;
mod set_moves;
mod set_nim;
mod shrinking;
mod slow;
mod slow_theorems;

pub use exact_slow::ExactSlowNim;
pub use k_heap::KHeapWythoff;
pub use moore::{ExactNim, MooreNim};
pub use set_nim::SetNim;
pub use shrinking::ShrinkingCircularNim;
pub use slow::SlowNim;

use crate::structures::height;

const HEAPS_PER_MOVE: &str = "the number of heaps in a move";

/// The vector that takes one token from each of the first `count` heaps.
fn ones(count: usize, heaps: usize) -> Vec<i64> {
    (0..heaps).map(|heap| i64::from(heap < count)).collect()
}

fn sorted_sizes(at: &super::Heaps) -> Vec<num_bigint::BigUint> {
    at.clone().sorted().iter().collect()
}
