//! Rational roots, and the final move over Z and Q.
//!
//! Most polynomials have no root modulo some small prime, and so no rational one. Otherwise the real roots are
//! isolated by Sturm's theorem, until each lies beside one fraction that the rational root theorem allows.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::int_polynomial::{IntPolynomial, Sturm, residues};
use super::{CoefficientMove, CoefficientPlayer, PartialPolynomial, RootEvidence};
use crate::algebra::Ring;
use crate::plan::Meter;
use crate::values::factors;
use crate::{Error, Result};

/// The primes modulo which roots are looked for first.
const PRIMES: [u64; 20] =
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71];

/// A rational root of a finished polynomial, or why there is none.
pub(super) fn evidence(f: &PartialPolynomial, meter: &Meter) -> Result<RootEvidence> {
    let (f, _) = IntPolynomial::scaled(f)?;
    for x in [1, -1].map(|x| BigRational::from_integer(x.into())) {
        if f.value(&x, meter)?.is_zero() {
            return Ok(RootEvidence::Root(x));
        }
    }
    for prime in PRIMES {
        let reduced = residues(&f.0, prime);
        if reduced[f.degree()] != 0 && Ring::integers_mod(prime)?.root(&reduced, meter)?.is_none() {
            return Ok(RootEvidence::NoRootModulo(prime));
        }
    }
    // A rational root is k / |a_d| for a whole k, so the points halfway between those are no roots.
    let (sturm, denominator) = (Sturm::new(&f, meter)?, f.leading().abs());
    let above =
        |k: &BigInt| sturm.roots_above(&BigRational::new_raw(k * 2 + 1, &denominator * 2), meter);
    let bound = f.root_bound() * &denominator;
    let mut ranges = vec![(-&bound, sturm.real_roots(), bound, 0)];
    while let Some((low, above_low, high, above_high)) = ranges.pop() {
        if above_low == above_high {
            continue;
        }
        let middle: BigInt = (&low + &high) >> 1;
        if middle > low {
            let count = above(&middle)?;
            ranges.extend([
                (low, above_low, middle.clone(), count),
                (middle, count, high, above_high),
            ]);
        } else if let x = BigRational::new(high, denominator.clone())
            && f.value(&x, meter)?.is_zero()
        {
            return Ok(RootEvidence::Root(x));
        }
    }
    Ok(if sturm.real_roots() == 0 {
        RootEvidence::NoRealRoot
    } else {
        RootEvidence::OnlyIrrationalRoots
    })
}

/// The first of 0, 1, -1, 2, ... that wins for the mover as the only open coefficient.
pub(super) fn last_move(
    f: &PartialPolynomial,
    open: usize,
    mover: CoefficientPlayer,
    meter: &Meter,
) -> Result<Option<CoefficientMove>> {
    if mover == CoefficientPlayer::Nora && f.degree() == 1 {
        return Ok(None);
    }
    if mover == CoefficientPlayer::Wanda
        && let Some(value) = least_middle_value(f, open, meter)?
    {
        return Ok(Some(CoefficientMove::integer(open, value)));
    }
    let sieves =
        if mover == CoefficientPlayer::Wanda { sieves(f, open, meter)? } else { Vec::new() };
    for value in integers() {
        meter.tick(1)?;
        let may_win = |sieve: &Vec<bool>| sieve[value.rem_euclid(sieve.len() as i64) as usize];
        if (value != 0 || !f.is_end(open)) && sieves.iter().all(may_win) {
            let choice = CoefficientMove::integer(open, value);
            if evidence(&f.with(&choice), meter)?.winner() == mover {
                return Ok(Some(choice));
            }
        }
    }
    Err(no_small_value())
}

/// 0, 1, -1, 2, ...
pub(super) fn integers() -> impl Iterator<Item = i64> {
    (1..i64::MAX).map(|k| if k % 2 == 0 { k / 2 } else { -(k / 2) })
}

pub(super) fn no_small_value() -> Error {
    Error::unsupported("no winning value has fewer than 63 bits")
}

/// The first whole middle value that gives a root, by the rational root theorem. There is no answer
/// if an end is open or past 64 bits.
fn least_middle_value(f: &PartialPolynomial, open: usize, meter: &Meter) -> Result<Option<BigInt>> {
    let (g, _) = IntPolynomial::scaled(f)?;
    let (mut least, numerators, denominators) = (None, divisors(&g.0[0]), divisors(g.leading()));
    for u in numerators.into_iter().flat_map(|u| [BigInt::from(u), -BigInt::from(u)]) {
        for &v in &denominators {
            let x = BigRational::new_raw(u.clone(), v.into());
            let term = u.pow(open as u32) * x.denom().pow((g.degree() - open) as u32);
            let (value, rest) = (-g.value(&x, meter)?).div_rem(&term);
            let rank = rest.is_zero().then(|| (value.abs(), value.is_negative(), value));
            least = least.into_iter().chain(rank).min();
        }
    }
    Ok(least.map(|(.., value)| value))
}

/// The positive divisors of a number, or none if it is 0 or past 64 bits.
fn divisors(number: &BigInt) -> Vec<u64> {
    let Some(number @ 1..) = number.magnitude().to_u64() else { return Vec::new() };
    factors(number).into_iter().fold(vec![1], |divisors, factor| {
        let powers = (0..=factor.exponent).map(|k| factor.prime.pow(k));
        powers.flat_map(|power| divisors.iter().map(move |divisor| divisor * power)).collect()
    })
}

/// For some primes, the residues of the open coefficient that leave a rational root possible.
fn sieves(f: &PartialPolynomial, open: usize, meter: &Meter) -> Result<Vec<Vec<bool>>> {
    let ((g, scale), mut sieves) = (IntPolynomial::scaled(f)?, Vec::new());
    for prime in PRIMES {
        let reduced = residues(&g.0, prime);
        if scale == 1.into() && (open == f.degree() || reduced[f.degree()] != 0) {
            let mut sieve = Ring::integers_mod(prime)?.values_with_root(&reduced, open, meter)?;
            sieve[0] |= open == f.degree();
            sieves.push(sieve.into_vec());
        }
    }
    Ok(sieves)
}

/// Wanda's final move, which makes a small whole number or its inverse a root.
pub(super) fn plant_root(
    f: &PartialPolynomial,
    open: usize,
    meter: &Meter,
) -> Result<CoefficientMove> {
    let (mut g, scale) = IntPolynomial::scaled(f)?;
    if open == f.degree() {
        g.0.reverse();
    }
    let mut x = BigRational::zero();
    loop {
        x += BigInt::from(1);
        let value = g.value(&x, meter)?;
        if !value.is_zero() || !f.is_end(open) {
            return Ok(CoefficientMove::new(open, BigRational::new(-value, scale)));
        }
    }
}
