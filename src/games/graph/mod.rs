//! Games on graphs.

mod arc_kayles;
mod col_snort;
mod convex_set;
mod graph_chomp;
mod node_kayles;
mod normal_domination;
mod on_vertices;
mod partizan_domination;
mod pick;

pub use crate::structures::{Automorphisms, Graph, VertexSet};
pub use crate::structures::{GraphReader, GraphRecord, Numbering};
pub use arc_kayles::ArcKayles;
pub use col_snort::{Col, OpenVertices, Snort};
pub use convex_set::ConvexSet;
pub use graph_chomp::{Deletion, GraphChomp, Subgraph};
pub use node_kayles::NodeKayles;
pub use normal_domination::NormalDomination;
pub use partizan_domination::PartizanDomination;
pub use pick::Pick;
