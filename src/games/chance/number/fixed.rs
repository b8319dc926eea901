//! Probabilities to 120 binary places, for long tables.

use std::ops::{Add, AddAssign, Mul, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::{Interval, Number};

const PLACES: u32 = 120;

/// A number between -128 and 128. Sums are exact, and a product is cut by less than 2^-120.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::games::chance) struct Fixed(i128);

impl Fixed {
    /// Allows for 2^50 cuts, which covers any method that never magnifies an error.
    pub fn enclosure(self) -> Interval {
        Interval::dyadic(self.0.into(), -i128::from(PLACES)).widened(-70)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / (1u128 << PLACES) as f64
    }
}

impl Number for Fixed {
    fn of(ratio: &BigRational) -> Self {
        let scaled: BigInt = (ratio.numer() << PLACES) / ratio.denom();
        Self(scaled.to_i128().expect("only probabilities and small constants are fixed"))
    }

    #[inline]
    fn zero() -> Self {
        Self(0)
    }

    #[inline]
    fn one() -> Self {
        Self(1 << PLACES)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    fn raise_to(&mut self, other: &Self) -> bool {
        let is_less = *self < *other;
        *self = (*self).max(*other);
        is_less
    }

    #[inline]
    fn bytes(&self) -> u64 {
        size_of::<Self>() as u64
    }
}

impl Add<&Self> for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: &Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign<&Self> for Fixed {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

impl Sub<&Self> for Fixed {
    type Output = Self;

    #[inline]
    fn sub(self, other: &Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<&Self> for Fixed {
    type Output = Self;

    #[inline]
    fn mul(self, other: &Self) -> Self {
        let halves = |n: i128| (n.unsigned_abs() >> 64, u128::from(n.unsigned_abs() as u64));
        let ((a, b), (c, d)) = (halves(self.0), halves(other.0));
        let middle = a * d + b * c + ((b * d) >> 64);
        let product = (((a * c) << (128 - PLACES)) + (middle >> (PLACES - 64))) as i128;
        Self(if (self.0 < 0) == (other.0 < 0) { product } else { -product })
    }
}
