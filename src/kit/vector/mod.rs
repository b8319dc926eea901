//! Games on a fixed number of heaps, in flat tables.

mod cone;
#[cfg(feature = "poset")]
mod diagrams;
mod frame;
mod game;
mod heaps;
#[cfg(feature = "prove")]
mod linear;
mod plan;
mod planes;
#[cfg(feature = "prove")]
mod proved;
mod sets;
mod slow;
mod table;
mod tuples;

#[cfg(feature = "poset")]
pub(crate) use diagrams::sweep_diagrams;
pub use game::{VectorGame, VectorOptions};
pub use heaps::{Layout, Rows};
#[cfg(feature = "prove")]
pub use linear::Linear;
pub use table::NimberTable;
pub(crate) use tuples::Order;
pub use tuples::Tuples;
