//! Exact linear algebra: systems of equations, linear programs, matrix games and Markov chains.

mod euclid;
mod guess;
mod markov;
mod mean;
mod modular;
mod program;
mod semidefinite;
mod standard;
mod system;
mod tableau;
mod vector;
mod zero_sum;

pub(crate) use euclid::{bytes, fraction, gcd};
pub use markov::MarkovChain;
pub(crate) use markov::{Transitions, total_rewards};
pub(crate) use mean::{FloatRow, mean_reward};
pub(crate) use program::LinearProgram;
pub(crate) use semidefinite::cholesky;
pub(crate) use standard::Solved;
pub(crate) use vector::{Fractions, sum_of_products};
pub use zero_sum::MatrixPlayer;
pub(crate) use zero_sum::{Equilibrium, Payoffs};
