//! The families of games. None imports another.

pub mod algebra;
pub mod arena;
pub mod board;
pub mod chance;
pub mod choice;
pub mod graph;
pub mod heap;
pub mod matrix;
pub mod poset;
pub mod positional;
pub mod zeckendorf;
