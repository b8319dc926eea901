//! What a table files positions under.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foldhash::fast::FixedState;

/// The key of a position, with the tag of the stake that it was searched beside.
///
/// Tables compare whole keys, since a proof cannot rest on hash bits.
pub(crate) trait Key: Eq {
    /// Part of the hash, kept beside the key where comparing or hashing it may be slow.
    type Stamp: Stamp;

    /// Whether a large table grows by eighths, so that little of it is ever idle. Doubling is faster.
    const IS_FRUGAL: bool;

    fn hash(&self) -> u64;
}

pub(crate) trait Stamp: Default + Send + Sync {
    fn set(&self, hash: u64);

    /// The hash of the key, if the stamp tells it.
    fn get(&self) -> Option<u64>;
}

impl Stamp for () {
    #[inline]
    fn set(&self, _: u64) {}

    #[inline]
    fn get(&self) -> Option<u64> {
        None
    }
}

impl Stamp for AtomicU32 {
    #[inline]
    fn set(&self, hash: u64) {
        self.store((hash >> 32) as u32, Relaxed);
    }

    #[inline]
    fn get(&self) -> Option<u64> {
        Some(u64::from(self.load(Relaxed)) << 32)
    }
}

/// The seed is fixed, as what is evicted decides whether a search fits its budget.
#[inline]
fn hash_of(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// Joins a tag to the hash of a position. The default tag leaves it as it is.
#[inline]
pub(crate) fn tagged<T: Hash + Eq + Default>(hash: u64, tag: T) -> u64 {
    if tag == T::default() { hash } else { hash ^ hash_of(&tag) << 32 }
}

/// A whole position as a key.
#[derive(PartialEq, Eq)]
pub(crate) struct WholeKey<P, T>(pub P, pub T);

impl<P: Hash, T> WholeKey<P, T> {
    /// Only as much of the hash as a stamp holds.
    #[inline]
    pub fn untagged_hash(at: &P) -> u64 {
        hash_of(at) >> 32 << 32
    }
}

impl<P: Eq + Hash, T: Copy + Eq + Hash + Default> Key for WholeKey<P, T> {
    type Stamp = AtomicU32;

    const IS_FRUGAL: bool = false;

    fn hash(&self) -> u64 {
        tagged(Self::untagged_hash(&self.0), self.1)
    }
}

/// A key of plain data, without padding: a slot for the nimber of a `u64` takes 16 bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(crate) struct PackedKey<K: Copy, T: Copy>(pub K, pub T);

impl<K: Copy + Hash, T: Copy> PackedKey<K, T> {
    #[inline]
    pub fn untagged_hash(key: &K) -> u64 {
        hash_of(key)
    }
}

impl<K: Copy + Eq + Hash, T: Copy + Eq + Hash + Default> Key for PackedKey<K, T> {
    type Stamp = ();

    const IS_FRUGAL: bool = true;

    #[inline]
    fn hash(&self) -> u64 {
        tagged(Self::untagged_hash(&{ self.0 }), self.1)
    }
}
