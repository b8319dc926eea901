//! Games on heaps of tokens. Every position is a [`Heaps`].

mod candy_nim;
mod nim;

pub use crate::engine::heap::HeapMove;
pub use crate::structures::Heaps;
pub use candy_nim::CandyNim;
pub use nim::Nim;
