//! What the games whose move is the row that it leaves have in common.

use num_bigint::BigUint;

use super::Heaps;
use crate::{Error, ErrorKind, Moves, Result};

/// The sizes, for a game in which a heap has at least as many moves as tokens.
pub(super) fn listable(at: &Heaps) -> Result<&[u64]> {
    at.as_words().ok_or_else(|| {
        Error::new(ErrorKind::OutOfMemory, "a heap above 2^64 has too many moves to list")
    })
}

/// Adds rows as moves.
pub(super) fn push_rows(
    mut rows: impl Iterator<Item = impl AsRef<[u64]>>,
    out: &mut Moves<Heaps>,
) -> Result<()> {
    rows.try_for_each(|row| {
        let row = Heaps::from(row.as_ref());
        let bytes = row.heap_bytes();
        out.push_owning(row, bytes)
    })
}

/// How much each heap loses, unless one grows or their number changes.
pub(super) fn taken(at: &Heaps, left: &Heaps) -> Option<Vec<BigUint>> {
    let losses = at.iter().zip(left.iter()).map(|(old, new)| (old >= new).then(|| old - new));
    losses.collect::<Option<_>>().filter(|_| at.len() == left.len())
}

pub(super) fn positive_k<T: Default + PartialEq>(k: T, meaning: &str) -> Result<T> {
    if k == T::default() {
        return Err(Error::invalid_input(format!("k, {meaning}, is 0, expected 1 or more")));
    }
    Ok(k)
}

/// The items of `Ruleset` that follow from a move being the row that it leaves.
macro_rules! move_is_row {
    () => {
        type Position = Heaps;
        /// The row that the move leaves.
        type Move = Heaps;

        fn play(&self, _: &Heaps, left: &Heaps) -> Heaps {
            left.clone()
        }

        fn heap_bytes(&self, at: &Heaps) -> usize {
            at.heap_bytes()
        }
    };
}
pub(super) use move_is_row;
