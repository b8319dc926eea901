//! What a table files positions under.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

/// The key of a position, with the tag of the stake that it was searched beside.
///
/// Tables compare whole keys, since a proof cannot rest on hash bits.
pub(crate) trait Key: Eq {
    /// Whether a large table grows by quarters, so that little of it is ever idle. Doubling is faster.
    const IS_FRUGAL: bool;

    fn hash(&self) -> u64;
}

/// The seed is fixed, as what is evicted decides whether a search fits its budget.
#[inline]
pub(crate) fn hash_of(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// Joins a tag to the hash of a position. The default tag leaves it as it is.
#[inline]
pub(crate) fn tagged<T: Hash + Eq + Default>(hash: u64, tag: T) -> u64 {
    if tag == T::default() { hash } else { hash ^ hash_of(&tag) }
}

/// A whole position as a key.
#[derive(PartialEq, Eq)]
pub(crate) struct WholeKey<P, T>(pub P, pub T);

impl<P: Eq + Hash, T: Copy + Eq + Hash + Default> Key for WholeKey<P, T> {
    const IS_FRUGAL: bool = false;

    fn hash(&self) -> u64 {
        tagged(hash_of(&self.0), self.1)
    }
}

/// A key of plain data, without padding: a slot for the nimber of a `u64` takes 17 bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(crate) struct PackedKey<K: Copy, T: Copy>(pub K, pub T);

impl<K: Copy + Eq + Hash, T: Copy + Eq + Hash + Default> Key for PackedKey<K, T> {
    const IS_FRUGAL: bool = true;

    #[inline]
    fn hash(&self) -> u64 {
        tagged(hash_of(&{ self.0 }), self.1)
    }
}
