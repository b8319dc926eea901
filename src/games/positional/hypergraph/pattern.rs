//! Finding the copies of one graph in another.
//!
//! The vertices of the pattern are placed one at a time, each next to as many placed ones as can be. Of two
//! that a symmetry exchanges, the later must get the higher image. So a triangle is met once, as u < v < w,
//! and not six times.

use num_bigint::BigUint;

use super::SetList;
use crate::plan::Meter;
use crate::structures::{Adjacency, Graph, Labelling};
use crate::{Error, Result};

/// The number of an edge of a complete graph.
#[inline]
pub(crate) fn edge_number(u: usize, v: usize) -> usize {
    let (low, high) = (u.min(v), u.max(v));
    high * (high - 1) / 2 + low
}

/// The ends of an edge of a complete graph, the lower first.
#[inline]
pub(crate) fn edge_ends(edge: usize) -> (usize, usize) {
    let high = (8 * edge + 1).isqrt().div_ceil(2);
    (edge - edge_number(0, high), high)
}

/// Where a [`Pattern`] is looked for.
pub(crate) trait Host {
    /// The vertices to try next. They need only include the neighbours of `anchor`. If `followers`
    /// more vertices are to come, all greater, that many unused ones must lie above.
    fn choices(
        &self,
        used: &[usize],
        anchor: Option<usize>,
        followers: usize,
    ) -> impl Iterator<Item = usize> + use<Self>;
    /// What it costs to use an edge, or `None` if it cannot be used.
    fn cost(&self, u: usize, v: usize) -> Option<usize>;
    /// Takes the edges of one copy.
    fn found(&mut self, edges: impl ExactSizeIterator<Item = (usize, usize)>) -> Result<()>;
    /// Counts one step.
    fn tick(&self) -> Result<()>;
}

/// One vertex of a pattern. Other vertices are named by their place in the order.
#[derive(Clone, Debug, Default)]
struct Step {
    earlier_neighbors: Vec<usize>,
    /// The earlier vertices whose images must be lower, so that each copy is met once.
    above: Vec<usize>,
    /// How many later vertices must have higher images.
    followers: usize,
}

/// A graph without its isolated vertices, in the order in which the others are placed.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    steps: Vec<Step>,
    edges: Vec<(usize, usize)>,
}

impl Pattern {
    /// The search recurses once a vertex.
    pub(super) fn check_order(order: usize) -> Result<()> {
        match order {
            ..=128 => Ok(()),
            _ => Err(Error::invalid_input(format!(
                "subgraphs of {order} vertices are past the limit of 128"
            ))),
        }
    }

    pub fn new(graph: &Graph) -> Result<Self> {
        Self::check_order(graph.vertex_count()?)?;
        let graph = graph.adjacency()?;
        let mut rest: Vec<_> = (0..graph.len()).filter(|&v| graph.degree(v) > 0).collect();
        let (mut order, mut steps, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        let links = |order: &[usize], v| {
            Vec::from_iter((0..order.len()).filter(|&at| graph.has_edge(order[at], v)))
        };
        while let Some(&v) = rest.iter().max_by_key(|&&v| (links(&order, v).len(), graph.degree(v)))
        {
            let earlier_neighbors = links(&order, v);
            edges.extend(earlier_neighbors.iter().map(|&earlier| (earlier, order.len())));
            steps.push(Step { earlier_neighbors, ..Step::default() });
            order.push(v);
            rest.retain(|&other| other != v);
        }
        let mut pattern = Self { steps, edges };
        pattern.break_symmetry();
        Ok(pattern)
    }

    /// Each vertex goes below the rest of its orbit under the stabiliser of those before it.
    fn break_symmetry(&mut self) {
        let order = self.order();
        for at in 0..order {
            let colors: Vec<_> = (0..order).map(|v| v.min(at) as u32).collect();
            let Some(labelling) = Labelling::new(&colors, self.edges.clone()) else { return };
            for later in (at + 1..order).filter(|&v| labelling.orbits[v] == labelling.orbits[at]) {
                self.steps[later].above.push(at);
                self.steps[at].followers += 1;
            }
        }
    }

    pub fn order(&self) -> usize {
        self.steps.len()
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn automorphism_count(&self) -> BigUint {
        self.steps.iter().map(|step| step.followers + 1).product()
    }

    /// Gives the host each copy that costs at most `allowance`.
    pub fn find(&self, host: &mut impl Host, allowance: usize) -> Result<()> {
        self.extend(host, &mut Vec::with_capacity(self.order()), allowance)
    }

    fn extend(&self, host: &mut impl Host, used: &mut Vec<usize>, allowance: usize) -> Result<()> {
        let Some(step) = self.steps.get(used.len()) else {
            return host.found(self.edges.iter().map(|&(u, v)| (used[u], used[v])));
        };
        let anchor = step.earlier_neighbors.first().map(|&at| used[at]);
        let least = step.above.iter().map(|&at| used[at] + 1).max().unwrap_or(0);
        for v in host.choices(used, anchor, step.followers) {
            host.tick()?;
            if v < least || used.contains(&v) {
                continue;
            }
            let pay = |left: usize, &at: &usize| left.checked_sub(host.cost(used[at], v)?);
            if let Some(left) = step.earlier_neighbors.iter().try_fold(allowance, pay) {
                used.push(v);
                self.extend(host, used, left)?;
                used.pop();
            }
        }
        Ok(())
    }

    pub(super) fn list(&self, graph: &Adjacency, out: &mut SetList, meter: &Meter) -> Result<()> {
        let edges = graph.edges().map(|(u, v)| edge_number(u, v)).collect();
        self.find(&mut Finite { graph, edges, out: Some(out), count: 0, meter }, 0)
    }

    /// The number of copies in a graph.
    pub fn count(&self, graph: &Adjacency, meter: &Meter) -> Result<u64> {
        let mut host = Finite { graph, edges: Vec::new(), out: None, count: 0, meter };
        self.find(&mut host, 0).map(|()| host.count)
    }
}

struct Finite<'a> {
    graph: &'a Adjacency,
    /// The number that each edge has in the complete graph, which rises with its own.
    edges: Vec<usize>,
    /// `None` if the copies are only counted.
    out: Option<&'a mut SetList>,
    count: u64,
    meter: &'a Meter,
}

impl<'a> Host for Finite<'a> {
    fn choices(
        &self,
        used: &[usize],
        anchor: Option<usize>,
        followers: usize,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let graph = self.graph;
        let mut unused = (0..graph.len()).rev().filter(|v| !used.contains(v));
        let end = unused.nth(followers).map_or(0, |last| last + 1);
        let near = anchor.into_iter().flat_map(|anchor| graph.neighbors(anchor));
        near.filter(move |&v| v < end).chain(0..if anchor.is_none() { end } else { 0 })
    }

    fn cost(&self, u: usize, v: usize) -> Option<usize> {
        self.graph.has_edge(u, v).then_some(0)
    }

    fn found(&mut self, edges: impl ExactSizeIterator<Item = (usize, usize)>) -> Result<()> {
        let place = |(u, v)| self.edges.partition_point(|&edge| edge < edge_number(u, v));
        self.count += 1;
        self.out.as_mut().map_or(Ok(()), |out| out.push(edges.map(place)))
    }

    fn tick(&self) -> Result<()> {
        self.meter.tick(1)
    }
}
