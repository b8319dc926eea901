//! Flat tables over positions that are numbered so that every move lowers the number.

mod heaps;
mod ranking;
mod route;
mod runs;
mod sweep;
mod table;
mod tuples;
mod wavefront;

pub(crate) use heaps::{TuplePlan, Words};
pub use ranking::Ranking;
pub use runs::Shift;
pub use sweep::Sweep;
pub(crate) use tuples::{Order, Tuples};
