//! Games on a fixed number of heaps, in flat tables.

mod heaps;
mod lines;
mod tuples;

pub(crate) use heaps::{TuplePlan, Words};
pub(crate) use lines::{reach, sweep_lines};
pub(crate) use tuples::{Order, Tuples};
