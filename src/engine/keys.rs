//! The two ways to file a position: under its canonical self, or under a key that the plan packs.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::table::{Key, PackedKey, WholeKey, hash_of};
use crate::Ruleset;

/// A position that is ready to be looked up. Nodes are equal if they share an entry.
#[derive(Clone)]
pub(crate) struct Node<P, K> {
    pub at: P,
    /// `()` if the position is its own key.
    packed: K,
    pub hash: u64,
}

impl<P: Debug, K> Debug for Node<P, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.fmt(f)
    }
}

/// How the positions of `R`, beside stakes with the tags `T`, become keys.
pub(crate) trait Keys<R: Ruleset, T> {
    type Packed: Clone;
    type Key: Key;

    fn node(&self, game: &R, at: R::Position) -> Node<R::Position, Self::Packed>;

    /// The node of a position that came out of [`node`](Self::node) in an earlier run, if it may be
    /// another than `node` would make of it now. A `canonical` need not leave its own results alone.
    fn verbatim(_: &R::Position) -> Option<Node<R::Position, Self::Packed>> {
        None
    }

    fn are_equal(a: &Node<R::Position, Self::Packed>, b: &Node<R::Position, Self::Packed>) -> bool;

    fn is_key_of(key: &Self::Key, node: &Node<R::Position, Self::Packed>, tag: T) -> bool;

    fn key(node: Node<R::Position, Self::Packed>, tag: T) -> Self::Key;

    /// What a key owns on the heap.
    fn heap_bytes(game: &R, key: &Self::Key) -> usize;
}

/// Canonical positions as keys.
pub(crate) struct Canonical;

impl<R: Ruleset, T: Copy + Eq + Hash + Default> Keys<R, T> for Canonical {
    type Packed = ();
    type Key = WholeKey<R::Position, T>;

    #[inline]
    fn node(&self, game: &R, at: R::Position) -> Node<R::Position, ()> {
        let at = game.canonical(at);
        Node { hash: hash_of(&at), at, packed: () }
    }

    fn verbatim(at: &R::Position) -> Option<Node<R::Position, ()>> {
        Some(Node { hash: hash_of(at), at: at.clone(), packed: () })
    }

    #[inline]
    fn are_equal(a: &Node<R::Position, ()>, b: &Node<R::Position, ()>) -> bool {
        a.hash == b.hash && a.at == b.at
    }

    #[inline]
    fn is_key_of(key: &Self::Key, node: &Node<R::Position, ()>, tag: T) -> bool {
        key.1 == tag && key.0 == node.at
    }

    #[inline]
    fn key(node: Node<R::Position, ()>, tag: T) -> Self::Key {
        WholeKey(node.at, tag)
    }

    #[inline]
    fn heap_bytes(game: &R, key: &Self::Key) -> usize {
        game.heap_bytes(&key.0)
    }
}

/// The keys that a function gives.
pub(crate) struct Packed<F>(pub F);

impl<R, T, K, F> Keys<R, T> for Packed<F>
where
    R: Ruleset,
    T: Copy + Eq + Hash + Default,
    K: Copy + Eq + Hash,
    F: Fn(&R, &R::Position) -> K,
{
    type Packed = K;
    type Key = PackedKey<K, T>;

    #[inline]
    fn node(&self, game: &R, at: R::Position) -> Node<R::Position, K> {
        let packed = (self.0)(game, &at);
        Node { hash: hash_of(&packed), at, packed }
    }

    #[inline]
    fn are_equal(a: &Node<R::Position, K>, b: &Node<R::Position, K>) -> bool {
        a.packed == b.packed
    }

    #[inline]
    fn is_key_of(key: &Self::Key, node: &Node<R::Position, K>, tag: T) -> bool {
        *key == PackedKey(node.packed, tag)
    }

    #[inline]
    fn key(node: Node<R::Position, K>, tag: T) -> Self::Key {
        PackedKey(node.packed, tag)
    }

    #[inline]
    fn heap_bytes(_: &R, _: &Self::Key) -> usize {
        0
    }
}
