//! Searching all allocations.
//!
//! Floating point looks at every allocation, and keeps those that its error cannot rule out. Only these few
//! are valued exactly. For optimal play they form a *pool*, which grows by the best replies to its own solution.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::rough::{MARGIN, Quadrature};
use super::{Contenders, exact};
use crate::Result;
use crate::games::matrix::MatrixGame;
use crate::games::matrix::notation::with_colons;
use crate::linalg::bytes;
use crate::plan::{Charge, Meter};
use crate::structures::each_subset;

const WHAT: &str = "the pool of allocations";
/// How many of the best replies join the pool in one round.
const REPLIES_PER_ROUND: usize = 6;

type Allocation = Vec<u32>;

/// In lexicographic order, by the places of the walls between the bins.
fn each_allocation(
    bins: usize,
    tokens: u32,
    meter: &Meter,
    visit: &mut dyn FnMut(&[u32]) -> Result<()>,
) -> Result<()> {
    let (places, mut counts) = (tokens as usize + bins - 1, vec![0; bins]);
    each_subset(places, bins - 1, |walls| {
        meter.tick(16 * bins as u64)?;
        let mut start = 0;
        for (count, &wall) in counts.iter_mut().zip(walls.iter().chain([&places])) {
            (*count, start) = ((wall - start) as u32, wall + 1);
        }
        visit(&counts)
    })
}

/// The allocations whose rough length is least but for its error.
fn nearly_fastest(
    rough: &Quadrature,
    bins: usize,
    tokens: u32,
    meter: &Meter,
) -> Result<Vec<Allocation>> {
    let (mut near, mut limit, mut charge) = (Vec::new(), f64::INFINITY, meter.charge());
    each_allocation(bins, tokens, meter, &mut |counts| {
        let length = rough.length(counts);
        if length * (1.0 + 2.0 * MARGIN) < limit * (1.0 - 2.0 * MARGIN) {
            near.clear();
            charge.remove(usize::MAX);
        }
        limit = limit.min(length * (1.0 + MARGIN));
        if length <= limit {
            charge.add(4 * bins + 64, WHAT)?;
            near.push(counts.to_vec());
        }
        Ok(())
    })?;
    Ok(near)
}

pub(super) fn fastest(weights: &[u64], tokens: u32, meter: &Meter) -> Result<Vec<Allocation>> {
    let near =
        nearly_fastest(&Quadrature::new(weights, tokens, meter)?, weights.len(), tokens, meter)?;
    if near.len() == 1 {
        return Ok(near);
    }
    let lengths = near.iter().map(|counts| exact::length(weights, counts, meter));
    let lengths = lengths.collect::<Result<Vec<_>>>()?;
    let least = lengths.iter().min();
    Ok(near
        .into_iter()
        .zip(&lengths)
        .filter(|(_, x)| Some(*x) == least)
        .map(|pair| pair.0)
        .collect())
}

/// Allocations, each with its exact payoff against those that joined before it.
struct Pool<'a> {
    weights: &'a [u64],
    members: BTreeMap<Allocation, usize>,
    duels: Vec<Vec<BigRational>>,
    meter: &'a Meter,
    charge: Charge,
}

impl<'a> Pool<'a> {
    fn new(weights: &'a [u64], meter: &'a Meter) -> Self {
        Self { weights, members: BTreeMap::new(), duels: Vec::new(), meter, charge: meter.charge() }
    }

    fn add(&mut self, counts: &[u32]) -> Result<()> {
        let mut row = vec![BigRational::zero(); self.duels.len() + 1];
        for (other, &at) in &self.members {
            row[at] = exact::duel(self.weights, [counts, other], self.meter)?;
            self.charge.add(6 * bytes(row[at].denom()), WHAT)?;
        }
        self.members.insert(counts.to_vec(), self.duels.len());
        self.duels.push(row);
        Ok(())
    }

    fn game(&self) -> Result<MatrixGame> {
        let duel =
            |a: usize, b: usize| if a < b { -&self.duels[b][a] } else { self.duels[a][b].clone() };
        let row = |&a: &usize| self.members.values().map(|&b| duel(a, b)).collect();
        let game =
            MatrixGame::from_rows(&self.members.values().map(row).collect::<Vec<_>>(), self.meter)?;
        Ok(game.named(self.members.keys().map(|counts| with_colons(counts))))
    }

    /// The best outsiders that may not lose to a mixture of members.
    fn challengers(
        &self,
        mixture: &[(&Allocation, f64)],
        rough: &Quadrature,
        tokens: u32,
    ) -> Result<Vec<Allocation>> {
        let mut best: Vec<(f64, Allocation)> = Vec::new();
        each_allocation(self.weights.len(), tokens, self.meter, &mut |counts| {
            let payoff: f64 =
                mixture.iter().map(|(own, weight)| weight * rough.duel(counts, own)).sum();
            if payoff > -MARGIN && !self.members.contains_key(counts) {
                best.insert(
                    best.partition_point(|other| other.0 >= payoff),
                    (payoff, counts.to_vec()),
                );
                best.truncate(REPLIES_PER_ROUND);
            }
            Ok(())
        })?;
        Ok(best.into_iter().map(|(_, counts)| counts).collect())
    }
}

pub(super) fn whole(weights: &[u64], tokens: u32, meter: &Meter) -> Result<MatrixGame> {
    let (mut count, mut charge) = (0u64, meter.charge());
    each_allocation(weights.len(), tokens, meter, &mut |_| {
        count += 1;
        charge.set(count.saturating_pow(2).saturating_mul(64), "the matrix of payoffs")
    })?;
    let mut pool = Pool::new(weights, meter);
    each_allocation(weights.len(), tokens, meter, &mut |counts| pool.add(counts))?;
    pool.game()
}

/// Once every outsider loses to an optimal mixture of the pool, no optimal strategy uses one, and
/// near that mixture the two games have the same optimal strategies.
pub(super) fn contenders(weights: &[u64], tokens: u32, meter: &Meter) -> Result<Contenders> {
    let (rough, mut pool) = (Quadrature::new(weights, tokens, meter)?, Pool::new(weights, meter));
    let mut joining = nearly_fastest(&rough, weights.len(), tokens, meter)?;
    loop {
        joining.drain(..).try_for_each(|counts| pool.add(&counts))?;
        let (game, allocations) = (pool.game()?, pool.members.keys().cloned().collect::<Vec<_>>());
        let [pure, _] = game.payoffs.saddles();
        let mut mixtures: Vec<_> = pure.iter().map(|&at| vec![(&allocations[at], 1.0)]).collect();
        for strategy in game.equilibrium(meter)? {
            let weights = strategy.reduced(meter)?.into_iter().map(|x| x.to_f64().unwrap_or(0.0));
            let mixture = allocations.iter().zip(weights).filter(|(_, x)| *x > 0.0).collect();
            if !mixtures.contains(&mixture) {
                mixtures.push(mixture);
            }
        }
        for mixture in &mixtures {
            if joining.is_empty() {
                joining = pool.challengers(mixture, &rough, tokens)?;
            }
        }
        if joining.is_empty() {
            return Ok(Contenders { allocations, game });
        }
    }
}
