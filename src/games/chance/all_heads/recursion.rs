//! The chance of winning, one more coin at a time.

use super::SetAside;
use crate::Result;
use crate::chance::Probability;
use crate::games::chance::law::{Law, MixturePart, TABLE};
use crate::games::chance::number::Number;
use crate::plan::{Charge, Meter, MeteredVec};

/// w(n) is the sum over j < n of the chance of j tails, times what j tails are worth.
pub(super) struct Recursion<'a, N> {
    sides: [N; 2],
    rule: SetAside,
    tails: Law<N>,
    /// For j tails: w(j) if all heads go, and the greatest of w(j), w(j+1), ... under best play.
    worth: MeteredVec<N>,
    owned: Charge,
    meter: &'a Meter,
}

impl<'a, N: Number> Recursion<'a, N> {
    pub fn new(
        sides: [N; 2],
        start: N,
        rule: SetAside,
        coins: u64,
        meter: &'a Meter,
    ) -> Result<Self> {
        let mut worth = MeteredVec::new(meter, TABLE);
        worth.reserve_total(coins.saturating_add(1))?;
        worth.push(start)?;
        Ok(Self {
            sides,
            rule,
            tails: Law::certain(0, meter)?,
            worth,
            owned: meter.charge(),
            meter,
        })
    }

    /// The next value, to which one tail adds `bonus`.
    pub fn next(&mut self, bonus: &N) -> Result<N> {
        let parts = [0, 1].map(|side| MixturePart {
            law: &self.tails,
            share: &self.sides[side],
            shift: side as u64,
        });
        self.tails = Law::mixture(&parts, self.meter)?;
        let mut value = bonus.clone() * &self.tails.chance(1);
        for ((_, chance), worth) in
            self.tails.iter().zip(&self.worth[self.tails.first() as usize..])
        {
            self.meter.tick(worth.bytes())?;
            value += &(chance.clone() * worth);
        }
        if self.rule == SetAside::Best {
            for worth in self.worth.iter_mut().rev() {
                if !worth.raise_to(&value) {
                    break;
                }
            }
        }
        self.owned.set((value.bytes() - size_of::<N>() as u64) * self.worth.len() as u64, TABLE)?;
        self.worth.push(value.clone())?;
        Ok(value)
    }
}

/// a(n) = p^n + (1 - p^n - q^n) a(n-1), up to `coins` or a value that `is_final`.
pub(super) fn one_at_a_time<N: Number>(
    [p, q]: [N; 2],
    coins: u64,
    is_final: &dyn Fn(&N) -> bool,
    meter: &Meter,
) -> Result<N> {
    let (mut value, mut all_heads, mut no_head) = (N::one(), N::one(), N::one());
    for _ in 0..coins {
        meter.tick(value.bytes())?;
        (all_heads, no_head) = (all_heads * &p, no_head * &q);
        value = value * &(all_heads.complement() - &no_head) + &all_heads;
        if is_final(&value) {
            break;
        }
    }
    Ok(value)
}

/// The negated slopes obey the recursion of the best chance, less twice the chance of one tail.
pub(super) fn slope<N: Number>(coins: u64, meter: &Meter) -> Result<N> {
    let sides = Probability::half().sides();
    let mut recursion = Recursion::new(sides, N::zero(), SetAside::Best, coins, meter)?;
    let negated = (0..coins).try_fold(N::zero(), |_, _| recursion.next(&N::whole(-2)))?;
    Ok(N::zero() - &negated)
}
