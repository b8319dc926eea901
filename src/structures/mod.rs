//! What games are played on, and the notations for it.

mod bits;
mod cgsuite;
mod graph;
mod grid;
mod heaps;
mod notation;
mod vertex_set;

pub use graph::{Automorphisms, Graph};
pub use grid::Grid;
pub use heaps::Heaps;
pub(crate) use notation::{Call, Text};
pub use vertex_set::VertexSet;
#[allow(unused_imports)]
pub(crate) use {
    bits::{Bits, Wide, by_width},
    graph::{Adjacency, Family, Labelling},
};
