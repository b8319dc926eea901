//! The trait that every game shares.

mod id;
mod moves;
mod ruleset;

pub use id::GameId;
pub use moves::Moves;
pub use ruleset::Ruleset;
