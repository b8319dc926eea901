//! Tools for any game.

mod conjecture;

pub use conjecture::Finding;
