//! What games are played on, and the notations for it.

mod bits;
mod cayley;
mod cgsuite;
mod decimal;
mod elastic;
mod graph;
mod grid;
mod group;
mod heap_rows;
mod heaps;
mod hypergraph;
mod lines;
mod notation;
mod poset;
mod ring;
mod vertex_set;

pub(crate) use bits::{Bits, Wide, by_width};
pub(crate) use decimal::{Rounded, read_exact};
pub(crate) use elastic::Elastic;
pub(crate) use graph::{Adjacency, Family, GraphStream, Labelling};
pub use graph::{Automorphisms, Graph};
pub use graph::{GraphReader, GraphRecord, Numbering};
pub(crate) use graph::{undo_increment, without_header};
pub use grid::Grid;
pub use group::Group;
pub(crate) use group::{GroupKind, ListedGroup};
pub use heaps::Heaps;
pub use hypergraph::Hypergraph;
pub(crate) use hypergraph::{Host, Pattern, SetList, Shape, each_subset, edge_ends, edge_number};
pub(crate) use lines::{Lines, is_spreadsheet_error, line_error};
pub(crate) use notation::joined;
pub(crate) use notation::{Call, Text, excerpt};
pub use poset::{Elements, Poset};
pub use ring::Ring;
pub use vertex_set::VertexSet;
