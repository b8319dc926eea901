//! Flat tables over positions that are numbered so that every move lowers the number.

mod heaps;
mod lines;
mod ranking;
mod route;
mod runs;
mod sink;
mod table;
mod tuples;
mod wavefront;

pub(crate) use heaps::{TuplePlan, Words};
pub(crate) use lines::{reach, sweep_lines};
pub use ranking::Ranking;
pub use runs::Shift;
pub use sink::SlabSink;
pub(crate) use tuples::{Order, Tuples};
