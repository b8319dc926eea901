//! Games on graphs: the two kits, `picks` and `game`, and what the named games on vertices put before them.
//!
//! Such a named game states its moves plainly, in the caller's own numbering. Its `route` breaks a position into
//! connected parts, and tries closed forms and the tables of long chains. What is left goes to a list of picks, or in
//! the Kayles games to a bitboard or a forest up to isomorphism.

mod chain;
mod dawson;
mod forest;
#[cfg(feature = "graph")]
pub(crate) mod game;
mod grid;
mod inner;
mod kayles;
pub(crate) mod picks;
mod route;
mod support;
mod symmetry;
mod width;

pub(crate) use dawson::dawson;
pub(crate) use forest::Forest;
pub(crate) use inner::{Embedding, Inner, embed};
pub(crate) use kayles::{Dominoes, MIRROR, Piece};
pub(crate) use route::{Remains, Removal, Shortcut, View, linked_period, plan, plan_picking};
pub(crate) use support::Support;
pub(crate) use symmetry::{Images, Symmetry};
pub(crate) use width::Width;
