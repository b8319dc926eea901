//! Games with weights, valued by the discounted sum as a series in the rate of discount.
//!
//! With the discount 1 - e, the sum from a vertex is c_0 / e + c_1 + c_2 e + ... The term c_0 is the
//! mean payoff, and c_k is the k-total reward if all earlier terms are 0.
//!
//! The weights 1, -1, 1, -1, ... sum to 1 / (2 - e) = 1/2 + e/4 + ... So their mean is 0, and their total 1/2.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::Zero;

use super::improvement::{Valuation, improve};
use super::reach::order;
use super::{Owner, TokenGame};
use crate::Result;
use crate::linalg::{MarkovChain, sum_of_products, total_rewards};
use crate::plan::{Charge, Meter};

/// The first terms of the value at each vertex, and choices that are optimal as far as they go.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// By term, and then by vertex.
    terms: Vec<Vec<BigRational>>,
    pub choices: Vec<usize>,
}

impl Series {
    /// The first term that is not 0, with its number.
    pub fn leading(&self, vertex: usize) -> Option<(u64, &BigRational)> {
        (0..).zip(self.terms.iter().map(|term| &term[vertex])).find(|(_, term)| !term.is_zero())
    }
}

impl TokenGame {
    /// Solves a game that never stops, at least up to each vertex's leading term or the term `last`.
    pub fn series(&self, last: u64, meter: &Meter) -> Result<Series> {
        let len = self.board.len();
        // A value is a fraction whose numerator has degree at most `len`, so if so many terms
        // vanish, all do.
        let last = last.min(len as u64) as usize;
        let (mut choices, mut depth) = (vec![0; len], 0);
        loop {
            let mut expansion =
                Expansion { game: self, depth, terms: vec![], charge: meter.charge() };
            improve(&self.board, &mut expansion, &mut choices, meter)?;
            expansion.terms.truncate(depth + 1);
            let series = Series { terms: expansion.terms, choices };
            if depth == last || (0..len).all(|vertex| series.leading(vertex).is_some()) {
                return Ok(series);
            }
            // Doubling the depth keeps the work within a constant factor of the last round.
            (choices, depth) = (series.choices, last.min(2 * depth + 1));
        }
    }
}

/// A player who cannot improve the first m terms by one switch cannot improve the first m - 1 at
/// all. So Max looks one term past `depth`, and Min, whose reply must hold that far, two.
struct Expansion<'a> {
    game: &'a TokenGame,
    depth: usize,
    terms: Vec<Vec<BigRational>>,
    charge: Charge,
}

impl Expansion<'_> {
    /// What an arc adds to a term, beside the same term of its head.
    fn income(&self, term: usize, arc: usize) -> BigRational {
        let earlier = |term: usize| &self.terms[term][self.game.board.arcs.head(arc)];
        match term {
            0 => BigRational::zero(),
            1 => self.game.weights[arc].to_rational() - earlier(0),
            _ => -earlier(term - 1),
        }
    }

    /// The mean of something over the arcs that are taken from each vertex.
    fn expected(
        &self,
        choices: &[usize],
        of: impl Fn(usize) -> BigRational,
        meter: &Meter,
    ) -> Result<Vec<BigRational>> {
        let mean = |vertex| {
            let steps = self.game.steps(vertex, choices);
            let amounts: Vec<_> = steps.iter().map(|&(arc, _)| of(arc)).collect();
            sum_of_products(steps.iter().map(|step| &step.1).zip(&amounts), meter)
        };
        (0..choices.len()).map(mean).collect()
    }
}

impl Valuation for Expansion<'_> {
    // Each later term is the expected income plus its own mean over the heads. That fixes it up to
    // a constant on each closed class, and its mean in the long run is 0.
    fn evaluate(&mut self, choices: &[usize], meter: &Meter) -> Result<()> {
        let mut rows = self.game.chain(choices, meter)?;
        let chain = MarkovChain::new(rows.clone())?;
        let played = self.game.board.committed(&[Owner::Max, Owner::Min], choices, meter)?;
        let classes = played.arcs.bottom_components(meter)?;
        classes.iter().for_each(|class| rows[class[0]].clear());
        let weights = self.expected(choices, |arc| self.game.weights[arc].to_rational(), meter)?;
        self.terms = vec![chain.mean_rewards(&weights, &meter.remaining())?];
        self.charge.remove(usize::MAX);
        for term in 1..=self.depth + 2 {
            let mut incomes = self.expected(choices, |arc| self.income(term, arc), meter)?;
            classes.iter().for_each(|class| incomes[class[0]].set_zero());
            let mut totals = total_rewards(&rows, &incomes, meter)?;
            let means = chain.mean_rewards(&totals, &meter.remaining())?;
            for (total, mean) in totals.iter_mut().zip(means) {
                *total -= mean;
                let bits = total.numer().bits() + total.denom().bits();
                self.charge.add(128 + bits as usize / 8, "the terms of the values")?;
            }
            self.terms.push(totals);
        }
        Ok(())
    }

    fn compare(&self, owner: Owner, arc: usize, other: usize) -> Ordering {
        let last = self.depth + if owner == Owner::Max { 1 } else { 2 };
        let worth =
            |term, arc| self.income(term, arc) + &self.terms[term][self.game.board.arcs.head(arc)];
        let mut orders = (0..=last).map(|term| order(&worth(term, arc), &worth(term, other)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}
