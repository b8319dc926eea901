//! What can be put on an axis.

use num_traits::ToPrimitive;

use crate::{BigInt, BigRational, BigUint, Dyadic, Error, Nimber, Result};

/// These keep every sum, difference and change of scale within the normal floats.
const LARGEST: f64 = 1e100;
const SMALLEST: f64 = 1e-100;

/// A value that can be drawn: a primitive or big number, a [`Nimber`] or a [`Dyadic`].
///
/// So is a [`Result`] of one, whose error is passed on, so that a solver's answers can go straight
/// into a plot. A plot refuses NaN and sizes above 10¹⁰⁰, and takes sizes below 10⁻¹⁰⁰ as 0.
pub trait Number {
    /// The nearest float, which is infinite for a number too large.
    fn coordinate(&self) -> Result<f64>;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            #[inline]
            fn coordinate(&self) -> Result<f64> {
                Ok(self.to_f64().unwrap_or(f64::INFINITY))
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 BigInt BigUint BigRational);

impl Number for Nimber {
    fn coordinate(&self) -> Result<f64> {
        self.to_u64().map_or_else(|| self.to_biguint().coordinate(), |small| small.coordinate())
    }
}

impl Number for Dyadic {
    fn coordinate(&self) -> Result<f64> {
        self.to_rational().coordinate()
    }
}

impl<T: Number + ?Sized> Number for &T {
    fn coordinate(&self) -> Result<f64> {
        T::coordinate(self)
    }
}

impl<T: Number> Number for Result<T> {
    fn coordinate(&self) -> Result<f64> {
        self.as_ref().map_err(Error::clone)?.coordinate()
    }
}

/// The value as a float that is safe to draw. `place` says where it is, for the error.
#[inline]
pub(super) fn drawable(value: impl Number, place: impl FnOnce() -> String) -> Result<f64> {
    match value.coordinate()? {
        value if value.abs() < SMALLEST => Ok(0.0),
        value if value.abs() <= LARGEST => Ok(value),
        value => Err(Error::invalid_input(format!(
            "{} is {value:e}, expected a number of size at most {LARGEST:e}",
            place()
        ))),
    }
}
