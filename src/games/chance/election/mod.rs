//! Leader election by random walks and by coins.

mod coin;
mod walk;

use num_rational::BigRational;

use super::{Estimate, Probability};
use crate::plan::Meter;
use crate::{Budget, Citation, Result};
use coin::Coin;
use walk::Walk;

const REGULAR_STEPS: Citation = Citation::ours(
    "A walk with one length of step divides the row, and one with steps up to 2 leaves a sole survivor",
);

/// Leader election: players stand in a row, and each round only those whom a random walk visits stay.
///
/// The walk starts at 0 and has independent positive steps. Those who stay are numbered from 1 again,
/// and rounds go on until nobody is left. Alsmeyer, Kabluchko and Marynych, "Leader election using
/// random walks", arXiv:1607.08731, prove limit theorems; this gives the exact laws for a finite row.
/// The renumbering is our reading of the paper's abstract.
///
/// Exact answers for M players have up to M^2 digits. Estimates are within 10^-12. For a walk they
/// take about M^1.5 steps, up to M = 10^6. With coins, or steps that are all equal, M may be any number.
///
/// ```
/// # use grundy::{Budget, chance::Election};
/// let (coins, budget) = (Election::coin("1/2".parse()?)?, Budget::new());
/// assert_eq!(coins.length(6, &budget)?.to_string(), "7880/1953");
/// assert_eq!(coins.approx_length(1_000_000_000_000, &budget)?.to_string(), "41.195883336");
/// assert_eq!(Election::walk([1, 1])?.survivor_law(4, 1, &budget)?[3].to_string(), "7/16");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Galton-Watson", alias = "leader election")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Election(Procedure);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Procedure {
    Walk(Walk),
    Coin(Coin),
}

/// A number that is added up over the rounds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Total {
    Length,
    SoleSurvivor,
}

impl Election {
    /// Steps of 1, 2, 3, ... with these weights. A step longer than 1 must be possible.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // Steps of 2 leave 4, 2, 1 and 0 of eight players.
    /// assert_eq!(Election::walk([0, 1])?.length(8, &Budget::new())?.to_string(), "4");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn walk(weights: impl IntoIterator<Item = u64>) -> Result<Self> {
        Ok(Self(Procedure::Walk(Walk::new(weights)?)))
    }

    /// Geometric steps: each player stays with this probability, which may not be 0 or 1.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// assert_eq!(Election::coin("2/3".parse()?)?.length(1, &Budget::new())?.to_string(), "3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn coin(stays: Probability) -> Result<Self> {
        Ok(Self(Procedure::Coin(Coin(stays.uncertain()?))))
    }

    /// The expected number of rounds until nobody is left.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // The longer of two waits for tails.
    /// assert_eq!(Election::coin("1/2".parse()?)?.length(2, &Budget::new())?.to_string(), "8/3");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn length(&self, players: u64, budget: &Budget) -> Result<BigRational> {
        self.exact(Total::Length, players, budget)
    }

    /// The [`length`](Self::length), within 10^-12.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // It is near log₂ M + γ/ln 2 + 1/2.
    /// let length = Election::coin("1/2".parse()?)?.approx_length(1 << 20, &Budget::new())?;
    /// assert_eq!(format!("{length:.3}"), "21.333");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_length(&self, players: u64, budget: &Budget) -> Result<Estimate> {
        self.estimate(Total::Length, players, budget)
    }

    /// The probability that at some time, the start included, exactly one player is left.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// assert_eq!(Election::coin("1/2".parse()?)?.sole_survivor(3, &Budget::new())?.to_string(), "5/7");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn sole_survivor(&self, players: u64, budget: &Budget) -> Result<BigRational> {
        self.exact(Total::SoleSurvivor, players, budget)
    }

    /// The chance of a [`sole_survivor`](Self::sole_survivor), within 10^-12.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // It stays near 1/(2 ln 2).
    /// let chance = Election::coin("1/2".parse()?)?.approx_sole_survivor(1_000_000, &Budget::new())?;
    /// assert_eq!(format!("{chance:.3}"), "0.721");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_sole_survivor(&self, players: u64, budget: &Budget) -> Result<Estimate> {
        self.estimate(Total::SoleSurvivor, players, budget)
    }

    /// The probabilities that 0, 1, ..., `players` are left after so many rounds.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let law = Election::coin("1/2".parse()?)?.survivor_law(2, 2, &Budget::new())?;
    /// assert_eq!(Vec::from_iter(law.iter().map(ToString::to_string)), ["9/16", "3/8", "1/16"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn survivor_law(
        &self,
        players: u64,
        rounds: u64,
        budget: &Budget,
    ) -> Result<Vec<BigRational>> {
        let meter = Meter::new(budget);
        match &self.0 {
            Procedure::Walk(walk) => walk.survivor_law(players, rounds, &meter),
            Procedure::Coin(coin) => coin.survivor_law(players, rounds, &meter),
        }
    }

    fn known(&self, total: Total, players: u64, budget: &Budget) -> Option<BigRational> {
        let known = match &self.0 {
            _ if players == 0 => Some(0),
            Procedure::Walk(walk) if budget.uses_theorems() => {
                REGULAR_STEPS.may_give(walk.known(total, players))
            }
            _ => None,
        };
        known.map(|whole| BigRational::from_integer(whole.into()))
    }

    fn exact(&self, total: Total, players: u64, budget: &Budget) -> Result<BigRational> {
        match (self.known(total, players, budget), &self.0) {
            (Some(known), _) => Ok(known),
            (_, Procedure::Walk(walk)) => walk.exact(total, players, &Meter::new(budget)),
            (_, Procedure::Coin(coin)) => coin.exact(total, players, &Meter::new(budget)),
        }
    }

    fn estimate(&self, total: Total, players: u64, budget: &Budget) -> Result<Estimate> {
        match (self.known(total, players, budget), &self.0) {
            (Some(known), _) => Ok(known.into()),
            (_, Procedure::Walk(walk)) => walk.estimate(total, players, &Meter::new(budget)),
            (_, Procedure::Coin(coin)) => coin.estimate(total, players, &Meter::new(budget)),
        }
    }
}
