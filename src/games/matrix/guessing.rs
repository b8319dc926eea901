//! Guessing a hidden number.

mod closest;
mod profiles;
mod quantile;

use num_bigint::BigUint;
use num_rational::BigRational;

use super::MatrixGame;
use super::notation::unit_interval;
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Result};

const REAL_TARGET: Citation = Citation::new(
    "The symmetric equilibria for a real target",
    "Mendes and Morrison, arXiv:1401.2493",
);

/// Which guesses win a [`GuessingGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GuessingRule {
    /// The greatest that are not above the target. If there are none, the stakes go back.
    Under,
    /// Those nearest to the target.
    Closest,
}

/// A guessing game: *n* players guess a uniform random target at the same time. Each stakes
/// 1/(*n* - 1), and the winners share the pot equally.
///
/// Source: Mendes and Morrison, *Guessing Games*, arXiv:1401.2493, whose symmetric equilibria for a
/// real target are [`approx_quantile`](Self::approx_quantile). The game on the integers from 1 to
/// `targets` is our finite model.
///
/// ```
/// # use grundy::{BigRational, Budget, matrix::{GuessingGame, GuessingRule}};
/// let game = GuessingGame::new(GuessingRule::Closest, 4)?;
/// assert_eq!(game.pure_equilibria(10, &Budget::new())?, [[3, 3, 8, 8]]);
/// let half = BigRational::new(1.into(), 2.into());
/// let median = GuessingGame::new(GuessingRule::Under, 2)?.approx_quantile(&half)?;
/// assert!((median - 5.0 / 9.0).abs() < 1e-10);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("Hotelling", "The Price is Right"))]
#[derive(Clone, Debug)]
pub struct GuessingGame {
    rule: GuessingRule,
    players: u64,
}

impl GuessingGame {
    /// The game for at least 2 players.
    pub fn new(rule: GuessingRule, players: u64) -> Result<Self> {
        if players < 2 {
            return Err(Error::invalid_input(format!(
                "expected at least 2 players, found {players}"
            )));
        }
        Ok(Self { rule, players })
    }

    /// The matrix of expected payoffs, for 2 players.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let game = GuessingGame::new(GuessingRule::Closest, 2)?.matrix_game(3, &Budget::new())?;
    /// assert_eq!(game.to_string(), "0 -1/3 0|1/3 0 1/3|0 -1/3 0");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn matrix_game(&self, targets: u32, budget: &Budget) -> Result<MatrixGame> {
        check_targets(targets)?;
        if self.players != 2 {
            return Err(Error::invalid_input("only a game of 2 players has a matrix"));
        }
        let lower_lead = |low: i64, high: i64| match self.rule {
            GuessingRule::Under => 2 * high - low - i64::from(targets),
            GuessingRule::Closest => low + high + 1 - i64::from(targets),
        };
        let lead =
            |a: usize, b: usize| b.cmp(&a) as i64 * lower_lead(a.min(b) as i64, a.max(b) as i64);
        MatrixGame::square(targets.into(), targets.into(), &lead, &Meter::new(budget))
    }

    /// The lists of guesses, in increasing order, that no player gains by leaving. For up to 1,000
    /// players. Lists are built guess by guess, and dropped once a player would move.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // Two players meet at the median.
    /// let game = GuessingGame::new(GuessingRule::Closest, 2)?;
    /// assert_eq!(game.pure_equilibria(9, &Budget::new())?, [[5, 5]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn pure_equilibria(&self, targets: u32, budget: &Budget) -> Result<Vec<Vec<u32>>> {
        check_targets(targets)?;
        profiles::stable(self, targets, &Meter::new(budget))
    }

    /// The number of pure equilibria, with the players told apart.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // Any two of the four players guess 3, and the others 8.
    /// let game = GuessingGame::new(GuessingRule::Closest, 4)?;
    /// assert_eq!(game.pure_equilibrium_count(10, &Budget::new())?, 6u8.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn pure_equilibrium_count(&self, targets: u32, budget: &Budget) -> Result<BigUint> {
        let factorial = |n: usize| (1..=n).map(BigUint::from).product::<BigUint>();
        let orders = |guesses: &Vec<u32>| {
            let repeats = guesses.chunk_by(u32::eq).map(|equal| factorial(equal.len()));
            factorial(guesses.len()) / repeats.product::<BigUint>()
        };
        Ok(self.pure_equilibria(targets, budget)?.iter().map(orders).sum())
    }

    /// With a target in [0, 1], the point below which the symmetric equilibrium guesses with this
    /// probability. It is known for `Under`, and for `Closest` with up to 8 players.
    ///
    /// `Under` solves an integral equation numerically. Its error is estimated, not proved, to be
    /// below 10⁻¹⁰: that is how well it meets the known lower end of the support. So does
    /// `Closest` from 4 players on, to an estimated 10⁻⁸.
    ///
    /// ```
    /// # use grundy::{BigRational, matrix::{GuessingGame, GuessingRule}};
    /// let least = GuessingGame::new(GuessingRule::Closest, 4)?.approx_quantile(&BigRational::default())?;
    /// assert_eq!(format!("{least:.8}"), "0.17498933");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_quantile(&self, probability: &BigRational) -> Result<f64> {
        REAL_TARGET.cite();
        let share = unit_interval(probability, "probability")?;
        match (self.rule, self.players) {
            (GuessingRule::Under, players) => Ok(quantile::under(players as f64, share).max(0.0)),
            (GuessingRule::Closest, 2) => Ok(0.5),
            (GuessingRule::Closest, 3) => Ok(0.25 + share / 2.0),
            (GuessingRule::Closest, players @ ..=8) => Ok(closest::quantile(players as i32, share)),
            (_, players) => Err(Error::unsupported(format!(
                "the equilibrium of closest is known for up to 8 players, found {players}"
            ))),
        }
    }
}

fn check_targets(targets: u32) -> Result<()> {
    if targets == 0 { Err(Error::invalid_input("there must be at least 1 target")) } else { Ok(()) }
}
