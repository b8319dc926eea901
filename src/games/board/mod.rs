//! Games on boards.

mod cram;

pub use crate::structures::Grid;
pub use cram::Cram;
