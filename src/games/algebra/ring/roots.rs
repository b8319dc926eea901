//! Roots of polynomials over a finite ring. Coefficients run from the constant up.
//!
//! Z/NZ is split into prime powers, and a small ring tries every element. In a large field of q elements,
//! the common divisor with x^q - x has one linear factor for each root, and is split until one is left.

use num_integer::Integer;

use super::{Arithmetic, Ring, inverse_mod, scattered};
use crate::Result;
use crate::plan::{Meter, MeteredVec};

impl Ring {
    /// Coefficients stand to the left of the powers of `x`.
    pub(crate) fn evaluate(&self, f: &[u64], x: u64) -> u64 {
        f.iter().rfold(self.zero(), |value, &a| self.add(self.mul(value, x), a))
    }

    pub(crate) fn root(&self, f: &[u64], meter: &Meter) -> Result<Option<u64>> {
        let mut root = self.zero();
        for component in self.components() {
            let Some(part) = component.component_root(f, meter)? else { return Ok(None) };
            root = self.add(root, self.embed(&component, part));
        }
        Ok(Some(root))
    }

    /// Whether splitting x^q - x is cheaper than trying every element.
    pub(crate) fn is_large_field(&self) -> bool {
        self.is_field && self.order > 1024
    }

    fn component_root(&self, f: &[u64], meter: &Meter) -> Result<Option<u64>> {
        let tried = if self.is_large_field() { 2 } else { self.order };
        for x in 0..tried {
            meter.tick(f.len() as u64)?;
            if self.evaluate(f, x) == self.zero() {
                return Ok(Some(x));
            }
        }
        if tried == self.order { Ok(None) } else { Field { ring: self, meter }.root(f) }
    }

    /// For each element, whether adding it to the coefficient of x^`degree` gives `f` a root.
    pub(crate) fn values_with_root(
        &self,
        f: &[u64],
        degree: usize,
        meter: &Meter,
    ) -> Result<MeteredVec<bool>> {
        let mut has_root = MeteredVec::filled(meter, "the sieve of values", self.order, false)?;
        for x in 0..self.order {
            let (factor, wanted) = (self.pow(x, degree as u64), self.neg(self.evaluate(f, x)));
            let mut work = f.len() as u64;
            if let Arithmetic::Residues(_) = self.arithmetic {
                let common = factor.gcd(&self.order);
                if wanted.is_multiple_of(common) {
                    let step = self.order / common;
                    let first =
                        self.mul(wanted / common, inverse_mod(factor / common, step)) % step;
                    has_root[first as usize..]
                        .iter_mut()
                        .step_by(step as usize)
                        .for_each(|v| *v = true);
                    work += common;
                }
                if common == self.order && wanted == 0 {
                    break;
                }
            } else if let Arithmetic::Tables(tables) = &self.arithmetic
                && let Some(inverse) = tables.inverse(factor)
            {
                has_root[self.mul(wanted, inverse) as usize] = true;
            } else {
                (0..self.order).for_each(|v| has_root[v as usize] |= self.mul(v, factor) == wanted);
                work += self.order;
            }
            meter.tick(work)?;
        }
        Ok(has_root)
    }
}

/// Polynomials over a large field, whose zero and one are numbers 0 and 1.
struct Field<'a> {
    ring: &'a Ring,
    meter: &'a Meter,
}

impl Field<'_> {
    /// By the method of Cantor and Zassenhaus.
    fn root(&self, f: &[u64]) -> Result<Option<u64>> {
        let (ring, order) = (self.ring, self.ring.order);
        let f = self.monic(f.iter().map(|&a| ring.reduce(a)).collect());
        let frobenius = self.pow(&[0, 1], order, &f)?;
        let mut linear_factors = self.gcd(f, self.sum(frobenius, &[0, ring.neg(1)]))?;
        for shift in scattered(order) {
            if linear_factors.len() <= 2 {
                break;
            }
            let splitter = match order % 2 {
                0 => (1..order.ilog2()).try_fold(vec![0, shift], |trace, _| {
                    self.pow(&trace, 2, &linear_factors).map(|square| self.sum(square, &[0, shift]))
                })?,
                _ => self.sum(self.pow(&[shift, 1], order / 2, &linear_factors)?, &[1]),
            };
            let factor = self.gcd(linear_factors.clone(), splitter)?;
            if factor.len() > 1 {
                linear_factors = factor;
            }
        }
        Ok((linear_factors.len() == 2).then(|| ring.neg(linear_factors[0])))
    }

    fn monic(&self, mut f: Vec<u64>) -> Vec<u64> {
        while f.pop_if(|a| *a == 0).is_some() {}
        let scale = f.last().map_or(0, |&leading| self.ring.pow(leading, self.ring.order - 2));
        f.into_iter().map(|a| self.ring.mul(a, scale)).collect()
    }

    fn add_multiple(&self, sum: &mut [u64], factor: u64, f: &[u64]) {
        sum.iter_mut()
            .zip(f)
            .for_each(|(sum, &a)| *sum = self.ring.add(*sum, self.ring.mul(factor, a)));
    }

    fn sum(&self, mut f: Vec<u64>, g: &[u64]) -> Vec<u64> {
        f.resize(f.len().max(g.len()), 0);
        self.add_multiple(&mut f, 1, g);
        f
    }

    fn remainder(&self, mut f: Vec<u64>, monic: &[u64]) -> Result<Vec<u64>> {
        while let Some(shift) = f.len().checked_sub(monic.len()) {
            self.meter.tick(monic.len() as u64)?;
            let leading = f.pop().unwrap_or(0);
            self.add_multiple(&mut f[shift..], self.ring.neg(leading), monic);
        }
        Ok(f)
    }

    fn mul(&self, f: &[u64], g: &[u64], monic: &[u64]) -> Result<Vec<u64>> {
        let mut product = vec![0; f.len() + g.len()];
        for (shift, &a) in f.iter().enumerate() {
            self.meter.tick(g.len() as u64)?;
            self.add_multiple(&mut product[shift..], a, g);
        }
        self.remainder(product, monic)
    }

    fn pow(&self, f: &[u64], exponent: u64, monic: &[u64]) -> Result<Vec<u64>> {
        (0..=exponent.ilog2()).rev().try_fold(vec![1], |power, bit| {
            let square = self.mul(&power, &power, monic)?;
            if exponent >> bit & 1 == 1 { self.mul(&square, f, monic) } else { Ok(square) }
        })
    }

    fn gcd(&self, mut monic: Vec<u64>, mut other: Vec<u64>) -> Result<Vec<u64>> {
        loop {
            let rest = self.monic(self.remainder(other, &monic)?);
            if rest.is_empty() {
                return Ok(monic);
            }
            other = std::mem::replace(&mut monic, rest);
        }
    }
}
