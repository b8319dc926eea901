//! Polynomials over the integers, and Sturm's count of their real roots.
//!
//! A *Sturm sequence* is f, f' and the negated remainders of Euclid's algorithm. Its changes of sign drop by
//! one at each real root. For x² - 2 it is x² - 2, 2x, 1, with one change at 0 and none at infinity: one
//! root is positive.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::PartialPolynomial;
use crate::Result;
use crate::plan::{Charge, Meter};

/// The coefficients, from the constant up.
#[derive(Clone, Debug)]
pub(super) struct IntPolynomial(pub Vec<BigInt>);

impl IntPolynomial {
    /// A positive multiple of a polynomial, with its open coefficients taken as 0, and the multiplier.
    pub fn scaled(f: &PartialPolynomial) -> Result<(Self, BigInt)> {
        let scale = f.chosen.values().fold(BigInt::one(), |scale, a| scale.lcm(a.denom()));
        let whole = |a: &BigRational| a.numer() * (&scale / a.denom());
        Ok((Self(f.listed()?.map(|a| a.map(whole).unwrap_or_default()).collect()), scale))
    }

    pub fn degree(&self) -> usize {
        self.0.len() - 1
    }

    pub fn leading(&self) -> &BigInt {
        &self.0[self.degree()]
    }

    fn bytes(&self) -> u64 {
        self.0.iter().map(|a| 32 + a.bits() / 8).sum()
    }

    /// The value at u/v, times v^degree.
    pub fn value(&self, x: &BigRational, meter: &Meter) -> Result<BigInt> {
        let (mut value, mut power) = (BigInt::zero(), BigInt::one());
        for a in self.0.iter().rev() {
            meter.tick(1 + value.bits() / 64)?;
            value = value * x.numer() + a * &power;
            power *= x.denom();
        }
        Ok(value)
    }

    /// A whole number above the size of every root.
    pub fn root_bound(&self) -> BigInt {
        // Fujiwara: no root exceeds twice the largest |a_(d-k) / a_d|^(1/k).
        let excess = |a: &BigInt| (a.bits() + 1).saturating_sub(self.leading().bits());
        let bits = self.0.iter().rev().zip(0..).skip(1).map(|(a, k)| excess(a).div_ceil(k));
        BigInt::from(4) << bits.max().unwrap_or(0)
    }

    /// x f' - `shift` f.
    pub fn euler(&self, shift: usize) -> Self {
        Self(self.0.iter().enumerate().map(|(k, a)| a * (k as i64 - shift as i64)).collect())
    }

    pub fn derivative(&self) -> Self {
        Self(self.euler(0).0.split_off(1))
    }

    /// The greatest common divisor with a polynomial of lower degree that is not zero. Its leading
    /// coefficient is positive, and its coefficients have no common factor.
    pub fn gcd(&self, mut other: Self, meter: &Meter) -> Result<Self> {
        while other.0.pop_if(|a| a.is_zero()).is_some() {}
        let Sturm { chain, .. } = Sturm::of_pair(self, other, meter)?;
        let last = &chain[chain.len() - 1];
        let unit = content(&last.0, meter)? * last.leading().signum();
        Ok(Self(last.0.iter().map(|a| a / &unit).collect()))
    }

    /// A positive multiple of minus the remainder, with no common factor.
    fn negated_remainder(&self, divisor: &Self, meter: &Meter) -> Result<Self> {
        let (mut rest, scale) = (self.0.clone(), divisor.leading().abs());
        while let Some(shift) = rest.len().checked_sub(divisor.0.len()) {
            meter.tick(divisor.bytes())?;
            let factor = rest.pop().unwrap_or_default() * divisor.leading().signum();
            rest.iter_mut().for_each(|a| *a *= &scale);
            rest[shift..].iter_mut().zip(&divisor.0).for_each(|(a, b)| *a -= &factor * b);
            while rest.pop_if(|a| a.is_zero()).is_some() {}
        }
        let content = content(&rest, meter)?;
        Ok(Self(rest.into_iter().map(|a| -a / &content).collect()))
    }

    /// The resultant up to a sign that depends only on the degrees, by Bareiss's elimination.
    pub fn resultant(&self, other: &Self, meter: &Meter) -> Result<BigInt> {
        let size = self.degree() + other.degree();
        let mut charge = meter.charge();
        charge.set(
            (size as u64).pow(2).saturating_mul(self.bytes() + other.bytes()),
            "a resultant",
        )?;
        let mut rows = Vec::new();
        for (f, count) in [(self, other.degree()), (other, self.degree())] {
            rows.extend((0..count).map(|shift| {
                let mut row = vec![BigInt::zero(); size];
                row[shift..shift + f.0.len()].clone_from_slice(&f.0);
                row
            }));
        }
        let (mut previous, mut sign) = (BigInt::one(), 1);
        for column in 0..size {
            let Some(index) = rows.iter().position(|row| !row[column].is_zero()) else {
                return Ok(BigInt::zero());
            };
            let pivot = rows.remove(index);
            sign *= if index % 2 == 0 { 1 } else { -1 };
            for row in &mut rows {
                meter.tick(previous.bits())?;
                for k in column + 1..size {
                    row[k] = (&row[k] * &pivot[column] - &row[column] * &pivot[k]) / &previous;
                }
            }
            previous.clone_from(&pivot[column]);
        }
        Ok(previous * sign)
    }

    /// A multiple of the polynomial that has these values, not all zero, at 0, 1, 2, ...
    pub fn interpolate(mut values: Vec<BigInt>) -> Self {
        for level in 1..values.len() {
            for k in (level..values.len()).rev() {
                values[k] = &values[k] - &values[k - 1];
            }
        }
        // Newton's form by Horner's rule, scaled by a factorial to keep it whole.
        let (mut sum, mut scale) = (Vec::<BigInt>::new(), BigInt::one());
        for (k, difference) in values.iter().enumerate().rev() {
            sum.insert(0, difference * &scale);
            for j in 1..sum.len() {
                sum[j - 1] = &sum[j - 1] - &sum[j] * k;
            }
            scale *= k;
        }
        while sum.pop_if(|a| a.is_zero()).is_some() {}
        Self(sum)
    }
}

/// The greatest common divisor.
pub(super) fn content<'a>(
    numbers: impl IntoIterator<Item = &'a BigInt>,
    meter: &Meter,
) -> Result<BigInt> {
    numbers.into_iter().try_fold(BigInt::zero(), |content, a| {
        meter.tick(a.bits())?;
        Ok(if content.is_zero() { a.abs() } else { content.gcd(&(a % &content)) })
    })
}

pub(super) fn residues(numbers: &[BigInt], prime: u64) -> Vec<u64> {
    numbers.iter().map(|a| a.mod_floor(&prime.into()).to_u64().unwrap_or(0)).collect()
}

/// The Sturm sequence of a polynomial.
pub(super) struct Sturm {
    chain: Vec<IntPolynomial>,
    _charge: Charge,
}

impl Sturm {
    pub fn new(f: &IntPolynomial, meter: &Meter) -> Result<Self> {
        Self::of_pair(f, f.derivative(), meter)
    }

    fn of_pair(f: &IntPolynomial, mut next: IntPolynomial, meter: &Meter) -> Result<Self> {
        let (mut chain, mut charge) = (vec![f.clone()], meter.charge());
        while !next.0.is_empty() {
            charge.add(2 * next.bytes() as usize, "a Sturm sequence")?;
            let rest = chain[chain.len() - 1].negated_remainder(&next, meter)?;
            chain.push(std::mem::replace(&mut next, rest));
        }
        Ok(Self { chain, _charge: charge })
    }

    /// The number of distinct real roots above `x`, which must not itself be a multiple root.
    pub fn roots_above(&self, x: &BigRational, meter: &Meter) -> Result<usize> {
        let signs = self.chain.iter().map(|f| Ok(f.value(x, meter)?.sign()));
        let at_infinity = self.chain.iter().map(|f| f.leading().sign());
        Ok(sign_changes(signs.collect::<Result<_>>()?)
            .saturating_sub(sign_changes(at_infinity.collect())))
    }

    pub fn real_roots(&self) -> usize {
        let signs =
            |side: fn(&IntPolynomial) -> Sign| sign_changes(self.chain.iter().map(side).collect());
        signs(|f| if f.degree() % 2 == 0 { f.leading().sign() } else { -f.leading().sign() })
            - signs(|f| f.leading().sign())
    }
}

fn sign_changes(mut signs: Vec<Sign>) -> usize {
    signs.retain(|&sign| sign != Sign::NoSign);
    signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
}
