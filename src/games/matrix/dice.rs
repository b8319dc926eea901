//! The game of nontransitive dice.

mod die;
mod relation;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use super::MatrixGame;
use crate::plan::{Meter, MeteredVec};
use crate::{Budget, Citation, Error, Result};
pub use die::Die;

const STANDARD_DIE: Citation = Citation::new(
    "The standard die ties with every die, and but for 3 sides some die beats any other",
    "Hulko and Whitmeyer, arXiv:1706.00849; for mixed strategies, our own argument",
);

/// The game of nontransitive dice: both players pick a [`Die`] with *n* sides at the same time and
/// roll it, and the higher roll wins 1.
///
/// Source: Hulko and Whitmeyer, *A Game of Nontransitive Dice*, arXiv:1706.00849, with the dice of
/// Conrey, Gabbard, Grant, Liu and Morrison, arXiv:1311.6511. The equilibria come from theorems,
/// for any *n*; [`matrix_game`](Self::matrix_game) checks them. The statistics of who beats whom
/// list all dice, whose number grows almost fourfold with each side.
///
/// ```
/// # use grundy::{Budget, matrix::Dice};
/// let budget = Budget::new();
/// let dice = Dice::new(6)?;
/// assert_eq!(dice.die_count(&budget)?, 32u8.into());
/// assert_eq!((dice.tied_pair_count(&budget)?, dice.cycle_count(&budget)?), (125, 577));
/// assert_eq!(dice.matrix_game(&budget)?.pure_equilibria().len() as u64, dice.pure_equilibrium_count());
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias("intransitive dice", "nontransitive dice"))]
#[derive(Clone, Debug)]
pub struct Dice {
    sides: u32,
}

impl Dice {
    /// The game with dice of this many sides, at least 1.
    pub fn new(sides: u32) -> Result<Self> {
        if sides == 0 {
            return Err(Error::invalid_input("a die needs at least 1 side"));
        }
        Ok(Self { sides })
    }

    /// The value, which is 0: the standard die ties with every die.
    pub fn value(&self) -> BigRational {
        STANDARD_DIE.gives(BigRational::zero())
    }

    /// The only optimal strategy, or `None` from 3 sides on, where every mixture that shows each
    /// number equally often is optimal.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// assert_eq!(Dice::new(2)?.unique_strategy(), Some(Die::new([1, 2])?));
    /// assert_eq!(Dice::new(6)?.unique_strategy(), None);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn unique_strategy(&self) -> Option<Die> {
        STANDARD_DIE.cite();
        (self.sides < 3).then(|| Die::from_sorted((1..=self.sides).collect()))
    }

    /// The number of pairs of dice from which neither player would change. Except with 3 sides,
    /// some die beats any but the standard one.
    ///
    /// ```
    /// # use grundy::matrix::*;
    /// // 1:2:3 and 2:2:2 tie, so either may meet either.
    /// assert_eq!(Dice::new(3)?.pure_equilibrium_count(), 4);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn pure_equilibrium_count(&self) -> u64 {
        STANDARD_DIE.gives(if self.sides == 3 { 4 } else { 1 })
    }

    /// The number of dice (OEIS A076822), in about *n*³ additions.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// assert_eq!(Dice::new(10)?.die_count(&Budget::new())?, 2934u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn die_count(&self, budget: &Budget) -> Result<BigUint> {
        self.count_within(&Meter::new(budget))
    }

    /// The middle coefficient of the Gaussian binomial of 2n - 1 over n.
    fn count_within(&self, meter: &Meter) -> Result<BigUint> {
        let (sides, what) = (self.sides as usize, "the table that counts dice");
        let (middle, mut digits) = (sides * (sides - 1) / 2, meter.charge());
        digits.add(middle.saturating_mul(sides / 4), what)?;
        let mut series = MeteredVec::filled(meter, what, middle as u64 + 1, BigInt::zero())?;
        series[0] = 1.into();
        // Each part multiplies the series by 1 - q^(n - 1 + part), and divides it by 1 - q^part.
        for part in 1..=sides {
            meter.tick(middle as u64)?;
            for at in (sides - 1 + part..=middle).rev() {
                let (low, high) = series.split_at_mut(at);
                high[0] -= &low[at - (sides - 1 + part)];
            }
            for at in part..=middle {
                let (low, high) = series.split_at_mut(at);
                high[0] += &low[at - part];
            }
        }
        Ok(series[middle].magnitude().clone())
    }

    /// All dice, in lexicographic order. Each is essential: small changes to the standard die can
    /// offset any other, so some optimal mixture has it.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let dice = Dice::new(4)?.dice(&Budget::new())?;
    /// let faces = Vec::from_iter(dice.iter().map(Die::faces));
    /// assert_eq!(faces, [[1, 1, 4, 4], [1, 2, 3, 4], [1, 3, 3, 3], [2, 2, 2, 4], [2, 2, 3, 3]]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "essential")]
    pub fn dice(&self, budget: &Budget) -> Result<Vec<Die>> {
        self.list(&Meter::new(budget))
    }

    fn list(&self, meter: &Meter) -> Result<Vec<Die>> {
        let (sides, mut charge) = (self.sides, meter.charge());
        // With more sides, no memory holds the list.
        let count = if sides > 40 { None } else { self.count_within(meter)?.try_into().ok() };
        let bytes = count.unwrap_or(u64::MAX).saturating_mul(40 + 4 * u64::from(sides));
        charge.set(bytes, "the list of dice")?;
        let (mut dice, mut open) = (Vec::new(), vec![Vec::new()]);
        while let Some(faces) = open.pop() {
            meter.tick(u64::from(sides))?;
            let Some(later) = (sides - faces.len() as u32).checked_sub(1) else {
                dice.push(Die::from_sorted(faces));
                continue;
            };
            let rest = sides * (sides + 1) / 2 - faces.iter().sum::<u32>();
            let least = rest.saturating_sub(later * sides).max(*faces.last().unwrap_or(&1));
            let next = (least..=rest / (later + 1)).rev();
            open.extend(next.map(|face| [&faces[..], &[face]].concat()));
        }
        Ok(dice)
    }

    /// The matrix over all [`dice`](Self::dice).
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// let budget = Budget::new();
    /// let game = Dice::new(4)?.matrix_game(&budget)?;
    /// assert_eq!(game.essential(MatrixPlayer::Row, &budget)?, [0, 1, 2, 3, 4]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn matrix_game(&self, budget: &Budget) -> Result<MatrixGame> {
        let meter = Meter::new(budget);
        let dice = self.list(&meter)?;
        let (lead, rolls) =
            (|a: usize, b: usize| dice[a].lead(&dice[b]), u64::from(self.sides).pow(2));
        let game = MatrixGame::square(dice.len() as u64, rolls, &lead, &meter)?;
        Ok(game.named(dice.iter().map(Die::to_string)))
    }

    /// The number of unordered pairs of different dice that tie. The time is quadratic in the dice.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // The standard die ties with the four others, and 1:1:4:4 with 2:2:3:3.
    /// assert_eq!(Dice::new(4)?.tied_pair_count(&Budget::new())?, 5);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn tied_pair_count(&self, budget: &Budget) -> Result<u64> {
        let meter = Meter::new(budget);
        relation::tied_pairs(&self.list(&meter)?, &meter)
    }

    /// The number of sets of three dice that beat each other in a cycle. The time is cubic in the
    /// dice, and there is a bit for each pair.
    ///
    /// ```
    /// # use grundy::{Budget, matrix::*};
    /// // 1:1:4:4 beats 1:3:3:3, which beats 2:2:2:4, which beats the first.
    /// assert_eq!(Dice::new(4)?.cycle_count(&Budget::new())?, 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[doc(alias = "intransitive triples")]
    pub fn cycle_count(&self, budget: &Budget) -> Result<u64> {
        let meter = Meter::new(budget);
        relation::cycles(&self.list(&meter)?, &meter)
    }
}
