//! Games in which a move picks an element of a partial order, and removes it with all above it.

mod chomp;
mod complex;
mod divisor;
mod game;
mod modules;
mod search;
mod subset;

pub use crate::structures::{Elements, Poset};
pub use chomp::{Bite, Chomp, Diagram};
pub use complex::{Complex, Face};
pub use divisor::DivisorGame;
pub use game::PosetGame;
pub use subset::SubsetTakeaway;
