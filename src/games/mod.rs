//! The families of games. None imports another.

#[cfg(feature = "algebra")]
pub mod algebra;
#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "board")]
pub mod board;
#[cfg(feature = "chance")]
pub mod chance;
#[cfg(feature = "choice")]
pub mod choice;
#[cfg(feature = "graph")]
pub mod graph;
#[cfg(feature = "heap")]
pub mod heap;
#[cfg(feature = "matrix")]
pub mod matrix;
#[cfg(feature = "poset")]
pub mod poset;
#[cfg(feature = "positional")]
pub mod positional;
#[cfg(feature = "zeckendorf")]
pub mod zeckendorf;
