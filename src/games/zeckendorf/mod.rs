//! Games that rewrite a collection of terms of a sequence, keeping its sum.
//!
//! Terms are indexed from 1, so the Fibonacci numbers are F₁ = 1, F₂ = 2, F₃ = 3, F₄ = 5. For the
//! number and the lengths of games, see [`GameGraph`](crate::GameGraph).

mod counts;
mod game;
mod lengths;
mod ordered;
mod packed;
mod ranking;
mod rules;
mod sequence;

pub use counts::Counts;
pub use game::Zeckendorf;
pub use lengths::Greedy;
pub use ordered::{OrderedZeckendorf, Row};
pub use rules::Rewrite;
