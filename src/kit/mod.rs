//! Methods for whole kinds of games, which several families share.

// First, as the reference lists methods in the order of their modules.
pub(crate) mod heap;

#[cfg(any(feature = "graph", feature = "board"))]
pub(crate) mod board;
#[cfg(any(feature = "graph", feature = "board"))]
pub(crate) mod graph;
#[cfg(feature = "poset")]
pub(crate) mod lattice;
#[cfg(feature = "zeckendorf")]
pub(crate) mod rewrite;
pub(crate) mod vector;
