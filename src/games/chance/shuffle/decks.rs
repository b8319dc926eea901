//! The law of a shuffled deck, with one number for each order of the cards.
//!
//! The deck 1 2 0, from the top, has the Lehmer code 1 1 0, and so the number 1 · 2! + 1 · 1! = 3.

use super::{ShuffleDistance, Shuffling, TopToBottom};
use crate::games::chance::law::NumberTable;
use crate::games::chance::number::Number;
use crate::plan::Meter;
use crate::{Error, Result};

const MOST_CARDS: usize = 13;

/// Decks are numbered by their Lehmer codes: digit i counts the smaller cards below place i.
pub(super) struct Decks<'a, N, Wide> {
    shuffle: TopToBottom,
    /// What each digit is worth: (n-1)!, (n-2)!, ..., 0!.
    units: Vec<usize>,
    law: NumberTable<N>,
    /// Turns a sum of probabilities into a number that may be multiplied by n!.
    widen: fn(&N) -> Wide,
    meter: &'a Meter,
}

impl<'a, N: Number, Wide> Decks<'a, N, Wide> {
    pub fn new(
        shuffle: TopToBottom,
        cards: usize,
        widen: fn(&N) -> Wide,
        meter: &'a Meter,
    ) -> Result<Self> {
        if cards > MOST_CARDS {
            return Err(Error::invalid_input(format!(
                "no closed form applies, and {cards} cards are past the limit of {MOST_CARDS}"
            )));
        }
        let factorial = |n: usize| (1..=n as u64).product::<u64>();
        let mut law = NumberTable::zeros(factorial(cards), &N::one(), meter)?;
        law[0] = N::one();
        let units = (0..cards).rev().map(|n| factorial(n) as usize).collect();
        Ok(Self { shuffle, units, law, widen, meter })
    }

    /// Shows `visit` each deck that a plain step can turn this one into. The top card sinks one place
    /// at a time, and each swap changes only two digits.
    #[inline]
    fn each_result(&self, deck: usize, digits: &[usize], mut visit: impl FnMut(usize)) {
        let (mut result, mut sinking) = (deck, digits[0]);
        for place in 0..digits.len() {
            if place > 0 {
                let (passed, upper, lower) =
                    (digits[place], self.units[place - 1], self.units[place]);
                result -= sinking * upper + passed * lower;
                let is_greater = sinking > passed;
                sinking -= usize::from(is_greater);
                result += (passed + usize::from(!is_greater)) * upper + sinking * lower;
            }
            if place + self.shuffle.places >= digits.len() {
                visit(result);
            }
        }
    }
}

/// Goes on to the code of the next deck.
fn next_code(digits: &mut [usize]) {
    for (most, digit) in digits.iter_mut().rev().enumerate() {
        *digit = if *digit == most { 0 } else { *digit + 1 };
        if *digit > 0 {
            return;
        }
    }
}

impl<N: Number, Wide: Number> Shuffling<Wide> for Decks<'_, N, Wide> {
    fn step(&mut self) -> Result<()> {
        let sample = self.law.iter().find(|chance| !chance.is_zero()).unwrap_or(&self.law[0]);
        let mut next = NumberTable::zeros(self.law.len() as u64, sample, self.meter)?;
        let mut digits = vec![0; self.units.len()];
        for (deck, chance) in self.law.iter().enumerate() {
            self.meter.tick(1)?;
            self.each_result(deck, &digits, |result| {
                next[result] += chance;
                if self.shuffle.is_symmetric {
                    next[deck] += &self.law[result];
                }
            });
            next_code(&mut digits);
        }
        let (share, half) = (N::ratio(1, self.shuffle.choices()), N::ratio(1, 2));
        for (moved, stayed) in next.iter_mut().zip(self.law.iter()) {
            *moved = moved.clone() * &share;
            if self.shuffle.is_lazy {
                *moved += &(stayed.clone() * &half);
            }
        }
        self.law = next;
        Ok(())
    }

    fn distance(&self, kind: ShuffleDistance) -> Result<Wide> {
        let (decks, uniform) = (Wide::whole(self.law.len()), N::ratio(1, self.law.len()));
        let mut total = N::zero();
        for chance in self.law.iter() {
            self.meter.tick(1)?;
            let lack = uniform.clone() - chance;
            match kind {
                ShuffleDistance::TotalVariation => total += &lack.magnitude(),
                ShuffleDistance::Separation => _ = total.raise_to(&lack),
                ShuffleDistance::L2Squared => total += &lack.squared(),
            }
        }
        let scale = if kind == ShuffleDistance::TotalVariation { Wide::ratio(1, 2) } else { decks };
        Ok((self.widen)(&total) * &scale)
    }
}
