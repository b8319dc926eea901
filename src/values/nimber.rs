//! Nimbers and their arithmetic.

use std::ops::{BitXor, BitXorAssign};

use num_bigint::BigUint;

use super::Outcome;
use super::natural::{Natural, natural_wrapper};

/// The size of the Nim heap that a position equals in normal play. It may have any size.
///
/// `^` is the nim-sum, which gives the nimber of a sum of games.
///
/// ```
/// # use grundy::Nimber;
/// let (a, b) = (Nimber::from(6), Nimber::from(5));
/// assert_eq!(&a ^ &b, 3);
/// assert_eq!(a.nim_product(&b), 8);
/// assert!(a < 7 && a > b);
/// assert_eq!(Nimber::mex([0, 1, 1, 3]), 2);
/// ```
#[doc(alias = "Sprague-Grundy", alias = "Grundy value", alias = "nim value")]
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(Natural);

natural_wrapper!(Nimber);

impl Nimber {
    /// The nimber of every P-position.
    pub const ZERO: Self = Self(Natural::Word(0));

    /// The least nimber that is not among `values`.
    ///
    /// ```
    /// # use grundy::Nimber;
    /// assert_eq!(Nimber::mex([4, 0, 2, 1]), 3);
    /// ```
    #[doc(alias = "minimum excluded")]
    pub fn mex(values: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        mex(values.into_iter().filter_map(|value| value.into().to_u64())).into()
    }

    /// Who wins a position with this nimber in normal play.
    ///
    /// ```
    /// # use grundy::{Nimber, Outcome};
    /// let sum = Nimber::from(1) ^ Nimber::from(2) ^ Nimber::from(3);
    /// assert_eq!(sum.outcome(), Outcome::P);
    /// ```
    pub fn outcome(&self) -> Outcome {
        Outcome::p_if(*self == 0)
    }

    /// Conway's product, which makes the nimbers a field with the nim-sum.
    ///
    /// ```
    /// # use grundy::Nimber;
    /// assert_eq!(Nimber::from(2).nim_product(&3.into()), 1);
    /// assert_eq!(Nimber::from(16).nim_product(&16.into()), 24);
    /// ```
    #[doc(alias = "nim multiplication", alias = "multiply")]
    #[must_use]
    pub fn nim_product(&self, other: &Self) -> Self {
        let (a, b) = (self.to_biguint(), other.to_biguint());
        big_product(&a, &b, a.bits().max(b.bits()).next_power_of_two()).into()
    }
}

/// As [`Nimber::mex`], for words.
pub(crate) fn mex(numbers: impl IntoIterator<Item = u64>) -> u64 {
    let numbers = Vec::from_iter(numbers);
    let (count, mut is_seen) = (numbers.len() as u64, vec![false; numbers.len()]);
    numbers.into_iter().filter(|&it| it < count).for_each(|it| is_seen[it as usize] = true);
    is_seen.iter().take_while(|&&is_seen| is_seen).count() as u64
}

// With F = 2^half a Fermat power, F*F = F + F/2, and F times a smaller nimber is the ordinary
// product. So (a1 F + a0)(b1 F + b0) = ((a1 + a0)(b1 + b0) + a0 b0) F + a0 b0 + a1 b1 F/2.
fn big_product(a: &BigUint, b: &BigUint, bits: u64) -> BigUint {
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        return word_product(a, b, 64).into();
    }
    if *a == BigUint::ZERO || *b == BigUint::ZERO {
        return BigUint::ZERO;
    }
    let half = bits / 2;
    let top_bit = BigUint::from(1u8) << (half - 1);
    let mask = (&top_bit << 1u8) - 1u8;
    let (a1, a0, b1, b0) = (a >> half, a & &mask, b >> half, b & &mask);
    let low = big_product(&a0, &b0, half);
    let high = big_product(&big_product(&a1, &b1, half), &top_bit, half);
    let cross = big_product(&(a1 ^ a0), &(b1 ^ b0), half);
    ((cross ^ &low) << half) ^ low ^ high
}

fn word_product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let mask = (1 << half) - 1;
    let (a1, a0, b1, b0) = (a >> half, a & mask, b >> half, b & mask);
    let low = word_product(a0, b0, half);
    let high = word_product(word_product(a1, b1, half), 1 << (half - 1), half);
    ((word_product(a1 ^ a0, b1 ^ b0, half) ^ low) << half) ^ low ^ high
}

impl Default for Nimber {
    fn default() -> Self {
        Self::ZERO
    }
}

impl BitXor for &Nimber {
    type Output = Nimber;

    #[inline]
    fn bitxor(self, other: Self) -> Nimber {
        match (self.to_u64(), other.to_u64()) {
            (Some(a), Some(b)) => (a ^ b).into(),
            _ => (self.to_biguint() ^ other.to_biguint()).into(),
        }
    }
}

impl BitXor for Nimber {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        &self ^ &other
    }
}

impl BitXorAssign for Nimber {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        *self = &*self ^ &other;
    }
}
