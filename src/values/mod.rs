//! What answers are.

mod natural;
mod nimber;
mod outcome;
mod period;
mod remoteness;
mod score;

pub use nimber::Nimber;
pub use outcome::{Convention, Outcome};
pub use period::{ArithmeticPeriod, ObservedPeriod, Period};
pub use remoteness::Remoteness;
pub use score::Score;
