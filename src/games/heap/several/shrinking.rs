//! Shrinking Circular Nim.

use std::ops::Range;

use hashbrown::HashSet;
use num_traits::Zero;

use super::set_moves::{Sets, arcs, check_len, for_each_option, solve_run, tidy};
use super::{HEAPS_PER_MOVE, circular_theorems as theorems};
use crate::engine::dense::SlabSink;
use crate::heap::Heaps;
use crate::heap::row_moves::{listable, move_is_row, positive_k};
use crate::kit::vector::{Order, TuplePlan, Tuples, Words};
use crate::{Error, GameId, Impartial, Moves, Outcome, Plan, Result, Ruleset};

/// Circular Nim in which emptied heaps vanish, and the circle closes up.
///
/// Oginuma and Shinoda, "Shrinking Circular Nim" (arXiv:2411.07497). A move takes any amounts from *k*
/// neighbouring heaps. Heaps are positive, and there are at most 256. Outcomes have closed forms for up to
/// *k* + 1 heaps and for (*n*, *k*) = (4, 2), (5, 2), (5, 3), (8, 6). Anything else takes a table of the
/// box below the position.
///
/// ```
/// # use grundy::{Outcome, Solver, heap::{Heaps, ShrinkingCircularNim}};
/// let mut solver = Solver::new(ShrinkingCircularNim::new(2)?);
/// assert_eq!(solver.outcome(&Heaps::from([3, 3, 3, 3]))?, Outcome::N);
/// assert_eq!(solver.outcome(&Heaps::from([3, 5, 3, 5]))?, Outcome::P);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "shrinking-circular-nim")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShrinkingCircularNim {
    k: usize,
}

impl ShrinkingCircularNim {
    /// The game in which a move takes from `k` neighbours, where `k` is 1 or more.
    pub fn new(k: usize) -> Result<Self> {
        Ok(Self { k: positive_k(k, HEAPS_PER_MOVE)? })
    }

    /// The runs of neighbours, when the empty heaps of `row` are passed over.
    fn sets(&self, row: &[u64]) -> Sets {
        let alive: Vec<_> = (0..row.len()).filter(|&index| row[index] > 0).collect();
        tidy(arcs(alive.len(), self.k, 1).map(|arc| arc.iter().map(|&i| alive[i]).collect()))
    }

    /// In the table, a heap that has vanished keeps its place as 0.
    fn sweep(&self, tuples: &Tuples, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        tuples.for_each_row(slab, |row, len| {
            solve_run(&self.sets(row), tuples, row, 0..1, out)?;
            row[0] = 1;
            solve_run(&self.sets(row), tuples, row, 1..len, out)
        })
    }
}

/// Puts zeros between the heaps so that they lie under the bounds, if they can.
fn spread(row: &mut Words, bounds: &[u64]) {
    let mut heaps = row.iter().copied().filter(|&size| size > 0).peekable();
    let fitted = bounds.iter().map(|bound| heaps.next_if(|size| size <= bound).unwrap_or(0));
    let fitted = fitted.collect();
    if heaps.peek().is_none() && !bounds.is_empty() {
        *row = fitted;
    }
}

impl Ruleset for ShrinkingCircularNim {
    move_is_row!();

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        let (meter, sizes) = (out.meter().clone(), listable(at)?);
        // Emptying different heaps can leave the same row.
        let (mut shrunk, mut held) = (HashSet::new(), meter.charge());
        for_each_option(&self.sets(sizes), sizes, &meter, |row| {
            let left = Heaps::from(row).without_empty();
            held.add(2 * (size_of::<Heaps>() + at.heap_bytes()), "the list of moves")?;
            let is_new = left.len() == row.len() || shrunk.insert(left.clone());
            out.extend(is_new.then_some(left))
        })
    }

    fn check(&self, at: &Heaps) -> Result<()> {
        match at.iter().position(|size| size.is_zero()) {
            Some(index) => Err(Error::invalid_input(format!(
                "heap {index} is empty, but the heaps of a shrinking circle are 1 or more"
            ))),
            None => check_len(at),
        }
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::call("shrinking-circular-nim", [self.k]))
    }
}

impl Impartial for ShrinkingCircularNim {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        theorems::shrinking(&at.iter().collect::<Vec<_>>(), self.k).map(Outcome::p_if)
    }

    fn plan(&self) -> Plan<Self> {
        TuplePlan::new(Order::Any, Some(Self::sweep))
            .fitting(|_, row, bounds| spread(row, bounds))
            .into()
    }
}
