//! Games on polynomials, groups and residues.

mod coefficient;
mod generating;
mod number_battle;

pub use crate::structures::{Group, Ring};
pub use coefficient::{Choice, Chooser, CoefficientGame, CoefficientStrategy, Domain, Evidence};
pub use coefficient::{FiniteCoefficientGame, FinitePolynomial, Polynomial};
pub use generating::{GeneratingGame, GeneratingRuleset, StructureClass, StructureDiagram};
pub use number_battle::{NumberBattle, Numbers};
