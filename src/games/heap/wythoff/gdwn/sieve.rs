//! The stream of P-positions.
//!
//! A line holds at most one P-position. So that of a column is its lowest cell whose lines are all
//! free. Only cells on or above the diagonal are searched: a mirror image marks its lines at once,
//! which harms no earlier column, as there those lines run below the diagonal.
//!
//! With Wythoff's moves alone, (0, 0) takes row 0 and the main diagonal, so column 1 has (1, 2). Its mirror image
//! lies in column 2, which is passed over. In column 3, the first free diagonal gives (3, 5).

use std::fmt;

use num_bigint::BigUint;

use super::Gdwn;
use super::lines::{Lines, WHAT};
use crate::Result;
use crate::heap::Heaps;
use crate::plan::Meter;

/// A P-position (*a*, *b*) of a [`Gdwn`] with *a* ≤ *b*. It prints as `a b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UpperPair {
    pub(super) a: u64,
    pub(super) b: u64,
}

impl UpperPair {
    /// The smaller heap.
    pub fn a(&self) -> u64 {
        self.a
    }

    /// The larger heap.
    pub fn b(&self) -> u64 {
        self.b
    }

    /// *pb* − *qa*, which names the line along `[p, q]`. The papers list it for `[1, 1]` and `[1, 2]`.
    ///
    /// ```
    /// # use grundy::{Budget, heap::Gdwn};
    /// let pair = Gdwn::new([[1, 2]])?.pairs(&Budget::new()).nth(2).unwrap()?;
    /// assert_eq!((pair.a(), pair.b(), pair.offset([1, 2])), (2, 6, 6 - 2 * 2));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn offset(&self, [p, q]: [u64; 2]) -> i128 {
        // The sieve counts in `i64`, so both heaps are below 2^63 and each product fits.
        i128::from(p) * i128::from(self.b) - i128::from(q) * i128::from(self.a)
    }
}

impl From<UpperPair> for Heaps {
    fn from(pair: UpperPair) -> Self {
        [pair.a, pair.b].into()
    }
}

/// The iterator of [`Gdwn::pairs`]. It ends only after an error, when the budget is spent.
pub struct UpperPairs {
    /// The rows come first.
    directions: Vec<Lines>,
    column: u64,
    has_failed: bool,
    pub(super) meter: Meter,
}

impl UpperPairs {
    pub(super) fn new(game: &Gdwn, meter: &Meter) -> Self {
        let vectors = game.rules.vectors().iter().filter(|[p, _]| *p > 0);
        let directions = vectors.map(|&vector| Lines::new(vector, meter)).collect();
        Self { directions, column: 0, has_failed: false, meter: meter.clone() }
    }

    /// Refuses a number of columns that cannot fit, as each direction takes a bit a column or more.
    pub(super) fn check_room(&self, columns: &BigUint) -> Result<u64> {
        let columns = u64::try_from(columns).unwrap_or(u64::MAX);
        let bits = columns.saturating_sub(self.column).checked_mul(self.directions.len() as u64);
        self.meter.charge().set(bits.map_or(u64::MAX, |bits| bits / 8), WHAT)?;
        Ok(columns)
    }

    pub(super) fn next_pair(&mut self) -> Result<UpperPair> {
        let a = self.enter_column();
        let mut b = a;
        loop {
            self.meter.tick(1)?;
            b = self.directions.iter().fold(b, |y, lines| lines.skip(y));
            let taken = self.directions.iter().fold(0, |taken, lines| taken | lines.window(b));
            b += u64::from(taken.trailing_ones());
            if taken != u64::MAX {
                break;
            }
        }
        self.mark(UpperPair { a, b })
    }

    /// Takes up the next pair without a search, given the difference of its heaps.
    pub(super) fn known_pair(&mut self, difference: u32) -> Result<UpperPair> {
        let a = self.enter_column();
        self.mark(UpperPair { a, b: a + u64::from(difference) })
    }

    /// Goes to the column of the next pair.
    #[inline]
    fn enter_column(&mut self) -> u64 {
        // A column whose number is a row in use has its P-position below the diagonal.
        let a = self.directions[0].skip(self.column);
        self.directions.iter_mut().for_each(|lines| lines.go_to(a));
        a
    }

    #[inline]
    fn mark(&mut self, UpperPair { a, b }: UpperPair) -> Result<UpperPair> {
        for lines in &mut self.directions {
            lines.mark(b, &self.meter)?;
            lines.go_to(b);
            lines.mark(a, &self.meter)?;
        }
        self.column = a + 1;
        Ok(UpperPair { a, b })
    }

    /// Shows `visit` each pair with `1 <= a <= columns`.
    pub(super) fn visit(
        mut self,
        columns: u64,
        mut visit: impl FnMut(UpperPair) -> Result<()>,
    ) -> Result<()> {
        self.check_room(&columns.into())?;
        loop {
            match self.next_pair()? {
                pair if pair.a > columns => return Ok(()),
                pair if pair.a > 0 => visit(pair)?,
                _ => {}
            }
        }
    }
}

impl Iterator for UpperPairs {
    type Item = Result<UpperPair>;

    fn next(&mut self) -> Option<Self::Item> {
        let pair = (!self.has_failed).then(|| self.next_pair())?;
        self.has_failed = pair.is_err();
        Some(pair)
    }
}

impl fmt::Debug for UpperPairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UpperPairs").field("column", &self.column).finish_non_exhaustive()
    }
}

impl fmt::Display for UpperPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.a, self.b)
    }
}
