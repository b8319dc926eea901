//! Games on polynomials, groups and residues.

mod coefficient;

pub use crate::structures::Ring;
pub use coefficient::{Choice, Chooser, CoefficientGame, CoefficientStrategy, Domain, Evidence};
pub use coefficient::{FiniteCoefficientGame, FinitePolynomial, Polynomial};
