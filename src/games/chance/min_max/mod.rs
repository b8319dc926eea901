//! Min-max games whose outcomes have random winners.

mod grid;
mod labelled;
mod row;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

use super::number::{Field, Fixed, Fraction, Interval, Number, check_size};
use super::{Estimate, Probability};
use crate::plan::Meter;
use crate::{Budget, Error, Result};
pub use labelled::{LabelledMinMax, Pick, Picks};

/// A min-max game in which each outcome is given to Bob with probability p, and else to Alice.
///
/// In each round Alice picks 0 or 1, and then Bob does. The outcome is a [`PickRecord`] of each player's
/// picks, and both know who wins it. Cardona-Tobón, Sturm and Swart, "A min-max random game on a graph
/// that is not a tree", arXiv:2409.02660, prove that the chance of a winning strategy for Bob has a
/// sharp threshold. This computes that chance and its threshold for n rounds, and plays a
/// [given labelling](Self::labelled).
///
/// | Records | Method | Most rounds |
/// |---|---|---|
/// | two sequences | Pearl's recursion | any, for an estimate |
/// | a sequence and a count | the law of a row: 2^(n+1) numbers, n 2^n steps | 30, memory allowing |
/// | two counts | the law of one row for each round | 10, memory allowing |
///
/// ```
/// # use grundy::{Budget, chance::{MinMax, PickRecord}};
/// let (game, budget) = (MinMax::new(PickRecord::Sequence, PickRecord::Count), Budget::new());
/// assert_eq!(game.value(2, &"1/2".parse()?, &budget)?.to_string(), "2209/4096");
/// assert_eq!(game.approx_threshold(8, &budget)?.to_string(), "0.618442876");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Pearl game", alias = "AND/OR tree")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MinMax {
    alice: PickRecord,
    bob: PickRecord,
}

/// What the outcome of a [`MinMax`] game keeps of one player's picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PickRecord {
    /// All of them, as the bits of a number, the first pick highest.
    Sequence,
    /// The number of 1s.
    Count,
}

impl PickRecord {
    fn possibilities(self, rounds: u64) -> f64 {
        if self == Self::Sequence { (rounds as f64).exp2() } else { rounds as f64 + 1.0 }
    }
}

impl MinMax {
    /// The game with these records of Alice's picks and of Bob's.
    pub fn new(alice: PickRecord, bob: PickRecord) -> Self {
        Self { alice, bob }
    }

    /// The probability that Bob has a winning strategy, when each outcome is his with probability `p`.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // After either pick of Alice, one of two outcomes must be his.
    /// let game = MinMax::new(PickRecord::Count, PickRecord::Count);
    /// assert_eq!(game.value(1, &"1/2".parse()?, &Budget::new())?.to_string(), "9/16");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, rounds: u64, p: &Probability, budget: &Budget) -> Result<BigRational> {
        if p.as_rational().is_integer() {
            return Ok(p.as_rational().clone());
        }
        let meter = Meter::new(budget);
        self.exact(rounds, p, &meter)?.reduced(&meter)
    }

    /// The [`value`](Self::value), within 10^-12 up to 25 rounds and within 10^-7 up to 30.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let budget = Budget::new();
    /// // On a tree the threshold is 0.381966...
    /// let tree = MinMax::new(PickRecord::Sequence, PickRecord::Sequence);
    /// assert_eq!(tree.approx_value(100, &"0.381".parse()?, &budget)?.to_string(), "0.000000000");
    /// assert_eq!(tree.approx_value(100, &"0.382".parse()?, &budget)?.to_string(), "1.000000000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_value(&self, rounds: u64, p: &Probability, budget: &Budget) -> Result<Estimate> {
        if self.is_tree() {
            return Ok(on_tree(rounds, p));
        }
        let value: Fixed = self.compute(rounds, p.sides(), &Meter::new(budget))?;
        Ok(Estimate::within(&value.enclosure().widened(rounding_error(rounds))))
    }

    /// For each k from 0 to the number of outcomes, how many labellings that give Bob k of them he wins.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let game = MinMax::new(PickRecord::Count, PickRecord::Count);
    /// assert_eq!(game.labelling_counts(1, &Budget::new())?, [0u8, 0, 4, 4, 1].map(Into::into));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn labelling_counts(&self, rounds: u64, budget: &Budget) -> Result<Vec<BigUint>> {
        check_size(self.outcomes(rounds).powi(2))?;
        // At the odds x : 1 the counts are the digits of the total weight, in the base x.
        let outcomes = self.outcomes(rounds) as u32;
        let base = BigInt::from(2) << outcomes;
        let p = BigRational::new_raw(base.clone(), &base + 1).try_into()?;
        let value = self.exact(rounds, &p, &Meter::new(budget))?;
        let weight = value.scaled_to_whole(&(&base + 1u8).pow(outcomes));
        let digit = |k: u32| ((&weight >> (k * (outcomes + 1))) & (&base - 1u8)).into_parts().1;
        Ok((0..=outcomes).map(digit).collect())
    }

    /// The p at which the [`value`](Self::value) is 1/2, about as closely as
    /// [`approx_value`](Self::approx_value). It takes some 15 values.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // Pearl's threshold, (3 - √5) / 2.
    /// let tree = MinMax::new(PickRecord::Sequence, PickRecord::Sequence);
    /// assert_eq!(tree.approx_threshold(100, &Budget::new())?.to_string(), "0.381966011");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_threshold(&self, rounds: u64, budget: &Budget) -> Result<Estimate> {
        if self.is_tree() {
            // The inverse of a round contracts by 2/3, so 400 rounds are as good as any more.
            let before = |p: Interval, _| p.sqrt().complement().sqrt().complement();
            return Ok(Estimate::of_series(
                (0..rounds.min(400)).fold(Interval::ratio(1, 2), before),
            ));
        }
        // Regula falsi, with the Illinois rule. The slope at the root is at least 1 (Moore and
        // Shannon), so a small excess is a small error.
        let (meter, mut ends) = (Meter::new(budget), [(0.0, -0.5), (1.0, 0.5)]);
        loop {
            let [(older, older_excess), (newer, newer_excess)] = ends;
            let guess: f64 = newer - newer_excess * (newer - older) / (newer_excess - older_excess);
            let p = BigRational::from_float(guess.clamp(0.0, 1.0)).unwrap_or_default();
            let value =
                self.compute(rounds, [Fixed::of(&p), Fixed::of(&p).complement()], &meter)?;
            let excess = value.to_f64() - 0.5;
            if excess.abs() < 1e-13 {
                let root = Interval::of(&p).widened(-42).widened(rounding_error(rounds) + 1);
                return Ok(Estimate::within(&root));
            }
            let kept =
                if excess * newer_excess < 0.0 { ends[1] } else { (older, older_excess / 2.0) };
            ends = [kept, (guess, excess)];
        }
    }

    fn is_tree(&self) -> bool {
        (self.alice, self.bob) == (PickRecord::Sequence, PickRecord::Sequence)
    }

    fn outcomes(&self, rounds: u64) -> f64 {
        self.alice.possibilities(rounds) * self.bob.possibilities(rounds)
    }

    fn exact(&self, rounds: u64, p: &Probability, meter: &Meter) -> Result<Fraction> {
        check_size(self.outcomes(rounds) * p.bits())?;
        self.compute(rounds, p.sides(), meter)
    }

    fn compute<N: Number>(&self, rounds: u64, [p, q]: [N; 2], meter: &Meter) -> Result<N> {
        match (self.alice, self.bob) {
            (PickRecord::Sequence, PickRecord::Sequence) => {
                Ok((0..rounds).fold(p, |p, _| tree_round(&p)))
            }
            (PickRecord::Sequence, PickRecord::Count) => {
                row::bob_counts(at_most(rounds, 30)?, [p, q], meter)
            }
            (PickRecord::Count, PickRecord::Sequence) => {
                row::alice_counts(at_most(rounds, 30)?, [p, q], meter)
            }
            (PickRecord::Count, PickRecord::Count) => {
                grid::both_count(at_most(rounds, 10)?, [p, q], meter)
            }
        }
    }
}

fn at_most(rounds: u64, limit: u32) -> Result<u32> {
    u32::try_from(rounds).ok().filter(|&rounds| rounds <= limit).ok_or_else(|| {
        Error::invalid_input(format!(
            "{rounds} rounds are past the limit of {limit} for these records"
        ))
    })
}

/// As a power of 2. Inverting the sums over a row of k bits magnifies an error 3^k times, and each
/// later round doubles it.
fn rounding_error(rounds: u64) -> i32 {
    3 * rounds as i32 - 116
}

fn tree_round<N: Number>(p: &N) -> N {
    p.complement().squared().complement().squared()
}

fn on_tree(rounds: u64, p: &Probability) -> Estimate {
    // A fraction cannot be nearer to the threshold than the square of its denominator allows.
    let mut value = Interval::precise(p.as_rational(), 4 * p.bits() as u64);
    for _ in 0..rounds {
        if value.is_negligible() || value.complement().is_negligible() {
            break;
        }
        value = tree_round(&value);
    }
    Estimate::of_series(value)
}
