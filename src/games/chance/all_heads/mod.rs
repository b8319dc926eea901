//! The all-heads coin game.

mod recursion;
mod rules;
mod trend;

use num_rational::BigRational;

use super::number::{Fixed, Fraction, Number, check_size};
use super::{Estimate, Probability};
use crate::plan::Meter;
use crate::{Budget, Citation, Result};
use recursion::Recursion;
pub use rules::{AllHeadsMove, Flips};
pub use trend::AllHeadsTrend;

const FAIR: Citation = Citation::new(
    "With fair coins every rule wins half of the time",
    "Pfaffelhuber, preprint arXiv:2604.22991, Theorem 2.1",
);
const ONE_AT_A_TIME: Citation = Citation::new(
    "For p > 1/2 it is best to set one head aside at a time",
    "Pfaffelhuber, preprint arXiv:2604.22991",
);

/// The all-heads coin game: flip all your coins, set at least one head aside, and flip the rest again.
///
/// A round with no head loses, and setting the last coin aside wins. Pfaffelhuber, "Optimal
/// strategies in the all-heads coin game", arXiv:2604.22991. This computes its chances of winning,
/// their limits, the slope at p = 1/2 and the local extrema. For p < 1/2, where the paper leaves the
/// best strategy open, [`trend`](Self::trend) finds it for a given number of coins.
///
/// An exact value has about n^2 digits and takes up to n^2 steps. Estimates are within 10^-15.
/// They settle after about 200/min(p, 1-p) coins, so any number may be asked for, except with
/// [`SetAside::All`], which takes n^1.5 steps.
///
/// As a [`TurnBased`](crate::TurnBased) game, the coins are flipped one by one and a win scores 1.
///
/// ```
/// # use grundy::{Budget, chance::{AllHeads, SetAside}};
/// let (game, budget) = (AllHeads::new("0.42".parse()?)?, Budget::new());
/// assert_eq!(game.approx_value(9, SetAside::Best, &budget)?.to_string(), "0.356041762");
/// let trend = game.trend(20, &budget)?;
/// assert_eq!(trend.local_minima(), [7, 13]);
/// // With 5 heads among 12 coins, set only 3 aside.
/// assert_eq!(trend.best_move(12, 5), Some(3));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AllHeads {
    heads: Probability,
}

/// Which heads the player of [`AllHeads`] sets aside. If every coin is a head, she takes them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SetAside {
    /// As many as give the best chance.
    Best,
    /// One head.
    One,
    /// Every head.
    All,
}

/// What a sequence can still change by once it has settled, as a power of 2.
const SETTLED: i32 = -52;

impl AllHeads {
    /// The game whose coins show heads with this probability, which may not be 0 or 1.
    pub fn new(heads: Probability) -> Result<Self> {
        Ok(Self { heads: heads.uncertain()? })
    }

    /// The chance of winning with so many coins.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // Both show heads, or one does and then the other: 1/9 + 4/9 · 1/3.
    /// let game = AllHeads::new("1/3".parse()?)?;
    /// assert_eq!(game.value(2, SetAside::Best, &Budget::new())?.to_string(), "7/27");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, coins: u64, rule: SetAside, budget: &Budget) -> Result<BigRational> {
        if let Some(known) = self.known(coins, budget) {
            return Ok(known);
        }
        check_size((coins as f64).powi(2) / 2.0 * self.heads.bits())?;
        let meter = Meter::new(budget);
        let value: Fraction =
            self.compute(coins, self.simplest(rule, budget), &|_| false, &meter)?;
        value.reduced(&meter)
    }

    /// The chance of winning with so many coins, within 10^-15.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let game = AllHeads::new("1/2".parse()?)?;
    /// assert_eq!(game.approx_value(1000, SetAside::All, &Budget::new())?.to_string(), "0.500000000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_value(&self, coins: u64, rule: SetAside, budget: &Budget) -> Result<Estimate> {
        if let Some(known) = self.known(coins, budget) {
            return Ok(known.into());
        }
        let (rule, is_rising) = (self.simplest(rule, budget), self.heads > Probability::half());
        let is_final = |value: &Fixed| is_rising && value.complement().to_f64() < 1e-17;
        let coins = coins.min(self.settling_point(rule));
        let value = self.compute(coins, rule, &is_final, &Meter::new(budget))?;
        Ok(Estimate::within(&value.enclosure().widened(SETTLED)))
    }

    /// The limit of the best chance as the coins grow in number, within 10^-15.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// assert_eq!(format!("{:.4}", AllHeads::new("0.6".parse()?)?.approx_limit(&Budget::new())?), "0.7482");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_limit(&self, budget: &Budget) -> Result<Estimate> {
        self.approx_value(u64::MAX, SetAside::Best, budget)
    }

    /// How fast the best chance falls as p drops below 1/2: it is 1/2 - slope d + O(d^2) at 1/2 - d.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // With two coins the chance is 3p² - 2p³.
    /// assert_eq!(AllHeads::slope(2, &Budget::new())?.to_string(), "3/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn slope(coins: u64, budget: &Budget) -> Result<BigRational> {
        check_size((coins as f64).powi(2) / 2.0)?;
        let meter = Meter::new(budget);
        recursion::slope::<Fraction>(coins, &meter)?.reduced(&meter)
    }

    /// The [`slope`](Self::slope) within 10^-15, for any number of coins.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// assert_eq!(format!("{:.4}", AllHeads::approx_slope(100, &Budget::new())?), "1.7035");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_slope(coins: u64, budget: &Budget) -> Result<Estimate> {
        let coins = coins.min(Self { heads: Probability::half() }.settling_point(SetAside::Best));
        let slope: Fixed = recursion::slope(coins, &Meter::new(budget))?;
        Ok(Estimate::within(&slope.enclosure().widened(SETTLED)))
    }

    /// How the best chances with up to so many coins compare, which gives the best strategy.
    ///
    /// Every comparison is proved. For p < 1/2 that takes n^2 steps on numbers of about n bits.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // Just below 1/2, five coins are worse than four or six.
    /// assert_eq!(AllHeads::new("0.499".parse()?)?.trend(12, &Budget::new())?.local_minima(), [5]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn trend(&self, coins: u64, budget: &Budget) -> Result<AllHeadsTrend> {
        AllHeadsTrend::new(&self.heads, coins, &Meter::new(budget))
    }

    fn known(&self, coins: u64, budget: &Budget) -> Option<BigRational> {
        let applies = budget.uses_theorems() && coins > 0 && self.heads == Probability::half();
        applies.then(|| FAIR.gives(self.heads.as_rational().clone()))
    }

    fn simplest(&self, rule: SetAside, budget: &Budget) -> SetAside {
        let is_one = rule == SetAside::Best && self.heads > Probability::half();
        if is_one && budget.uses_theorems() { ONE_AT_A_TIME.gives(SetAside::One) } else { rule }
    }

    /// A number of coins after which the chance changes by less than 2^SETTLED in all.
    ///
    /// With one head at a time, coin n changes it by at most p^n + q^n, and those sum to 2/e^40 from
    /// m on. The best chance falls by at most q^n. It passes its maximum since m by at most the
    /// chance of fewer than m tails, which for q >= 1/2 and n > 4m is below e^(-n/16).
    fn settling_point(&self, rule: SetAside) -> u64 {
        let rarer = self.heads.clone().min(self.heads.complement()).to_f64();
        let m = (40.0 - rarer.ln()) / rarer;
        match rule {
            SetAside::One => m as u64,
            SetAside::Best => (4.0 * m + 700.0) as u64,
            SetAside::All => u64::MAX,
        }
    }

    fn compute<N: Number>(
        &self,
        coins: u64,
        rule: SetAside,
        is_final: &dyn Fn(&N) -> bool,
        meter: &Meter,
    ) -> Result<N> {
        if rule == SetAside::One {
            return recursion::one_at_a_time(self.heads.sides(), coins, is_final, meter);
        }
        let mut recursion = Recursion::new(self.heads.sides(), N::one(), rule, coins, meter)?;
        (0..coins).try_fold(N::one(), |_, _| recursion.next(&N::zero()))
    }
}
