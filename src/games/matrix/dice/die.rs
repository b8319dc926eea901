//! One die, and the dice that beat it.

use std::fmt::{self, Display};
use std::str::FromStr;

use num_rational::BigRational;

use crate::games::matrix::notation::{read_counts, with_colons};
use crate::plan::{Meter, MeteredVec};
use crate::text::Text;
use crate::{Budget, Error, Result};

/// With more sides, the counts could outgrow 128 bits.
const MAX_COUNTED_SIDES: usize = 64;

/// A die with *n* faces from 1 to *n*, whose sum is that of the standard die.
///
/// It is written as its faces, with colons or blanks between them.
///
/// ```
/// # use grundy::matrix::Die;
/// let die = Die::new([2, 2, 3, 3])?;
/// assert_eq!("1:3:3:3".parse::<Die>()?.duel(&die)?.to_string(), "1/8");
/// assert!(die.beater().is_some());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die {
    faces: Vec<u32>,
}

impl Die {
    /// The die with these faces, in any order.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// assert_eq!(Die::new([4, 1, 4, 1])?.faces(), [1, 1, 4, 4]);
    /// assert!(Die::new([1, 1, 1, 4]).is_err());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(faces: impl IntoIterator<Item = u32>) -> Result<Self> {
        let mut faces: Vec<_> = faces.into_iter().collect();
        faces.sort_unstable();
        let (sides, sum) = (faces.len() as u64, faces.iter().copied().map(u64::from).sum::<u64>());
        let standard = sides * (sides + 1) / 2;
        let problem = match faces.iter().find(|&&face| face == 0 || u64::from(face) > sides) {
            _ if sides == 0 => "a die needs at least 1 side".into(),
            Some(face) => format!("found the face {face}, expected 1 to {sides}"),
            None if sum != standard => format!("the faces sum to {sum}, expected {standard}"),
            None => return Ok(Self { faces }),
        };
        Err(Error::invalid_input(problem))
    }

    pub(super) fn from_sorted(faces: Vec<u32>) -> Self {
        Self { faces }
    }

    pub(crate) fn read(text: Text<'_>) -> Result<Self> {
        Self::new(read_counts(text, "a face")?).map_err(|error| text.error(error))
    }

    /// The faces, in increasing order.
    pub fn faces(&self) -> &[u32] {
        &self.faces
    }

    /// The chance of rolling higher than another die with as many sides, less that of rolling lower.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// // It wins 9 of the 16 rolls, and loses 7.
    /// assert_eq!(Die::new([1, 3, 3, 3])?.duel(&Die::new([2, 2, 2, 4])?)?.to_string(), "1/8");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn duel(&self, other: &Self) -> Result<BigRational> {
        let (own, others) = (self.faces.len(), other.faces.len());
        if own != others {
            let message = format!("the dice have {own} and {others} sides, expected equally many");
            return Err(Error::invalid_input(message));
        }
        Ok(BigRational::new(self.lead(other).into(), (own as u64).pow(2).into()))
    }

    /// The pairs of faces that this die wins, less those that it loses.
    pub(super) fn lead(&self, other: &Self) -> i64 {
        self.faces.iter().map(|&face| other.score(face)).sum()
    }

    /// The faces that a roll of `face` beats, less those that beat it.
    pub(super) fn score(&self, face: u32) -> i64 {
        let below = |limit: u32| self.faces.partition_point(|&own| own <= limit) as i64;
        below(face - 1) + below(face) - self.faces.len() as i64
    }

    /// For each face but the greatest, what raising it by 1 gains against this die. In order of gain.
    fn gains(&self) -> Vec<(i64, u32)> {
        let gain = |face| (self.score(face + 1) - self.score(face), face);
        let mut gains: Vec<_> = (1..self.faces.len() as u32).map(gain).collect();
        gains.sort_unstable();
        gains
    }

    /// A die that beats this one and is *one step* from the standard die: one face is lowered by 1
    /// and another raised by 1. With more than 3 sides, only the standard die has none.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// assert_eq!(Die::new([2, 2, 3, 3])?.beater(), Some(Die::new([1, 3, 3, 3])?));
    /// assert_eq!(Die::new([1, 2, 3, 4])?.beater(), None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn beater(&self) -> Option<Self> {
        let gains = self.gains();
        let pairs = gains
            .iter()
            .rev()
            .take(2)
            .flat_map(|up| gains.iter().take(2).map(move |down| (up, down)));
        let (up, down) =
            pairs.into_iter().find(|(up, down)| up.0 > down.0 && up.1 != down.1 + 1)?;
        let moved = |face| face + u32::from(face == up.1) - u32::from(face == down.1 + 1);
        Self::new((1..=self.faces.len() as u32).map(moved)).ok()
    }

    /// How many dice that are one step from the standard die beat this one.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// // The one is 2:2:2:4, in which the 1 is raised and the 3 lowered.
    /// assert_eq!(Die::new([1, 1, 4, 4])?.one_step_beater_count(), 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn one_step_beater_count(&self) -> u64 {
        let gains = self.gains();
        let beaters = |&(gain, face): &(i64, u32)| {
            // The face that is raised cannot also be lowered.
            let is_own = face > 1 && self.score(face) - self.score(face - 1) < gain;
            gains.partition_point(|other| other.0 < gain) as u64 - u64::from(is_own)
        };
        gains.iter().map(beaters).sum()
    }

    /// How many dice beat this one, for up to 64 sides. They are counted by sum and score, not listed.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // They are 1:3:3:3 and 2:2:3:3.
    /// assert_eq!(Die::new([2, 2, 2, 4])?.beater_count(&Budget::new())?, 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn beater_count(&self, budget: &Budget) -> Result<u128> {
        let (sides, meter) = (self.faces.len(), Meter::new(budget));
        if sides > MAX_COUNTED_SIDES {
            let message =
                format!("beaters are counted for up to {MAX_COUNTED_SIDES} sides, found {sides}");
            return Err(Error::invalid_input(message));
        }
        // Scores against the standard die cancel over any die, and without them the range is small.
        let excess = |face: usize| self.score(face as u32) - (2 * face as i64 - sides as i64 - 1);
        let least = (1..=sides).map(excess).min().unwrap_or(0).min(0);
        let (goal, sums) = (sides * least.unsigned_abs() as usize + 1, sides * (sides - 1) / 2 + 1);
        let cell = |faces: usize, sum: usize| (faces * sums + sum) * (goal + 1);
        let size = cell(sides + 1, 0) as u64;
        let mut ways = MeteredVec::filled(&meter, "the table that counts dice", size, 0u128)?;
        ways[0] = 1;
        for pips in 0..sides {
            let gain = (excess(pips + 1) - least) as usize;
            for faces in 0..sides {
                for sum in 0..sums.saturating_sub(pips * (sides - faces)).min(pips * faces + 1) {
                    meter.tick(goal as u64)?;
                    let (from, to) = (cell(faces, sum), cell(faces + 1, sum + pips));
                    (0..=goal)
                        .for_each(|score| ways[to + goal.min(score + gain)] += ways[from + score]);
                }
            }
        }
        Ok(ways[cell(sides, sums - 1) + goal])
    }
}

impl FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(Text::new("die", text))
    }
}

impl Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&with_colons(&self.faces))
    }
}
