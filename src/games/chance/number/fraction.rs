//! Exact fractions that are reduced only at the end.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Field, Number};
use crate::linalg::{fraction, gcd};
use crate::plan::Meter;
use crate::{Budget, Error, Result};

/// The size of the longest exact answer.
const MOST_BITS: f64 = (1 << 22) as f64;

/// Refuses to start on an exact answer that could have about this many bits.
pub(in crate::games::chance) fn check_size(bits: f64) -> Result<()> {
    if bits <= MOST_BITS {
        return Ok(());
    }
    let size = if bits < 1e18 { format!("{bits:.0}") } else { "more than 10^18".into() };
    Err(Error::invalid_input(format!(
        "the exact answer could need {size} bits, which is past the limit of {MOST_BITS}; \
         an approximate question reaches further"
    )))
}

/// A sum takes the least common denominator. In these games one denominator usually divides the
/// other, so that costs one division, where lowest terms would cost a whole run of Euclid.
#[derive(Clone, Debug)]
pub(in crate::games::chance) struct Fraction {
    top: BigInt,
    /// Positive.
    bottom: BigInt,
}

impl Fraction {
    pub fn reduced(&self, meter: &Meter) -> Result<BigRational> {
        fraction(&self.top, &self.bottom, meter)
    }

    pub fn is_at_most(&self, other: &Self) -> bool {
        &self.top * &other.bottom <= &other.top * &self.bottom
    }

    /// This number times `scale`, which must be an integer.
    pub fn scaled_to_whole(&self, scale: &BigInt) -> BigInt {
        &self.top * scale / &self.bottom
    }
}

impl Number for Fraction {
    fn of(ratio: &BigRational) -> Self {
        Self { top: ratio.numer().clone(), bottom: ratio.denom().clone() }
    }

    fn is_zero(&self) -> bool {
        self.top == BigInt::ZERO
    }

    fn raise_to(&mut self, other: &Self) -> bool {
        let is_less = !other.is_at_most(self);
        if is_less {
            self.clone_from(other);
        }
        is_less
    }

    fn bytes(&self) -> u64 {
        size_of::<Self>() as u64 + 48 + (self.top.bits() + self.bottom.bits()) / 8
    }
}

impl Field for Fraction {
    fn is_negligible(&self) -> bool {
        self.is_zero()
    }
}

impl AddAssign<&Self> for Fraction {
    fn add_assign(&mut self, other: &Self) {
        if self.bottom == other.bottom {
            self.top += &other.top;
        } else if self.is_zero() {
            self.clone_from(other);
        } else if !other.is_zero() {
            let common = gcd(&self.bottom, &other.bottom, &Meter::new(&Budget::new()))
                .expect("the default budget has no time limit");
            let scale = &other.bottom / &common;
            self.top = &self.top * &scale + &other.top * (&self.bottom / common);
            self.bottom *= scale;
        }
    }
}

impl Add<&Self> for Fraction {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        self += other;
        self
    }
}

impl Sub<&Self> for Fraction {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        self + &Self { top: -&other.top, bottom: other.bottom.clone() }
    }
}

impl Mul<&Self> for Fraction {
    type Output = Self;

    fn mul(self, other: &Self) -> Self {
        if self.is_zero() {
            return self;
        }
        Self { top: self.top * &other.top, bottom: self.bottom * &other.bottom }
    }
}

impl Div<&Self> for Fraction {
    type Output = Self;

    fn div(self, other: &Self) -> Self {
        Self { top: self.top * &other.bottom, bottom: self.bottom * &other.top }
    }
}
