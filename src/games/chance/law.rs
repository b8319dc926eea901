//! The law of a random natural number, and tables of probabilities.

use std::ops::{Deref, DerefMut};

use num_rational::BigRational;

use super::number::{Fraction, Number};
use crate::Result;
use crate::plan::{Charge, Meter, MeteredVec};

pub(super) const TABLE: &str = "a table of probabilities";

/// Numbers whose whole size counts against the budget.
pub(super) struct NumberTable<N> {
    numbers: Vec<N>,
    _charge: Charge,
}

impl<N: Number> NumberTable<N> {
    /// Zeros, with room for each to grow to about the size of `sample`.
    pub fn zeros(len: u64, sample: &N, meter: &Meter) -> Result<Self> {
        let mut charge = meter.charge();
        let bytes = len.saturating_mul(sample.bytes());
        meter.charge().set(bytes, TABLE)?;
        let numbers = MeteredVec::filled(meter, TABLE, len, N::zero())?.into_vec();
        charge.set(bytes, TABLE).map(|()| Self { numbers, _charge: charge })
    }
}

impl<N> Deref for NumberTable<N> {
    type Target = [N];

    fn deref(&self) -> &[N] {
        &self.numbers
    }
}

impl<N> DerefMut for NumberTable<N> {
    fn deref_mut(&mut self) -> &mut [N] {
        &mut self.numbers
    }
}

/// A list of exact answers in lowest terms.
pub(super) fn reduce_all(
    fractions: impl IntoIterator<Item = Fraction>,
    meter: &Meter,
) -> Result<Vec<BigRational>> {
    let mut charge = meter.charge();
    let reduce = |fraction: Fraction| {
        charge.add(fraction.bytes() as usize, TABLE)?;
        fraction.reduced(meter)
    };
    fractions.into_iter().map(reduce).collect()
}

/// Probabilities of natural numbers. Zeros at the two ends are left out, so in fixed point a law
/// that gathers round its mean stays short.
pub(super) struct Law<N> {
    first: u64,
    chances: NumberTable<N>,
}

/// A law that is moved up by `shift` and happens with probability `share`.
pub(super) struct MixturePart<'a, N> {
    pub law: &'a Law<N>,
    pub share: &'a N,
    pub shift: u64,
}

impl<N: Number> Law<N> {
    pub fn certain(number: u64, meter: &Meter) -> Result<Self> {
        let mut chances = NumberTable::zeros(1, &N::one(), meter)?;
        chances[0] = N::one();
        Ok(Self { first: number, chances })
    }

    pub fn from_table(first: u64, mut chances: NumberTable<N>) -> Self {
        let end = chances.iter().rposition(|chance| !chance.is_zero()).map_or(0, |last| last + 1);
        chances.numbers.truncate(end);
        let start = chances.iter().take_while(|chance| chance.is_zero()).count();
        chances.numbers.drain(..start);
        Self { first: first + start as u64, chances }
    }

    pub fn mixture(parts: &[MixturePart<'_, N>], meter: &Meter) -> Result<Self> {
        let first = parts.iter().map(|part| part.law.first + part.shift).min().unwrap_or(0);
        let end = parts.iter().map(|part| part.law.end() + part.shift).max().unwrap_or(0);
        let sample = parts.first().map_or_else(N::zero, |part| part.law.sample());
        let mut chances = NumberTable::zeros(end - first, &sample, meter)?;
        for MixturePart { law, share, shift } in parts {
            law.add_to(&mut chances[(law.first + shift - first) as usize..], share, meter)?;
        }
        Ok(Self::from_table(first, chances))
    }

    /// Adds a share of each probability to `sums`, which starts at this law's least number.
    pub fn add_to(&self, sums: &mut [N], share: &N, meter: &Meter) -> Result<()> {
        for (sum, chance) in sums.iter_mut().zip(self.chances.iter()) {
            *sum += &(chance.clone() * share);
        }
        meter.tick(self.chances.len() as u64 * self.sample().bytes() / 16)
    }

    /// A probability of typical size.
    pub fn sample(&self) -> N {
        self.chances.get(self.chances.len() / 2).cloned().unwrap_or_else(N::zero)
    }

    pub fn first(&self) -> u64 {
        self.first
    }

    /// One more than the greatest number.
    pub fn end(&self) -> u64 {
        self.first + self.chances.len() as u64
    }

    pub fn chance(&self, number: u64) -> N {
        let at = number.checked_sub(self.first).and_then(|at| usize::try_from(at).ok());
        at.and_then(|at| self.chances.get(at)).cloned().unwrap_or_else(N::zero)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &N)> {
        self.chances.iter().enumerate().map(|(at, chance)| (self.first + at as u64, chance))
    }
}
