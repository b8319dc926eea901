//! What the games share whose position is the set of vertices still in play.

use crate::structures::{Adjacency, Graph, VertexSet};
use crate::{Parts, Result, Ruleset};

/// A larger graph is not built just to take a position apart, as that is done without a budget.
const VISITED_VERTICES: usize = 1 << 12;

pub(super) fn check(graph: &Graph, at: &VertexSet) -> Result<()> {
    at.check_below(graph.vertices().len())
}

/// The edges of a graph on which a move has been found.
pub(super) fn built(graph: &Graph) -> &Adjacency {
    graph.adjacency().expect("a graph with a legal move is built")
}

/// The edges of a game's graph, once a position has been checked.
pub(super) fn checked<'a, R: Ruleset>(
    game: &R,
    graph: &'a Graph,
    at: &R::Position,
) -> Result<&'a Adjacency> {
    game.check(at)?;
    graph.adjacency()
}

/// The edges `(u, v)` with `u < v` that have both ends in a set.
pub(super) fn edges_within<'a>(
    graph: &'a Adjacency,
    vertices: &'a VertexSet,
) -> impl Iterator<Item = (usize, usize)> {
    graph.edges().filter(|&(u, v)| vertices.contains(u) && vertices.contains(v))
}

/// Gives the connected pieces of a position.
pub(super) fn split(graph: &Graph, at: VertexSet, out: &mut Parts<VertexSet>) {
    let is_small = graph.vertices().len() <= VISITED_VERTICES && check(graph, &at).is_ok();
    match is_small.then(|| graph.adjacency()) {
        Some(Ok(graph)) => {
            out.extend(graph.components(at.iter()).into_iter().map(VertexSet::from_increasing))
        }
        _ => out.push(at),
    }
}
