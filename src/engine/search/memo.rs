//! What a search needs from its table.

use std::fmt::Debug;

use super::crew::Crew;
use crate::budget::MeteredMap;
use crate::engine::table::Fact;
use crate::{Result, Ruleset};

/// One thread's view of a table of facts.
pub(super) trait Memo<R: Ruleset> {
    /// A position that is ready to be looked up. Equal nodes have the same game tree.
    type Node: Clone + Eq + Debug;

    fn node(&self, game: &R, at: R::Position) -> Self::Node;

    fn position(node: &Self::Node) -> &R::Position;

    fn get(&self, node: &Self::Node) -> Fact;

    /// Stores a fact that says no less than `get` did.
    fn put(&mut self, game: &R, node: Self::Node, fact: Fact) -> Result<()>;

    /// Says that `get` will soon be called.
    fn prefetch(&self, _node: &Self::Node) {}

    /// The threads that share the table, if this is one of several.
    fn crew(&self) -> Option<&Crew> {
        None
    }

    /// This thread's number in the crew.
    fn worker(&self) -> usize {
        0
    }

    /// The name under which the crew knows a node.
    fn tag(_node: &Self::Node) -> u64 {
        0
    }
}

impl<R: Ruleset> Memo<R> for MeteredMap<R::Position, Fact> {
    type Node = R::Position;

    #[inline]
    fn node(&self, game: &R, at: R::Position) -> R::Position {
        game.canonical(at)
    }

    #[inline]
    fn position(node: &R::Position) -> &R::Position {
        node
    }

    #[inline]
    fn get(&self, node: &R::Position) -> Fact {
        MeteredMap::get(self, node).copied().unwrap_or(Fact::UNKNOWN)
    }

    #[inline]
    fn put(&mut self, game: &R, node: R::Position, fact: Fact) -> Result<()> {
        let bytes = game.heap_bytes(&node);
        self.insert(node, fact, bytes)
    }
}
