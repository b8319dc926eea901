//! Bounds and candidate moves, for the games of Waiter and Client.

use std::ops::RangeInclusive;

use super::claims::Seat::Owner;
use super::live::{Live, ROUNDING, Weights, union};
use super::{PositionalAim, PositionalMove, PositionalRules};
use crate::plan::MeteredVec;
use crate::sort::StableSort;
use crate::structures::{Bits, each_subset};
use crate::{Moves, Result};

/// Visits every offer that Waiter may make from a pool of elements, the largest first.
pub(super) fn each_offer(
    rules: PositionalRules,
    pool: &[usize],
    mut visit: impl FnMut(Vec<usize>) -> Result<()>,
) -> Result<()> {
    let most = rules.waiter_bias().unwrap_or(0).saturating_add(1);
    let least = if let PositionalRules::WaiterClient(_) = rules { most } else { 1 };
    (least..=most.min(pool.len())).rev().try_for_each(|size| {
        each_subset(pool.len(), size, |places| visit(places.iter().map(|&at| pool[at]).collect()))
    })
}

impl<B: Bits> Live<'_, B> {
    /// Bounds for a position in which Waiter is to make an offer.
    pub fn offering_bounds(&self) -> RangeInclusive<i64> {
        let (live, threats) = (self.of(Owner).len() as i64, self.threats(Owner).len());
        let (least, most) = match self.game.rules {
            PositionalRules::WaiterClient(0) | PositionalRules::ClientWaiter(0) => (live, live),
            // Client can hold the score to the potential.
            PositionalRules::WaiterClient(q) => {
                ((threats > q).into(), self.potential(Owner, q) as i64)
            }
            _ => ((threats > 0).into(), live),
        };
        let payoff = |sets| if sets > 0 { 1 } else { -1 };
        if self.game.aim == PositionalAim::Score {
            least..=most
        } else {
            payoff(least)..=payoff(most)
        }
    }

    /// The potential after Client keeps each element of an offer, with the sets that he completes.
    fn potentials_after(&self, offer: &[usize], weights: &[f64], after: &mut Vec<f64>) {
        let growth = self.game.rules.waiter_bias().unwrap_or(0) as f64 + 1.0;
        let (offered, mut untouched) = (B::of(offer.iter().copied()), 0.0);
        after.clear();
        after.resize(offer.len(), 0.0);
        for (need, weight) in self.of(Owner).iter().zip(weights) {
            let hit = need.and(&offered);
            match hit.first() {
                None => untouched += weight,
                Some(kept) if hit == B::single(kept) => {
                    after[offer.partition_point(|&element| element < kept)] += growth * weight;
                }
                Some(_) => {}
            }
        }
        after.iter_mut().for_each(|potential| *potential += untouched);
    }

    /// Waiter's offers or Client's choices, in order of the potential that they lead to.
    ///
    /// Waiter never offers a dead element, as that only gives Client one more choice.
    pub fn best_offers_or_choices(&self, out: &mut Moves<PositionalMove>) -> Result<()> {
        let rules = self.game.rules;
        let table = Weights::new(rules.waiter_bias().unwrap_or(0));
        let weights: Vec<_> = self.of(Owner).iter().map(|need| table.of(need)).collect();
        let is_reluctant = matches!(rules, PositionalRules::WaiterClient(_));
        // Client likes a high rating, and Waiter a low one.
        let rating = |potential: f64| if is_reluctant { -potential } else { potential };
        let (meter, mut after) = (out.meter().clone(), Vec::new());
        let mut rated = MeteredVec::new(&meter, "the list of offers");
        if self.at.mover == Owner {
            let offer = Vec::from_iter(self.at.offered());
            self.potentials_after(&offer, &weights, &mut after);
            for (&kept, &potential) in offer.iter().zip(&after) {
                rated.push((-rating(potential), PositionalMove::Claim(kept)))?;
            }
        } else {
            let pool = union(self.of(Owner));
            let mut charge = meter.charge();
            each_offer(rules, &Vec::from_iter(pool.members()), |offer| {
                meter.tick(1 + weights.len() as u64 / 64)?;
                self.potentials_after(&offer, &weights, &mut after);
                if is_reluctant && after.iter().any(|potential| potential * ROUNDING < 1.0) {
                    return Ok(());
                }
                charge.add(16 + 8 * offer.len(), "the list of offers")?;
                let best = after.iter().copied().map(rating).fold(f64::MIN, f64::max);
                rated.push((best, PositionalMove::Offer(offer)))
            })?;
        }
        rated.stable_sort_by(|(a, _), (b, _)| a.total_cmp(b));
        out.extend(rated.into_vec().into_iter().map(|(_, mv)| mv))
    }
}
