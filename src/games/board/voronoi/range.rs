//! Interval arithmetic on floats. Its rounding errors are far below the tolerance of the search.

use std::ops::{Add, Mul};

/// The numbers from `low` to `high`, of which there may be none.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
    pub const ZERO: Self = Self { low: 0.0, high: 0.0 };

    pub fn around(numbers: impl IntoIterator<Item = f64>) -> Self {
        numbers.into_iter().fold(Self::EMPTY, |all, x| all.hull(Self { low: x, high: x }))
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn ends(self) -> [f64; 2] {
        [self.low, self.high]
    }

    pub fn width(self) -> f64 {
        (self.high - self.low).max(0.0)
    }

    pub fn squared(self) -> Self {
        let nearest = 0f64.max(self.low).min(self.high);
        Self::around([self.low, nearest, self.high].map(|x| x * x))
    }

    /// The numbers t in the range for which `slope` t <= `limit`.
    pub fn cut(self, slope: f64, limit: f64) -> Self {
        let rest = match slope {
            0.0 if limit < 0.0 => Self::EMPTY,
            0.0 => self,
            ..0.0 => Self { low: self.low.max(limit / slope), ..self },
            _ => Self { high: self.high.min(limit / slope), ..self },
        };
        if rest.low <= rest.high { rest } else { Self::EMPTY }
    }

    /// The integrals of t over the negative part, and over the positive part.
    pub fn moments(self) -> [f64; 2] {
        let integral =
            |low: f64, high: f64| if low < high { (high - low) * high.midpoint(low) } else { 0.0 };
        [integral(self.low, self.high.min(0.0)), integral(self.low.max(0.0), self.high)]
    }
}

impl From<f64> for Range {
    fn from(number: f64) -> Self {
        Self { low: number, high: number }
    }
}

impl<T: Into<Self>> Add<T> for Range {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let other = other.into();
        Self { low: self.low + other.low, high: self.high + other.high }
    }
}

impl<T: Into<Self>> Mul<T> for Range {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let (Self { low, high }, other) = (self, other.into());
        Self::around([low * other.low, low * other.high, high * other.low, high * other.high])
    }
}
