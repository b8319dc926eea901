//! Counting the sets of a hypergraph, in closed form where there is one.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::binomial;
use num_rational::BigRational;

use super::{Hypergraph, Pattern, Shape};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Result};

const COUNTS: Citation =
    Citation::ours("The number of sets of a named board, by elementary counting");

/// Factorials and powers are worked out up to this argument.
const MAX_FACTORS: usize = 10_000;
/// Reducing a fraction takes quadratic time.
const MAX_DENOMINATOR_BITS: usize = 1 << 18;

/// The number of sets of one size.
pub(super) struct SizeClass {
    pub size: usize,
    pub count: BigUint,
}

fn big(number: usize) -> BigUint {
    number.into()
}

/// `n (n - 1) ...`, with so many factors.
fn falling(n: usize, factors: usize) -> BigUint {
    (0..factors).map(|index| big(n.saturating_sub(index))).product()
}

impl Hypergraph {
    /// The number of sets. Most named boards have a formula, and the others are listed.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// // The lines of Gomoku.
    /// assert_eq!(Hypergraph::mnk(15, 15, 5)?.set_count(&Budget::new())?, 572u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn set_count(&self, budget: &Budget) -> Result<BigUint> {
        Ok(self.size_classes(&Meter::new(budget))?.into_iter().map(|class| class.count).sum())
    }

    /// The sum of (1 + `bias`)<sup>−|*S*|</sup> over the sets *S*.
    ///
    /// It is the potential of Erdős and Selfridge when Breaker claims `bias` elements a turn, or
    /// Waiter keeps that many of each offer. The denominator may have 2<sup>18</sup> bits.
    ///
    /// ```
    /// # use grundy::{Budget, positional::*};
    /// // Twelve lines of five cells. Below 1/2, Breaker wins.
    /// assert_eq!(Hypergraph::cube(5, 2)?.potential(1, &Budget::new())?.to_string(), "3/8");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "Erdős-Selfridge")]
    pub fn potential(&self, bias: usize, budget: &Budget) -> Result<BigRational> {
        let meter = Meter::new(budget);
        potential(&self.size_classes(&meter)?, bias, &meter)
    }

    /// At least the potential, and close to it unless both are far below 1/(1 + `bias`).
    pub(crate) fn potential_bound(&self, bias: usize, meter: &Meter) -> Result<BigRational> {
        let mut classes = self.size_classes(meter)?;
        let bits_a_member = (big(bias) + 1u8).bits().max(2) - 1;
        for class in &mut classes {
            class.size = class.size.min((class.count.bits() / bits_a_member) as usize + 64);
        }
        potential(&classes, bias, meter)
    }

    /// No set is smaller than this.
    pub(crate) fn size_bound(&self) -> usize {
        match (self.shape(), self.host().and_then(|host| host.vertex_count().ok())) {
            (Shape::Copies { pattern, .. } | Shape::Omega { pattern }, _) => {
                pattern.edge_count().unwrap_or(1)
            }
            (&Shape::Connected { connectivity, .. }, Some(order)) => {
                (connectivity.saturating_mul(order).div_ceil(2)).max(order.saturating_sub(1)).max(1)
            }
            _ => self.uniform_count().map_or(1, |class| class.size),
        }
    }

    fn size_classes(&self, meter: &Meter) -> Result<Vec<SizeClass>> {
        if let Some(class) = COUNTS.may_give(self.uniform_count().filter(|_| meter.uses_theorems()))
        {
            return Ok(if class.count == BigUint::ZERO { Vec::new() } else { vec![class] });
        }
        let mut counts = BTreeMap::new();
        self.list(meter)?.iter().for_each(|set| *counts.entry(set.len()).or_default() += 1);
        Ok(counts.into_iter().map(|(size, count)| SizeClass { size, count: big(count) }).collect())
    }

    /// The closed form, for a board whose sets all have one size.
    pub(super) fn uniform_count(&self) -> Option<SizeClass> {
        let n = self.elements?;
        let (size, count) = match *self.shape() {
            Shape::Mnk { run: 1, .. } => (1, big(n)),
            Shape::Mnk { rows, columns, run } => {
                let [down, across] = [rows, columns].map(|side| big(side.saturating_sub(run - 1)));
                (run, &across * rows + &down * columns + down * across * 2u8)
            }
            Shape::Cube { side, dimension } => (side, ((big(side) + 2u8).pow(dimension) - n) / 2u8),
            Shape::Progressions { terms } => {
                let steps = big(n.saturating_sub(1) / (terms - 1));
                (terms, &steps * n - (&steps + 1u8) * steps / 2u8 * (terms - 1))
            }
            Shape::Buckets { size, count } if n <= MAX_FACTORS => {
                let [most, most_buckets] = [size, count].map(|all| all.div_ceil(2));
                let choose = |n, k| binomial(big(n), big(k));
                let spared =
                    choose(count, most_buckets) * choose(size, most).pow(most_buckets as u32);
                (most * most_buckets, choose(n, most * most_buckets) - spared)
            }
            Shape::Twins { pairs } if n <= MAX_FACTORS => {
                (pairs, (big(2 + pairs * (pairs / 2)) << pairs) / 4u8)
            }
            Shape::Bins(bins) if n <= MAX_FACTORS => {
                // Half of those with one point of each pair are spared, as complements show.
                let pairs = bins.pair_count();
                let spared = (big(2 + pairs * bins.ahead_count()) << pairs) / 4u8;
                (pairs, binomial(big(n), big(pairs)) - spared)
            }
            _ => return self.count_on_complete_host(),
        };
        Some(SizeClass { size, count })
    }

    fn count_on_complete_host(&self) -> Option<SizeClass> {
        let n = self.complete_order()?;
        let (size, count) = match *self.shape() {
            Shape::Copies { ref pattern, .. } if pattern.vertex_count().ok()? <= n => {
                let size = pattern.edge_count().ok()?;
                let pattern = Pattern::new(pattern).ok()?;
                (size, falling(n, pattern.order()) / pattern.automorphism_count())
            }
            Shape::Factor { clique, .. } if (1..=MAX_FACTORS).contains(&n) && n % clique == 0 => {
                let cliques = n / clique;
                let count = falling(n, n - cliques) / falling(clique, clique).pow(cliques as u32);
                (n * (clique - 1) / 2, count)
            }
            // Cayley's formula.
            Shape::Connected { connectivity: 1, .. } if (2..=MAX_FACTORS).contains(&n) => {
                (n - 1, big(n).pow(n as u32 - 2))
            }
            _ => return None,
        };
        Some(SizeClass { size, count })
    }
}

fn potential(classes: &[SizeClass], bias: usize, meter: &Meter) -> Result<BigRational> {
    let base = big(bias) + 1u8;
    let exponent = |class: &SizeClass| if bias == 0 { 0 } else { class.size };
    let largest = classes.iter().map(exponent).max().unwrap_or(0);
    if largest.saturating_mul(base.bits() as usize - 1) > MAX_DENOMINATOR_BITS {
        let problem = format!("the potential has the denominator {base}^{largest}");
        return Err(Error::invalid_input(format!("{problem}, past {MAX_DENOMINATOR_BITS} bits")));
    }
    let mut sum = BigUint::ZERO;
    for class in classes {
        meter.check()?;
        sum += &class.count * base.pow((largest - exponent(class)) as u32);
    }
    Ok(BigRational::new(sum.into(), base.pow(largest as u32).into()))
}
