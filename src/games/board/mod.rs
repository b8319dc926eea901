//! Games on boards.

pub use crate::structures::Grid;
