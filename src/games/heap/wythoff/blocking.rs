//! Blocking Wythoff.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::{check_two, golden, sorted_two, two_words};
use crate::heap::Heaps;
use crate::heap::row_moves::positive_k;
use crate::plan::{Meter, MeteredVec};
use crate::{Budget, Citation, Error, Outcome, Result};

const SMALL_K: Citation =
    Citation::new("The P-positions of Blocking Wythoff for k <= 3", "Larsson, arXiv:1010.5816");

/// A box takes next to no memory, so this bounds the time.
const MAX_CELLS: u64 = 1_000_000_000_000;

/// Wythoff's game in which, before each move, the opponent may forbid up to *k* − 1 of the options.
///
/// Cook, Larsson and Neary, "A cellular automaton for blocking queen games" (arXiv:1506.01431). A
/// position is P when fewer than *k* of its options are, so the game has no nimbers and is no
/// [`Ruleset`](crate::Ruleset). Outcomes have closed forms for *k* ≤ 3. Anything else takes constant time
/// for each cell of the box below the position, of which there may be 10¹², and memory for its sides.
///
/// ```
/// # use grundy::{Budget, heap::{BlockingWythoff, Heaps}};
/// let game = BlockingWythoff::new(5)?;
/// assert_eq!(game.p_option_count(&Heaps::from([40, 73]), &Budget::new())?, 6);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "blocking-wythoff", alias = "blocking queen game")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockingWythoff {
    k: u64,
}

impl BlockingWythoff {
    /// The game in which `k - 1` options may be forbidden. With 1 it is Wythoff's game.
    ///
    /// ```
    /// # use grundy::{Budget, Outcome, heap::BlockingWythoff};
    /// assert_eq!(BlockingWythoff::new(1)?.outcome(&[3, 5].into(), &Budget::new())?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(k: u64) -> Result<Self> {
        Ok(Self { k: positive_k(k, "one more than the options that may be forbidden")? })
    }

    /// Who wins.
    ///
    /// ```
    /// # use grundy::{Budget, Outcome, heap::BlockingWythoff};
    /// // With one option blocked, each n and 2n + 1 are a P-position.
    /// assert_eq!(BlockingWythoff::new(2)?.outcome(&[500, 1001].into(), &Budget::new())?, Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn outcome(&self, at: &Heaps, budget: &Budget) -> Result<Outcome> {
        check_two(at)?;
        let heaps = sorted_two(at).filter(|_| budget.uses_theorems());
        let known = SMALL_K.may_give(heaps.and_then(|[u, v]| self.known_to_be_p(&u, &v)));
        known.map_or_else(|| Ok(self.p_option_count(at, budget)? < self.k), Ok).map(Outcome::p_if)
    }

    fn known_to_be_p(&self, u: &BigUint, v: &BigUint) -> Option<bool> {
        let is_doubled = |extra: u8| v.is_zero() || *v == u * 2u8 + extra;
        let halved = |size: &BigUint| size / 2u8 - 1u8;
        let are_even = !u.is_zero() && u.is_even() && v.is_even();
        match self.k {
            1 => Some(golden::is_pair(u, v)),
            2 => Some(is_doubled(1) || (are_even && golden::is_pair(&halved(u), &halved(v)))),
            3 => Some(is_doubled(1) || is_doubled(2)),
            _ => None,
        }
    }

    /// How many options of the position are P.
    ///
    /// ```
    /// # use grundy::{Budget, heap::BlockingWythoff};
    /// // From 2 2, Wythoff's queen wins at 0 0, 1 2 and 2 1.
    /// assert_eq!(BlockingWythoff::new(1)?.p_option_count(&[2, 2].into(), &Budget::new())?, 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "palace number")]
    pub fn p_option_count(&self, at: &Heaps, budget: &Budget) -> Result<u64> {
        let mut last = 0;
        self.for_each_row(at, budget, |row| last = row[row.len() - 1])?;
        Ok(last)
    }

    /// The number of P-positions in which each heap is at most the one in `corner`.
    ///
    /// ```
    /// # use grundy::{Budget, heap::BlockingWythoff};
    /// // They are 0 0 and 2 2, and 0 1 and 1 3 both ways round.
    /// assert_eq!(BlockingWythoff::new(2)?.p_count(&[3, 3].into(), &Budget::new())?, 6);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn p_count(&self, corner: &Heaps, budget: &Budget) -> Result<u64> {
        let mut count = 0;
        let count_row = |row: &[u64]| count += row.iter().filter(|&&n| n < self.k).count() as u64;
        self.for_each_row(corner, budget, count_row)?;
        Ok(count)
    }

    /// Shows `visit` the [`p_option_count`](Self::p_option_count) of the box below `corner`, as for a picture: for
    /// each size of the second heap from 0, a slice that the first heap indexes.
    ///
    /// ```
    /// # use grundy::{Budget, heap::BlockingWythoff};
    /// let mut rows = Vec::new();
    /// BlockingWythoff::new(2)?.for_each_row(&[2, 1].into(), &Budget::new(), |row| rows.push(row.to_vec()))?;
    /// assert_eq!(rows, [[0, 1, 2], [1, 3, 2]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn for_each_row(
        &self,
        corner: &Heaps,
        budget: &Budget,
        mut visit: impl FnMut(&[u64]),
    ) -> Result<()> {
        let [width, height] = two_words(corner)?.map(|size| size.saturating_add(1));
        if width.saturating_mul(height) > MAX_CELLS {
            let problem = format!("the box below {corner} has more than {MAX_CELLS} cells");
            return Err(Error::invalid_input(problem));
        }
        let meter = Meter::new(budget);
        let counts = |len| MeteredVec::filled(&meter, "the counts on the lines", len, 0u64);
        let (mut diagonals, mut columns) = (counts(width + height)?, counts(width)?);
        let mut row = counts(width)?;
        for first_diagonal in (0..height as usize).rev() {
            meter.tick(width)?;
            let mut in_row = 0;
            let lines = columns.iter_mut().zip(&mut diagonals[first_diagonal..]);
            for (cell, (in_column, in_diagonal)) in row.iter_mut().zip(lines) {
                *cell = in_row + *in_column + *in_diagonal;
                let is_p = u64::from(*cell < self.k);
                [&mut in_row, in_column, in_diagonal].into_iter().for_each(|count| *count += is_p);
            }
            visit(&row);
        }
        Ok(())
    }
}
