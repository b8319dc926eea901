//! Games in which play may return to a position, solved backwards from their ends.

mod alternating;
mod digraph;
mod solver;

pub use alternating::Alternating;
pub use solver::LoopySolver;
