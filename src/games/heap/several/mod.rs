//! Games in which a move takes from several heaps at once.

mod choices;
mod circular_theorems;
mod conditions;
mod exact_slow;
mod k_heap;
mod moore;
mod path_theorems;
mod set_moves;
mod set_nim;
mod shrinking;
mod slow;
mod slow_sweep;
mod slow_theorems;

pub use exact_slow::ExactSlowNim;
pub use k_heap::KHeapWythoff;
pub use moore::{ExactNim, MooreNim};
pub use set_nim::SetNim;
pub use shrinking::ShrinkingCircularNim;
pub use slow::SlowNim;

use num_integer::Integer;

const HEAPS_PER_MOVE: &str = "the number of heaps in a move";

/// The most moves that each take one token from `k` different heaps. The heaps must be sorted.
fn height<T: Integer + Clone + From<u64>>(sorted: &[T], k: usize) -> T {
    // If the j largest heaps are in every move, the others supply k - j tokens a move.
    let Some(spare) = sorted.len().checked_sub(k) else { return T::zero() };
    let mut total = sorted[..spare].iter().cloned().fold(T::zero(), T::add);
    let limits = sorted[spare..].iter().zip(1u64..).map(|(size, tokens)| {
        total = total.clone() + size.clone();
        total.clone() / tokens.into()
    });
    limits.min().unwrap_or_else(T::zero)
}

fn sorted_sizes(at: &super::Heaps) -> Vec<num_bigint::BigUint> {
    at.clone().sorted().iter().collect()
}
