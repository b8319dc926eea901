//! Partizan games: the trait, the search for values, the search for winners, and the solver.

mod plan;
mod row;
mod ruleset;
mod solver;
mod strategy;
mod tables;
mod value_search;
mod winner_search;

pub use plan::PartizanPlan;
pub use ruleset::{Ending, Partizan};
pub use solver::PartizanSolver;
pub use strategy::PartizanStrategy;
pub(crate) use tables::{Context, Tables};
