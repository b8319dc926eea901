//! A match that ends when one player has won n rounds.

mod rules;
mod series;

use num_rational::BigRational;

use super::law::{NumberTable, reduce_all};
use super::number::{Field, Fraction, Interval, Number, check_size};
use super::{Estimate, Probability};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Player, Result};
pub use rules::Tally;

const SYMMETRY: Citation =
    Citation::ours("The means of a fair match, and of an urn from which only one player can win");

/// A match of rounds, which ends when one player has won `target` of them.
///
/// The winner of a round is drawn with a fixed probability, or as a ball from an urn. Volkov and
/// Wiktorsson, "First to reach n game", arXiv:2506.08782. This gives the law of the final score in
/// its three regimes, from any starting urn.
///
/// An answer is a sum of 2n terms, so estimates take linear time and exact answers quadratic time.
/// Closed forms and the paper's Catalan series serve any target where they apply. Estimates are within
/// 10^-20. As a [`TurnBased`](crate::TurnBased) game, the first player is Max, a move names the winner
/// of a round, and the value is the change in her lead.
///
/// ```
/// # use grundy::{Budget, chance::FirstToN};
/// let (game, budget) = (FirstToN::fixed("3/5".parse()?), Budget::new());
/// assert_eq!(game.win_probability(4, &budget)?.to_string(), "11097/15625");
/// assert_eq!(FirstToN::without_replacement(10, 10).length(10, &budget)?.to_string(), "200/11");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "best of", alias = "problem of points", alias = "Polya urn")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FirstToN(Regime);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Regime {
    Fixed(Probability),
    Polya([u64; 2]),
    Draw([u64; 2]),
}

/// A function of the final score, whose mean is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mean {
    Profit,
    Win,
    Length,
}

impl FirstToN {
    /// The first player wins each round with this probability.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // The best of three.
    /// assert_eq!(FirstToN::fixed("2/3".parse()?).win_probability(2, &Budget::new())?.to_string(), "20/27");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn fixed(first_wins: Probability) -> Self {
        Self(Regime::Fixed(first_wins))
    }

    /// An urn with so many balls for each player. A drawn ball returns with another of its kind.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // The second round goes as the first with probability 2/3.
    /// assert_eq!(FirstToN::polya(1, 1)?.length(2, &Budget::new())?.to_string(), "7/3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn polya(first: u64, second: u64) -> Result<Self> {
        if first.min(second) == 0 {
            let found = format!("found an urn with {first} and {second} balls");
            return Err(Error::invalid_input(format!("{found}, expected at least 1 of each kind")));
        }
        Ok(Self(Regime::Polya([first, second])))
    }

    /// An urn with so many balls for each player. A drawn ball stays out, so one of the two numbers
    /// must reach the target.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // The first player wins if the last ball is the other's.
    /// let urn = FirstToN::without_replacement(5, 5);
    /// assert_eq!(urn.win_probability(5, &Budget::new())?.to_string(), "1/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn without_replacement(first: u64, second: u64) -> Self {
        Self(Regime::Draw([first, second]))
    }

    /// The first player's expected profit: her wins less the other's.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// assert_eq!(FirstToN::fixed("2/3".parse()?).value(2, &Budget::new())?.to_string(), "22/27");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, target: u64, budget: &Budget) -> Result<BigRational> {
        self.exact(Mean::Profit, target, budget)
    }

    /// The [`value`](Self::value), within 10^-20.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // The loser of a long match takes about half as many rounds.
    /// let profit = FirstToN::fixed("2/3".parse()?).approx_value(1000, &Budget::new())?;
    /// assert_eq!(profit.to_string(), "500.000000000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_value(&self, target: u64, budget: &Budget) -> Result<Estimate> {
        self.estimate(Mean::Profit, target, budget)
    }

    /// The probability that the first player wins the match.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// assert_eq!(FirstToN::polya(2, 1)?.win_probability(2, &Budget::new())?.to_string(), "7/10");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn win_probability(&self, target: u64, budget: &Budget) -> Result<BigRational> {
        self.exact(Mean::Win, target, budget)
    }

    /// The [`win_probability`](Self::win_probability), within 10^-20.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // A game of table tennis, without deuce.
    /// let chance = FirstToN::fixed("0.6".parse()?).approx_win_probability(11, &Budget::new())?;
    /// assert_eq!(format!("{chance:.4}"), "0.8256");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_win_probability(&self, target: u64, budget: &Budget) -> Result<Estimate> {
        self.estimate(Mean::Win, target, budget)
    }

    /// The expected number of rounds.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // The best of seven, between equals.
    /// assert_eq!(FirstToN::fixed("1/2".parse()?).length(4, &Budget::new())?.to_string(), "93/16");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn length(&self, target: u64, budget: &Budget) -> Result<BigRational> {
        self.exact(Mean::Length, target, budget)
    }

    /// The [`length`](Self::length), within 10^-20.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // It is about 2n - 2√(n/π).
    /// let length = FirstToN::fixed("1/2".parse()?).approx_length(100, &Budget::new())?;
    /// assert_eq!(format!("{length:.2}"), "188.73");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_length(&self, target: u64, budget: &Budget) -> Result<Estimate> {
        self.estimate(Mean::Length, target, budget)
    }

    /// The probabilities that the match is won by 1, 2, ..., `target` rounds.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let law = FirstToN::fixed("1/2".parse()?).margin_law(4, &Budget::new())?;
    /// assert_eq!(Vec::from_iter(law.iter().map(ToString::to_string)), ["5/16", "5/16", "1/4", "1/8"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "Banach matchbox")]
    pub fn margin_law(&self, target: u64, budget: &Budget) -> Result<Vec<BigRational>> {
        self.check_target(target)?;
        self.check_size(target)?;
        let meter = Meter::new(budget);
        let (mut margins, mut owned) =
            (NumberTable::zeros(target, &Fraction::one(), &meter)?, meter.charge());
        self.each_score(target, &meter, &mut |_, lost, chance: &Fraction| {
            margins[(target - 1 - lost) as usize] += chance;
            owned.add(chance.bytes() as usize, "the law of the margin")
        })?;
        reduce_all(margins.iter().cloned(), &meter)
    }

    fn check_target(&self, target: u64) -> Result<()> {
        match self.0 {
            _ if target == 0 => {
                Err(Error::invalid_input("found the target 0, expected at least 1 win"))
            }
            Regime::Draw([first, second]) if first.max(second) < target => {
                Err(Error::invalid_input(format!(
                    "an urn with {first} and {second} balls runs out before anyone has {target} wins"
                )))
            }
            _ => Ok(()),
        }
    }

    fn check_size(&self, target: u64) -> Result<()> {
        let bits = match &self.0 {
            Regime::Fixed(p) if p.bits() == 0.0 => return Ok(()),
            Regime::Fixed(p) => p.bits(),
            Regime::Polya([a, b]) | Regime::Draw([a, b]) => (*a as f64 + *b as f64).log2(),
        };
        check_size(2.0 * target as f64 * (bits + (2.0 * target as f64).log2()))
    }

    fn exact(&self, mean: Mean, target: u64, budget: &Budget) -> Result<BigRational> {
        self.check_target(target)?;
        let meter = Meter::new(budget);
        if let Some(known) = self.known::<Fraction>(mean, target, budget) {
            return known.reduced(&meter);
        }
        self.check_size(target)?;
        self.sum::<Fraction>(mean, target, &meter)?.reduced(&meter)
    }

    fn estimate(&self, mean: Mean, target: u64, budget: &Budget) -> Result<Estimate> {
        self.check_target(target)?;
        Ok(match self.known::<Interval>(mean, target, budget) {
            Some(known) => Estimate::within(&known),
            None => Estimate::of_series(self.sum(mean, target, &Meter::new(budget))?),
        })
    }

    fn known<N: Field>(&self, mean: Mean, target: u64, budget: &Budget) -> Option<N> {
        let (n, is_fair) = (
            N::whole(target),
            match &self.0 {
                Regime::Fixed(p) => *p == Probability::half(),
                Regime::Polya([a, b]) | Regime::Draw([a, b]) => a == b,
            },
        );
        SYMMETRY.may_give(match (mean, &self.0) {
            _ if !budget.uses_theorems() => None,
            (Mean::Profit, _) if is_fair => Some(N::zero()),
            (Mean::Win, _) if is_fair => Some(N::ratio(1, 2)),
            (Mean::Length, Regime::Draw([a, _])) if is_fair && *a == target => {
                Some(N::whole(2) * &n * &n / &(n + &N::one()))
            }
            // Only one player can win. Each of the other's balls is as likely in any of the gaps.
            (_, &Regime::Draw([a, b])) if a.min(b) < target => {
                let lost = n.clone() * &N::ratio(a.min(b), u128::from(a.max(b)) + 1);
                let winner = if a > b { Player::Max } else { Player::Min };
                Some(mean.at(winner, &n, lost))
            }
            _ => None,
        })
    }
}

impl Mean {
    /// At the score at which `winner` has `won` rounds and the other has `lost`.
    fn at<N: Number>(self, winner: Player, won: &N, lost: N) -> N {
        match self {
            Self::Profit => (won.clone() - &lost) * &N::whole(winner.sign()),
            Self::Win => N::whole(u8::from(winner == Player::Max)),
            Self::Length => lost + won,
        }
    }
}
