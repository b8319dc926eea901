//! What answers are.

mod dyadic;
mod entailing;
mod factors;
#[cfg(feature = "serde")]
mod fraction_serde;
mod known;
mod loopy;
mod misere;
mod natural;
#[cfg(feature = "serde")]
mod natural_serde;
mod nimber;
mod operators;
mod outcome;
mod partizan;
mod period;
mod remoteness;
mod score;

pub use dyadic::Dyadic;
pub use entailing::EntailingValue;
pub(crate) use entailing::HeapSet;
pub(crate) use factors::{PrimePower, factors};
#[cfg(feature = "serde")]
pub(crate) use fraction_serde::StoredFraction;
pub use known::Known;
pub use loopy::{LoopyNimber, LoopyOutcome};
pub(crate) use misere::{FormId, FormPage, MisereForms};
pub use misere::{Genus, MisereValue};
#[cfg(feature = "serde")]
pub(crate) use natural::Natural;
pub use nimber::Nimber;
pub(crate) use nimber::mex;
pub use outcome::{Convention, Outcome};
pub(crate) use partizan::{Arena, FormList, Id, Link, LoopyArena, Name, Sides, Simple, Step};
pub use partizan::{LoopyPartizanOutcome, LoopyValue, Uptimal};
pub use partizan::{PartizanOutcome, PartizanValue, Side, Thermograph, WallCorner};
pub(crate) use period::Assumption;
pub use period::{ArithmeticPeriod, ObservedPeriod, Period};
pub use remoteness::Remoteness;
pub use score::Score;
