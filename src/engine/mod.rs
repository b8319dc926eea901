//! Every solver, each beside the trait it needs.

pub(crate) mod cycle;
pub(crate) mod fold;
pub(crate) mod heap;
pub(crate) mod impartial;
mod search;
pub(crate) mod table;
