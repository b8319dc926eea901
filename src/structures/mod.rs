//! What several families of games are played on.

mod bits;
mod cgsuite;
pub(crate) mod digraph;
mod elastic;
#[cfg(any(feature = "graph", feature = "board"))]
mod graph;
mod grid;
mod heap_rows;
mod heaps;
mod height;
mod sampler;
pub(crate) mod singletons;
mod subsets;
mod value_sets;
mod vertex_set;

pub(crate) use bits::{Bits, Common, Wide, by_width, members_of};
pub(crate) use elastic::Elastic;
#[cfg(any(feature = "graph", feature = "board"))]
pub(crate) use graph::{
    Adjacency, Family, GraphStream, Labelling, SmallGraph, Twins, undo_increment,
};
#[cfg(any(feature = "graph", feature = "board"))]
pub use graph::{Automorphisms, Graph, GraphReader, GraphRecord, VertexNumbering};
pub use grid::{Cell, Grid};
pub use heaps::Heaps;
pub(crate) use heaps::Words;
pub(crate) use height::{cut_to_height, height};
pub(crate) use sampler::Sampler;
pub(crate) use subsets::{each_subset, next_subset};
pub(crate) use value_sets::{Mex, Scalar, SetsView, ValueSets};
pub use vertex_set::VertexSet;
