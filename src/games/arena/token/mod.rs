//! Endless games in which Max, Min and chance move one token on a digraph.
//!
//! A pair of stationary strategies is a list of *choices*: for each vertex, which of its own arcs
//! is taken. The entries of vertices that no player owns mean nothing.

mod board;
mod bounds;
mod end_components;
mod improvement;
mod quadratic;
mod reach;
mod series;

pub(crate) use board::{Board, Owner, TokenGame};
pub(crate) use bounds::Enclosure;
pub(crate) use reach::Reach;
