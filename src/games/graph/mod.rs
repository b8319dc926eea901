//! Games on graphs.

mod arc_kayles;
mod arena;
mod col_snort;
mod coloring;
mod convex_set;
mod domatic;
mod domination;
mod graph_chomp;
mod node_kayles;
mod normal_domination;
mod on_vertices;
mod painter_builder;
mod partial_coloring;
mod partizan_domination;
mod pick;
mod shape;
mod slow_coloring;

pub use crate::structures::{Automorphisms, Graph, VertexSet};
pub use crate::structures::{GraphReader, GraphRecord, Numbering};
pub use arc_kayles::ArcKayles;
pub use col_snort::{Col, OpenVertices, Snort};
pub use coloring::Coloring;
pub use convex_set::ConvexSet;
pub use domatic::Domatic;
pub use domination::{Domination, Undominated};
pub use graph_chomp::{Deletion, GraphChomp, Subgraph};
pub use node_kayles::NodeKayles;
pub use normal_domination::NormalDomination;
pub use painter_builder::{Canvas, PainterBuilder, Stroke};
pub use partial_coloring::{Paint, PartialColoring};
pub use partizan_domination::PartizanDomination;
pub use pick::Pick;
pub use slow_coloring::{SlowColoring, Uncolored};
