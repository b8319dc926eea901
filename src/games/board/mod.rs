//! Games on boards and in the plane.

mod coins;
mod cram;
mod domineering;
mod domino;
mod dots_polygons;
mod minkowski;
mod notation;
mod voronoi;

pub use crate::structures::Grid;
pub use coins::{CoinMove, CoinPuzzle, Coins};
pub use cram::Cram;
pub use domineering::{Domineering, PlacementPolynomial, Placements};
pub use domino::Domino;
pub use dots_polygons::{Dots, DotsPolygons, Faces, Segment, Sketch};
pub use minkowski::{Escape, Minkowski, MinkowskiPlayer, SafeRegion};
pub(crate) use notation::parts;
pub use voronoi::{Point, Reply, Voronoi, VoronoiPlayer};
