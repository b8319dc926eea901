//! Exact lengths and duels, as integrals.
//!
//! Let the rolls come at random times, so that each bin is hit by a Poisson process of its own with
//! its weight as the rate. The chance that a bin is clear by time t is then a sum of terms
//! c t^d exp(-r t), and so is a product of such chances.
//!
//! With one token in each of two bins of weight 1, play is still on at time t with the chance
//! 2 exp(-t) - exp(-2t). Its integral is 3/2, and two rolls come in a unit of time, so the length is 3.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::Result;
use crate::linalg::{Fractions, bytes, fraction};
use crate::plan::Meter;

/// The coefficient of t^d exp(-r t), by r and d.
type Terms = BTreeMap<(u128, u32), BigInt>;

/// The chance that a bin has had `count` hits, and its density, both times `scale`.
struct Bin {
    chance: Terms,
    density: Terms,
    scale: BigInt,
}

impl Bin {
    fn new(weight: u64, count: u32) -> Self {
        let scale: BigInt = (1..count).map(BigInt::from).product();
        let (mut chance, mut term) = (Terms::from([((0, 0), scale.clone())]), -&scale);
        for degree in 0..count {
            chance.insert((weight.into(), degree), term.clone());
            term = term * weight / (degree + 1);
        }
        let density = Terms::from([((weight.into(), count - 1), BigInt::from(weight).pow(count))]);
        Self { chance, density, scale }
    }
}

fn add_product(sum: &mut Terms, a: &Terms, b: &Terms, meter: &Meter) -> Result<()> {
    let mut charge = meter.charge();
    for ((rate, degree), x) in a {
        for ((more_rate, more_degree), y) in b {
            meter.tick(bytes(x) as u64 / 8)?;
            let term = sum.entry((rate + more_rate, degree + more_degree)).or_default();
            if term.is_zero() {
                charge.add(4 * (bytes(x) + bytes(y)), "the terms of an integral")?;
            }
            *term += x * y;
        }
    }
    Ok(())
}

/// The integral from 0 to infinity of the terms that decay, over `scale`.
fn integral(terms: Terms, scale: &BigInt, meter: &Meter) -> Result<BigRational> {
    let (mut terms, mut parts) =
        (terms.into_iter().filter(|((rate, _), _)| *rate > 0).peekable(), Vec::new());
    while let Some(&((rate, _), _)) = terms.peek() {
        let (mut top, mut factorial, mut degree) = (BigInt::zero(), BigInt::one(), 0);
        while let Some(((_, next), coefficient)) = terms.next_if(|term| term.0.0 == rate) {
            meter.tick(bytes(&top) as u64)?;
            while degree < next {
                degree += 1;
                (top, factorial) = (top * rate, factorial * degree);
            }
            top += coefficient * &factorial;
        }
        parts.push(BigRational::new_raw(top, BigInt::from(rate).pow(degree + 1)));
    }
    let Fractions { numerators, denominator } = Fractions::common(&parts, meter)?;
    fraction(&numerators.into_iter().sum(), &(denominator * scale), meter)
}

/// The total rate times the integral of the chance that some bin is not yet clear.
pub(super) fn length(weights: &[u64], counts: &[u32], meter: &Meter) -> Result<BigRational> {
    let rate: BigInt = weights.iter().copied().map(BigInt::from).sum();
    let (mut clear, mut scale) = (Terms::from([((0, 0), -rate)]), BigInt::one());
    for (&weight, &count) in weights.iter().zip(counts).filter(|(_, count)| **count > 0) {
        let (bin, before) = (Bin::new(weight, count), std::mem::take(&mut clear));
        add_product(&mut clear, &before, &bin.chance, meter)?;
        scale *= bin.scale;
    }
    integral(clear, &scale, meter)
}

/// The player with more tokens in the last bin to be cleared of both players' tokens loses.
pub(super) fn duel(weights: &[u64], [a, b]: [&[u32]; 2], meter: &Meter) -> Result<BigRational> {
    let (mut clear, mut last, mut scale) =
        (Terms::from([((0, 0), BigInt::one())]), Terms::new(), BigInt::one());
    for at in (0..weights.len()).filter(|&at| a[at].max(b[at]) > 0) {
        let mut bin = Bin::new(weights[at], a[at].max(b[at]));
        let (clear_before, last_before) = (std::mem::take(&mut clear), std::mem::take(&mut last));
        add_product(&mut last, &last_before, &bin.chance, meter)?;
        if a[at] != b[at] {
            bin.density.values_mut().for_each(|term| *term *= b[at].cmp(&a[at]) as i8);
            add_product(&mut last, &clear_before, &bin.density, meter)?;
        }
        if a[at + 1..].iter().chain(&b[at + 1..]).any(|&count| count > 0) {
            add_product(&mut clear, &clear_before, &bin.chance, meter)?;
        }
        scale *= bin.scale;
    }
    integral(last, &scale, meter)
}
