//! Top to bottom-k shuffles.

mod decks;
mod top_to_random;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::number::{Fixed, Fraction, Interval, Number, check_size};
use super::{Estimate, Probability};
use crate::plan::Meter;
use crate::{Budget, Citation, Error, Result};
use decks::Decks;
use top_to_random::TopToRandom;

const STIRLING: Citation = Citation::ours(
    "After top-to-random shuffles, the chance of a deck is a sum of Stirling numbers",
);

/// The shuffle that moves the top card to a uniformly random one of the bottom k places.
///
/// With k = 2 it is the Rudvalis shuffle, and with k = n it is top-to-random. Goel, "Analysis of top to
/// bottom-k shuffles", arXiv:math/0603209, bounds the order of the mixing time. This gives the exact
/// distances and mixing times for a deck of n >= k cards.
///
/// A step costs n n! operations on two tables of n! numbers, so the default budget holds 11 cards for
/// estimates. Plain top-to-random has a closed form, with n operations a step, for up to 100,000 cards.
///
/// ```
/// # use grundy::{Budget, chance::{ShuffleDistance, TopToBottom}};
/// let budget = Budget::new();
/// let rudvalis = TopToBottom::new(2)?;
/// assert_eq!(rudvalis.distance(4, 6, ShuffleDistance::TotalVariation, &budget)?.to_string(), "3/16");
/// assert_eq!(TopToBottom::new(52)?.mixing_time(52, &"1/4".parse()?, &budget)?, 179);
/// # Ok::<(), grundy::Error>(())
/// ```
#[doc(alias = "Rudvalis", alias = "top to random", alias = "card shuffling")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TopToBottom {
    places: usize,
    is_symmetric: bool,
    is_lazy: bool,
}

/// A distance from the law P of a deck of n cards to the uniform law. None of them ever grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShuffleDistance {
    /// Half of the sum of |P - 1/n!|.
    TotalVariation,
    /// 1 - n! min P.
    Separation,
    /// n! times the sum of P^2, less 1: the square of the L2 distance.
    L2Squared,
}

/// The law of a deck as it is shuffled.
trait Shuffling<N> {
    fn step(&mut self) -> Result<()>;

    fn distance(&self, kind: ShuffleDistance) -> Result<N>;
}

const MOST_CARDS: usize = 100_000;

impl TopToBottom {
    /// The shuffle into so many bottom places, at least 1.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // With one place the deck only rotates.
    /// let distance = TopToBottom::new(1)?.distance(3, 100, ShuffleDistance::TotalVariation, &Budget::new())?;
    /// assert_eq!(distance.to_string(), "5/6");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn new(places: usize) -> Result<Self> {
        if places == 0 {
            return Err(Error::invalid_input("found 0 bottom places, expected at least 1"));
        }
        Ok(Self { places, is_symmetric: false, is_lazy: false })
    }

    /// How far a sorted deck is from uniform after so many steps.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // One top-to-random step reaches four of the 24 orders.
    /// let distance = TopToBottom::new(4)?.distance(4, 1, ShuffleDistance::TotalVariation, &Budget::new())?;
    /// assert_eq!(distance.to_string(), "5/6");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn distance(
        &self,
        cards: usize,
        steps: u64,
        kind: ShuffleDistance,
        budget: &Budget,
    ) -> Result<BigRational> {
        self.check(cards)?;
        let meter = Meter::new(budget);
        if self.is_certain(cards, steps) {
            let decks = factorial(cards);
            let share = if kind == ShuffleDistance::L2Squared { 1.into() } else { decks.clone() };
            let is_separated = kind == ShuffleDistance::Separation && cards > 1;
            return Ok(if is_separated {
                BigInt::from(1).into()
            } else {
                BigRational::new_raw(decks - 1, share)
            });
        }
        check_size(steps as f64 * (self.choices() as f64).log2())?;
        let mut law = self.exact(cards, &meter)?;
        (0..steps).try_for_each(|_| law.step())?;
        law.distance(kind)?.reduced(&meter)
    }

    /// The [`distance`](Self::distance), within 10^-12. It stops early once the deck is mixed.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // With three cards the separation is 3 · (1/3)^t.
    /// let distance = TopToBottom::new(3)?.approx_distance(3, 5, ShuffleDistance::Separation, &Budget::new())?;
    /// assert_eq!(distance.to_string(), "0.012345679");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn approx_distance(
        &self,
        cards: usize,
        steps: u64,
        kind: ShuffleDistance,
        budget: &Budget,
    ) -> Result<Estimate> {
        self.check(cards)?;
        if self.is_certain(cards, steps) {
            return self.distance(cards, steps, kind, budget).map(Estimate::from);
        }
        let meter = Meter::new(budget);
        let mut law = self.approximate(cards, kind, &meter)?;
        for step in 1..=steps {
            law.step()?;
            if step % 256 == 0 && law.distance(kind)?.top() < -41 {
                return Ok(Estimate::within(&Interval::zero().widened(-41)));
            }
        }
        Ok(Estimate::within(&law.distance(kind)?))
    }

    /// The least number of steps after which the total variation is at most `tolerance`.
    ///
    /// The answer is exact. The tolerance must be positive, and k at least 2 unless there is one card.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // With three cards the total variation is 1/2, 1/6, 1/18, ... after 1, 2, 3, ... steps.
    /// assert_eq!(TopToBottom::new(3)?.mixing_time(3, &"1/10".parse()?, &Budget::new())?, 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn mixing_time(
        &self,
        cards: usize,
        tolerance: &Probability,
        budget: &Budget,
    ) -> Result<u64> {
        const KIND: ShuffleDistance = ShuffleDistance::TotalVariation;
        let (meter, bound) = (Meter::new(budget), tolerance.as_rational());
        if self.distance(cards, 0, KIND, budget)? <= *bound {
            return Ok(0);
        }
        if self.places == 1 {
            return Err(Error::invalid_input(
                "with 1 bottom place the deck only rotates, and never mixes",
            ));
        }
        if Fraction::of(bound).is_zero() {
            return Err(Error::invalid_input("found the tolerance 0, expected a positive one"));
        }
        let (mut law, mut steps) = (self.approximate(cards, KIND, &meter)?, 0);
        while let Some(order) = (law.distance(KIND)? - &Interval::of(bound)).sign() {
            if order.is_le() {
                return Ok(steps);
            }
            law.step()?;
            steps += 1;
        }
        // The distance is too near to the tolerance to tell, or equal to it.
        drop(law);
        let mut law = self.exact(cards, &meter)?;
        (0..steps).try_for_each(|_| law.step())?;
        while !law.distance(KIND)?.is_at_most(&Fraction::of(bound)) {
            law.step()?;
            steps += 1;
        }
        Ok(steps)
    }

    /// Half of the time a step is reversed, so that one of the bottom cards goes to the top.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// // One step gives three of the six orders, and one of them in two ways.
    /// let shuffle = TopToBottom::new(2)?.symmetric();
    /// assert_eq!(shuffle.distance(3, 1, ShuffleDistance::L2Squared, &Budget::new())?.to_string(), "5/4");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn symmetric(self) -> Self {
        Self { is_symmetric: true, ..self }
    }

    /// Half of the time a step does nothing.
    ///
    /// ```
    /// # use grundy::{Budget, chance::*};
    /// let shuffle = TopToBottom::new(1)?.lazy();
    /// assert_eq!(shuffle.distance(2, 1, ShuffleDistance::TotalVariation, &Budget::new())?.to_string(), "0");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[must_use]
    pub fn lazy(self) -> Self {
        Self { is_lazy: true, ..self }
    }

    fn check(&self, cards: usize) -> Result<()> {
        if (self.places..=MOST_CARDS).contains(&cards) {
            return Ok(());
        }
        let places = self.places;
        Err(Error::invalid_input(format!(
            "found a deck of {cards}, expected at least {places} cards, one for each bottom place, \
             and at most {MOST_CARDS}"
        )))
    }

    /// How many equally likely things a step may do.
    fn choices(&self) -> usize {
        self.places << u8::from(self.is_symmetric) << u8::from(self.is_lazy)
    }

    /// Whether chance has had no say in the order of the deck.
    fn is_certain(&self, cards: usize, steps: u64) -> bool {
        cards == 1 || steps == 0 || self.choices() == 1
    }

    fn has_closed_form(&self, cards: usize, meter: &Meter) -> bool {
        let is_top_to_random = self.choices() == self.places && self.places == cards;
        is_top_to_random && meter.uses_theorems() && STIRLING.gives(true)
    }

    fn exact<'a>(
        &self,
        cards: usize,
        meter: &'a Meter,
    ) -> Result<Box<dyn Shuffling<Fraction> + 'a>> {
        Ok(match self.has_closed_form(cards, meter) {
            true => Box::new(TopToRandom::new(cards, Fraction::ratio(1, cards), meter)?),
            false => Box::new(Decks::new(*self, cards, Fraction::clone, meter)?),
        })
    }

    fn approximate<'a>(
        &self,
        cards: usize,
        kind: ShuffleDistance,
        meter: &'a Meter,
    ) -> Result<Box<dyn Shuffling<Interval> + 'a>> {
        if !self.has_closed_form(cards, meter) {
            return Ok(Box::new(Decks::new(*self, cards, |sum: &Fixed| sum.enclosure(), meter)?));
        }
        let whole_bits =
            if kind == ShuffleDistance::L2Squared { factorial(cards).bits() } else { 0 };
        let share = Interval::precise(&BigRational::new(1.into(), cards.into()), whole_bits);
        Ok(Box::new(TopToRandom::new(cards, share, meter)?))
    }
}

fn factorial(n: usize) -> BigInt {
    (1..=n).fold(1.into(), |product: BigInt, factor| product * factor)
}
