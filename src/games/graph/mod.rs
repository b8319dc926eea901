//! Games on graphs.

pub use crate::structures::{Automorphisms, Graph, VertexSet};
