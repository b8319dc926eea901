//! Toral's cooperative Parrondo games.

mod circle;

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, Zero};

use super::number::{Fraction, Interval, Number};
use super::{Estimate, Probability};
use crate::linalg::mean_reward;
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Result};
use circle::Circle;

const EXTREME_COINS: Citation = Citation::new(
    "The mean profit where all coins are equal, or some never lose or never win",
    "after Ethier and Lee, arXiv:1202.2609, in our own form",
);

/// Toral's cooperative Parrondo games: on a circle, a player's coin depends on how her neighbours did.
///
/// In a turn a uniformly random one of N >= 3 players tosses a coin. Heads gains the group 1 and marks
/// her 1; tails loses 1 and marks her 0. In game A the coin is fair. In game B it is coin number
/// 2 (her left neighbour's mark) + (her right neighbour's mark). Ethier and Lee, "Parrondo games with
/// spatial dependence", arXiv:1202.2609, and its part II, arXiv:1206.6195. This computes their mean
/// profits for B, for a random mixture and for a periodic pattern.
///
/// The [`MarkovChain`](crate::MarkovChain) has about 2^N/N states, or half as many if coins 1 and 2 are
/// equal, times the length of a pattern. N is at most 28 unless a theorem applies. A game whose mean
/// could depend on the first marks is refused.
///
/// ```
/// # use grundy::{Budget, chance::Parrondo};
/// let b = Parrondo::new(["1".parse()?, "0.16".parse()?, "0.16".parse()?, "0.7".parse()?]);
/// let budget = Budget::new();
/// assert_eq!(b.value(3, &budget)?.to_string(), "-1/11");
/// // A is fair and B loses, but their mixture wins.
/// assert!(b.approx_value(10, &budget)?.to_f64() < 0.0);
/// assert!(b.mixed(&"1/2".parse()?).approx_value(10, &budget)?.to_f64() > 0.0);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Parrondo paradox", alias = "Toral")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parrondo {
    coins: [BigRational; 4],
    /// So many turns of A, then so many of B, repeated.
    fair_turns: u32,
    biased_turns: u32,
}

impl Parrondo {
    /// Game B, from the chances of heads of its four coins.
    pub fn new(coins: [Probability; 4]) -> Self {
        Self { coins: coins.map(|coin| coin.as_rational().clone()), fair_turns: 0, biased_turns: 1 }
    }

    /// The group's mean profit for a turn in the long run.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let b = Parrondo::new([100, 16, 16, 70].map(|heads| Probability::new(heads, 100).unwrap()));
    /// assert_eq!(b.value(4, &Budget::new())?.to_string(), "2527/31603"); // 0.0799608
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, players: u64, budget: &Budget) -> Result<BigRational> {
        if let Some(known) = self.by_theorem(players, budget)? {
            return Ok(known);
        }
        let meter = Meter::new(budget);
        exact_mean(&Circle::new(self, players, &meter)?, &meter)
    }

    /// The [`value`](Self::value) within 10^-11, by iteration between two bounds.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let b = Parrondo::new([100, 16, 16, 70].map(|heads| Probability::new(heads, 100).unwrap()));
    /// assert_eq!(format!("{:.7}", b.approx_value(6, &Budget::new())?), "-0.0189247");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_value(&self, players: u64, budget: &Budget) -> Result<Estimate> {
        if let Some(known) = self.by_theorem(players, budget)? {
            return Ok(known.into());
        }
        let meter = Meter::new(budget);
        let circle = Circle::new(self, players, &meter)?;
        let (rows, profits) = circle.floats(&meter)?;
        match mean_reward(&rows, &profits, &meter)? {
            Some(mean) => {
                let mean = BigRational::from_float(mean).unwrap_or_default();
                Ok(Estimate::within(&Interval::of(&mean).widened(-37)))
            }
            None => exact_mean(&circle, &meter).map(Estimate::from),
        }
    }

    /// The share of the turns before which the marks are each marking, in the long run.
    ///
    /// Bit i of a marking is the mark of player i. Each is the least of its rotations, and of its
    /// reflections if coins 1 and 2 are equal, and stands for them all.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let fair = Parrondo::new([1; 4].map(|heads| Probability::new(heads, 2).unwrap()));
    /// assert_eq!(fair.stationary_law(3, &Budget::new())?[&0b011].to_string(), "3/8");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn stationary_law(
        &self,
        players: u64,
        budget: &Budget,
    ) -> Result<BTreeMap<u32, BigRational>> {
        self.known(players)?;
        let meter = Meter::new(budget);
        Ok(Circle::new(self, players, &meter)?.stationary_law(&meter)?.into_iter().collect())
    }

    /// Each turn of B is replaced by one of A with this probability.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let b = Parrondo::new([100, 16, 16, 70].map(|heads| Probability::new(heads, 100).unwrap()));
    /// let mixture = b.mixed(&"1/2".parse()?);
    /// assert_eq!(format!("{:.7}", mixture.approx_value(6, &Budget::new())?), "0.0046331");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn mixed(&self, fair: &Probability) -> Self {
        let half = Probability::half();
        let mix = |coin: &BigRational| coin + (half.as_rational() - coin) * fair.as_rational();
        Self { coins: self.coins.each_ref().map(mix), ..*self }
    }

    /// So many turns of A and then so many of B, for ever. Both must be at least 1.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // B gains 1/2 a turn, and is played in one turn of three.
    /// let b = Parrondo::new([3; 4].map(|heads| Probability::new(heads, 4).unwrap()));
    /// assert_eq!(b.pattern(2, 1)?.value(5, &Budget::new())?.to_string(), "1/6");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn pattern(&self, fair_turns: u32, biased_turns: u32) -> Result<Self> {
        if fair_turns.min(biased_turns) == 0 {
            let found = format!("found a pattern of {fair_turns} and {biased_turns} turns");
            return Err(Error::invalid_input(format!("{found}, expected at least 1 of each game")));
        }
        Ok(Self { fair_turns, biased_turns, ..self.clone() })
    }

    fn by_theorem(&self, players: u64, budget: &Budget) -> Result<Option<BigRational>> {
        Ok(EXTREME_COINS.may_give(self.known(players)?.filter(|_| budget.uses_theorems())))
    }

    /// Refuses a game that has no value, and gives those of the theorems.
    fn known(&self, players: u64) -> Result<Option<BigRational>> {
        if players < 3 {
            return Err(Error::invalid_input(format!(
                "found a circle of {players}, expected at least 3 players"
            )));
        }
        let ([p0, p1, p2, p3], one) = (&self.coins, BigRational::one());
        let edge = p1 + p1 - &one;
        if self.coins.iter().all(|coin| coin == p0) {
            let turns = u64::from(self.fair_turns) + u64::from(self.biased_turns);
            return Ok(Some(edge * BigRational::new(self.biased_turns.into(), turns.into())));
        }
        Ok(match (p0.is_zero(), p3.is_one()) {
            _ if self.fair_turns > 0 => None,
            (true, true) => {
                let cause = "coin 0 never wins and coin 3 never loses";
                return Err(Error::invalid_input(format!(
                    "{cause}, so the mean depends on the first marks"
                )));
            }
            (true, _) if !self.coins.iter().any(One::is_one) => Some(-one),
            (_, true) if !self.coins.iter().any(Zero::is_zero) => Some(one),
            // The marks come to alternate, but for one equal pair on an odd circle.
            _ if p0.is_one() && p3.is_zero() && p1 == p2 && !p1.is_integer() => {
                Some(edge * BigRational::new((players % 2).into(), players.into()))
            }
            _ => None,
        })
    }
}

/// In the long run each mark is as likely to be 1 as each toss is to be heads.
fn exact_mean(circle: &Circle<'_>, meter: &Meter) -> Result<BigRational> {
    let mut mean = Fraction::zero();
    for (marks, share) in circle.stationary_law(meter)? {
        meter.check()?;
        let lead = 2 * i64::from(marks.count_ones()) - i64::from(circle.players());
        mean += &(Fraction::of(&share) * &Fraction::ratio(lead, circle.players()));
    }
    mean.reduced(meter)
}
