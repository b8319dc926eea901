//! The slow-colouring game.

mod four_colors;
mod rule;
mod state;
mod subsets;
mod theorems;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigInt;

pub use self::rule::SlowColoringRule;
pub use self::state::SlowColoringState;
use super::neighborhoods::{Neighborhoods, Set, vertex_set};
use super::partial_coloring::order_by;
use super::{Graph, VertexSet};
use crate::journal::Journals;
use crate::plan::{Meter, Scores};
use crate::structures::Bits;
use crate::{
    BigRational, Budget, Citation, GameId, Minimax, Moves, Parts, Plan, Player, Result, Ruleset,
    Score, Turn, TurnBased,
};

const CONNECTED: Citation = Citation::new(
    "Lister needs only connected sets, and Painter only maximal ones",
    "Mahoney, Puleo and West, arXiv:1507.06513",
);

/// The slow-colouring game: Lister marks uncoloured vertices, and Painter colours an independent
/// set of those.
///
/// Lister, who is Max, scores a point for each mark, and the value is the *sum-color cost*. Mahoney,
/// Puleo and West, arXiv:1507.06513. Forests, by Puleo and West (arXiv:1612.04702), cycles and
/// complete graphs may have any size. Search takes up to 3^n steps on a component of n vertices,
/// and far fewer if it has many twins. It refuses more than 2,048 vertices. [`SlowColoringRule`] plays
/// for Painter on any 4-colourable graph.
///
/// ```
/// # use grundy::{Budget, graph::{Graph, SlowColoring}};
/// assert_eq!(SlowColoring::new(&Graph::petersen()).cost(&Budget::new())?, 19);
/// assert_eq!(SlowColoring::new(&Graph::path(1_000_001)).cost(&Budget::new())?, 1_500_001);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "slow colouring", alias = "slow-coloring")]
#[derive(Clone, Debug)]
pub struct SlowColoring {
    graph: Graph,
    neighborhoods: Arc<Neighborhoods>,
}

/// A position of [`SlowColoring`]: the uncoloured vertices, and those that Lister has just marked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Uncolored {
    left: Set,
    /// Empty when Lister is to move.
    marked: Set,
    is_start: bool,
}

crate::stored::stored_as! {
    Uncolored => (Set, Set, bool),
    |at| (at.left.clone(), at.marked.clone(), at.is_start),
    |(left, marked, is_start)| {
        let fits = if is_start { marked.is_empty() } else { marked.is_subset(&left) };
        crate::stored::expect(fits, "marks only on uncoloured vertices, and none at the start")?;
        Ok(Self { left, marked, is_start })
    },
}

impl Uncolored {
    fn of(left: Set) -> Self {
        Self { left, marked: Set::default(), is_start: false }
    }
}

impl SlowColoring {
    /// The player who marks vertices, and wants a high cost.
    pub const LISTER: Player = Player::Max;
    /// The player who colours them, and wants a low one.
    pub const PAINTER: Player = Player::Min;

    /// The game on a graph.
    ///
    /// ```
    /// # use grundy::{Minimax, graph::{Graph, SlowColoring}};
    /// // Lister marks all that is left of a clique: 4 + 3 + 2 + 1.
    /// let game = SlowColoring::new(&Graph::complete(4));
    /// assert_eq!(Minimax::new(game.clone()).value(&game.start())?, 10);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(graph: &Graph) -> Self {
        Self { graph: graph.clone(), neighborhoods: Neighborhoods::of_vertices(graph) }
    }

    /// The position with no vertex coloured.
    pub fn start(&self) -> Uncolored {
        Uncolored { is_start: true, ..Uncolored::of(self.neighborhoods.all.clone()) }
    }

    /// The value of the start, found one component at a time.
    ///
    /// Unlike [`Minimax::value`], it also answers if the cost is past 2^63, or if only the
    /// components are small enough to search.
    ///
    /// ```
    /// # use grundy::{Budget, graph::{Graph, SlowColoring}};
    /// assert_eq!(SlowColoring::new(&Graph::cycle(5)?).cost(&Budget::new())?, 9);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "sum-color cost", alias = "score")]
    #[inline]
    pub fn cost(&self, budget: &Budget) -> Result<Score> {
        self.resume_cost(budget, &|_| Ok(None))
    }

    #[inline]
    pub(crate) fn resume_cost(
        &self,
        budget: &Budget,
        journals: &Journals<'_, Self>,
    ) -> Result<Score> {
        let (mut total, meter) = (Score::ZERO, Meter::new(budget));
        let score = |cost| Score::from(BigRational::from(BigInt::from(cost)));
        if !budget.uses_theorems() {
            let solver = Minimax::new(self.clone()).with_budget(budget.clone());
            return solver.with_journal(journals(self)?).value(&self.start());
        }
        for term in self.graph.terms() {
            if let Some(cost) = theorems::cost(term) {
                total += score(cost);
                continue;
            }
            let lists = term.adjacency()?;
            for part in lists.components(0..lists.len()) {
                meter.check()?;
                let part = Graph::from(lists.induced(&part));
                let search = || {
                    let game = Self::new(&part);
                    let solver = Minimax::new(game.clone()).with_budget(meter.remaining());
                    solver.with_journal(journals(&game)?).value(&game.start())
                };
                total += theorems::cost(&part).map(score).map_or_else(search, Ok)?;
            }
        }
        Ok(total)
    }

    fn bounds(&self, left: &Set) -> RangeInclusive<i64> {
        let rows = &self.neighborhoods.neighbors;
        let count = left.len();
        let edges = left.members().map(|v| rows[v].and(left).len()).sum::<usize>() / 2;
        // Each vertex is marked once to be coloured, and once more at most for each neighbour that
        // is coloured before it. Cliques attain that.
        let most = theorems::ELEMENTARY.gives((count + edges) as i64);
        if edges <= 1 || 2 * edges == count * (count - 1) {
            return most..=most;
        }
        if edges < count
            && edges + left.components(rows).count() == count
            && let Ok(lists) = self.graph.adjacency()
        {
            let cost = theorems::forest(&lists.induced(&Vec::from_iter(left.members()))) as i64;
            return cost..=cost;
        }
        count as i64..=most
    }
}

impl Ruleset for SlowColoring {
    type Position = Uncolored;
    /// The vertices that Lister marks, or that Painter colours.
    type Move = VertexSet;

    fn moves(&self, at: &Uncolored, out: &mut Moves<VertexSet>) -> Result<()> {
        self.neighborhoods.searchable()?;
        match at.marked.is_empty() {
            true => subsets::all(&at.left, |_| Set::default(), out),
            false => subsets::all(&at.marked, |v| self.neighborhoods.neighbors[v].clone(), out),
        }
    }

    fn play(&self, at: &Uncolored, chosen: &VertexSet) -> Uncolored {
        match at.marked.is_empty() {
            true => Uncolored { marked: chosen.to_bits(), ..Uncolored::of(at.left.clone()) },
            false => Uncolored::of(at.left.minus(&chosen.to_bits())),
        }
    }

    fn check(&self, at: &Uncolored) -> Result<()> {
        self.neighborhoods.check(&at.left, at.is_start)
    }

    fn is_legal(&self, at: &Uncolored, chosen: &VertexSet) -> Result<bool> {
        self.check(at)?;
        self.neighborhoods.searchable()?;
        let allowed = if at.marked.is_empty() { &at.left } else { &at.marked };
        if chosen.is_empty() || !chosen.iter().all(|v| allowed.contains(v)) {
            return Ok(false);
        }
        let chosen: Set = chosen.to_bits();
        Ok(at.marked.is_empty()
            || !chosen.spread(&self.neighborhoods.neighbors).intersects(&chosen))
    }

    fn canonical(&self, mut at: Uncolored) -> Uncolored {
        if at.marked.is_empty() {
            self.neighborhoods.standardize(&mut at.left, &mut []);
        }
        at
    }

    fn heap_bytes(&self, at: &Uncolored) -> usize {
        at.left.heap_bytes() + at.marked.heap_bytes()
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("slow-coloring", [self.graph.without_loops()]))
    }
}

impl TurnBased for SlowColoring {
    const CLAIMS_ARE_TESTED: bool = true;

    fn turn(&self, at: &Uncolored) -> Turn {
        match at.marked.is_empty() {
            true if self.neighborhoods.is_used_up(&at.left) => Turn::Over(0),
            true => Turn::Max,
            false => Turn::Min,
        }
    }

    fn reward(&self, at: &Uncolored, chosen: &VertexSet) -> i64 {
        if at.marked.is_empty() { chosen.len() as i64 } else { 0 }
    }

    fn known_bounds(&self, at: &Uncolored) -> RangeInclusive<i64> {
        let known = at.is_start.then(|| theorems::cost(&self.graph)).flatten();
        match known.map(i64::try_from) {
            Some(Ok(cost)) if cost < i64::MAX => cost..=cost,
            _ if at.marked.is_empty() && !at.left.is_empty() => self.bounds(&at.left),
            _ => 0..=i64::MAX,
        }
    }

    fn candidate_moves(&self, at: &Uncolored, out: &mut Moves<VertexSet>) -> Result<()> {
        self.neighborhoods.searchable()?;
        CONNECTED.cite();
        let base = out.len();
        match at.marked.is_empty() {
            true => subsets::connected(&self.neighborhoods, &at.left, out)?,
            false => subsets::maximal_independent(&self.neighborhoods, &at.marked, &at.left, out)?,
        }
        let weight = |v: usize| 2 + self.neighborhoods.neighbors[v].and(&at.left).len() as i64;
        order_by(out, base, |chosen| chosen.iter().map(weight).sum())
    }

    fn split(&self, at: &Uncolored, out: &mut Parts<Uncolored>) {
        if at.marked.is_empty() {
            let parts = at.left.components(&self.neighborhoods.neighbors);
            out.extend(parts.filter(|part| *part != at.left).map(Uncolored::of));
        }
    }

    #[inline]
    fn plan(&self) -> Plan<Self, Scores> {
        Plan::hashed().threads()
    }
}

impl fmt::Display for Uncolored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "uncoloured {}", vertex_set(&self.left))?;
        if self.marked.is_empty() {
            Ok(())
        } else {
            write!(f, ", marked {}", vertex_set(&self.marked))
        }
    }
}
