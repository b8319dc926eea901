//! The kinds of arithmetic that the formulas of this family are written for.

mod fixed;
mod fraction;
mod interval;

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;

pub(super) use fixed::Fixed;
pub(super) use fraction::{Fraction, check_size};
pub(super) use interval::Interval;

/// A real number, exact or not. Each formula is written once, for any of them.
pub(super) trait Number:
    Clone
    + for<'a> Add<&'a Self, Output = Self>
    + for<'a> AddAssign<&'a Self>
    + for<'a> Sub<&'a Self, Output = Self>
    + for<'a> Mul<&'a Self, Output = Self>
{
    fn of(ratio: &BigRational) -> Self;

    fn zero() -> Self {
        Self::whole(0)
    }

    fn one() -> Self {
        Self::whole(1)
    }

    fn whole(number: impl Into<BigInt>) -> Self {
        Self::of(&number.into().into())
    }

    fn ratio(top: impl Into<BigInt>, bottom: impl Into<BigInt>) -> Self {
        Self::of(&BigRational::new_raw(top.into(), bottom.into()))
    }

    fn is_zero(&self) -> bool;

    /// Becomes the greater of the two, and tells whether that was a change.
    fn raise_to(&mut self, other: &Self) -> bool;

    /// The memory that this number takes, which also stands for the cost of a step with it.
    fn bytes(&self) -> u64;

    /// 1 less this number.
    fn complement(&self) -> Self {
        Self::one() - self
    }

    fn squared(self) -> Self {
        self.clone() * &self
    }

    fn magnitude(mut self) -> Self {
        self.raise_to(&(Self::zero() - &self));
        self
    }

    fn power(&self, exponent: u64) -> Self {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(Self::one(), |power, bit| {
            if exponent >> bit & 1 == 1 { power.squared() * self } else { power.squared() }
        })
    }
}

/// A [`Number`] of any size, which can be divided by a positive one.
pub(super) trait Field: Number + for<'a> Div<&'a Self, Output = Self> {
    /// Whether a series may stop, when all the rest of it is at most this.
    fn is_negligible(&self) -> bool;
}

/// What [`Field::is_negligible`] means for an [`Interval`]: below 2 to this power.
pub(super) const NEGLIGIBLE: i32 = -130;
