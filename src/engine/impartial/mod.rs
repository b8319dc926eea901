//! Impartial games: the trait, the plan through which a ruleset reaches a fast path, and the solver.

mod dispatch;
mod erased;
mod inquiry;
mod parts;
mod plan;
mod route;
mod ruleset;
mod solver;
mod strategy;
mod via;

pub(crate) use dispatch::Dispatch;
pub use parts::Parts;
pub use plan::Plan;
pub(crate) use route::{Context, Route};
pub use ruleset::{Impartial, Listed};
pub use solver::Solver;
pub use strategy::Strategy;
