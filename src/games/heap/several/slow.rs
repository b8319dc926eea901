//! Slow *A*-Nim, whose rules all the slow games share.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{HEAPS_PER_MOVE, height, ones, slow_theorems, sorted_sizes};
use crate::heap::row_moves::{move_is_row, positive_k, taken};
use crate::heap::{Heaps, VectorGame};
use crate::structures::{Words, cut_to_height, each_subset};
use crate::{
    Convention, Error, GameId, Impartial, Moves, Nimber, Outcome, Plan, Remoteness, Result, Ruleset,
};

/// Slow *A*-Nim: a move takes one token from each of *j* non-empty heaps, for some *j* in *A*.
///
/// Gurvich and Ho, "Slow k-Nim" (arXiv:1508.05777); Dufour and Heubach (arXiv:2404.06608). With *n*
/// non-empty heaps, outcomes have closed forms for *A* = {1, *n*} and {*n* − 1, *n*}, for
/// *A* = {1, ..., *k*} with *n* ≤ *k* + 2 or *n* = *k* + 3 ≤ 6, and wherever
/// [`ExactSlowNim`](crate::heap::ExactSlowNim) has one. Anything else takes a table of the sorted rows.
///
/// ```
/// # use grundy::{Solver, heap::{Heaps, SlowNim}};
/// assert_eq!(Solver::new(SlowNim::new([2, 3])?).nimber(&Heaps::from([4, 6, 7, 9]))?, 1);
/// assert_eq!(Solver::new(SlowNim::moore(2)?).nimber(&Heaps::from([5, 8, 11]))?, 3);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "SlowMooreNim", alias = "slow-nim", alias = "slow-moore-nim")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SlowNim {
    /// Increasing, disjoint and not empty.
    counts: Vec<RangeInclusive<usize>>,
}

impl SlowNim {
    /// The game in which a move lowers any of these numbers of heaps. None may be 0.
    ///
    /// ```
    /// # use grundy::{Outcome, Solver, heap::SlowNim};
    /// // If all heaps are even, the second player copies each move.
    /// assert_eq!(Solver::new(SlowNim::new([1, 3])?).outcome(&[20, 46, 8, 100].into())?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(counts: impl IntoIterator<Item = usize>) -> Result<Self> {
        let counts = counts.into_iter().map(|count| positive_k(count, HEAPS_PER_MOVE));
        let mut counts = counts.collect::<Result<Vec<_>>>()?;
        if counts.is_empty() {
            return Err(Error::invalid_input("slow Nim needs a number of heaps to move in"));
        }
        counts.sort_unstable();
        counts.dedup();
        Ok(Self { counts: counts.into_iter().map(|count| count..=count).collect() })
    }

    /// Slow Moore's *k*-Nim, in which a move lowers from 1 to `k` heaps.
    ///
    /// ```
    /// # use grundy::{Solver, heap::SlowNim};
    /// // On k + 1 heaps, P-positions are all even or all odd.
    /// assert_eq!(Solver::new(SlowNim::moore(2)?).winning_moves(&[3, 5, 8].into())?.len(), 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn moore(k: usize) -> Result<Self> {
        Ok(Self { counts: Vec::from([1..=positive_k(k, HEAPS_PER_MOVE)?]) })
    }

    pub(super) fn least_count(&self) -> usize {
        *self.counts[0].start()
    }

    /// The numbers of heaps that a move may lower when `n` are not empty, in increasing order.
    pub(super) fn counts(&self, n: usize) -> Vec<usize> {
        self.counts.iter().flat_map(|range| *range.start()..=n.min(*range.end())).collect()
    }

    /// The non-empty heaps in increasing order, none above the greatest number of moves left.
    pub(super) fn cut(&self, at: &Heaps) -> Vec<BigUint> {
        let sizes = sorted_sizes(at);
        let height = height(&sizes, self.least_count());
        sizes.into_iter().map(|size| size.min(height.clone())).filter(|s| !s.is_zero()).collect()
    }

    pub(super) fn on_heaps(&self, heaps: usize) -> VectorGame {
        VectorGame::new()
            .steps(self.counts(heaps).into_iter().map(|k| ones(k, heaps)))
            .in_any_order()
    }
}

fn lowered(at: &Heaps, indices: impl Iterator<Item = usize>) -> Heaps {
    if let Some(words) = at.as_words() {
        let mut row = Words::from_slice(words);
        indices.for_each(|index| row[index] -= 1);
        return row.as_slice().into();
    }
    let mut row: Vec<_> = at.iter().collect();
    indices.for_each(|index| row[index] -= 1u8);
    Heaps::from_big(row)
}

impl Ruleset for SlowNim {
    move_is_row!();

    fn moves(&self, at: &Heaps, out: &mut Moves<Heaps>) -> Result<()> {
        let is_empty = |index| at.single(index).as_words() == Some(&[0]);
        let non_empty: Vec<_> = (0..at.len()).filter(|&index| !is_empty(index)).collect();
        self.counts(non_empty.len()).into_iter().try_for_each(|count| {
            each_subset(non_empty.len(), count, |choice| {
                let left = lowered(at, choice.iter().map(|&chosen| non_empty[chosen]));
                out.push_owning(left, at.heap_bytes())
            })
        })
    }

    fn canonical(&self, at: Heaps) -> Heaps {
        let at = at.without_empty().sorted();
        let Some(words) = at.as_words() else { return Heaps::from_big(self.cut(&at)) };
        let mut row = Words::from_slice(words);
        cut_to_height(&mut row, self.least_count());
        row.as_slice().into()
    }

    fn is_legal(&self, at: &Heaps, left: &Heaps) -> Result<bool> {
        Ok(taken(at, left).is_some_and(|amounts| {
            let count = amounts.iter().filter(|amount| !amount.is_zero()).count();
            amounts.iter().all(|amount| amount.bits() <= 1)
                && self.counts.iter().any(|range| range.contains(&count))
        }))
    }

    fn id(&self) -> Option<GameId> {
        Some(match &self.counts[..] {
            [range] if range.start() < range.end() => GameId::call("slow-moore-nim", [range.end()]),
            counts => GameId::call("slow-nim", counts.iter().map(RangeInclusive::start)),
        })
    }
}

impl Impartial for SlowNim {
    const CLAIMS_ARE_TESTED: bool = true;

    fn known_nimber(&self, at: &Heaps) -> Option<Nimber> {
        slow_theorems::nimber(self, &self.cut(at), Convention::Normal).map(Nimber::from)
    }

    fn known_outcome(&self, at: &Heaps) -> Option<Outcome> {
        slow_theorems::is_p(self, &self.cut(at)).map(Outcome::p_if)
    }

    fn known_misere_nimber(&self, at: &Heaps) -> Option<Nimber> {
        slow_theorems::nimber(self, &self.cut(at), Convention::Misere).map(Nimber::from)
    }

    fn known_remoteness(&self, at: &Heaps) -> Option<Remoteness> {
        slow_theorems::remoteness(self, &self.cut(at)).map(Remoteness::from)
    }

    #[inline]
    fn plan(&self) -> Plan<Self> {
        Plan::vectors(Self::on_heaps)
    }
}
