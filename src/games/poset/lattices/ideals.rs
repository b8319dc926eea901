//! The lattice of the order ideals of a poset.
//!
//! Ideals are numbered in the order of their binary numbers. To find the index, go down through the
//! elements, and keep the set of those that are still *open*: to leave one out closes all above it, and to
//! take it closes all below. Each open element that is taken passes over the ideals that leave it out,
//! and how many those are depends only on the open set. Few such sets occur where the poset is narrow.

use std::fmt;
use std::sync::Arc;

use crate::plan::{Meter, MeteredMap, MeteredVec};
use crate::poset::{ElementSet, Lattice, Poset};
use crate::structures::{Bits, Wide};
use crate::{Budget, Error, Result};

const WHAT: &str = "the numbering of the ideals";

/// The distributive lattice J(P) of the order ideals, or down-sets, of a [`Poset`]. Meets are
/// intersections, and joins are unions.
///
/// For the [cells](Poset::cells) of a diagram, a [`YoungLattice`](super::YoungLattice) is the same and faster.
///
/// ```
/// # use grundy::Budget;
/// use grundy::poset::{ElementSet, Ideals, Lattice, Poset};
///
/// let young = Ideals::new(&Poset::cells(&"3 2 1".parse()?)?, &Budget::new())?;
/// assert_eq!(young.size(), 14);
/// assert_eq!(young.meet(young.lower_covers(&young.top())), ElementSet::new([0, 1, 3])?);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "down-sets", alias = "distributive lattice")]
#[derive(Clone)]
pub struct Ideals {
    poset: Poset,
    dual: Poset,
    /// The last has every element open.
    nodes: Arc<[Node]>,
}

/// One open set, by what becomes of its last element. The first node is the empty set.
#[derive(Clone, Copy, Default)]
struct Node {
    last: usize,
    /// The nodes that leaving it out, and taking it, lead to.
    next: [u32; 2],
    /// The number of ways to decide all the open elements.
    ideals: u64,
}

impl Ideals {
    /// The ideals of this poset, of which there must be fewer than 2^64.
    ///
    /// They are counted without being listed. That is quick for diagrams and other narrow posets, and
    /// at worst takes a step for each.
    ///
    /// ```
    /// # use grundy::{Budget, poset::{Ideals, Lattice}};
    /// // The ideals of the subsets of three things number the Dedekind number 20.
    /// let cube = "product(chain(2), chain(2), chain(2))".parse()?;
    /// assert_eq!(Ideals::new(&cube, &Budget::new())?.size(), 20);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(poset: &Poset, budget: &Budget) -> Result<Self> {
        let (meter, dual) = (Meter::new(budget), poset.dual());
        let (mut nodes, mut numbers) = (MeteredVec::new(&meter, WHAT), MeteredMap::new(&meter));
        nodes.push(Node { ideals: 1, ..Node::default() })?;
        numbers.insert(Wide::default(), 0u32, 0)?;
        // Each set on the stack lacks an element of the one before.
        let mut stack = vec![poset.elements().0];
        while let Some(open) = stack.pop()
            && let Some(last) = open.members().last()
        {
            meter.tick(1 + open.len() as u64)?;
            let after = [poset, &dual].map(|order| open.minus(&order.up_sets()[last]));
            if let Some(unknown) = after.iter().find(|&set| numbers.get(set).is_none()) {
                stack.extend([open, unknown.clone()]);
                continue;
            }
            let next = after.map(|set| numbers.get(&set).copied().unwrap_or(0));
            let [without, with] = next.map(|node| nodes[node as usize].ideals);
            let (Some(ideals), Ok(number)) = (without.checked_add(with), nodes.len().try_into())
            else {
                return Err(Error::invalid_input(
                    "the poset has too many ideals to number: expected fewer than 2^64",
                ));
            };
            nodes.push(Node { last, next, ideals })?;
            let bytes = open.heap_bytes();
            numbers.insert(open, number, bytes)?;
        }
        drop(numbers);
        Ok(Self { poset: poset.clone(), dual, nodes: nodes[..].into() })
    }

    /// The poset whose ideals these are.
    pub fn poset(&self) -> &Poset {
        &self.poset
    }

    /// Decides each open element by `takes(element, index)`, where the index is that of the least ideal
    /// that would then have it. Returns the ideal that results, with its index.
    #[inline]
    fn walk(&self, takes: impl Fn(usize, u64) -> bool) -> (Wide, u64) {
        let (mut ideal, mut index, mut node) = (Wide::default(), 0, self.nodes.len() - 1);
        while node > 0 {
            let Node { last, next: [without, with], .. } = self.nodes[node];
            let raised = index + self.nodes[without as usize].ideals;
            node = without as usize;
            if takes(last, raised) {
                ideal.insert_all(&self.dual.up_sets()[last]);
                (index, node) = (raised, with as usize);
            }
        }
        (ideal, index)
    }
}

impl Lattice for Ideals {
    type Element = ElementSet;

    fn size(&self) -> u64 {
        self.nodes[self.nodes.len() - 1].ideals
    }

    fn index(&self, at: &ElementSet) -> Option<u64> {
        let (ideal, index) = self.walk(|element, _| at.contains(element));
        (ideal == at.0).then_some(index)
    }

    fn element(&self, index: u64) -> Option<ElementSet> {
        (index < self.size()).then(|| ElementSet(self.walk(|_, least| least <= index).0))
    }

    fn lower_covers(&self, at: &ElementSet) -> impl Iterator<Item = ElementSet> {
        self.poset.maximal_members(&at.0).map(|top| ElementSet(at.0.minus(&Wide::single(top))))
    }

    fn upper_covers(&self, at: &ElementSet) -> impl Iterator<Item = ElementSet> {
        let outside = self.poset.elements().0.minus(&at.0);
        let minimal = Vec::from_iter(self.dual.maximal_members(&outside));
        minimal.into_iter().map(|next| ElementSet(at.0.or(&Wide::single(next))))
    }

    fn meet(&self, elements: impl IntoIterator<Item = ElementSet>) -> ElementSet {
        let common = elements.into_iter().reduce(|a, b| ElementSet(a.0.and(&b.0)));
        common.unwrap_or_else(|| self.poset.elements())
    }

    fn join(&self, elements: impl IntoIterator<Item = ElementSet>) -> ElementSet {
        ElementSet(elements.into_iter().fold(Wide::default(), |all, it| all.or(&it.0)))
    }
}

impl fmt::Debug for Ideals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ideals").field("size", &self.size()).finish_non_exhaustive()
    }
}
