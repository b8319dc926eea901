//! Facts that theorems ask of a graph, read from its name where it may be too large to build.

use super::Graph;
use crate::structures::{Adjacency, Family};

/// The simplest name of a graph, which may have been given by its edges.
pub(super) fn name(graph: &Graph) -> Family {
    let recognized = || graph.adjacency().ok().filter(|lists| lists.is_connected())?.recognize();
    match graph.family() {
        Family::Listed => recognized().unwrap_or(Family::Listed).simplified(),
        family => family.simplified(),
    }
}

/// The least and the greatest degree. Both are 0 if there is no vertex.
#[derive(Clone, Copy, Default)]
pub(super) struct Degrees {
    pub least: u64,
    pub greatest: u64,
}

pub(super) fn degrees(graph: &Graph) -> Option<Degrees> {
    let mut all: Option<Degrees> = None;
    for term in graph.terms().iter().filter(|term| !term.vertices().is_empty()) {
        let (least, greatest) = degrees_of_term(term)?;
        let so_far = all.get_or_insert(Degrees { least, greatest });
        *so_far =
            Degrees { least: so_far.least.min(least), greatest: so_far.greatest.max(greatest) };
    }
    Some(all.unwrap_or_default())
}

fn degrees_of_term(graph: &Graph) -> Option<(u64, u64)> {
    Some(match graph.family().simplified() {
        Family::Empty(_) => (0, 0),
        Family::Complete(n) => (n - 1, n - 1),
        Family::Path(n @ 1..) => ((n - 1).min(1), (n - 1).min(2)),
        Family::Cycle(_) => (2, 2),
        Family::Star(leaves) => (1, leaves),
        Family::Wheel(rim) => (3, rim),
        Family::Grid(r, c) => (2, (r - 1).min(2) + (c - 1).min(2)),
        Family::Hypercube(d) => (d, d),
        Family::Petersen(..) => (3, 3),
        Family::ChordPath(n, d) if d < n / 2 => (2, 4),
        Family::Spider(legs) if legs.len() > 2 => (1, legs.len() as u64),
        Family::LevelTree(children) => {
            let inner = children[1..].iter().map(|each| each.saturating_add(1));
            (1, inner.fold(children[0], u64::max))
        }
        Family::Multipartite(parts) => {
            let total = parts.iter().try_fold(0, |sum: u64, &part| sum.checked_add(part))?;
            (total - parts.last()?, total - parts[0])
        }
        _ => {
            let lists = graph.adjacency().ok()?;
            let degrees = || (0..lists.len()).map(|v| lists.degree(v) as u64);
            (degrees().min()?, degrees().max()?)
        }
    })
}

/// Whether the graph is known to be a tree.
pub(super) fn is_tree(graph: &Graph) -> bool {
    match graph.family().simplified() {
        Family::Path(1..) | Family::Star(_) | Family::Spider(_) | Family::LevelTree(_) => true,
        Family::Linked(left, right, _) => is_tree(&left) && is_tree(&right),
        _ => {
            is_sparse(graph)
                && graph.adjacency().is_ok_and(|it| it.is_forest() && it.is_connected())
        }
    }
}

/// Whether the graph is known to be a forest.
pub(super) fn is_forest(graph: &Graph) -> bool {
    graph.terms().iter().all(|term| {
        matches!(term.family().simplified(), Family::Empty(_) | Family::Path(_))
            || is_tree(term)
            || is_sparse(term) && term.adjacency().is_ok_and(Adjacency::is_forest)
    })
}

fn is_sparse(graph: &Graph) -> bool {
    graph.edge_count().is_ok_and(|edges| edges < graph.vertices().len())
}

/// Calls `visit` on each vertex of a forest, with its parent, after all of its children.
pub(super) fn climb(forest: &Adjacency, mut visit: impl FnMut(usize, Option<usize>)) {
    // The neighbours still to visit: their number, and their exclusive or, which names a lone one.
    let mut waiting: Vec<_> = (0..forest.len())
        .map(|v| (Some(forest.degree(v)), forest.neighbors(v).fold(0, |all, u| all ^ u)))
        .collect();
    for mut v in 0..forest.len() {
        while let (Some(count @ ..=1), parent) = waiting[v] {
            waiting[v].0 = None;
            visit(v, (count == 1).then_some(parent));
            if count == 1 {
                waiting[parent] = (waiting[parent].0.map(|count| count - 1), waiting[parent].1 ^ v);
                v = parent;
            }
        }
    }
}
