//! The multiplication game.

use std::ops::RangeInclusive;

use super::MatrixGame;
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Result};

const BENFORD: Citation = Citation::new(
    "Over all integers, the value is the chance of the winning digits under Benford's law",
    "Morrison, arXiv:1208.1329",
);

/// The multiplication game: both players pick a positive integer at the same time, and the row
/// player wins 1 if the product begins with one of her digits.
///
/// Source: Morrison, *The Multiplication Game*, arXiv:1208.1329, whose value over all integers is
/// [`approx_value`](Self::approx_value). Other bases, and the game on a finite range, are our model.
///
/// ```
/// # use grundy::{Budget, matrix::MultiplicationGame};
/// let budget = Budget::new();
/// let casino = MultiplicationGame::new(10, [1, 2, 3])?;
/// assert_eq!(casino.winning_pair_count(10..=99, &budget)?, 4616);
/// assert_eq!(casino.matrix_game(1..=30, &budget)?.value(&budget)?.to_string(), "3/5");
/// assert!((casino.approx_value() - 4f64.log10()).abs() < 1e-12);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Benford")]
#[derive(Clone, Debug)]
pub struct MultiplicationGame {
    base: u64,
    digits: Vec<u64>,
}

impl MultiplicationGame {
    /// The game in a base of at least 2, with the distinct leading digits that win for the row player.
    pub fn new(base: u64, digits: impl IntoIterator<Item = u64>) -> Result<Self> {
        let mut digits: Vec<_> = digits.into_iter().collect();
        digits.sort_unstable();
        let problem = if base < 2 {
            format!("found the base {base}, expected at least 2")
        } else if let Some(digit) = digits.iter().find(|digit| !(1..base).contains(digit)) {
            format!("found the leading digit {digit}, expected 1 to {}", base - 1)
        } else if let Some(pair) = digits.windows(2).find(|pair| pair[0] == pair[1]) {
            format!("the digit {} is listed twice", pair[0])
        } else {
            return Ok(Self { base, digits });
        };
        Err(Error::invalid_input(problem))
    }

    /// The value when any positive integers may be picked, to within 10⁻¹²: the probability of the
    /// winning digits under Benford's law.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// assert_eq!(format!("{:.5}", MultiplicationGame::new(10, [1])?.approx_value()), "0.30103");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_value(&self) -> f64 {
        BENFORD.cite();
        let logs = self.digits.iter().map(|&digit| (digit as f64).recip().ln_1p());
        logs.fold(0.0, |sum, log| sum + log) / (self.base as f64).ln()
    }

    /// The game in which both pick from a range. Strategies are named by their numbers.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // Of the products 9, 12 and 16, two begin with 1.
    /// let game = MultiplicationGame::new(10, [1])?.matrix_game(3..=4, &Budget::new())?;
    /// assert_eq!(game.to_string(), "0 1|1 1");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn matrix_game(&self, picks: RangeInclusive<u64>, budget: &Budget) -> Result<MatrixGame> {
        let ([low, high], base) = (ends(&picks)?, u128::from(self.base));
        let wins = |row: usize, column: usize| {
            let product = (low + row as u128) * (low + column as u128);
            let digit = product / base.pow(product.ilog(base));
            self.digits.binary_search(&(digit as u64)).is_ok().into()
        };
        let game = MatrixGame::square((high - low + 1) as u64, 1, &wins, &Meter::new(budget))?;
        Ok(game.named(picks.map(|pick| pick.to_string())))
    }

    /// The number of ordered pairs from a range that win for the row player, in time linear in it.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // So many entries of the multiplication table begin with 1.
    /// assert_eq!(MultiplicationGame::new(10, [1])?.winning_pair_count(1..=9, &Budget::new())?, 18);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn winning_pair_count(&self, picks: RangeInclusive<u64>, budget: &Budget) -> Result<u128> {
        let (ends, meter, mut count) = (ends(&picks)?, Meter::new(budget), 0);
        for scale in std::iter::successors(Some(1u128), |scale| scale.checked_mul(self.base.into()))
        {
            for run in self.digits.chunk_by(|a, b| a + 1 == *b) {
                let below =
                    |digit: u64| pairs_up_to(scale.saturating_mul(digit.into()) - 1, ends, &meter);
                count += below(run[run.len() - 1] + 1)? - below(run[0])?;
            }
        }
        Ok(count)
    }
}

fn ends(picks: &RangeInclusive<u64>) -> Result<[u128; 2]> {
    if *picks.start() == 0 || picks.is_empty() {
        let (low, high) = (picks.start(), picks.end());
        let message = format!("found the range {low} to {high}, expected 1 <= lo <= hi");
        return Err(Error::invalid_input(message));
    }
    Ok([*picks.start(), *picks.end()].map(u128::from))
}

/// The ordered pairs whose product is at most `limit`, counted by their lesser member.
fn pairs_up_to(limit: u128, [low, high]: [u128; 2], meter: &Meter) -> Result<u128> {
    let first_cut = (limit / high + 1).clamp(low, high + 1);
    let mut count = (high + 1 - low).pow(2) - (high + 1 - first_cut).pow(2);
    for lesser in first_cut..=limit.isqrt().min(high) {
        meter.tick(1)?;
        count += 2 * (limit / lesser - lesser) + 1;
    }
    Ok(count)
}
