//! One step of value iteration, in fixed point and rounded outwards.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::Result;
use crate::games::arena::token::{Board, Owner, TokenGame};
use crate::plan::Meter;

/// The binary places. They leave room in a signed word for guesses from -2 to 2, and their differences.
const BITS: u32 = 60;
/// The probability 1.
pub(super) const ONE: i64 = 1 << BITS;

/// Bounds on a probability.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub fn around(value: &BigRational) -> Self {
        let scaled = value.numer() << BITS;
        let word = |number: BigInt| number.to_i64().unwrap_or(ONE);
        Self { low: word(&scaled / value.denom()), high: word(scaled.div_ceil(value.denom())) }
    }

    pub fn gap(self) -> i64 {
        self.high - self.low
    }

    pub fn lower(self) -> f64 {
        let near = self.low as f64;
        (if near as i64 > self.low { near.next_down() } else { near }) / ONE as f64
    }

    pub fn upper(self) -> f64 {
        let near = self.high as f64;
        (if (near as i64) < self.high { near.next_up() } else { near }) / ONE as f64
    }
}

/// The probability of each arc, rounded down to a multiple of 2^-64.
pub(super) fn shares(game: &TokenGame, meter: &Meter) -> Result<Vec<u64>> {
    let share = |chance: &crate::Score| {
        meter.tick(1)?;
        if *chance == 1 {
            return Ok(u64::MAX);
        }
        let chance = chance.to_rational();
        Ok(((chance.numer() << 64u8) / chance.denom()).to_u64().unwrap_or(u64::MAX))
    };
    game.chances.iter().map(share).collect()
}

/// A board with the [`shares`] of its arcs.
#[derive(Clone, Copy)]
pub(super) struct RoundedBoard<'a> {
    pub board: &'a Board,
    pub shares: &'a [u64],
}

impl RoundedBoard<'_> {
    /// The mean over the heads of a chance vertex. It is never too high if no value is negative.
    #[inline]
    pub fn mean(self, vertex: usize, value: impl Fn(usize) -> i64) -> i64 {
        let terms = self.board.arcs.of(vertex).zip(&self.shares[self.board.arcs.span(vertex)]);
        let sum: i128 =
            terms.map(|(head, &share)| i128::from(share) * i128::from(value(head))).sum();
        (sum >> 64) as i64
    }

    /// Which arc has the first head of least value, and that value.
    #[inline]
    pub fn least(self, vertex: usize, value: impl Fn(usize) -> i64) -> (usize, i64) {
        let values = self.board.arcs.of(vertex).map(value).enumerate();
        values.min_by_key(|&(_, value)| value).unwrap_or((0, 0))
    }

    /// Which arc has the first head of greatest value, and that value.
    #[inline]
    pub fn greatest(self, vertex: usize, value: impl Fn(usize) -> i64) -> (usize, i64) {
        let (nth, negated) = self.least(vertex, |head| -value(head));
        (nth, -negated)
    }

    /// One step from lower bounds, with the best arc if the vertex is a player's.
    #[inline]
    pub fn step_down(self, vertex: usize, low: impl Fn(usize) -> i64) -> (usize, i64) {
        match self.board.owners[vertex] {
            Owner::Max => self.greatest(vertex, low),
            Owner::Min => self.least(vertex, low),
            _ => (0, self.mean(vertex, low)),
        }
    }

    /// One step from upper bounds. A mean of equal bounds is exact, as end components need.
    #[inline]
    pub fn step_up(self, vertex: usize, high: impl Fn(usize) -> i64) -> i64 {
        match self.board.owners[vertex] {
            Owner::Max => self.greatest(vertex, high).1,
            Owner::Min => self.least(vertex, high).1,
            _ => {
                let top = self.greatest(vertex, &high).1;
                top - self.mean(vertex, |head| top - high(head))
            }
        }
    }

    /// Narrows the bounds of one vertex. Max switches only when his bound strictly rises, as an arc
    /// that merely keeps it may go round for ever.
    #[inline]
    pub fn tighten(self, vertex: usize, ranges: &mut [Range], choices: &mut [usize]) {
        let (nth, low) = self.step_down(vertex, |head| ranges[head].low);
        let high = self.step_up(vertex, |head| ranges[head].high);
        let range = &mut ranges[vertex];
        if low > range.low {
            (range.low, choices[vertex]) = (low, nth);
        }
        range.high = range.high.min(high);
    }
}
