//! Games whose moves replace patterns on a board.
//!
//! The public rulesets play on a [`Board`] of any size. Their plan hands each region that fits a word or
//! two to an inner game on bitboards.

mod cells;
mod effort;
mod frame;
mod game;
mod geometry;
mod packed;
mod pattern;
mod rules;

pub use cells::{Board, BoardMove};
pub(crate) use frame::Word;
pub use game::{BoardGame, PartizanBoardGame};
pub use geometry::Direction;
pub(crate) use packed::Packed;
