//! Conditions on a few heaps, and the search for a move after which they all hold.
//!
//! The sizes that a move leaves are chosen one binary digit at a time, from the highest. The lower
//! digits can change a linear form only by less than the sum of its coefficients, in units of the
//! present digit. So a form of the digits so far is either small or has settled its sign, and the
//! search has a bounded number of states at each digit, however large the heaps are.
//!
//! For a = b, the form a - b must stay 0: once the higher digits differ, no lower ones make up for that. For
//! a = b + c it may also be 1, as a carry can still come.

use std::ops::{Add, Sub};

use num_bigint::{BigInt, BigUint, Sign};
use smallvec::SmallVec;

use crate::Result;
use crate::plan::{Meter, MeteredMap, MeteredVec};

const MOST_HEAPS: usize = 8;

/// A constant plus small multiples of the heaps.
#[derive(Clone, Copy)]
pub(super) struct Form {
    coefficients: [i8; MOST_HEAPS],
    constant: i8,
}

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Zero(Form),
    NotZero(Form),
    NotNegative(Form),
    Even(Form),
    /// The heaps that occur in the form have the nim-sum 0.
    Cancel(Form),
}

impl Form {
    /// The form of each single heap.
    pub fn heaps() -> [Self; MOST_HEAPS] {
        let only = |heap| std::array::from_fn(|other| i8::from(other == heap));
        std::array::from_fn(|heap| Self { coefficients: only(heap), constant: 0 })
    }

    pub fn equals(self, other: impl Into<Self>) -> Condition {
        Condition::Zero(self - other)
    }

    pub fn differs(self, other: Self) -> Condition {
        Condition::NotZero(self - other)
    }

    pub fn at_most(self, other: Self) -> Condition {
        Condition::NotNegative(other - self)
    }

    pub fn exceeds(self, other: impl Into<Self>) -> Condition {
        Condition::NotNegative(self - other - 1)
    }

    fn heaps_used(&self) -> u8 {
        self.coefficients.iter().rfold(0, |bits, &times| bits << 1 | u8::from(times != 0))
    }

    fn at(&self, sizes: &[&BigUint]) -> BigInt {
        let terms = self.coefficients.iter().zip(sizes).filter(|(times, _)| **times != 0);
        terms.map(|(&times, &size)| BigInt::from(size.clone()) * times).sum::<BigInt>()
            + self.constant
    }

    /// The form, less its constant, of one digit of each heap. Heap i has bit i of `digits`.
    fn of_digits(&self, digits: u8) -> i8 {
        (0..MOST_HEAPS).map(|heap| self.coefficients[heap] * (digits >> heap & 1) as i8).sum()
    }

    /// The values of the higher digits at and past which the form ends negative, and positive.
    fn settled(&self) -> (i8, i8) {
        let gain: i8 = self.coefficients.iter().map(|&times| times.max(0)).sum();
        let loss: i8 = self.coefficients.iter().map(|&times| -times.min(0)).sum();
        (-gain.max(1 + self.constant), loss.max(1 - self.constant))
    }
}

impl From<i8> for Form {
    fn from(constant: i8) -> Self {
        Self { coefficients: [0; MOST_HEAPS], constant }
    }
}

impl<T: Into<Self>> Add<T> for Form {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let other = other.into();
        let coefficients = std::array::from_fn(|i| self.coefficients[i] + other.coefficients[i]);
        Self { coefficients, constant: self.constant + other.constant }
    }
}

impl<T: Into<Self>> Sub<T> for Form {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        let Self { coefficients, constant } = other.into();
        self + Self { coefficients: coefficients.map(|times| -times), constant: -constant }
    }
}

impl Condition {
    fn form(&self) -> &Form {
        let (Self::Zero(form)
        | Self::NotZero(form)
        | Self::NotNegative(form)
        | Self::Even(form)
        | Self::Cancel(form)) = self;
        form
    }

    pub fn holds(&self, sizes: &[&BigUint]) -> bool {
        match self {
            Self::Zero(form) => form.at(sizes).sign() == Sign::NoSign,
            Self::NotZero(form) => form.at(sizes).sign() != Sign::NoSign,
            Self::NotNegative(form) => form.at(sizes).sign() != Sign::Minus,
            Self::Even(form) => !form.at(sizes).bit(0),
            Self::Cancel(form) => {
                let heaps = form.coefficients.iter().zip(sizes).filter(|(times, _)| **times != 0);
                heaps.fold(BigUint::ZERO, |sum, (_, &size)| sum ^ size) == BigUint::ZERO
            }
        }
    }

    /// The value of the form after one more digit of each heap, unless the condition must then fail.
    fn step(&self, value: i8, digits: u8) -> Option<i8> {
        let form = self.form();
        let ((low, high), gain) = (form.settled(), form.of_digits(digits));
        let value = (2 * value + gain).clamp(low, high);
        match self {
            Self::Zero(_) => (low < value && value < high).then_some(value),
            Self::NotZero(_) => Some(value),
            Self::NotNegative(_) => (low < value).then_some(value),
            Self::Even(_) => Some(gain & 1),
            Self::Cancel(_) => (gain & 1 == 0).then_some(0),
        }
    }

    /// Whether it holds, given the value after the last digit.
    fn accepts(&self, value: i8) -> bool {
        match self {
            Self::Zero(form) => value + form.constant == 0,
            Self::NotZero(form) => value + form.constant != 0,
            Self::NotNegative(form) => value + form.constant >= 0,
            Self::Even(form) => (value + form.constant) & 1 == 0,
            Self::Cancel(_) => true,
        }
    }
}

/// All that the higher digits say about the lower ones.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    digits_left: u64,
    /// The heaps that are smaller already, so that their lower digits may be anything.
    lowered: u8,
    values: SmallVec<[i8; 24]>,
}

/// Sizes for which every condition holds, if lowering the heaps with a bit in `free` can give any.
pub(super) fn solve(
    conditions: &[Condition],
    sizes: &[&BigUint],
    free: u8,
    meter: &Meter,
) -> Result<Option<Vec<BigUint>>> {
    let is_fixed = |it: &&Condition| it.form().heaps_used() & free == 0;
    if !conditions.iter().filter(is_fixed).all(|condition| condition.holds(sizes)) {
        return Ok(None);
    }
    let conditions = Vec::from_iter(conditions.iter().filter(|it| !is_fixed(it)));
    let length = sizes.iter().map(|size| size.bits()).max().unwrap_or(0);
    let start =
        State { digits_left: length, lowered: 0, values: conditions.iter().map(|_| 0).collect() };
    let mut seen = MeteredMap::new(meter);
    // Each state waits with the digits that led to it. `chosen` holds those on the way to the last.
    let mut waiting = MeteredVec::filled(meter, "the search for a move", 1, (start, 0))?;
    let mut chosen = vec![0u8; length as usize + 1];
    while let Some((state, digits)) = waiting.pop() {
        chosen[state.digits_left as usize] = digits;
        let pairs = || conditions.iter().zip(state.values.iter().copied());
        let Some(place) = state.digits_left.checked_sub(1) else {
            if pairs().all(|(condition, value)| condition.accepts(value)) {
                return Ok(Some((0..sizes.len()).map(|heap| number(&chosen, heap)).collect()));
            }
            continue;
        };
        let old = sizes.iter().rfold(0, |digits, size| digits << 1 | u8::from(size.bit(place)));
        let open = free & (old | state.lowered);
        meter.tick(1 << open.count_ones())?;
        for digits in (0..=open).filter(|part| part & !open == 0).map(|part| old & !free | part) {
            let values = pairs().map(|(condition, value)| condition.step(value, digits)).collect();
            let Some(values) = values else { continue };
            let next = State { digits_left: place, lowered: state.lowered | old & !digits, values };
            if seen.get(&next).is_none() {
                seen.insert(next.clone(), (), 0)?;
                waiting.push((next, digits))?;
            }
        }
    }
    Ok(None)
}

/// The size of one heap, from the digits of all at each place.
fn number(digits: &[u8], heap: usize) -> BigUint {
    let bits = Vec::from_iter(digits.iter().map(|digits| digits >> heap & 1));
    BigUint::from_radix_le(&bits, 2).expect("bits are binary digits")
}
