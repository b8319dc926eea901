//! Many subtraction games at once.

use std::fmt;

use super::family::subtraction_periods;
use crate::structures::next_subset;
use crate::{Budget, Error, Period, Result};

/// A set of more amounts than this is no small game.
const MAX_SIZE: usize = 1 << 10;
/// More games than this would take days.
const MAX_GAMES: f64 = 1e12;

/// A family of [`Subtraction`](crate::heap::Subtraction) games, solved together.
///
/// Games whose amounts are at most 64 share one set of tables, and many fill one vector. That is far faster
/// than a solver for each. Any other game gets a table of its own.
///
/// ```
/// use grundy::{Budget, heap::SubtractionFamily};
///
/// // The longest period among all sets of three amounts up to 20.
/// let mut longest = (0, Vec::new());
/// SubtractionFamily::all(3, 20)?.for_each_period(&Budget::new(), |amounts, period| {
///     longest = longest.clone().max((period.period(), amounts.to_vec()));
/// })?;
/// assert_eq!(longest, (162, vec![6, 13, 19]));
///
/// let additive = SubtractionFamily::new((1..=10).map(|a| [a, 11, a + 11]));
/// assert_eq!(additive.period_sums(&Budget::new())?.to_string(), "10 0 419");
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "subtraction-sets")]
pub struct SubtractionFamily<'a>(Box<Lister<'a>>);

/// Puts the next set into an empty list, or returns `false`.
type Lister<'a> = dyn FnMut(&mut Vec<u64>) -> bool + 'a;

impl<'a> SubtractionFamily<'a> {
    /// The games with these sets of positive amounts, which are read one at a time.
    ///
    /// ```
    /// # use grundy::{Budget, heap::SubtractionFamily};
    /// // Taking 1 to n has the period n + 1.
    /// let family = SubtractionFamily::new((1..=3).map(|n| Vec::from_iter(1..=n)));
    /// assert_eq!(family.period_sums(&Budget::new())?.periods(), 2 + 3 + 4);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(sets: impl IntoIterator<Item: AsRef<[u64]>, IntoIter: 'a>) -> Self {
        let mut sets = sets.into_iter();
        Self(Box::new(move |list| sets.next().map(|set| list.extend(set.as_ref())).is_some()))
    }

    /// All sets of `size` amounts from 1 to `largest`. A size above 1,024, or over 10^12 sets, is refused.
    ///
    /// ```
    /// # use grundy::{Budget, heap::SubtractionFamily};
    /// assert_eq!(SubtractionFamily::all(2, 5)?.period_sums(&Budget::new())?.game_count(), 10);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn all(size: usize, largest: usize) -> Result<Self> {
        if !(1..=MAX_SIZE).contains(&size) {
            let message = format!("a set has {size} amounts; expected 1 to {MAX_SIZE}");
            return Err(Error::invalid_input(message));
        }
        let factors = 0..size.min(largest.saturating_sub(size));
        if factors.map(|n| (largest - n) as f64 / (n + 1) as f64).product::<f64>() > MAX_GAMES {
            return Err(Error::invalid_input(format!(
                "there are more than {MAX_GAMES:e} sets of {size} amounts up to {largest}"
            )));
        }
        let (mut set, mut is_fresh) = (Vec::from_iter(0..size), size <= largest);
        Ok(Self(Box::new(move |list| {
            let has_set = is_fresh;
            if has_set {
                list.extend(set.iter().map(|&member| member as u64 + 1));
                is_fresh = next_subset(&mut set, largest);
            }
            has_set
        })))
    }

    /// Visits each set with the proved period of its nimbers. Short periods are found sooner, so the
    /// order is not quite that of the family, though it is always the same.
    ///
    /// ```
    /// # use grundy::{Budget, heap::SubtractionFamily};
    /// let mut periods = Vec::new();
    /// SubtractionFamily::new([[2, 4, 7]]).for_each_period(&Budget::new(), |_, period| periods.push(period))?;
    /// assert_eq!((periods[0].preperiod(), periods[0].period()), (8, 3));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn for_each_period(
        mut self,
        budget: &Budget,
        mut visit: impl FnMut(&[u64], Period),
    ) -> Result<()> {
        subtraction_periods(&mut self.0, budget, &mut visit)
    }

    /// The number of games, and the sums of their least preperiods and periods.
    ///
    /// ```
    /// # use grundy::{Budget, heap::SubtractionFamily};
    /// // One amount a has the period 2a, from the start.
    /// let sums = SubtractionFamily::all(1, 4)?.period_sums(&Budget::new())?;
    /// assert_eq!((sums.preperiods(), sums.periods()), (0, 2 + 4 + 6 + 8));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn period_sums(self, budget: &Budget) -> Result<PeriodSums> {
        let mut sums = PeriodSums { games: 0, preperiods: 0, periods: 0 };
        self.for_each_period(budget, |_, period| {
            sums.games += 1;
            sums.preperiods += period.preperiod();
            sums.periods += period.period();
        })?;
        Ok(sums)
    }
}

impl fmt::Debug for SubtractionFamily<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SubtractionFamily").finish_non_exhaustive()
    }
}

/// Totals over a [`SubtractionFamily`]. They print as `GAMES PREPERIODS PERIODS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeriodSums {
    games: u64,
    preperiods: u64,
    periods: u64,
}

impl PeriodSums {
    /// The number of games.
    pub fn game_count(&self) -> u64 {
        self.games
    }

    /// The sum of their least preperiods.
    pub fn preperiods(&self) -> u64 {
        self.preperiods
    }

    /// The sum of their least periods.
    pub fn periods(&self) -> u64 {
        self.periods
    }
}

impl fmt::Display for PeriodSums {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.games, self.preperiods, self.periods)
    }
}
