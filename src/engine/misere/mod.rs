//! Misère canonical forms of positions, and their use on sums of heaps.

mod heaps;
mod positions;

pub(crate) use heaps::MisereHeaps;
