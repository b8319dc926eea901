//! The Trail of Lost Pennies.

mod equilibrium;
mod scan;

use num_rational::BigRational;
use num_traits::Signed;

use super::number::{Interval, Number};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Player, Result};
pub use equilibrium::LostPenniesEquilibrium;

const EQUILIBRIA: Citation = Citation::new(
    "The time-invariant equilibria are one for each central ratio, by an explicit recurrence",
    "Hammond, arXiv:2209.07451",
);

/// The Trail of Lost Pennies: a tug-of-war on the integers in which the players pay for their pull.
///
/// In each turn Maxine stakes a and Mina stakes b, and both stakes are lost. The counter moves right
/// with probability a/(a+b), and else left. At the right end Maxine receives 1, and at the left end
/// Mina receives the *Mina margin*. Hammond, "On the Trail of Lost Pennies: player-funded tug-of-war
/// on the integers", arXiv:2209.07451.
///
/// This computes the paper's time-invariant equilibria with positive stakes, one for each *central
/// ratio* x > 0, and its margin map. Their numbers are irrational, and come with proved bounds. The
/// terms vanish doubly exponentially, so a trail of any length takes a few dozen steps.
///
/// ```
/// # use grundy::{BigRational, chance::{LostPennies}};
/// let equilibrium = LostPennies::infinite().equilibrium(&BigRational::from_integer(3.into()))?;
/// assert_eq!(equilibrium.margin().to_string(), "1.000000000");
/// assert_eq!(equilibrium.stake(LostPennies::MAXINE, 0)?.to_string(), "0.177474126");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "tug-of-war", alias = "Mina margin")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LostPennies {
    /// How far the two ends are from site 0.
    left: u64,
    right: u64,
}

/// No term survives to such a distance, and no site can be named past it.
const ENDLESS: u64 = u64::MAX;
/// The farthest that an end may be from site 0, where equilibria are searched for.
const LONGEST_SCAN: u64 = 32;

impl LostPennies {
    /// The player who pulls to the right.
    pub const MAXINE: Player = Player::Max;
    /// The player who pulls to the left.
    pub const MINA: Player = Player::Min;

    /// The trail from site `-left` to site `right`. Both must be at least 1.
    ///
    /// ```
    /// # use grundy::{BigRational, chance::*};
    /// // With one site between the ends, the game is a single contest.
    /// let equilibrium = LostPennies::new(1, 1)?.equilibrium(&BigRational::new(1.into(), 1.into()))?;
    /// assert_eq!(format!("{:.6}", equilibrium.margin()), "0.500000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(left: u32, right: u32) -> Result<Self> {
        if left.min(right) == 0 {
            let found = format!("found a trail from -{left} to {right}");
            return Err(Error::invalid_input(format!(
                "{found}, expected an end on each side of 0"
            )));
        }
        Ok(Self { left: left.into(), right: right.into() })
    }

    /// The trail of all the integers.
    pub fn infinite() -> Self {
        Self { left: ENDLESS, right: ENDLESS }
    }

    /// The equilibrium in which the step from site -1 to site 0 costs Mina `central_ratio` times as
    /// much as it gains Maxine.
    ///
    /// ```
    /// # use grundy::{BigRational, chance::*};
    /// let equilibrium = LostPennies::infinite().equilibrium(&BigRational::new(1.into(), 1.into()))?;
    /// assert_eq!(equilibrium.margin().to_string(), "1.000000000");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn equilibrium(&self, central_ratio: &BigRational) -> Result<LostPenniesEquilibrium> {
        EQUILIBRIA.cite();
        Ok(LostPenniesEquilibrium::new(*self, positive(central_ratio, "central ratio")?))
    }

    /// The equilibrium of least margin on the infinite trail. Its margin is the paper's lambda.
    ///
    /// It is found by a numerical search of one period, from 1/3 to 3. So its margin is a proved upper
    /// bound on lambda, and is lambda within 10^-15 unless the search has missed a narrow dip.
    ///
    /// ```
    /// # use grundy::chance::*;
    /// assert_eq!(format!("{:.6}", LostPennies::least_margin().margin()), "0.999903");
    /// ```
    #[doc(alias = "lambda")]
    pub fn least_margin() -> LostPenniesEquilibrium {
        EQUILIBRIA.gives(scan::least_margin())
    }

    /// The natural logarithms of the central ratios whose equilibria have this margin, in order.
    ///
    /// Each is a proved change of sign, located to 10^-9 of its size or of 1. The scan is numerical:
    /// it misses a root at which the margin only touches the value. The ends of the trail must be at
    /// most 32 from site 0.
    ///
    /// ```
    /// # use grundy::{BigRational, Budget, chance::*};
    /// // The one equilibrium of a fair contest has the central ratio 3.
    /// let logs = LostPennies::new(1, 1)?.approx_equilibria(&BigRational::new(1.into(), 1.into()), &Budget::new())?;
    /// assert_eq!(Vec::from_iter(logs.iter().map(|log| format!("{:.4}", log.exp()))), ["3.0000"]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_equilibria(&self, margin: &BigRational, budget: &Budget) -> Result<Vec<f64>> {
        EQUILIBRIA.require(budget)?;
        if self.left.max(self.right) > LONGEST_SCAN {
            return Err(Error::invalid_input(format!(
                "equilibria are counted only on finite trails that end within {LONGEST_SCAN} of site 0"
            )));
        }
        scan::roots(*self, &positive(margin, "margin")?, &Meter::new(budget))
    }
}

fn positive(number: &BigRational, what: &str) -> Result<Interval> {
    if !number.is_positive() {
        return Err(Error::invalid_input(format!(
            "found the {what} {number}, expected a positive one"
        )));
    }
    Ok(Interval::of(number))
}
