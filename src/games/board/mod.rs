//! Games on boards.

mod cram;
mod domineering;
mod domino;

pub use crate::structures::Grid;
pub use cram::Cram;
pub use domineering::{Domineering, PlacementPolynomial, Placements};
pub use domino::Domino;
