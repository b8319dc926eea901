//! The trait that every game shares.

mod moves;
mod ruleset;

pub use moves::Moves;
pub use ruleset::Ruleset;
