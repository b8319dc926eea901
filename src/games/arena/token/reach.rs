//! Exact probabilities of reaching a target.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::{One, Zero};

use super::improvement::{Valuation, improve};
use super::{Enclosure, Owner, TokenGame};
use crate::Result;
use crate::linalg::{sum_of_products, total_rewards};
use crate::plan::Meter;

/// Close enough that the strategies are nearly always optimal.
const GUESS_TOLERANCE: f64 = 1e-9;

/// The probability of reaching a target from each vertex, and the choices that give it.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    pub values: Vec<BigRational>,
    pub choices: Vec<usize>,
    /// The steps of the method that found the choices.
    pub iterations: u64,
}

/// Values strategies in the game in which play goes on after each move with the chance `survival`.
pub(super) struct Probabilities<'a> {
    pub game: &'a TokenGame,
    pub survival: BigRational,
    pub values: Vec<BigRational>,
}

impl<'a> Probabilities<'a> {
    pub fn new(game: &'a TokenGame) -> Self {
        Self { game, survival: BigRational::one(), values: Vec::new() }
    }
}

impl Valuation for Probabilities<'_> {
    // No single switch shows Min that she can avoid the targets for ever.
    fn prepare_reply(&self, choices: &mut [usize], meter: &Meter) -> Result<()> {
        let board = &self.game.board;
        let region = board.committed(&[Owner::Max], choices, meter)?.attractor(meter)?;
        for vertex in (0..board.len()).filter(|&vertex| !region.contains(vertex)) {
            if board.owners[vertex] == Owner::Min {
                choices[vertex] = region.farthest(board.arcs.of(vertex));
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, choices: &[usize], meter: &Meter) -> Result<()> {
        let mut rows = self.game.chain(choices, meter)?;
        if !self.survival.is_one() {
            rows.iter_mut().flatten().for_each(|(_, chance)| *chance *= &self.survival);
        }
        self.values = total_rewards(&rows, &self.game.payoffs(), meter)?;
        Ok(())
    }

    fn compare(&self, _: Owner, arc: usize, other: usize) -> Ordering {
        let [a, b] = [arc, other].map(|arc| &self.values[self.game.board.arcs.head(arc)]);
        order(a, b)
    }
}

/// As `Ord`, whose continued fractions recurse once for each term that two long numbers share.
pub(super) fn order(a: &BigRational, b: &BigRational) -> Ordering {
    match a.denom() == b.denom() {
        true => a.numer().cmp(b.numer()),
        false => (a.numer() * b.denom()).cmp(&(b.numer() * a.denom())),
    }
}

impl TokenGame {
    /// 1 at the targets and 0 elsewhere.
    fn payoffs(&self) -> Vec<BigRational> {
        let payoff = |&owner| if owner == Owner::Target { One::one() } else { Zero::zero() };
        self.board.owners.iter().map(payoff).collect()
    }

    /// What these choices give.
    pub fn reach_under(&self, choices: &[usize], meter: &Meter) -> Result<Vec<BigRational>> {
        total_rewards(&self.chain(choices, meter)?, &self.payoffs(), meter)
    }

    /// Solves the game by strategy iteration from the choices that hurry to a target.
    pub fn reach_by_strategies(&self, meter: &Meter) -> Result<Reach> {
        self.reach_from(self.board.choices(&self.board.attractor(meter)?), meter)
    }

    /// Solves the game by value iteration. Its strategies are evaluated exactly, and improved if
    /// they are only nearly optimal.
    pub fn reach_by_values(&self, meter: &Meter) -> Result<Reach> {
        let Enclosure { choices, sweeps, .. } = self.narrow(GUESS_TOLERANCE, meter)?;
        let reach = self.reach_from(choices, meter)?;
        Ok(Reach { iterations: sweeps + reach.iterations - 1, ..reach })
    }

    pub(super) fn reach_from(&self, mut choices: Vec<usize>, meter: &Meter) -> Result<Reach> {
        let mut valuation = Probabilities::new(self);
        let rounds = improve(&self.board, &mut valuation, &mut choices, meter)?;
        Ok(Reach { values: valuation.values, choices, iterations: rounds + 1 })
    }

    /// The values of the game that is cut off after so many moves.
    pub fn reach_within(&self, moves: u64, meter: &Meter) -> Result<Vec<BigRational>> {
        let (mut values, mut charge) = (self.payoffs(), meter.charge());
        for _ in 0..moves {
            let bits = values.iter().map(|value| 512 + 2 * value.denom().bits()).sum::<u64>();
            charge.set(bits / 4, "the values of a sweep")?;
            let next = (0..values.len()).map(|vertex| self.one_step(vertex, &values, meter));
            let next = next.collect::<Result<Vec<_>>>()?;
            if next.iter().zip(&values).all(|(a, b)| order(a, b).is_eq()) {
                break;
            }
            values = next;
        }
        Ok(values)
    }

    fn one_step(
        &self,
        vertex: usize,
        values: &[BigRational],
        meter: &Meter,
    ) -> Result<BigRational> {
        let options = self.board.arcs.of(vertex).map(|head| &values[head]);
        meter.tick(1 + options.len() as u64)?;
        let best = match self.board.owners[vertex] {
            Owner::Min => options.min_by(|a, b| order(a, b)),
            Owner::Chance => {
                let steps = self.steps(vertex, &[]);
                return sum_of_products(steps.iter().map(|step| &step.1).zip(options), meter);
            }
            _ => options.max_by(|a, b| order(a, b)),
        };
        Ok(best.unwrap_or(&values[vertex]).clone())
    }
}
