//! A pile of counters, a random player and a steady one.

use std::fmt::{self, Display};

use num_rational::BigRational;

use super::Estimate;
use super::number::{Field, Fraction, Interval, Number, check_size};
use crate::plan::{Meter, Scores};
use crate::{Budget, Citation, GameId, Moves, Plan, Result, Ruleset, Turn, TurnBased};

const DERANGEMENTS: Citation = Citation::new(
    "D wins as often as a random permutation has no fixed point",
    "Fridman, arXiv:2402.10246",
);

/// A pile from which R takes a uniformly random positive number of counters, and D takes one.
///
/// R starts, and whoever empties the pile wins; an empty pile counts as won by D. Fridman,
/// "A Random-Player Game and Derangement Numbers", arXiv:2402.10246, shows that D's chance is that of
/// a random permutation having no fixed point. The expected length is our addition.
///
/// Exact answers take time quadratic in the pile, and estimates take constant time. As a
/// [`TurnBased`] game, D is Max and scores 1 for a win; a move is the number of counters taken.
///
/// ```
/// # use grundy::{Budget, Minimax, chance::RandomPile};
/// assert_eq!(RandomPile.value(4, &Budget::new())?.to_string(), "3/8");
/// assert_eq!(Minimax::new(RandomPile).value(&RandomPile.start(4))?.to_string(), "3/8");
/// assert_eq!(RandomPile.approx_length(200).to_string(), "9.540717097");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "derangement", alias = "random-player game")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RandomPile;

/// A position of [`RandomPile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pile {
    counters: u64,
    is_random_turn: bool,
}

crate::stored::stored_as! {
    Pile => (u64, bool),
    |at| (at.counters, at.is_random_turn),
    |(counters, is_random_turn)| Ok(Self { counters, is_random_turn }),
}

impl Pile {
    /// How many counters are left.
    pub fn counters(&self) -> u64 {
        self.counters
    }
}

/// Past this pile, the length is continued by its expansion in powers of 1/n.
const LONGEST_SUM: u64 = 1 << 14;

impl RandomPile {
    /// A pile with R to move.
    ///
    /// ```
    /// # use grundy::{Ruleset, chance::*};
    /// assert_eq!(RandomPile.play(&RandomPile.start(10), &3).to_string(), "7, D to move");
    /// ```
    pub fn start(&self, counters: u64) -> Pile {
        Pile { counters, is_random_turn: true }
    }

    /// The probability that D wins.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // Of the 120 permutations of five things, 44 fix none.
    /// assert_eq!(RandomPile.value(5, &Budget::new())?.to_string(), "11/30");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, counters: u64, budget: &Budget) -> Result<BigRational> {
        if !budget.uses_theorems() {
            let mut solver = crate::Minimax::new(*self).with_budget(budget.clone());
            return Ok(solver.value(&self.start(counters))?.to_rational());
        }
        DERANGEMENTS.gives(exact(counters, 1, 0, budget))
    }

    /// The probability that D wins, within 10^-38.
    ///
    /// ```
    /// # use grundy::chance::*;
    /// assert_eq!(RandomPile.approx_value(u64::MAX).to_string(), "0.367879441"); // 1/e
    /// ```
    pub fn approx_value(&self, counters: u64) -> Estimate {
        DERANGEMENTS.cite();
        // The series alternates, and 1/40! is negligible.
        Estimate::of_series(
            sums(1, 0).take(counters.min(40) as usize).last().unwrap_or(Interval::one()),
        )
    }

    /// The expected number of turns, those of both players together.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // R takes both counters, or leaves one for D.
    /// assert_eq!(RandomPile.length(2, &Budget::new())?.to_string(), "3/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn length(&self, counters: u64, budget: &Budget) -> Result<BigRational> {
        exact(counters, 0, 2, budget)
    }

    /// The expected number of turns, within 10^-12.
    ///
    /// ```
    /// # use grundy::chance::*;
    /// assert_eq!(RandomPile.approx_length(3).to_string(), "2.000000000");
    /// ```
    pub fn approx_length(&self, counters: u64) -> Estimate {
        let start = sums(0, 2).take(counters.min(LONGEST_SUM) as usize).last();
        let start = start.unwrap_or_else(Interval::zero);
        if counters <= LONGEST_SUM {
            return Estimate::within(&start);
        }
        // L(n) - L(n-1) = 2/n - 2/(n(n-1)) + 2/(n(n-1)(n-2)) - ..., so with the expansion of the
        // harmonic numbers L(n) = 2 ln n + c + 3/n - 7/(6n^2) + e, where |e| < 1/n^3.
        let smooth = |n: u64| {
            let inverse = Interval::ratio(1, n);
            let rest = Interval::whole(3) - &(Interval::ratio(7, 6) * &inverse);
            logarithm(n) * &Interval::whole(2) + &(rest * &inverse)
        };
        Estimate::within(&(start + &smooth(counters) - &smooth(LONGEST_SUM)).widened(-41))
    }
}

/// x(1), x(2), ... from x(0) = `start`, where n (x(n) - x(n-1)) = `gain` - (x(n-1) - x(n-2)).
/// The value obeys this with the gain 0, and the length with the gain 2.
fn sums<N: Field>(start: u8, gain: u8) -> impl Iterator<Item = N> {
    let (mut sum, mut step) = (N::whole(start), N::one());
    (1u64..).map(move |n| {
        step = (N::whole(gain) - &step) / &N::whole(n);
        sum += &step;
        sum.clone()
    })
}

fn exact(counters: u64, start: u8, gain: u8, budget: &Budget) -> Result<BigRational> {
    check_size(counters as f64 * (counters as f64 + 1.0).log2())?;
    let (meter, mut last) = (Meter::new(budget), Fraction::whole(start));
    for sum in sums::<Fraction>(start, gain).take(counters as usize) {
        meter.tick(sum.bytes())?;
        last = sum;
    }
    last.reduced(&meter)
}

/// ln n within 2^-68, as 2^80 (n^(2^-80) - 1).
fn logarithm(n: u64) -> Interval {
    let root = (0..80).fold(Interval::whole(n), |root, _| root.sqrt());
    ((root - &Interval::one()) * &Interval::whole(1u128 << 80)).widened(-68)
}

impl Ruleset for RandomPile {
    type Position = Pile;
    type Move = u64;

    fn moves(&self, at: &Pile, out: &mut Moves<u64>) -> Result<()> {
        out.extend(1..=if at.is_random_turn { at.counters } else { at.counters.min(1) })
    }

    fn play(&self, at: &Pile, taken: &u64) -> Pile {
        Pile { counters: at.counters - taken, is_random_turn: !at.is_random_turn }
    }

    fn id(&self) -> Option<GameId> {
        Some(GameId::builtin("random-pile"))
    }
}

impl TurnBased for RandomPile {
    const CLAIMS_ARE_TESTED: bool = true;

    fn turn(&self, at: &Pile) -> Turn {
        match at.counters {
            0 => Turn::Over(at.is_random_turn.into()),
            _ if at.is_random_turn => Turn::Chance,
            _ => Turn::Max,
        }
    }

    fn plan(&self) -> Plan<Self, Scores> {
        Plan::hashed().threads()
    }
}

impl Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} to move", self.counters, if self.is_random_turn { 'R' } else { 'D' })
    }
}
