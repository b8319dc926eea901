//! Maps from Z\[t\] to the integers modulo a prime, and modulo its powers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::super::int_polynomial::{IntPolynomial, residues};
use super::order::Element;
use crate::Result;
use crate::algebra::Ring;
use crate::plan::Meter;

/// A prime p, and a simple root of the field's polynomial M modulo p, which t is sent to. By Hensel's
/// lemma it embeds the field in the p-adic numbers.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub prime: u64,
    pub t: u64,
}

/// A root modulo a prime.
pub(super) struct Residue {
    pub value: u64,
    pub is_simple: bool,
}

impl Place {
    /// The least place after `last`. M must have no repeated root; then at least one prime in n has one.
    pub fn after(last: Option<Self>, modulus: &IntPolynomial, meter: &Meter) -> Result<Self> {
        let (mut prime, mut least) = last.map_or((2, 0), |last| (last.prime, last.t + 1));
        loop {
            let ring = Ring::integers_mod(prime)?;
            if ring.is_field() {
                let roots = roots(&ring, &residues(&modulus.0, prime), meter)?;
                if let Some(t) = roots.iter().find(|root| root.is_simple && root.value >= least) {
                    return Ok(Self { prime, t: t.value });
                }
            }
            (prime, least) = (prime + 1, 0);
        }
    }

    /// The roots of the image of f, or `None` if that has a lower degree.
    pub fn roots(self, f: &[Element], meter: &Meter) -> Result<Option<Vec<Residue>>> {
        let ring = Ring::integers_mod(self.prime)?;
        let image = |a: &Element| {
            meter.tick(a.len() as u64).map(|()| ring.evaluate(&residues(a, self.prime), self.t))
        };
        let f = f.iter().map(image).collect::<Result<Vec<_>>>()?;
        (f.last() != Some(&0)).then(|| roots(&ring, &f, meter)).transpose()
    }
}

fn roots(field: &Ring, f: &[u64], meter: &Meter) -> Result<Vec<Residue>> {
    let slope = Vec::from_iter(f.iter().zip(0..).skip(1).map(|(&a, k)| field.mul(a, k)));
    let mut roots = Vec::new();
    for value in 0..field.order() {
        meter.tick(f.len() as u64)?;
        if field.evaluate(f, value) == 0 {
            roots.push(Residue { value, is_simple: field.evaluate(&slope, value) != 0 });
        }
    }
    Ok(roots)
}

/// The integers modulo a power of a prime.
pub(super) struct PAdic<'a> {
    prime: BigInt,
    pub power: BigInt,
    meter: &'a Meter,
}

impl<'a> PAdic<'a> {
    /// The power is at least 2^`bits`.
    pub fn new(prime: u64, bits: u64, meter: &'a Meter) -> Self {
        let exponent = (bits as f64 / (prime as f64).log2()).ceil() as u32;
        Self { prime: prime.into(), power: BigInt::from(prime).pow(exponent), meter }
    }

    pub fn value(&self, f: &[BigInt], x: &BigInt) -> Result<BigInt> {
        f.iter().try_rfold(BigInt::zero(), |value, a| {
            self.meter.tick(1 + self.power.bits() / 64)?;
            Ok((value * x + a).mod_floor(&self.power))
        })
    }

    /// The root above a simple root modulo the prime. Newton's method refines it together with the
    /// inverse of the slope, and doubles the digits of both in each round.
    pub fn lift(&self, f: &IntPolynomial, root: u64) -> Result<BigInt> {
        let (slope, mut x) = (f.derivative(), BigInt::from(root));
        let at_root = self.value(&slope.0, &x)? % &self.prime;
        let mut inverse = at_root.modinv(&self.prime).expect("the root is simple");
        loop {
            let value = self.value(&f.0, &x)?;
            if value.is_zero() {
                return Ok(x);
            }
            x = (x - value * &inverse).mod_floor(&self.power);
            inverse = (&inverse * (2u8 - self.value(&slope.0, &x)? * &inverse)) % &self.power;
        }
    }
}
