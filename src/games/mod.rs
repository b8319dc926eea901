//! The families of games. None imports another.

pub mod heap;
