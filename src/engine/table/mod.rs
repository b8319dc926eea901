//! The tables in which solvers remember positions. All of them compare whole keys.

mod fact;
mod shared;
mod slots;

pub(crate) use fact::Fact;
pub(crate) use shared::{SharedTable, TableHandle};

const TABLE: &str = "the table of positions";
