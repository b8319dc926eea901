//! The exact root test in a number field, and the test of its polynomial M.
//!
//! Both send t to a p-adic root of M, and read small elements of Z\[t\] back from many digits with a
//! reduced lattice (A. K. Lenstra, 1983). Most polynomials have no root modulo some small prime, and
//! need no more. Otherwise each root modulo one prime is lifted, read back, and tried in the field.
//! So x² + 4 over Q(i) has the root 1 modulo 5, with t = 2. That lifts to 11 modulo 25, where t = 7,
//! and 11 is the residue of -2t.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::super::RootEvidence;
use super::super::int_polynomial::IntPolynomial;
use super::lattice::Lattice;
use super::order::{Element, Order};
use super::place::{PAdic, Place, Residue};
use super::{AlgebraicNumber, Polynomial};
use crate::Result;
use crate::plan::Meter;

/// So many places are looked at for one with no root. Most polynomials have none at a third of them.
const PLACES_TRIED: usize = 32;
/// Bits of room in a lattice, with which few false roots look small enough to be tried.
const MARGIN: u64 = 16;

/// A monic factor of the monic M, of a degree between 0 and its own, if there is one.
pub(super) fn proper_factor(
    modulus: &IntPolynomial,
    meter: &Meter,
) -> Result<Option<IntPolynomial>> {
    let common = |other| modulus.gcd(other, meter).map(|it| (it.degree() > 0).then_some(it));
    if let repeated @ Some(_) = common(modulus.derivative())? {
        return Ok(repeated);
    }
    // If M has factors, one of them vanishes at the p-adic root, and so lies in every lattice.
    let (place, bits) = (Place::after(None, modulus, meter)?, factor_bits(modulus));
    let mut spacing = bits + MARGIN;
    loop {
        let Image { lattice, .. } = Image::new(modulus, place, spacing, meter)?;
        if lattice.separates(bits) {
            return Ok(None);
        }
        if let factor @ Some(_) = common(IntPolynomial(lattice.first().clone()))? {
            return Ok(factor);
        }
        spacing += spacing / 2;
    }
}

/// Mignotte's bound: the sizes of the coefficients of a monic factor of M sum to less than 2^this.
fn factor_bits(modulus: &IntPolynomial) -> u64 {
    modulus.degree() as u64 + modulus.0.iter().map(BigInt::abs).sum::<BigInt>().bits()
}

/// A root of a finished polynomial, or why there is none.
pub(super) fn evidence(
    modulus: &IntPolynomial,
    f: &Polynomial,
    meter: &Meter,
) -> Result<RootEvidence> {
    let mut order = Order::new(modulus, meter);
    let (mut f, _) = order.scaled(f)?;
    for x in [1, -1] {
        if is_zero(&order.value(&f, &order.integer(x), &order.integer(1))?) {
            return Ok(RootEvidence::Root(BigInt::from(x).into()));
        }
    }
    // Of the places at which f has only simple roots, the one with the fewest.
    let mut best: Option<(Place, Vec<Residue>)> = None;
    let (mut last, mut tried, mut is_reduced) = (None, 0, false);
    let (place, residues) = loop {
        let place = *last.insert(Place::after(last, modulus, meter)?);
        let Some(roots) = place.roots(&f, meter)? else { continue };
        if roots.is_empty() && !is_reduced {
            return Ok(RootEvidence::NoRootAtPlace { prime: place.prime, t: place.t });
        }
        let is_fewer = best.as_ref().is_none_or(|(_, fewest)| roots.len() < fewest.len());
        if is_fewer && roots.iter().all(|root| root.is_simple) {
            best = Some((place, roots));
        }
        tried += 1;
        match best.take_if(|_| tried >= PLACES_TRIED) {
            Some(best) => break best,
            None if tried == PLACES_TRIED => (f, is_reduced) = (order.squarefree(&f)?, true),
            None => {}
        }
    };
    Ok(match root_above(&order, modulus, &f, place, &residues, meter)? {
        Some(root) if root.terms().len() == 1 => RootEvidence::Root(root.coefficient(0)),
        Some(root) => RootEvidence::AlgebraicRoot(root),
        None => RootEvidence::NoRootInField,
    })
}

/// A root of f in the field, given all its roots at a place, which must be simple.
fn root_above(
    order: &Order<'_>,
    modulus: &IntPolynomial,
    f: &[Element],
    place: Place,
    residues: &[Residue],
    meter: &Meter,
) -> Result<Option<AlgebraicNumber>> {
    // A root times the leading coefficient is an algebraic integer.
    let denominator = order.mul(&f[f.len() - 1], &order.different)?;
    let bits = numerator_bits(modulus, f);
    let mut spacing = bits + MARGIN;
    let Image { digits, t, lattice } = loop {
        match Image::new(modulus, place, spacing, meter)? {
            image if image.lattice.separates(bits) => break image,
            _ => spacing += spacing / 2,
        }
    };
    let mut charge = meter.charge();
    // The image of f, and its derivative.
    charge.set(2 * f.len() as u64 * (32 + digits.power.bits() / 8), "a p-adic polynomial")?;
    let image = IntPolynomial(f.iter().map(|a| digits.value(a, &t)).collect::<Result<_>>()?);
    let scale = digits.value(&denominator, &t)?;
    for residue in residues {
        let numerator = lattice.shortest_with(digits.lift(&image, residue.value)? * &scale)?;
        if numerator.iter().all(|entry| entry.bits() <= bits)
            && is_zero(&order.value(f, &numerator, &denominator)?)
        {
            let adjugate = order.adjugate(&denominator)?;
            let norm = &order.mul(&denominator, &adjugate)?[0];
            return Ok(Some(AlgebraicNumber::over(order.mul(&numerator, &adjugate)?, norm)));
        }
    }
    Ok(None)
}

/// For a root x of f, whose leading coefficient is a, the vector of a x M'(t) is shorter than 2^this.
///
/// By Lagrange's formula it is the sum, over the n complex roots s of M, of (a x)(s) M(t) / (t - s). By
/// Cauchy's bound, |a x| is at most twice the largest size of a coefficient of f at s.
fn numerator_bits(modulus: &IntPolynomial, f: &[Element]) -> u64 {
    let reach = modulus.root_bound();
    let size = |a: &Element| a.iter().rfold(BigInt::zero(), |sum, it| sum * &reach + it.abs());
    let largest = f.iter().map(|a| size(a).bits()).max().unwrap_or(0);
    u64::from((2 * modulus.degree()).ilog2()) + 1 + largest + factor_bits(modulus)
}

fn is_zero(a: &Element) -> bool {
    a.iter().all(Zero::is_zero)
}

/// Z\[t\] modulo a power of a place.
struct Image<'a> {
    digits: PAdic<'a>,
    t: BigInt,
    /// The elements that vanish.
    lattice: Lattice<'a>,
}

impl<'a> Image<'a> {
    /// The vectors of the basis are then about 2^`spacing` long, if M is irreducible.
    fn new(modulus: &IntPolynomial, place: Place, spacing: u64, meter: &'a Meter) -> Result<Self> {
        let digits = PAdic::new(place.prime, modulus.degree() as u64 * spacing, meter);
        let t = digits.lift(modulus, place.t)?;
        Ok(Self {
            lattice: Lattice::reduced(modulus.degree(), &t, &digits.power, meter)?,
            digits,
            t,
        })
    }
}
