//! The questions that a matrix game answers.

use num_rational::BigRational;
use num_traits::{One, Signed};

use super::{MatrixGame, MatrixPlayer};
use crate::linalg::{Equilibrium, Fractions};
use crate::plan::Meter;
use crate::{Budget, Error, Result};

/// The value of a [`MatrixGame`], with an optimal strategy for each player. The two strategies
/// prove the value: see [`MatrixGame::is_optimal`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixSolution {
    value: BigRational,
    strategies: [Vec<BigRational>; 2],
}

impl MatrixSolution {
    /// What the row player wins on average.
    pub fn value(&self) -> &BigRational {
        &self.value
    }

    /// The probability of each row, or of each column.
    pub fn strategy(&self, player: MatrixPlayer) -> &[BigRational] {
        &self.strategies[player as usize]
    }
}

/// A row and a column from which neither player of a [`MatrixGame`] gains by changing alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SaddlePoint {
    row: usize,
    column: usize,
}

impl SaddlePoint {
    /// What the row player picks.
    pub fn row(&self) -> usize {
        self.row
    }

    /// What the column player picks.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// # Values and strategies
impl MatrixGame {
    /// What the row player wins on average when both play best.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // Each shows one or two fingers. The row player wins their sum if it is odd, and else pays it.
    /// let odd_or_even: MatrixGame = "-2 3|3 -4".parse()?;
    /// assert_eq!(odd_or_even.value(&Budget::new())?.to_string(), "1/12");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn value(&self, budget: &Budget) -> Result<BigRational> {
        self.value_within(&Meter::new(budget))
    }

    /// The value and a pair of optimal strategies. The same game always gives the same pair.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let solution = "-2 3|3 -4".parse::<MatrixGame>()?.solve(&Budget::new())?;
    /// let rows = solution.strategy(MatrixPlayer::Row);
    /// assert_eq!(Vec::from_iter(rows.iter().map(ToString::to_string)), ["7/12", "5/12"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias("nash", "equilibrium", "strategy"))]
    pub fn solve(&self, budget: &Budget) -> Result<MatrixSolution> {
        let meter = Meter::new(budget);
        let [rows, columns] = self.equilibrium(&meter)?;
        let strategies = [rows.reduced(&meter)?, columns.reduced(&meter)?];
        Ok(MatrixSolution { value: self.value_within(&meter)?, strategies })
    }

    /// The rows, or columns, that have a positive weight in at least one optimal strategy.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // The middle row is as good as a mixture of the others, and the last is worse.
    /// let game: MatrixGame = "2 0|1 1|0 2|0 1".parse()?;
    /// assert_eq!(game.essential(MatrixPlayer::Row, &Budget::new())?, [0, 1, 2]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias("support", "bipartisan set"))]
    pub fn essential(&self, player: MatrixPlayer, budget: &Budget) -> Result<Vec<usize>> {
        Ok(self.both_essential(&Meter::new(budget))?[player as usize].clone())
    }

    /// A player's optimal strategy, or `None` if there is more than one.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let rock_paper_scissors: MatrixGame = "0 -1 1|1 0 -1|-1 1 0".parse()?;
    /// let strategy = rock_paper_scissors.unique_strategy(MatrixPlayer::Row, &Budget::new())?.unwrap();
    /// assert_eq!(Vec::from_iter(strategy.iter().map(ToString::to_string)), ["1/3"; 3]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn unique_strategy(
        &self,
        player: MatrixPlayer,
        budget: &Budget,
    ) -> Result<Option<Vec<BigRational>>> {
        let meter = Meter::new(budget);
        let is_unique = self.payoffs.is_unique(player, self.both_essential(&meter)?, &meter)?;
        is_unique.then(|| self.equilibrium(&meter)?[player as usize].reduced(&meter)).transpose()
    }

    /// The entries that are least in their row and greatest in their column, row by row.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// let saddles = "4 1 -3|3 2 5|0 1 6".parse::<MatrixGame>()?.pure_equilibria();
    /// assert_eq!((saddles.len(), saddles[0].row(), saddles[0].column()), (1, 1, 1));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "saddle point")]
    pub fn pure_equilibria(&self) -> Vec<SaddlePoint> {
        let [rows, columns] = self.payoffs.saddles();
        let in_row = |&row: &usize| columns.iter().map(move |&column| SaddlePoint { row, column });
        rows.iter().flat_map(in_row).collect()
    }

    /// The payoff of a mixed strategy against the best reply to it: the least that the row player
    /// wins with it, or the most that the column player pays. The weights must sum to 1.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, matrix::*};
    /// let (game, half) = ("-2 3|3 -4".parse::<MatrixGame>()?, BigRational::new(1.into(), 2.into()));
    /// let least = game.guarantee(MatrixPlayer::Row, &[half.clone(), half], &Budget::new())?;
    /// assert_eq!(least.to_string(), "-1/2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias("security level", "best response"))]
    pub fn guarantee(
        &self,
        player: MatrixPlayer,
        strategy: &[BigRational],
        budget: &Budget,
    ) -> Result<BigRational> {
        let (meter, noun) = (Meter::new(budget), player.noun());
        self.check_count(player, strategy.len(), "weights")?;
        if let Some(at) = strategy.iter().position(Signed::is_negative) {
            let message = format!("{noun} {at} has the weight {}, which is negative", strategy[at]);
            return Err(Error::invalid_input(message));
        }
        let weights = Fractions::common(strategy, &meter)?;
        let sum = weights.sum(&meter)?;
        if !sum.is_one() {
            return Err(Error::invalid_input(format!(
                "the {noun} weights sum to {sum}, expected 1"
            )));
        }
        Ok(self.payoffs.best_replies(player, &weights, &meter)?.1)
    }

    /// Whether both strategies are optimal, which is so exactly if they have the same
    /// [`guarantee`](Self::guarantee). This takes two products with the matrix, and no solver.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, matrix::*};
    /// let budget = Budget::new();
    /// let p = |n: i32, d: i32| BigRational::new(n.into(), d.into());
    /// let game: MatrixGame = "3 -1|-2 1".parse()?;
    /// assert!(game.is_optimal(&[p(3, 7), p(4, 7)], &[p(2, 7), p(5, 7)], &budget)?);
    /// assert!(!game.is_optimal(&[p(1, 2), p(1, 2)], &[p(2, 7), p(5, 7)], &budget)?);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias("verify", "certificate"))]
    pub fn is_optimal(
        &self,
        rows: &[BigRational],
        columns: &[BigRational],
        budget: &Budget,
    ) -> Result<bool> {
        Ok(self.guarantee(MatrixPlayer::Row, rows, budget)?
            == self.guarantee(MatrixPlayer::Column, columns, budget)?)
    }

    fn value_within(&self, meter: &Meter) -> Result<BigRational> {
        Ok(self.payoffs.best_replies(MatrixPlayer::Row, &self.equilibrium(meter)?[0], meter)?.1)
    }

    pub(super) fn equilibrium(&self, meter: &Meter) -> Result<&Equilibrium> {
        once(&self.equilibrium, || self.payoffs.solve(meter))
    }

    fn both_essential(&self, meter: &Meter) -> Result<&[Vec<usize>; 2]> {
        once(&self.essential, || self.payoffs.essential(self.equilibrium(meter)?, meter))
    }
}

fn once<T>(cell: &std::sync::OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
