//! Answers that are known to lie between two bounds.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::number::{Interval, NEGLIGIBLE, Number};

const PLACES: u32 = 256;

/// A real number, known to lie between two bounds. They allow for all rounding, and for the rest of
/// a series that was cut short.
///
/// It prints its midpoint, to 9 decimal places unless the format gives a precision.
///
/// ```
/// # use grundy::chance::RandomPile;
/// let chance = RandomPile.approx_value(1_000_000);
/// assert_eq!(chance.to_string(), "0.367879441");
/// assert_eq!(format!("{chance:.20}"), "0.36787944117144232160");
/// assert!(chance.error() < 1e-30);
/// ```
#[doc(alias = "interval", alias = "enclosure")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Estimate {
    /// In units of 2^-PLACES.
    low: BigInt,
    high: BigInt,
}

impl Estimate {
    pub(super) fn within(bounds: &Interval) -> Self {
        let [low, high] = bounds.ends(-i128::from(PLACES));
        Self { low, high }
    }

    /// The sum of a series that was stopped where the rest was negligible.
    pub(super) fn of_series(sum: Interval) -> Self {
        Self::within(&sum.widened(NEGLIGIBLE))
    }

    /// A number that is at most the true one.
    pub fn lower(&self) -> BigRational {
        BigRational::new(self.low.clone(), BigInt::from(1) << PLACES)
    }

    /// A number that is at least the true one.
    pub fn upper(&self) -> BigRational {
        BigRational::new(self.high.clone(), BigInt::from(1) << PLACES)
    }

    /// Whether a number lies between the bounds.
    pub fn contains(&self, number: &BigRational) -> bool {
        (self.lower()..=self.upper()).contains(number)
    }

    /// The float that is nearest to the midpoint.
    pub fn to_f64(&self) -> f64 {
        half(&self.low + &self.high)
    }

    /// The most by which the midpoint can be wrong.
    pub fn error(&self) -> f64 {
        half(&self.high - &self.low)
    }
}

fn half(units: BigInt) -> f64 {
    BigRational::new_raw(units, BigInt::from(2) << PLACES).to_f64().unwrap_or(f64::NAN)
}

impl From<BigRational> for Estimate {
    fn from(exact: BigRational) -> Self {
        Self::within(&Interval::of(&exact))
    }
}

impl fmt::Display for Estimate {
    /// A tie is rounded to the even digit.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(9);
        let scaled = (&self.low + &self.high) * BigInt::from(10).pow(places as u32);
        let (floor, rest) = scaled.div_mod_floor(&(BigInt::from(2) << PLACES));
        let is_up = rest + u8::from(floor.is_odd()) > BigInt::from(1) << PLACES;
        let rounded = floor + u8::from(is_up);
        let mut digits = rounded.magnitude().to_string();
        digits.insert_str(0, &"0".repeat((places + 1).saturating_sub(digits.len())));
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        f.pad_integral(!rounded.is_negative(), "", &digits)
    }
}

impl fmt::Debug for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.15} +- {:.1e}", self.error())
    }
}
