//! Ranks for the tuples under a bound, in colexicographic order.
//!
//! Whether the tuples are all those of a box or only the sorted ones, the rank is a sum with one term
//! for each coordinate. So a move changes it by an amount that does not depend on the heaps it spares.
//!
//! The sorted pairs come as 0 0, 0 1, 1 1, 0 2, 1 2, 2 2, so the rank of x y is x + y(y + 1)/2.

use std::ops::Range;
use std::sync::OnceLock;

use num_bigint::BigInt;

use crate::Result;

/// Slabs are at least this long, so that claiming one costs little beside solving it.
const MIN_SLAB: u64 = 1024;

/// Which tuples under the bound are ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Any,
    Increasing,
}

/// The term of one coordinate: a table, and past its end a straight line.
#[derive(Debug)]
struct Term {
    table: Vec<u64>,
    slope: u64,
}

impl Term {
    #[inline]
    fn at(&self, value: u64) -> u64 {
        let last = value.min(self.table.len() as u64 - 1);
        self.table[last as usize] + (value - last) * self.slope
    }

    /// The largest value whose term is at most `rank`.
    fn invert(&self, rank: u64) -> u64 {
        let last = self.table.len() - 1;
        match rank.checked_sub(self.table[last]) {
            Some(excess) => last as u64 + excess / self.slope,
            None => self.table.partition_point(|&term| term <= rank) as u64 - 1,
        }
    }
}

/// The tuples of a table, by rank: all those that are nowhere above some bounds, or only the sorted ones.
///
/// The first coordinate changes fastest. A solver lends them to [`Rows::fill_slab`](super::Rows::fill_slab).
#[derive(Debug)]
pub struct Tuples {
    order: Order,
    bounds: Vec<u64>,
    size: u64,
    /// Made on first use, as a size that is refused may have terms too large to hold.
    terms: OnceLock<Vec<Term>>,
}

impl Tuples {
    /// There must be a bound, and for `Order::Increasing` the bounds must be sorted.
    pub(crate) fn new(order: Order, bounds: Vec<u64>) -> Self {
        let size = match order {
            Order::Any => bounds.iter().fold(1u64, |n, b| n.saturating_mul(b.saturating_add(1))),
            Order::Increasing => count_increasing(&bounds),
        };
        Self { order, bounds, size, terms: OnceLock::new() }
    }

    /// Covers these tuples and `tuple` too, and about twice as many in all.
    pub(crate) fn grown(&self, tuple: &[u64]) -> Self {
        let scaled = |sixty_fourths: u64| {
            let union = self.bounds.iter().zip(tuple).map(|(&bound, &value)| bound.max(value));
            let bounds = union.map(|b| b.saturating_add(b.saturating_mul(sixty_fourths) / 64));
            Self::new(self.order, bounds.collect())
        };
        // Each bound grows by the same share, in 64ths, until the size has doubled. It may not pass four times.
        let mut best = scaled(0);
        for step in [2, 4, 8, 12, 16, 24, 32, 48] {
            if best.size / 2 >= self.size {
                break;
            }
            best = Some(scaled(step)).filter(|next| next.size / 4 <= self.size).unwrap_or(best);
        }
        best
    }

    /// How many there are.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The greatest value of each coordinate.
    pub fn bounds(&self) -> &[u64] {
        &self.bounds
    }

    #[inline]
    fn terms(&self) -> &[Term] {
        self.terms.get_or_init(|| {
            let mut terms = vec![Term { table: vec![0], slope: 1 }];
            for &bound in &self.bounds[..self.bounds.len() - 1] {
                let below = &terms[terms.len() - 1];
                let mut table = vec![0];
                if self.order == Order::Increasing {
                    (0..bound).for_each(|v| table.push(table[v as usize] + below.at(v + 1)));
                }
                terms.push(Term { table, slope: below.at(bound + 1) });
            }
            terms
        })
    }

    /// What the coordinate at `index` adds to the rank when it is `value`, which must be within its bound. The rank is
    /// the sum of these terms.
    ///
    /// # Panics
    ///
    /// If there is no such coordinate.
    #[inline]
    pub fn term(&self, index: usize, value: u64) -> u64 {
        self.terms()[index].at(value)
    }

    /// The rank of a tuple, if it is one of these.
    #[inline]
    pub fn rank(&self, tuple: &[u64]) -> Option<u64> {
        let fits = tuple.len() == self.bounds.len()
            && tuple.iter().zip(&self.bounds).all(|(value, bound)| value <= bound)
            && (self.order == Order::Any || tuple.is_sorted());
        fits.then(|| tuple.iter().zip(self.terms()).map(|(&value, term)| term.at(value)).sum())
    }

    pub(crate) fn tuple(&self, mut rank: u64) -> Vec<u64> {
        let mut tuple = vec![0; self.bounds.len()];
        for (value, term) in tuple.iter_mut().zip(self.terms()).rev() {
            *value = term.invert(rank);
            rank -= term.at(*value);
        }
        tuple
    }

    /// Slabs end where the last coordinate changes, and hold whole rows.
    pub(super) fn slab_end(&self, start: u64) -> u64 {
        match self.terms() {
            [_, .., last] => last.at(last.invert((start + MIN_SLAB).min(self.size) - 1) + 1),
            _ => self.size,
        }
    }

    /// Where the row ends that holds this rank, or else the last row.
    pub(super) fn row_end(&self, rank: u64) -> u64 {
        let rank = rank.min(self.size - 1);
        let tuple = self.tuple(rank);
        rank - tuple[0] + self.limit(&tuple, 0) + 1
    }

    #[inline]
    fn limit(&self, tuple: &[u64], index: usize) -> u64 {
        match tuple.get(index + 1) {
            Some(&next) if self.order == Order::Increasing => next.min(self.bounds[index]),
            _ => self.bounds[index],
        }
    }

    /// Calls `visit(tuple, len)` for each row of a slab: the `len` tuples that differ only in their
    /// first coordinate, which starts at 0 and which `visit` may change. It suits [`SlabSink::run`](crate::plan::SlabSink::run).
    #[inline(always)]
    pub fn for_each_row(
        &self,
        slab: Range<u64>,
        mut visit: impl FnMut(&mut [u64], u64) -> Result<()>,
    ) -> Result<()> {
        let (mut tuple, mut rank) = (self.tuple(slab.start), slab.start);
        while rank < slab.end {
            let len = self.limit(&tuple, 0) + 1;
            visit(&mut tuple, len)?;
            rank += len;
            if let Some(index) = (1..tuple.len()).find(|&i| tuple[i] < self.limit(&tuple, i)) {
                tuple[index] += 1;
                tuple[..index].fill(0);
            }
        }
        Ok(())
    }

    /// Calls `visit` for each tuple of a slab.
    #[inline]
    pub fn for_each(
        &self,
        slab: Range<u64>,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        self.for_each_row(slab, |tuple, len| {
            (0..len).try_for_each(|first| {
                tuple[0] = first;
                visit(tuple)
            })
        })
    }
}

/// The number of sorted tuples under sorted bounds, or `u64::MAX` if there are more.
///
/// By inclusion and exclusion over a strictly decreasing tail, the count for the first m bounds is
/// f(m) = Σ (-1)^(m-j-1) C(b_j + 1, m - j) f(j), over j < m.
fn count_increasing(bounds: &[u64]) -> u64 {
    let mut counts = vec![BigInt::ZERO; bounds.len() + 1];
    counts[0] = 1.into();
    for (j, &bound) in bounds.iter().enumerate() {
        if counts[j].bits() > 64 {
            return u64::MAX;
        }
        let mut term = -&counts[j];
        for (taken, count) in (0..=bound).zip(&mut counts[j + 1..]) {
            term = -term * (u128::from(bound - taken) + 1) / (taken + 1);
            *count += &term;
        }
    }
    u64::try_from(&counts[bounds.len()]).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_tuples_in_order() {
        for (order, size) in [(Order::Any, 2 * 4 * 4 * 10), (Order::Increasing, 126)] {
            let (tuples, mut count) = (Tuples::new(order, vec![1, 3, 3, 9]), 0);
            assert_eq!(tuples.size(), size);
            let visit = |tuple: &[u64]| {
                assert_eq!((tuples.rank(tuple), &tuples.tuple(count)[..]), (Some(count), tuple));
                count += 1;
                Ok(())
            };
            tuples.for_each(0..size, visit).unwrap();
            assert_eq!(tuples.tuple(size - 1), [1, 3, 3, 9]);
        }
        assert_eq!(Tuples::new(Order::Increasing, vec![40; 7]).size(), 62_891_499);
    }
}
