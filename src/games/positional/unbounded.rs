//! Play on the infinite complete graph. The vertices in use come first, and the rest are all alike.

use super::claims::Seat;
use super::{Bias, ClaimedElements, PositionalRules};
use crate::games::positional::hypergraph::{Host, Pattern, edge_ends, edge_number};
use crate::structures::{Bits, Graph};
use crate::{Error, Result};

/// Copies are looked for at every position, and that work cannot be interrupted.
const MAX_PATTERN_ORDER: usize = 10;

pub(super) fn allows(rules: PositionalRules) -> bool {
    matches!(rules, PositionalRules::MakerMaker | PositionalRules::MakerBreaker(Bias::FAIR))
}

pub(super) fn pattern(graph: &Graph) -> Result<Pattern> {
    let pattern = Pattern::new(graph)?;
    if pattern.order() > MAX_PATTERN_ORDER {
        let problem = format!("a graph of {} vertices is too large to build", pattern.order());
        return Err(Error::invalid_input(format!(
            "{problem} on omega: the limit is {MAX_PATTERN_ORDER}"
        )));
    }
    Ok(pattern)
}

/// The number of vertices in use.
fn touched(at: &ClaimedElements) -> usize {
    at.layers.end().checked_sub(1).map_or(0, |last| edge_ends(last).1 + 1)
}

/// Every kind of copy has an instance whose edges are numbered below this.
pub(super) fn horizon(pattern: &Pattern, at: &ClaimedElements) -> usize {
    edge_number(0, touched(at) + pattern.order())
}

/// One free edge of each kind: among the vertices in use, to a new vertex, and between two new ones.
pub(super) fn free_edges(at: &ClaimedElements) -> impl Iterator<Item = usize> {
    let new = touched(at);
    let old = (0..edge_number(0, new + 1)).filter(|&edge| at.layers.is_free(edge));
    old.chain([edge_number(new, new + 1)])
}

/// The same kinds of edge, each once, as [`free_edges`] names them.
pub(super) fn representatives(at: &ClaimedElements, edges: Vec<usize>) -> Vec<usize> {
    let (new, mut kinds) = (touched(at), Vec::new());
    for (u, v) in edges.into_iter().map(edge_ends) {
        let edge = if u < new { edge_number(u, v.min(new)) } else { edge_number(new, new + 1) };
        if !kinds.contains(&edge) {
            kinds.push(edge);
        }
    }
    kinds
}

/// What a seat lacks of each kind of copy that it can finish with `reach` more edges.
pub(super) fn needs<B: Bits>(
    pattern: &Pattern,
    at: &ClaimedElements,
    seat: Seat,
    reach: usize,
) -> Vec<B> {
    let mut host = Unbounded { at, seat, touched: touched(at), needs: Vec::new() };
    if at.layers.members(seat as usize).count() + reach >= pattern.size() {
        pattern.find(&mut host, reach).expect("this host never fails");
    }
    host.needs
}

struct Unbounded<'a, B> {
    at: &'a ClaimedElements,
    seat: Seat,
    touched: usize,
    needs: Vec<B>,
}

impl<'a, B: Bits> Host for Unbounded<'a, B> {
    fn choices(
        &self,
        used: &[usize],
        _: Option<usize>,
        _: usize,
    ) -> impl Iterator<Item = usize> + use<'a, B> {
        0..used.iter().map(|v| v + 1).fold(self.touched, usize::max) + 1
    }

    #[inline]
    fn cost(&self, u: usize, v: usize) -> Option<usize> {
        let holds = |seat: Seat| self.at.layers.contains(seat as usize, edge_number(u, v));
        (!holds(!self.seat)).then(|| (!holds(self.seat)).into())
    }

    fn found(&mut self, edges: impl ExactSizeIterator<Item = (usize, usize)>) -> Result<()> {
        let edges = edges.map(|(u, v)| edge_number(u, v));
        self.needs.push(B::of(edges.filter(|&edge| self.at.layers.is_free(edge))));
        Ok(())
    }

    fn tick(&self) -> Result<()> {
        Ok(())
    }
}
