//! Wythoff's pairs, by exact arithmetic with the golden ratio φ.

use num_bigint::BigUint;

/// ⌊φn⌋.
pub(super) fn times_phi(n: &BigUint) -> BigUint {
    (n + (n * n * 5u8).sqrt()) / 2u8
}

/// The pair whose heaps differ by `index`.
pub(super) fn pair(index: &BigUint) -> [BigUint; 2] {
    let smaller = times_phi(index);
    let larger = &smaller + index;
    [smaller, larger]
}

pub(super) fn is_pair(smaller: &BigUint, larger: &BigUint) -> bool {
    times_phi(&(larger - smaller)) == *smaller
}

pub(super) fn partner(x: &BigUint) -> BigUint {
    // ⌊(x + 1)/φ⌋ of the smaller heaps lie in 1..=x. If x is not the last of them, it is the larger
    // heap of the pair with index x - count, whose smaller heap is therefore count.
    let next = x + 1u8;
    let count = times_phi(&next) - next;
    if times_phi(&count) == *x { x + count } else { count }
}

/// The pairs that share a row, column or diagonal with `u <= v`.
pub(super) fn pairs_in_line(u: &BigUint, v: &BigUint) -> [[BigUint; 2]; 3] {
    [[u.clone(), partner(u)], [v.clone(), partner(v)], pair(&(v - u))]
}
