//! How long play can last on a row of heaps, where a move takes from several.

use num_integer::Integer;
use smallvec::SmallVec;

/// The most moves that each take one token from `k` different heaps. The heaps must be sorted.
pub(crate) fn height<T: Integer + Clone + From<u64>>(sorted: &[T], k: usize) -> T {
    // If the j largest heaps are in every move, the others supply k - j tokens a move.
    let Some(spare) = sorted.len().checked_sub(k) else { return T::zero() };
    let mut total = sorted[..spare].iter().cloned().fold(T::zero(), T::add);
    let limits = sorted[spare..].iter().zip(1u64..).map(|(size, tokens)| {
        total = total.clone() + size.clone();
        total.clone() / tokens.into()
    });
    limits.min().unwrap_or_else(T::zero)
}

/// Lowers each heap to the greatest number of moves left, which is all that play can take from it.
pub(crate) fn cut_to_height(sorted: &mut [u64], k: usize) {
    let wide: SmallVec<[u128; 12]> = sorted.iter().map(|&s| s.into()).collect();
    let height = u64::try_from(height(&wide, k)).unwrap_or(u64::MAX);
    sorted.iter_mut().for_each(|size| *size = height.min(*size));
}
