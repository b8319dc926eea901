//! Canonical labelling and automorphisms. Only this file knows that canonaut does the work.

use std::cell::Cell;

use canonaut::structs::{CanonautManager, ValidatedGraph, add_one_edge};
use canonaut::utilities::words_needed;
use num_bigint::BigUint;

use super::{Adjacency, Graph};
use crate::budget::Meter;
use crate::{Budget, Error, Result};

/// The canonical order and the symmetries of a graph with coloured vertices.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labelling {
    /// The vertices in canonical order, which is one of increasing colour. Two graphs are
    /// isomorphic when they have the same edges **and the same colours** in this order.
    pub order: Vec<u32>,
    /// The least vertex in the orbit of each vertex.
    pub orbits: Vec<u32>,
    /// Permutations that generate the group. Each lists the image of every vertex.
    pub generators: Vec<Vec<u32>>,
    /// Their product is the order of the group.
    factors: Vec<u32>,
}

thread_local! {
    /// The buffers of the last search of a small graph.
    static MANAGER: Cell<Option<Box<CanonautManager>>> = const { Cell::new(None) };
}

impl Labelling {
    /// The work can be cubic or worse, and most callers cannot interrupt it.
    pub const MAX_VERTICES: usize = 1024;

    /// Labels a graph with one colour for each vertex, or returns `None` if it is too large.
    pub fn new(colors: &[u32], edges: impl IntoIterator<Item = (usize, usize)>) -> Option<Self> {
        (colors.len() <= Self::MAX_VERTICES)
            .then(|| Self::search(colors, &matrix(colors.len(), edges), &|| ()))
    }

    /// For a graph of any size in which fixing at most `MAX_VERTICES` vertices fixes all.
    /// The budget is checked each time that a symmetry is found.
    pub fn metered(
        colors: &[u32],
        edges: impl IntoIterator<Item = (usize, usize)>,
        meter: &Meter,
    ) -> Result<Self> {
        meter.check()?;
        let matrix = matrix(colors.len(), edges);
        // canonaut's own way to stop would stop the searches of every thread, so this one unwinds.
        meter.interrupt(|check| Self::search(colors, &matrix, check))
    }

    fn search(colors: &[u32], matrix: &[usize], on_symmetry: &dyn Fn()) -> Self {
        let n = colors.len();
        if n == 0 {
            return Self::default();
        }
        let mut manager =
            MANAGER.take().unwrap_or_else(|| Box::new(CanonautManager::new(n).with_canonization()));
        let (graph, mut generators) = (ValidatedGraph::new(matrix), Vec::new());
        manager.canonize_validated_with_generators(&graph, Some(colors), |image| {
            generators.push(image.to_vec());
            on_symmetry();
        });
        let found = Self {
            order: manager.labeling().to_vec(),
            orbits: manager.orbits().to_vec(),
            generators,
            factors: manager.group_order_factors().to_vec(),
        };
        MANAGER.set((n <= 64).then_some(manager));
        found
    }

    pub fn of(adjacency: &Adjacency) -> Option<Self> {
        Self::new(&vec![0; adjacency.len()], adjacency.edges())
    }

    /// `None` also for a large graph that is a tree or has many twins or components, where the work
    /// is cubic.
    pub fn if_cheap(graph: &Adjacency) -> Option<Self> {
        let n = graph.len();
        if n > 128 {
            // Twins have the same hash of their open or closed neighbourhoods.
            let kinds = |fingerprint: &dyn Fn(usize) -> usize| {
                hashbrown::HashSet::<_>::from_iter((0..n).map(fingerprint)).len()
            };
            let mix = |sum: usize, v: usize| sum.wrapping_add(v.wrapping_add(7919).wrapping_pow(5));
            // Too large, too few edges, over 12 components, or over 64 vertices that have an earlier twin.
            if n > Self::MAX_VERTICES
                || graph.edge_count() < n
                || graph.components(0..n).len() > 12
                || kinds(&|v| graph.neighbors(v).fold(0, mix)) + 64 < n
                || kinds(&|v| graph.closed(v).fold(0, mix)) + 64 < n
            {
                return None;
            }
        }
        Self::of(graph)
    }

    /// The place of each vertex in the canonical order.
    pub fn new_names(&self) -> Vec<u32> {
        let mut names = vec![0; self.order.len()];
        (0..).zip(&self.order).for_each(|(place, &v)| names[v as usize] = place);
        names
    }

    pub fn group_order(&self) -> BigUint {
        self.factors.iter().copied().product()
    }

    /// Up to `most` members of the group other than the identity, the generators first.
    pub fn elements(&self, most: usize) -> Vec<Vec<u32>> {
        if self.generators.is_empty() {
            return Vec::new();
        }
        let mut found = vec![Vec::from_iter(0..self.order.len() as u32)];
        let mut seen = hashbrown::HashSet::<_>::from_iter(found.clone());
        let mut done = 0;
        while done < found.len() && found.len() <= most {
            for generator in &self.generators {
                let product: Vec<_> = found[done].iter().map(|&v| generator[v as usize]).collect();
                if found.len() <= most && seen.insert(product.clone()) {
                    found.push(product);
                }
            }
            done += 1;
        }
        found.split_off(1)
    }

    /// The powers of order 2 of the generators and of up to `most` other elements.
    pub fn involutions(&self, most: usize) -> Vec<Vec<u32>> {
        let elements = self.elements(self.generators.len() + most);
        elements.iter().filter_map(|to| halfway(to)).collect()
    }
}

/// The power of a permutation at half its order, if that is even. Only the cycles whose length has the most
/// factors 2 are then turned, each by half.
fn halfway(to: &[u32]) -> Option<Vec<u32>> {
    let (mut power, mut most_twos) = (Vec::from_iter(0..to.len() as u32), 1);
    let (mut is_new, mut cycle, mut is_even) = (vec![true; to.len()], Vec::new(), false);
    for start in 0..to.len() as u32 {
        let orbit = std::iter::successors(Some(start), |&v| Some(to[v as usize]));
        cycle.clear();
        cycle.extend(orbit.take_while(|&v| std::mem::take(&mut is_new[v as usize])));
        let twos = cycle.len().trailing_zeros();
        if cycle.is_empty() || twos < most_twos {
            continue;
        }
        if twos > most_twos {
            (0..).zip(&mut power).for_each(|(v, image)| *image = v);
        }
        (most_twos, is_even) = (twos, true);
        let opposite = cycle.iter().cycle().skip(cycle.len() / 2);
        cycle.iter().zip(opposite).for_each(|(&v, &image)| power[v as usize] = image);
    }
    is_even.then_some(power)
}

/// The adjacency matrix, packed as canonaut takes it.
fn matrix(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    let words = words_needed(vertices);
    let mut matrix = vec![0; vertices * words];
    edges.into_iter().for_each(|(u, v)| add_one_edge(&mut matrix, u, v, words as u32));
    matrix
}

/// The symmetries of a graph: what [`Graph::automorphisms`] returns.
#[derive(Clone, Debug)]
pub struct Automorphisms {
    count: BigUint,
    generators: Vec<Vec<usize>>,
    orbits: Vec<Vec<usize>>,
}

impl Automorphisms {
    /// The group on `0..points` that has these generators, and this order.
    pub(crate) fn new(points: usize, generators: Vec<Vec<usize>>, count: BigUint) -> Self {
        let (mut orbits, mut is_new) = (Vec::new(), vec![true; points]);
        for least in 0..points {
            let (mut orbit, mut pending) = (Vec::new(), vec![least]);
            while let Some(point) = pending.pop() {
                if std::mem::take(&mut is_new[point]) {
                    orbit.push(point);
                    pending.extend(generators.iter().map(|names| names[point]));
                }
            }
            orbit.sort_unstable();
            orbits.extend((!orbit.is_empty()).then_some(orbit));
        }
        Self { orbits, generators, count }
    }

    fn of(labelling: &Labelling) -> Self {
        let widen = |image: &Vec<u32>| image.iter().map(|&v| v as usize).collect();
        let generators = labelling.generators.iter().map(widen).collect();
        Self::new(labelling.orbits.len(), generators, labelling.group_order())
    }

    /// The order of the group.
    ///
    /// ```
    /// # use grundy::{Budget, graph::Graph};
    /// assert_eq!(Graph::hypercube(3).automorphisms(&Budget::new())?.count(), &48u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Permutations that generate the group. Each lists the image of every vertex.
    ///
    /// ```
    /// # use grundy::{Budget, graph::Graph};
    /// assert_eq!(Graph::path(3).automorphisms(&Budget::new())?.generators(), [[2, 1, 0]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn generators(&self) -> &[Vec<usize>] {
        &self.generators
    }

    /// The orbits of the vertices, each in increasing order, and sorted by their least members.
    ///
    /// ```
    /// # use grundy::{Budget, graph::Graph};
    /// let orbits = [vec![0, 2, 6, 8], vec![1, 3, 5, 7], vec![4]];
    /// assert_eq!(Graph::grid(3, 3).automorphisms(&Budget::new())?.orbits(), orbits);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn orbits(&self) -> &[Vec<usize>] {
        &self.orbits
    }
}

/// # Symmetries
impl Graph {
    /// With no colours, all vertices have the same.
    fn labelling(&self, colors: Option<&[u32]>, budget: &Budget) -> Result<Labelling> {
        let (count, most) = (self.vertex_count()?, Labelling::MAX_VERTICES);
        if count > most {
            return Err(Error::invalid_input(format!(
                "symmetries are found for at most {most} vertices"
            )));
        }
        let (meter, plain) = (Meter::new(budget), vec![0; count]);
        let colors = colors.unwrap_or(&plain);
        if colors.len() != count {
            let found = colors.len();
            return Err(Error::invalid_input(format!(
                "found {found} colours for {count} vertices"
            )));
        }
        Labelling::metered(
            &self.split_by_loops(colors),
            self.adjacency_within(&meter)?.edges(),
            &meter,
        )
    }

    /// Colours in the same order, which also tell the vertices that have a loop from the others.
    fn split_by_loops(&self, colors: &[u32]) -> Vec<u32> {
        if self.loops().is_empty() {
            return colors.to_vec();
        }
        let key = |v: usize| (colors[v], self.loops().binary_search(&v).is_ok());
        let rank = |v| (0..colors.len()).filter(|&u| key(u) < key(v)).count() as u32;
        (0..colors.len()).map(rank).collect()
    }

    /// The same graph, with its vertices in canonical order.
    fn relabelled(&self, labelling: &Labelling) -> Result<Self> {
        let names = labelling.new_names();
        let loops = self.loops().iter().map(|&v| names[v] as usize).collect();
        Ok(Self::with_loops(self.adjacency()?.renamed(&names), loops))
    }

    /// The same graph, numbered so that isomorphic graphs come out equal.
    ///
    /// It takes at most 1,024 vertices, and microseconds for most small graphs. The numbering may
    /// change between releases, so do not store it as a key.
    ///
    /// ```
    /// # use grundy::{Budget, graph::Graph};
    /// let budget = Budget::new();
    /// assert_eq!(Graph::kneser(5, 2, 0)?.canonical(&budget)?, Graph::petersen().canonical(&budget)?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "isomorphic", alias = "nauty")]
    pub fn canonical(&self, budget: &Budget) -> Result<Self> {
        self.relabelled(&self.labelling(None, budget)?)
    }

    /// The [`canonical`](Self::canonical) form of a graph with a colour for each vertex, and the colours in the new
    /// numbering. Two such pairs are equal just when an isomorphism keeps every colour.
    ///
    /// ```
    /// # use grundy::{Budget, graph::Graph};
    /// let form = |colors| Graph::path(3).canonical_colored(colors, &Budget::new());
    /// assert_eq!(form(&[7, 0, 0])?, form(&[0, 0, 7])?);
    /// assert_ne!(form(&[7, 0, 0])?, form(&[0, 7, 0])?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "coloured")]
    pub fn canonical_colored(&self, colors: &[u32], budget: &Budget) -> Result<(Self, Vec<u32>)> {
        let labelling = self.labelling(Some(colors), budget)?;
        let colors = labelling.order.iter().map(|&v| colors[v as usize]).collect();
        Ok((self.relabelled(&labelling)?, colors))
    }

    /// The automorphism group of a graph with at most 1,024 vertices.
    ///
    /// ```
    /// # use grundy::{Budget, graph::Graph};
    /// let budget = Budget::new();
    /// assert_eq!(Graph::petersen().automorphisms(&budget)?.count(), &120u32.into());
    /// assert_eq!(Graph::path(4).automorphisms(&budget)?.orbits(), [[0, 3], [1, 2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn automorphisms(&self, budget: &Budget) -> Result<Automorphisms> {
        Ok(Automorphisms::of(&self.labelling(None, budget)?))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;
    use crate::{Budget, ErrorKind};

    #[test]
    fn a_search_that_is_cancelled_halfway_leaves_nothing_behind() {
        let flag = Arc::new(AtomicBool::new(false));
        let meter = Meter::new(&Budget::new().cancel_on(Arc::clone(&flag)));
        let edges = [(0, 1)].into_iter().inspect(|_| flag.store(true, Relaxed));
        let error = Labelling::metered(&[0; 6], edges, &meter).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert_eq!(Labelling::new(&[0; 6], [(0, 1)]).unwrap().group_order(), 48u32.into());
    }
}
