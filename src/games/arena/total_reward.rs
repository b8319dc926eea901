//! Mean payoff, total reward, and the rewards beyond them.

use num_traits::Signed;

use super::graph::Numbers;
use super::{Arena, Payoff, StrategyProfile};
use crate::plan::Meter;
use crate::{Budget, Citation, Result, Score};

const STATIONARY: Citation = Citation::new(
    "Stationary strategies are optimal for the k-total reward",
    "Boros, Elbassioni, Gurvich and Makino, arXiv:1412.6072",
);

/// The k-total reward game. Play never ends, and yields a sequence of weights. It is replaced by its
/// partial sums k times, and Min pays Max the lower limit of the averages of the result.
///
/// So k = 0 is the mean payoff, and k = 1 the total reward. The labels are `a` and `b`, and for
/// k = 0 also `r`. Boros, Elbassioni, Gurvich and Makino, "A Nested Family of k-total Effective
/// Rewards for Positional Games", arXiv:1412.6072, prove that stationary strategies are optimal.
///
/// They are found by strategy iteration on exact discounted values, as series in the rate of
/// discount. A round costs about k + 3 passes over the arena. Rounds are usually few, but no
/// polynomial bound is known.
///
/// ```
/// # use grundy::{Budget, arena::TotalRewardGame};
/// let arena = "a:1@1 a:2@-2 a:0@1".parse()?;
/// let value = |k| TotalRewardGame::new(&arena, k)?.value(&Budget::new()).map(|value| value.to_string());
/// assert_eq!([value(1)?, value(2)?, value(3)?], ["0", "1/3", "inf"]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "mean payoff game", alias = "k-total", alias = "BWR-game")]
#[derive(Clone, Debug)]
pub struct TotalRewardGame {
    arena: Arena,
    k: u64,
}

/// The solution of a [`TotalRewardGame`].
#[derive(Clone, Debug)]
pub struct TotalRewardSolution {
    values: Vec<Payoff>,
    orders: Vec<Option<u64>>,
    strategies: StrategyProfile,
}

impl TotalRewardGame {
    /// The game on an arena, in which partial sums are taken `k` times.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // The partial sums are 1, 0, 1, 0, ...
    /// let game = TotalRewardGame::new(&"a:1@1 a:0@-1".parse()?, 1)?;
    /// assert_eq!(game.value(&Budget::new())?.to_string(), "1/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(arena: &Arena, k: u64) -> Result<Self> {
        let labels: &[_] = if k == 0 { &["a", "b", "r"] } else { &["a", "b"] };
        Ok(Self { arena: arena.require(labels, Numbers::Weights)?, k })
    }

    /// The value of vertex 0.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // Max prefers the cycle of mean 3/2 to his loop.
    /// let game = TotalRewardGame::new(&"a:0@1,1@4 b:0@-1".parse()?, 0)?;
    /// assert_eq!(game.value(&Budget::new())?.to_string(), "3/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, budget: &Budget) -> Result<Payoff> {
        Ok(self.solve(budget)?.values.swap_remove(0))
    }

    /// The values, and optimal strategies.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// // Min pays 5 once, and not 1 for ever.
    /// let solution = TotalRewardGame::new(&"b:0@1,1@5 a:1".parse()?, 1)?.solve(&Budget::new())?;
    /// assert_eq!(Vec::from_iter(solution.values().iter().map(ToString::to_string)), ["5", "0"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve(&self, budget: &Budget) -> Result<TotalRewardSolution> {
        STATIONARY.cite();
        let meter = Meter::new(budget);
        let series = self.arena.token_game(&meter)?.series(self.k, &meter)?;
        let value = |vertex| match series.leading(vertex) {
            None => (Payoff::Finite(Score::ZERO), None),
            Some((order, term)) if order == self.k => {
                (Payoff::Finite(term.clone().into()), Some(order))
            }
            Some((order, term)) if term.is_positive() => (Payoff::Infinity, Some(order)),
            Some((order, _)) => (Payoff::NegativeInfinity, Some(order)),
        };
        let (values, orders) = (0..series.choices.len()).map(value).unzip();
        Ok(TotalRewardSolution {
            values,
            orders,
            strategies: StrategyProfile::of(&self.arena, &series.choices)?,
        })
    }
}

impl TotalRewardSolution {
    /// The value of each vertex.
    pub fn values(&self) -> &[Payoff] {
        &self.values
    }

    /// For each vertex, the least j up to k for which its j-total value is not 0.
    ///
    /// ```
    /// # use grundy::{Budget, arena::*};
    /// let solution = TotalRewardGame::new(&"a:0@1 a:2@5 a:2".parse()?, 3)?.solve(&Budget::new())?;
    /// assert_eq!(solution.least_orders(), [Some(0), Some(1), None]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn least_orders(&self) -> &[Option<u64>] {
        &self.orders
    }

    /// Strategies that are optimal from every vertex, for k and for every smaller order.
    pub fn strategies(&self) -> &StrategyProfile {
        &self.strategies
    }
}
