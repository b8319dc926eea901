//! The election whose steps are bounded.

use std::collections::VecDeque;

use num_rational::BigRational;

use super::Total;
use crate::chance::Estimate;
use crate::games::chance::law::{Law, MixturePart, NumberTable, TABLE, reduce_all};
use crate::games::chance::number::{Fixed, Fraction, Interval, Number, check_size};
use crate::plan::Meter;
use crate::{Error, MarkovChain, Result};

const MOST_PLAYERS: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Walk {
    /// The steps that can happen, shortest first.
    steps: Vec<Step>,
    total_weight: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Step {
    length: u64,
    weight: u64,
}

impl Walk {
    pub fn new(weights: impl IntoIterator<Item = u64>) -> Result<Self> {
        let steps = (1..).zip(weights).map(|(length, weight)| Step { length, weight });
        let steps: Vec<_> = steps.filter(|step| step.weight > 0).collect();
        let walk =
            Self { total_weight: steps.iter().map(|step| u128::from(step.weight)).sum(), steps };
        if walk.longest() < 2 {
            let message = "no step longer than 1 has a positive weight, so nobody would ever leave";
            return Err(Error::invalid_input(message));
        }
        Ok(walk)
    }

    fn longest(&self) -> u64 {
        self.steps.last().map_or(0, |step| step.length)
    }

    fn bits(&self) -> f64 {
        (self.total_weight as f64).log2()
    }

    pub fn known(&self, total: Total, players: u64) -> Option<u32> {
        match (total, &self.steps[..]) {
            (Total::Length, [step]) => Some(1 + players.ilog(step.length)),
            (Total::SoleSurvivor, [Step { length, .. }]) => {
                Some((players / length.pow(players.ilog(*length)) == 1).into())
            }
            // The first step never passes two players.
            (Total::SoleSurvivor, _) if self.longest() == 2 => Some(1),
            _ => None,
        }
    }

    /// Shows `visit` the law of the number who stay, out of 0, 1, ..., `most` players in turn.
    /// After a first step of s the walk starts afresh on the m - s players who are still ahead.
    fn each_round<N: Number>(
        &self,
        most: u64,
        meter: &Meter,
        visit: &mut dyn FnMut(u64, &Law<N>) -> Result<()>,
    ) -> Result<()> {
        if most > MOST_PLAYERS {
            let message =
                format!("{most} players are past the limit of {MOST_PLAYERS} for this walk");
            return Err(Error::invalid_input(message));
        }
        let shares: Vec<_> =
            self.steps.iter().map(|step| N::ratio(step.weight, self.total_weight)).collect();
        let (nobody, mut recent) = (Law::certain(0, meter)?, VecDeque::new());
        for players in 0..=most {
            let parts = self.steps.iter().zip(&shares).map(|(step, share)| {
                let earlier = recent.get(step.length as usize - 1);
                MixturePart {
                    law: earlier.unwrap_or(&nobody),
                    share,
                    shift: earlier.is_some().into(),
                }
            });
            let law = Law::mixture(&parts.collect::<Vec<_>>(), meter)?;
            visit(players, &law)?;
            recent.truncate(self.longest() as usize - 1);
            recent.push_front(law);
        }
        Ok(())
    }

    fn after_round<N: Number>(&self, left: &Law<N>, meter: &Meter) -> Result<Law<N>> {
        let mut next = NumberTable::zeros(left.end().min(MOST_PLAYERS + 1), &left.sample(), meter)?;
        self.each_round(left.end().saturating_sub(1), meter, &mut |players, stay| match left
            .chance(players)
        {
            chance if chance.is_zero() => Ok(()),
            chance => stay.add_to(&mut next[stay.first() as usize..], &chance, meter),
        })?;
        Ok(Law::from_table(0, next))
    }

    pub fn exact(&self, total: Total, players: u64, meter: &Meter) -> Result<BigRational> {
        let lingers = self.steps[0].length == 1;
        check_size(
            players as f64 * self.bits() * if lingers { players as f64 / 2.0 } else { 1.0 },
        )?;
        let (mut rows, mut charge) = (Vec::new(), meter.charge());
        self.each_round::<Fraction>(players, meter, &mut |_, stay| {
            let transition = |(left, chance): (u64, &Fraction)| {
                charge.add(chance.bytes() as usize, TABLE)?;
                Ok((left as usize, chance.reduced(meter)?))
            };
            rows.push(stay.iter().map(transition).collect::<Result<_>>()?);
            Ok(())
        })?;
        let chain = MarkovChain::new(rows)?;
        let mut totals = match total {
            Total::Length => chain.expected_steps(&meter.remaining()),
            Total::SoleSurvivor => chain.hitting_probabilities(&[1], &meter.remaining()),
        }?;
        Ok(totals.swap_remove(players as usize))
    }

    /// Adds up, over the rounds, the chance that anyone is left or that a sole survivor now leaves.
    pub fn estimate(&self, total: Total, players: u64, meter: &Meter) -> Result<Estimate> {
        let idle = self.steps.iter().find(|step| step.length == 1).map_or(0, |step| step.weight);
        let leaves = Interval::ratio(self.total_weight - u128::from(idle), self.total_weight);
        if (players as f64).powi(3) < 1.0 / leaves.to_f64() {
            return self.exact(total, players, meter).map(Estimate::from);
        }
        let (mut left, mut sum) =
            (Law::<Fixed>::certain(players.min(u64::MAX - 1), meter)?, Interval::zero());
        loop {
            let anyone = left.iter().filter(|&(count, _)| count > 0);
            let anyone = anyone.fold(Fixed::zero(), |sum, (_, chance)| sum + chance);
            // From m players the expected length is at most m over the chance of leaving.
            if anyone.to_f64() * left.end() as f64 / leaves.to_f64() < 1e-13 {
                return Ok(Estimate::within(&sum.widened(-42)));
            }
            sum += &match total {
                Total::Length => anyone.enclosure(),
                Total::SoleSurvivor => left.chance(1).enclosure() * &leaves,
            };
            left = self.after_round(&left, meter)?;
        }
    }

    pub fn survivor_law(
        &self,
        players: u64,
        rounds: u64,
        meter: &Meter,
    ) -> Result<Vec<BigRational>> {
        // Without steps of 1 each round halves the row.
        let growth = if self.steps[0].length == 1 { rounds } else { rounds.min(2) };
        check_size(players as f64 * growth as f64 * self.bits())?;
        meter.charge().set(players.saturating_mul(Fraction::one().bytes()), TABLE)?;
        let mut left = Law::<Fraction>::certain(players, meter)?;
        for _ in 0..rounds {
            if left.end() <= 1 {
                break;
            }
            left = self.after_round(&left, meter)?;
        }
        reduce_all((0..=players).map(|count| left.chance(count)), meter)
    }
}
