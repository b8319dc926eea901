//! Flat tables over positions that are numbered so that every move lowers the number.

mod heaps;
mod lines;
mod ranking;
mod route;
mod runs;
mod sweep;
mod table;
mod tuples;
mod wavefront;

pub(crate) use heaps::{TuplePlan, Words};
pub(crate) use lines::{reach, sweep_lines};
pub use ranking::Ranking;
pub use runs::Shift;
pub use sweep::Sweep;
pub(crate) use tuples::{Order, Tuples};
