//! Exact linear algebra: systems of equations, linear programs, matrix games and Markov chains.

mod components;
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

pub(crate) use euclid::bytes;
pub(crate) use euclid::gcd;
pub use markov::MarkovChain;
pub(crate) use mean::{FloatRow, mean_reward};
pub(crate) use semidefinite::cholesky;
pub use zero_sum::Seat;
pub(crate) use zero_sum::{Equilibrium, Payoffs};
#[allow(unused_imports)]
pub(crate) use {
    components::strong_components,
    euclid::fraction,
    markov::{Transitions, total_rewards},
    program::{LinearProgram, Optimum, Relation},
    standard::Solved,
    system::LinearSystem,
    vector::{Fractions, sum_of_products},
};
