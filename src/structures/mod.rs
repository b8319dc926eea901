//! What games are played on, and the notations for it.

mod heaps;
mod notation;

pub use heaps::Heaps;
pub(crate) use notation::{Call, Text};
