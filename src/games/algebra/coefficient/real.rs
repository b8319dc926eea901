//! The game over the reals, where Nora is last.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::int_polynomial::{IntPolynomial, Sturm};
use super::{CoefficientMove, CoefficientPlayer, PartialPolynomial, RootEvidence, rational};
use crate::Result;
use crate::plan::Meter;

/// Bisection steps past the size of the first bracket, after which a tie is looked for.
const STEPS_BEFORE_DISCRIMINANT: u64 = 24;

pub(super) fn evidence(f: &PartialPolynomial, meter: &Meter) -> Result<RootEvidence> {
    let (exact, _) = IntPolynomial::scaled(f)?;
    let sturm = Sturm::new(&exact, meter)?;
    if sturm.real_roots() == 0 {
        return Ok(RootEvidence::NoRealRoot);
    }
    if let root @ RootEvidence::Root(_) = rational::evidence(f, meter)? {
        return Ok(root);
    }
    let mut high = BigRational::from(exact.root_bound());
    let (mut low, width) = (-&high, BigRational::new(1.into(), 1024.into()));
    while &high - &low > width {
        let middle = (&low + &high) / BigInt::from(2);
        if sturm.roots_above(&middle, meter)? > 0 { low = middle } else { high = middle }
    }
    Ok(RootEvidence::RootBetween { low, high })
}

/// The winner of an unfinished position.
pub(super) fn winner(
    f: &PartialPolynomial,
    mover: CoefficientPlayer,
    meter: &Meter,
) -> Result<CoefficientPlayer> {
    let ends: Vec<_> = [0, f.degree()].into_iter().filter_map(|end| f.coefficient(end)).collect();
    let is_lost = match ends[..] {
        [first, last] => first.signum() != last.signum(),
        [_] => mover == CoefficientPlayer::Wanda,
        _ => false,
    };
    if is_lost || f.degree() % 2 == 1 {
        return Ok(CoefficientPlayer::Wanda);
    }
    // These count the open coefficients of odd degree, and of even degree between the ends.
    let odd = f.degree() / 2 - f.chosen.keys().filter(|&degree| degree % 2 == 1).count();
    let even = f.open_count() - odd - (2 - ends.len());
    let nora_wins = match (even, odd, ends.len()) {
        (0, 0, _) | (0, 1, 0) => true,
        (0, 1, 2) => best_move(f, mover, meter)?.is_some(),
        _ => even > odd,
    };
    Ok(if nora_wins { CoefficientPlayer::Nora } else { CoefficientPlayer::Wanda })
}

/// A move that wins if any does.
pub(super) fn best_move(
    f: &PartialPolynomial,
    mover: CoefficientPlayer,
    meter: &Meter,
) -> Result<Option<CoefficientMove>> {
    let (g, scale) = IntPolynomial::scaled(f)?;
    let is_negative = g.0[0].is_negative() || g.leading().is_negative();
    // Nora wants every term to have the sign of the ends, and Wanda the other.
    let sign = BigInt::from(if is_negative == (mover == CoefficientPlayer::Nora) { -1 } else { 1 });
    let open_ends = [0, f.degree()].iter().filter(|&&end| f.coefficient(end).is_none()).count();
    let urgency = |&degree: &usize| match (f.is_end(degree), mover) {
        (true, CoefficientPlayer::Nora) if open_ends == 2 => 0,
        (true, _) => 3,
        (false, _) => 1 + u8::from((degree % 2 == 1) == (mover == CoefficientPlayer::Nora)),
    };
    let Some(open) = f.open_degrees().max_by_key(urgency) else { return Ok(None) };
    let mut choice = CoefficientMove::integer(open, sign);
    match f.open_count() {
        1 if open % 2 == 1 => {
            let value = odd_value(&g, open, meter)?;
            return Ok(value.map(|value| CoefficientMove::new(open, value / scale)));
        }
        1 => {
            while Sturm::new(&IntPolynomial::scaled(&f.with(&choice))?.0, meter)?.real_roots() > 0 {
                choice.value *= BigInt::from(2);
            }
        }
        // No reply to a value this large keeps the sign of the ends at all of ±1 and ±2.
        2 if open_ends == 0 => {
            let weight = g.0.iter().rfold(BigInt::zero(), |weight, a| weight * 2 + a.abs());
            choice.value *= weight * 2 + BigInt::one();
        }
        _ => {}
    }
    Ok(Some(choice))
}

/// A value t that leaves g + t x^`odd` no real root. The ends of g have one sign, and even degree.
///
/// With positive ends there is a positive root just if t ≤ L, and a negative one just if t ≥ U.
/// Bisection finds a point between those unless L = U, which the discriminant tells.
fn odd_value(g: &IntPolynomial, odd: usize, meter: &Meter) -> Result<Option<BigRational>> {
    let with = |t: &BigRational| {
        let mut f = IntPolynomial(g.0.iter().map(|a| a * t.denom()).collect());
        f.0[odd].clone_from(t.numer());
        f
    };
    // This outweighs every other term at 1 and at -1.
    let bits = g.0.iter().map(BigInt::abs).sum::<BigInt>().bits();
    let mut high = BigRational::from(g.leading().signum() << bits);
    let (mut low, mut discriminant) = (-&high, None);
    for step in 0.. {
        let middle = (&low + &high) / BigInt::from(2);
        let sturm = Sturm::new(&with(&middle), meter)?;
        match (sturm.roots_above(&BigRational::zero(), meter)?, sturm.real_roots()) {
            (_, 0) => return Ok(Some(middle)),
            (0, _) => high = middle,
            (positive, all) if positive == all => low = middle,
            _ => break,
        }
        if step == bits + STEPS_BEFORE_DISCRIMINANT {
            let value = |t| with(&BigInt::from(t).into()).resultant(&g.euler(odd), meter);
            let exact =
                IntPolynomial::interpolate((0..=g.degree()).map(value).collect::<Result<_>>()?);
            discriminant = Some((Sturm::new(&exact, meter)?, exact));
        }
        // If L < U, then both are zeros of the discriminant and lie within the bracket.
        if let Some((sturm, exact)) = &discriminant
            && !exact.value(&low, meter)?.is_zero()
            && !exact.value(&high, meter)?.is_zero()
            && sturm.roots_above(&low, meter)?.abs_diff(sturm.roots_above(&high, meter)?) < 2
        {
            break;
        }
    }
    Ok(None)
}
