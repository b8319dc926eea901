//! Every solver, each beside the trait it needs.

pub(crate) mod cycle;
pub(crate) mod dense;
pub(crate) mod fold;
pub(crate) mod game_graph;
pub(crate) mod impartial;
pub(crate) mod journal;
pub(crate) mod loopy;
pub(crate) mod minimax;
pub(crate) mod misere_forms;
pub(crate) mod partizan;
mod search;
pub(crate) mod table;
