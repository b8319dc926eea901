//! Exact linear algebra: systems of equations, linear programs, matrix games and Markov chains.

mod components;
mod euclid;
mod markov;
mod modular;
mod program;
mod system;
mod tableau;
mod vector;

pub use markov::MarkovChain;
#[allow(unused_imports)]
pub(crate) use {
    components::strong_components,
    euclid::fraction,
    markov::{Transitions, total_rewards},
    program::{LinearProgram, Optimum, Relation, Solved},
    system::LinearSystem,
    vector::{Fractions, sum_of_products},
};
