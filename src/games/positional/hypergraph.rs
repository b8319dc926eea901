//! Boards with a family of sets.

mod blocks;
mod connectivity;
mod counting;
mod listing;
mod notation;
mod pattern;

use std::fmt;
use std::sync::Arc;

pub(crate) use blocks::{Bins, Blocks};
pub(crate) use listing::SetList;
pub(crate) use pattern::{Host, Pattern, edge_ends, edge_number};

use crate::plan::Meter;
use crate::structures::{Graph, Labelling};
use crate::{Budget, Error, Result};

/// A board of elements `0..n`, and a family of non-empty *sets* of them. Clones share their data.
///
/// A set given twice counts once. A named hypergraph keeps only its parameters, and lists its sets
/// under a [`Budget`] when they are needed, so counts and theorems answer for huge boards at once.
///
/// ```
/// # use grundy::{Budget, positional::Hypergraph};
/// let fano: Hypergraph = "cyclic(7,0.1.3)".parse()?;
/// assert_eq!(fano.sets(&Budget::new())?[0], [0, 1, 3]);
/// assert!(fano.is_transitive(&Budget::new())?);
/// assert_eq!(Hypergraph::cube(4, 3)?.set_count(&Budget::new())?, 76u32.into());
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Notation
///
/// `5:0,1,2/2,3,4` gives the number of elements and then the sets. The names are those of the
/// constructors: `mnk(3,4,3)`, `cube(3,2)`, `progressions(9,3)`, `cyclic(13,0.1.4,0.2.7)`,
/// `buckets(3,3)`, `twins(5)`, `bins(3,4)`, `copies(cycle(4),complete(6))`, `copies(complete(4),omega)`,
/// `factor(2,complete(6))`, `connected(1,wheel(4))`. Where the elements are the edges of a
/// [`Graph`], they are numbered as [`Graph::edges`] lists them.
#[doc(alias = "set system", alias = "winning sets")]
#[derive(Clone, Debug)]
pub struct Hypergraph {
    /// `None` on the infinite complete graph.
    elements: Option<usize>,
    shape: Arc<Shape>,
}

/// How a hypergraph was made. The parameters are those of the constructor, which has checked them.
#[derive(Debug)]
pub(crate) enum Shape {
    Listed(Vec<Vec<usize>>),
    Mnk { rows: usize, columns: usize, run: usize },
    Cube { side: usize, dimension: u32 },
    Progressions { terms: usize },
    Cyclic(Vec<Vec<usize>>),
    Buckets { size: usize, count: usize },
    Twins { pairs: usize },
    Bins(Bins),
    Copies { pattern: Graph, host: Graph },
    Omega { pattern: Graph },
    Factor { clique: usize, host: Graph },
    Connected { connectivity: usize, host: Graph },
}

fn require(holds: bool, problem: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid_input(problem)) }
}

impl Hypergraph {
    fn finite(elements: Option<usize>, shape: Shape) -> Result<Self> {
        require(elements.is_some(), "the board has too many elements to number")?;
        Ok(Self { elements, shape: Arc::new(shape) })
    }

    /// These sets, on the elements `0..element_count`.
    ///
    /// ```
    /// # use grundy::positional::*;
    /// assert_eq!(Hypergraph::new(5, [[0, 1, 2], [2, 3, 4]])?.to_string(), "5:0,1,2/2,3,4");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new<S: IntoIterator<Item = usize>>(
        element_count: usize,
        sets: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        let sets = non_empty(sets)?;
        if let Some(stray) = sets.iter().flatten().find(|&&element| element >= element_count) {
            let problem = format!("no element {stray} on a board of {element_count}");
            return Err(Error::invalid_input(format!("{problem}, numbered from 0")));
        }
        Self::finite(Some(element_count), Shape::Listed(sets))
    }

    /// The cells of a grid, row by row, with every `run` in a row, a column or a diagonal.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// // The lines of Connect Four.
    /// assert_eq!(Hypergraph::mnk(6, 7, 4)?.set_count(&Budget::new())?, 69u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "gomoku", alias = "k in a row")]
    pub fn mnk(rows: usize, columns: usize, run: usize) -> Result<Self> {
        require(run > 0, "a run needs at least 1 cell")?;
        Self::finite(rows.checked_mul(columns), Shape::Mnk { rows, columns, run })
    }

    /// The cells of a cube in lexicographic order, with every straight line of `side` cells.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// let board = Hypergraph::cube(3, 3)?;
    /// assert_eq!(PositionalRules::MakerMaker.round_count(&board, &Budget::new())?, Some(4));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "Hales-Jewett")]
    #[doc(alias = "qubic")]
    pub fn cube(side: usize, dimension: usize) -> Result<Self> {
        require(side > 0 && dimension > 0, "a cube needs a side and a dimension of at least 1")?;
        let dimension = u32::try_from(dimension).unwrap_or(u32::MAX);
        match side {
            1 => Self::new(1, [[0]]),
            _ => Self::finite(side.checked_pow(dimension), Shape::Cube { side, dimension }),
        }
    }

    /// The arithmetic progressions of so many terms in `0..element_count`.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// let sets = Hypergraph::progressions(5, 3)?.sets(&Budget::new())?;
    /// assert_eq!(sets, [[0, 1, 2], [0, 2, 4], [1, 2, 3], [2, 3, 4]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "van der Waerden")]
    pub fn progressions(element_count: usize, terms: usize) -> Result<Self> {
        require(terms >= 2, "a progression needs at least 2 terms")?;
        Self::finite(Some(element_count), Shape::Progressions { terms })
    }

    /// The integers mod `modulus`, with every translate of these sets.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// let square = Hypergraph::cyclic(4, [[0, 1]])?;
    /// assert_eq!(square.sets(&Budget::new())?, [[0, 1], [0, 3], [1, 2], [2, 3]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn cyclic<S: IntoIterator<Item = usize>>(
        modulus: usize,
        sets: impl IntoIterator<Item = S>,
    ) -> Result<Self> {
        require(modulus > 0, "the modulus must be at least 1")?;
        let sets = sets.into_iter().map(|set| set.into_iter().map(|member| member % modulus));
        Self::finite(Some(modulus), Shape::Cyclic(non_empty(sets)?))
    }

    /// An odd `count` of buckets, each of an odd `size`. The sets are all that have as many
    /// elements as a bare majority of a bare majority of the buckets, but are not one.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// // Of the 126 sets of four elements, 27 take two from each of two buckets.
    /// assert_eq!(Hypergraph::buckets(3, 3)?.set_count(&Budget::new())?, 99u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn buckets(size: usize, count: usize) -> Result<Self> {
        require(size % 2 == 1 && count % 2 == 1, "the size and number of buckets must be odd")?;
        Self::finite(size.checked_mul(count), Shape::Buckets { size, count })
    }

    /// An odd number *m* of pairs {2*i*, 2*i* + 1}. A set has *m* elements: one of each pair, with
    /// an even sum, or else just one whole pair *i* and none of a pair *j*, where
    /// (*i* − *j*) mod *m* < *m*/2.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// let board = Hypergraph::twins(3)?;
    /// assert_eq!(PositionalRules::Avoidance.winner(&board, &Budget::new())?, Winner::First);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn twins(pairs: usize) -> Result<Self> {
        require(pairs % 2 == 1, "the number of pairs must be odd")?;
        Self::finite(pairs.checked_mul(2), Shape::Twins { pairs })
    }

    /// An odd `count` *b* ≥ 3 of bins, whose `size` *m* ≥ 2 is a power of 2. Element *im* + *y* is point
    /// *y* of bin *i*, and opposite points of a bin are a *pair*.
    ///
    /// Pair (*j*, *z*) is *ahead* of pair (*i*, *y*) if 0 < (*j* − *i*) mod *b* < *b*/2, or if *j* = *i* and
    /// 0 < (*z* − *y*) mod *m*/2 < *m*/4. Given one point of each pair of a bin, its *top* is the point from
    /// which their 0/1 word, read round the bin, is greatest. Any *bm*/2 elements are a set, unless they have
    ///
    /// - one point of each pair, and tops whose sum mod *m* is at least *m*/2; or
    /// - just one whole pair, and miss a pair that is ahead of it.
    ///
    /// ```
    /// # use grundy::{Budget, positional::{Hypergraph, PositionalRules, Winner}};
    /// let board = Hypergraph::bins(45, 16)?;
    /// assert_eq!(PositionalRules::Avoidance.winner(&board, &Budget::new())?, Winner::First);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn bins(count: usize, size: usize) -> Result<Self> {
        require(count >= 3 && count % 2 == 1, "the number of bins must be odd, and at least 3")?;
        require(size >= 2 && size.is_power_of_two(), "the size of a bin must be 2, 4, 8, ...")?;
        Self::finite(count.checked_mul(size), Shape::Bins(Bins { count, size }))
    }

    /// The edges of `host`, with the copies of `pattern` in it, induced or not.
    ///
    /// They are listed only if the pattern has at most 128 vertices.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*, graph::Graph};
    /// let triangles = Hypergraph::copies(&Graph::complete(3), &Graph::complete(5))?;
    /// let winner = PositionalRules::MakerBreaker(Bias::FAIR).winner(&triangles, &Budget::new())?;
    /// assert_eq!(winner, Winner::Maker);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias("Ramsey game", "clique game"))]
    pub fn copies(pattern: &Graph, host: &Graph) -> Result<Self> {
        pattern.refuse_loops()?;
        host.refuse_loops()?;
        require(pattern.edge_count()? > 0, "the graph to be copied needs an edge")?;
        let shape = Shape::Copies { pattern: pattern.clone(), host: host.clone() };
        Self::finite(Some(host.edge_count()?), shape)
    }

    /// The copies of `pattern` in the infinite complete graph. Edge {*u*, *v*}, with *u* < *v*, is
    /// element *v*(*v* − 1)/2 + *u*.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*, graph::Graph};
    /// let triangles = Hypergraph::unbounded_copies(&Graph::complete(3))?;
    /// assert_eq!(PositionalRules::MakerMaker.round_count(&triangles, &Budget::new())?, Some(4));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "omega")]
    pub fn unbounded_copies(pattern: &Graph) -> Result<Self> {
        pattern.refuse_loops()?;
        require(pattern.edge_count()? > 0, "the graph to be copied needs an edge")?;
        Ok(Self { elements: None, shape: Arc::new(Shape::Omega { pattern: pattern.clone() }) })
    }

    /// The edges of `host`, with every way to cover its vertices by disjoint cliques of one order.
    ///
    /// They are listed only if the host has at most 128 vertices.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*, graph::Graph};
    /// assert_eq!(Hypergraph::factor(2, &Graph::complete(6))?.set_count(&Budget::new())?, 15u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "perfect matching")]
    pub fn factor(clique: usize, host: &Graph) -> Result<Self> {
        host.refuse_loops()?;
        require(clique >= 2, "the cliques of a factor need at least 2 vertices")?;
        Self::finite(Some(host.edge_count()?), Shape::Factor { clique, host: host.clone() })
    }

    /// The edges of `host`, with its minimal spanning subgraphs of this vertex connectivity.
    ///
    /// They are listed only if the host has at most 64 vertices.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*, graph::Graph};
    /// // Cayley's formula.
    /// assert_eq!(Hypergraph::connected(1, &Graph::complete(5))?.set_count(&Budget::new())?, 125u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "spanning tree", alias = "Shannon switching game")]
    pub fn connected(connectivity: usize, host: &Graph) -> Result<Self> {
        host.refuse_loops()?;
        require(connectivity > 0, "the connectivity must be at least 1")?;
        let shape = Shape::Connected { connectivity, host: host.clone() };
        Self::finite(Some(host.edge_count()?), shape)
    }

    /// The number of elements. It fails only on the infinite complete graph.
    ///
    /// ```
    /// # use grundy::positional::*;
    /// assert_eq!("factor(2,complete(6))".parse::<Hypergraph>()?.element_count()?, 15);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn element_count(&self) -> Result<usize> {
        self.elements.ok_or_else(|| {
            let problem = "omega is infinite: it serves only for the winner and rounds";
            Error::invalid_input(format!("{problem} of Maker-Maker and plain Maker-Breaker"))
        })
    }

    /// The sets, each in increasing order, in lexicographic order.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// assert_eq!(Hypergraph::mnk(2, 3, 3)?.sets(&Budget::new())?, [[0, 1, 2], [3, 4, 5]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn sets(&self, budget: &Budget) -> Result<Vec<Vec<usize>>> {
        Ok(self.list(&Meter::new(budget))?.into_vec())
    }

    /// Whether automorphisms carry any element to any other.
    ///
    /// Unless the name of the board settles it, the elements and sets may number 1,024 in all.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// let budget = Budget::new();
    /// assert!(Hypergraph::twins(3)?.is_transitive(&budget)?);
    /// assert!(!Hypergraph::cube(3, 2)?.is_transitive(&budget)?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn is_transitive(&self, budget: &Budget) -> Result<bool> {
        let elements = self.element_count()?;
        if let Shape::Cyclic(_) | Shape::Buckets { .. } = self.shape() {
            return Ok(true);
        }
        let labelling = self.list(&Meter::new(budget))?.labelling(elements).ok_or_else(|| {
            let most = Labelling::MAX_VERTICES;
            Error::invalid_input(format!(
                "symmetries are found for at most {most} elements and sets"
            ))
        })?;
        Ok(labelling.orbits[..elements].iter().all(|&least| least == 0))
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The finite graph whose edges are the elements, if there is one.
    pub(crate) fn host(&self) -> Option<&Graph> {
        match self.shape() {
            Shape::Copies { host, .. }
            | Shape::Factor { host, .. }
            | Shape::Connected { host, .. } => Some(host),
            _ => None,
        }
    }

    /// The order of the host, if that is a complete graph.
    pub(crate) fn complete_order(&self) -> Option<usize> {
        let order = self.host()?.vertex_count().ok()?;
        (order as u128 * order.saturating_sub(1) as u128 == 2 * self.elements? as u128)
            .then_some(order)
    }
}

fn non_empty<S: IntoIterator<Item = usize>>(
    sets: impl IntoIterator<Item = S>,
) -> Result<Vec<Vec<usize>>> {
    let sets: Vec<_> = sets.into_iter().map(Vec::from_iter).collect();
    require(sets.iter().all(|set| !set.is_empty()), "a set needs at least one element")?;
    Ok(sets)
}

/// The name if there is one, and otherwise the sets as they were given.
impl fmt::Display for Hypergraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notation())
    }
}
