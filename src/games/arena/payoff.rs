//! Numbers that may be infinite.

use std::fmt::{self, Display};

use crate::Score;

/// An exact reward or cost of a play, which may be infinite. It prints as `-inf`, `5/2` or `inf`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Payoff {
    /// Less than every number.
    NegativeInfinity,
    /// An integer or a fraction.
    Finite(Score),
    /// Greater than every number.
    Infinity,
}

impl Display for Payoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NegativeInfinity => f.pad("-inf"),
            Self::Finite(number) => number.fmt(f),
            Self::Infinity => f.pad("inf"),
        }
    }
}
