//! Games that end in a payoff: the trait, the alpha-beta search and its solver.

mod ruleset;
mod search;
mod solver;
mod strategy;
mod table;

pub use ruleset::{Player, Turn, TurnBased, Verdict};
pub use solver::Minimax;
pub use strategy::MinimaxStrategy;
pub(crate) use table::Window;
