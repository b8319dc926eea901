//! The ring Z\[t\] of a number field, and polynomials over it. All lists run from the constant up.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::super::int_polynomial::{IntPolynomial, content};
use super::Polynomial;
use crate::Result;
use crate::plan::{Charge, Meter};

const WHAT: &str = "a polynomial over a number field";

/// As many entries as the degree of the field.
pub(super) type Element = Vec<BigInt>;

pub(super) struct Order<'a> {
    modulus: &'a IntPolynomial,
    meter: &'a Meter,
    /// M'(t). Times an algebraic integer it lies in Z\[t\], and the last entry is then that one's trace.
    pub different: Element,
    charge: Charge,
}

impl<'a> Order<'a> {
    pub fn new(modulus: &'a IntPolynomial, meter: &'a Meter) -> Self {
        Self { modulus, meter, different: modulus.derivative().0, charge: meter.charge() }
    }

    pub fn integer(&self, value: impl Into<BigInt>) -> Element {
        let mut element = vec![BigInt::zero(); self.modulus.degree()];
        element[0] = value.into();
        element
    }

    /// A positive multiple of a polynomial, with its open coefficients taken as 0, and the multiplier.
    pub fn scaled(&mut self, f: &Polynomial) -> Result<(Vec<Element>, BigInt)> {
        let (listed, mut scale) = (f.listed()?, BigInt::one());
        for entry in f.chosen.values().flat_map(|value| value.terms()) {
            self.meter.tick(1 + scale.bits() / 64)?;
            scale *= entry.denom() / entry.denom().gcd(&(&scale % entry.denom()));
        }
        let mut scaled = Vec::new();
        for value in listed {
            let mut element = self.integer(0);
            for (whole, entry) in element.iter_mut().zip(value.map_or(&[][..], |it| it.terms())) {
                *whole = entry.numer() * (&scale / entry.denom());
            }
            self.meter.tick(words(&element))?;
            // Its image at a place and its derivative need as much again.
            self.charge.add(2 * 8 * words(&element) as usize, WHAT)?;
            scaled.push(element);
        }
        Ok((scaled, scale))
    }

    pub fn mul(&self, a: &Element, b: &Element) -> Result<Element> {
        let n = self.modulus.degree();
        self.meter.tick(words(a) + words(b))?;
        let mut product = vec![BigInt::zero(); 2 * n - 1];
        for (shift, a) in a.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
            product[shift..].iter_mut().zip(b).for_each(|(sum, b)| *sum += a * b);
        }
        for shift in (0..n - 1).rev() {
            let top = product.pop().unwrap_or_default();
            product[shift..].iter_mut().zip(&self.modulus.0).for_each(|(sum, m)| *sum -= &top * m);
        }
        Ok(product)
    }

    /// The element whose product with `a` is ± its norm, by the method of Faddeev and LeVerrier.
    pub fn adjugate(&self, a: &Element) -> Result<Element> {
        (1..a.len()).try_fold(self.integer(1), |so_far, k| {
            let mut next = self.mul(a, &so_far)?;
            let trace = self.mul(&next, &self.different)?.pop().unwrap_or_default();
            next[0] -= trace / k;
            Ok(next)
        })
    }

    /// The value of f at u/v, times v^degree.
    pub fn value(&self, f: &[Element], u: &Element, v: &Element) -> Result<Element> {
        let (mut value, mut power) = (self.integer(0), self.integer(1));
        for a in f.iter().rev() {
            value = self.mul(&value, u)?;
            value.iter_mut().zip(self.mul(a, &power)?).for_each(|(sum, term)| *sum += term);
            power = self.mul(&power, v)?;
        }
        Ok(value)
    }

    /// A polynomial with the roots of f, each once: f over its greatest common divisor with f'.
    pub fn squarefree(&self, f: &[Element]) -> Result<Vec<Element>> {
        let times = |(k, a): (usize, &Element)| a.iter().map(|entry| entry * k).collect();
        let mut rest = Vec::from_iter(f.iter().enumerate().skip(1).map(times));
        let mut common = f.to_vec();
        while !rest.is_empty() {
            let divisor = self.normalized(&rest)?;
            rest = self.divide(&std::mem::replace(&mut common, divisor), &common)?.1;
        }
        if common.len() == 1 {
            Ok(f.to_vec())
        } else {
            self.normalized(&self.divide(f, &common)?.0)
        }
    }

    /// The multiple of f that has an integer as its leading coefficient, and no common factor.
    fn normalized(&self, f: &[Element]) -> Result<Vec<Element>> {
        let (factor, mut charge) = (self.adjugate(&f[f.len() - 1])?, self.meter.charge());
        charge.set(8 * f.iter().map(|a| words(a) + words(&factor)).sum::<u64>(), WHAT)?;
        let mut f = f.iter().map(|a| self.mul(a, &factor)).collect::<Result<Vec<_>>>()?;
        let common = content(f.iter().flatten(), self.meter)?;
        f.iter_mut().flatten().for_each(|entry| *entry /= &common);
        Ok(f)
    }

    /// Multiples of the quotient and the remainder. The divisor must be normalized.
    fn divide(&self, f: &[Element], divisor: &[Element]) -> Result<(Vec<Element>, Vec<Element>)> {
        let (degree, mut rest, mut charge) = (divisor.len() - 1, f.to_vec(), self.meter.charge());
        // Each step leaves one coefficient of the quotient in the place of the one that it clears.
        for top in (degree..f.len()).rev() {
            let (factor, size) = (rest[top].clone(), rest.iter().map(words).sum::<u64>());
            self.meter.tick(size)?;
            charge.set(8 * (size + f.len() as u64 * words(&divisor[degree])), WHAT)?;
            rest.iter_mut().flatten().for_each(|entry| *entry *= &divisor[degree][0]);
            for (sum, b) in rest[top - degree..top].iter_mut().zip(divisor) {
                sum.iter_mut().zip(self.mul(&factor, b)?).for_each(|(sum, term)| *sum -= term);
            }
            rest[top] = factor;
        }
        let quotient = rest.split_off(degree);
        while rest.pop_if(|a| a.iter().all(Zero::is_zero)).is_some() {}
        Ok((quotient, rest))
    }
}

/// The machine words that an element takes.
fn words(a: &Element) -> u64 {
    a.iter().map(|entry| 4 + entry.bits() / 64).sum()
}
