//! The questions that a matrix game answers.

use num_rational::BigRational;
use num_traits::Signed;

use super::{MatrixGame, Seat};
use crate::budget::Meter;
use crate::engine::linear::{Equilibrium, Fractions, fraction};
use crate::{Error, Result};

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
    pub fn strategy(&self, seat: Seat) -> &[BigRational] {
        &self.strategies[seat as usize]
    }
}

impl MatrixGame {
    /// What the row player wins on average when both play best.
    pub fn value(&self) -> Result<BigRational> {
        self.value_within(&self.meter())
    }

    /// The value and a pair of optimal strategies. The same game always gives the same pair.
    #[doc(alias("nash", "equilibrium", "strategy"))]
    pub fn solve(&self) -> Result<MatrixSolution> {
        let meter = self.meter();
        let [rows, columns] = self.equilibrium(&meter)?;
        let strategies = [rows.reduced(&meter)?, columns.reduced(&meter)?];
        Ok(MatrixSolution { value: self.value_within(&meter)?, strategies })
    }

    /// The rows, or columns, that have a positive weight in at least one optimal strategy.
    #[doc(alias("support", "bipartisan set"))]
    pub fn essential(&self, seat: Seat) -> Result<Vec<usize>> {
        Ok(self.both_essential(&self.meter())?[seat as usize].clone())
    }

    /// A player's optimal strategy, or `None` if there is more than one.
    pub fn unique_strategy(&self, seat: Seat) -> Result<Option<Vec<BigRational>>> {
        let meter = self.meter();
        let is_unique = self.payoffs.is_unique(seat, self.both_essential(&meter)?, &meter)?;
        is_unique.then(|| self.equilibrium(&meter)?[seat as usize].reduced(&meter)).transpose()
    }

    /// The row and column of each entry that is least in its row and greatest in its column.
    #[doc(alias = "saddle point")]
    pub fn pure_equilibria(&self) -> Vec<(usize, usize)> {
        let [rows, columns] = self.payoffs.saddles();
        rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column))).collect()
    }

    /// The payoff of a mixed strategy against the best reply to it: the least that the row player
    /// wins with it, or the most that the column player pays. The weights must sum to 1.
    pub fn guarantee(&self, seat: Seat, strategy: &[BigRational]) -> Result<BigRational> {
        let (meter, noun) = (self.meter(), seat.noun());
        self.check_count(seat, strategy.len(), "weights")?;
        if let Some(at) = strategy.iter().position(Signed::is_negative) {
            let message = format!("{noun} {at} has the weight {}, which is negative", strategy[at]);
            return Err(Error::invalid_input(message));
        }
        let weights = Fractions::common(strategy, &meter)?;
        let sum = weights.numerators.iter().sum();
        if sum != weights.denominator {
            let sum = fraction(&sum, &weights.denominator, &meter)?;
            return Err(Error::invalid_input(format!(
                "the {noun} weights sum to {sum}, expected 1"
            )));
        }
        Ok(self.payoffs.best_replies(seat, &weights, &meter)?.1)
    }

    /// Whether both strategies are optimal, which is so exactly if they have the same
    /// [`guarantee`](Self::guarantee). This takes two products with the matrix, and no solver.
    #[doc(alias("verify", "certificate"))]
    pub fn is_optimal(&self, rows: &[BigRational], columns: &[BigRational]) -> Result<bool> {
        Ok(self.guarantee(Seat::Row, rows)? == self.guarantee(Seat::Column, columns)?)
    }

    fn meter(&self) -> Meter {
        Meter::new(&self.budget)
    }

    fn value_within(&self, meter: &Meter) -> Result<BigRational> {
        Ok(self.payoffs.best_replies(Seat::Row, &self.equilibrium(meter)?[0], meter)?.1)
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
