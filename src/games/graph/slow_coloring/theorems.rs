//! Sum-color costs that are known without search.

use num_bigint::BigUint;

use super::super::shape;
use super::Graph;
use crate::Citation;
use crate::structures::{Adjacency, Family};

const FORESTS: Citation = Citation::new(
    "The sum-color cost of a forest, by deleting the leaves of a stem",
    "Puleo and West, arXiv:1612.04702",
);
pub(super) const ELEMENTARY: Citation = Citation::ours(
    "The sum-color costs of cliques and cycles, and the bound of vertices plus edges",
);

pub(super) fn cost(graph: &Graph) -> Option<BigUint> {
    let path = |n: u64| FORESTS.gives(BigUint::from(n) * 3u8 / 2u8);
    Some(match shape::name(graph) {
        Family::Union(terms) => terms.iter().map(cost).sum::<Option<_>>()?,
        Family::Empty(n) => n.into(),
        Family::Complete(n) => ELEMENTARY.gives((BigUint::from(n) + 1u8) * n / 2u8),
        Family::Path(n) => path(n),
        // Painter colours every other marked vertex and leaves paths. Lister's best is to mark all.
        Family::Cycle(n) => ELEMENTARY.gives(BigUint::from(n.div_ceil(2)) * 3u8),
        Family::Star(leaves) => level_tree(&[leaves]),
        Family::LevelTree(children) => level_tree(&children),
        Family::Spider(legs) => {
            let centre = Stem::with(legs.iter().filter(|&leg| leg % 2 == 1).count() as u64);
            legs.iter().map(|leg| path(leg - leg % 2)).sum::<BigUint>() + centre.as_root()
        }
        _ if shape::is_forest(graph) => forest(graph.adjacency().ok()?).into(),
        _ => return None,
    })
}

/// The step of Puleo and West at a vertex whose remaining children are all leaves, which it deletes.
struct Stem {
    cost: u128,
    /// Whether the vertex itself stays, as a leaf of its parent.
    stays: bool,
}

impl Stem {
    fn with(leaves: u64) -> Self {
        FORESTS.cite();
        let leaves = u128::from(leaves);
        // The greatest t with t(t + 1)/2 <= leaves.
        let root = ((8 * leaves + 1).isqrt() - 1) / 2;
        let stays = (root + 1) * (root + 2) / 2 == leaves + 1;
        Self { cost: leaves + root + u128::from(!stays), stays }
    }

    fn as_root(&self) -> u128 {
        self.cost + u128::from(self.stays)
    }
}

fn level_tree(children: &[u64]) -> BigUint {
    let (mut cost, mut stays) = (BigUint::ZERO, true);
    for &each in children.iter().rev() {
        let stem = Stem::with(if stays { each } else { 0 });
        (cost, stays) = (cost * each + stem.cost, stem.stays);
    }
    cost + u8::from(stays)
}

pub(super) fn forest(forest: &Adjacency) -> u128 {
    let (mut cost, mut leaves) = (0, vec![0; forest.len()]);
    shape::climb(forest, |v, parent| {
        let stem = Stem::with(leaves[v]);
        cost += parent.map_or(stem.as_root(), |parent| {
            leaves[parent] += u64::from(stem.stays);
            stem.cost
        });
    });
    cost
}
