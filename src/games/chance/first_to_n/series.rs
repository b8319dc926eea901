//! Sums over the final scores of a match.

use num_bigint::BigInt;

use super::{FirstToN, Mean, Regime};
use crate::games::chance::number::Field;
use crate::plan::Meter;
use crate::{Citation, Error, Player, Result};

const CATALAN: Citation = Citation::new(
    "With a fixed chance, the length and the profit are sums of Catalan numbers",
    "Volkov and Wiktorsson, preprint arXiv:2506.08782, Theorem 2.1",
);

const MOST_TERMS: u64 = 100_000_000;

impl FirstToN {
    /// The weight with which a player who has won so many rounds takes the next.
    pub(super) fn weight_of(&self, player: Player, won: u64) -> BigInt {
        let side = usize::from(player == Player::Min);
        match &self.0 {
            Regime::Fixed(p) if side == 0 => p.as_rational().numer().clone(),
            Regime::Fixed(p) => p.as_rational().denom() - p.as_rational().numer(),
            Regime::Polya(balls) => BigInt::from(balls[side]) + won,
            Regime::Draw(balls) => balls[side].saturating_sub(won).into(),
        }
    }

    /// The chance that a player takes the next round at the score `own` to `other`.
    fn chance<N: Field>(&self, player: Player, own: u64, other: u64) -> N {
        match self.weight_of(player, own) {
            weight if weight == BigInt::ZERO => N::zero(),
            weight => N::ratio(weight.clone(), weight + self.weight_of(!player, other)),
        }
    }

    /// Shows `visit` each winner, the rounds that the loser took, and the chance of that score.
    ///
    /// All orders of the same rounds are equally likely, so each chance follows from the last.
    pub(super) fn each_score<N: Field>(
        &self,
        target: u64,
        meter: &Meter,
        visit: &mut dyn FnMut(Player, u64, &N) -> Result<()>,
    ) -> Result<()> {
        check_terms(target as f64)?;
        for winner in [Player::Max, Player::Min] {
            let mut chance = N::one();
            for won in 0..target {
                meter.tick(chance.bytes())?;
                chance = chance * &self.chance(winner, won, 0);
            }
            for lost in 0..target {
                meter.tick(chance.bytes())?;
                visit(winner, lost, &chance)?;
                let more_orders = N::ratio(target + lost, lost + 1);
                chance = chance * &(more_orders * &self.chance(!winner, lost, target));
            }
        }
        Ok(())
    }

    pub(super) fn sum<N: Field>(&self, mean: Mean, target: u64, meter: &Meter) -> Result<N> {
        if let Regime::Fixed(p) = &self.0
            && meter.uses_theorems()
        {
            let gap = (2.0 * p.to_f64() - 1.0).powi(2);
            check_terms((target as f64).min(100.0 / gap))?;
            return catalan(p.sides(), mean, target, meter);
        }
        let (mut sums, won) = ([N::zero(), N::zero()], N::whole(target));
        self.each_score(target, meter, &mut |winner, lost, chance: &N| {
            sums[usize::from(winner == Player::Min)] +=
                &(mean.at(winner, &won, N::whole(lost)) * chance);
            Ok(())
        })?;
        let [first, second] = sums;
        Ok(first + &second)
    }
}

fn check_terms(terms: f64) -> Result<()> {
    if terms <= MOST_TERMS as f64 {
        return Ok(());
    }
    Err(Error::invalid_input(format!(
        "no closed form applies, and a sum of {terms:.0} terms is past the limit of {MOST_TERMS}"
    )))
}

/// Theorem 2.1: the length is n times the sum of Cat(j) (pq)^j for j < n, and the profit is p - q
/// times that. A tie at j : j has the chance C(2j,j) (pq)^j, and adds (p - q)/2 of it to the win.
fn catalan<N: Field>([p, q]: [N; 2], mean: Mean, target: u64, meter: &Meter) -> Result<N> {
    CATALAN.cite();
    let (edge, split, n) = (p.clone() - &q, p * &q, N::whole(target));
    let (mut sum, mut tie) = (N::zero(), N::one());
    for j in 0..target {
        meter.tick(tie.bytes())?;
        // The terms fall by a factor below 4pq, which is 1 - (p - q)^2.
        if j % 64 == 1
            && !edge.is_negligible()
            && (tie.clone() * &n / &edge.clone().squared()).is_negligible()
        {
            break;
        }
        let catalan = tie.clone() / &N::whole(j + 1);
        sum += if mean == Mean::Win { &tie } else { &catalan };
        tie = catalan * &(N::whole(4 * j + 2) * &split);
    }
    Ok(match mean {
        Mean::Profit => sum * &n * &edge,
        Mean::Win => (sum * &edge + &N::one()) * &N::ratio(1, 2),
        Mean::Length => sum * &n,
    })
}
