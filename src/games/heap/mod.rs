//! Games on heaps of tokens. Every position is a [`Heaps`].

mod nim;

pub use crate::engine::heap::HeapMove;
pub use crate::structures::Heaps;
pub use nim::Nim;
