//! The election in which each player tosses a coin to stay.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::Total;
use crate::Result;
use crate::chance::{Estimate, Probability};
use crate::games::chance::law::{NumberTable, reduce_all};
use crate::games::chance::number::{Field, Fraction, Interval, Number, check_size};
use crate::plan::Meter;

/// The chance p of staying. After t rounds the number left is binomial, with the chance p^t.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Coin(pub Probability);

impl Coin {
    pub fn exact(&self, total: Total, players: u64, meter: &Meter) -> Result<BigRational> {
        check_size((players as f64).powi(2) / 2.0 * self.0.bits())?;
        alternating::<Fraction>(self.0.sides(), total, players, meter)?.reduced(meter)
    }

    pub fn estimate(&self, total: Total, players: u64, meter: &Meter) -> Result<Estimate> {
        // The sum over rounds is long when p is near 1, and the other loses a bit for each player.
        let rounds = 100.0 / self.0.complement().to_f64();
        if players as f64 > (100.0 * rounds).sqrt().min(1e5) {
            return self.sum_over_rounds(total, players, meter);
        }
        let p = Interval::precise(self.0.as_rational(), players);
        Ok(Estimate::within(&alternating([p.clone(), p.complement()], total, players, meter)?))
    }

    fn sum_over_rounds(&self, total: Total, players: u64, meter: &Meter) -> Result<Estimate> {
        let ([p, q], count) = (self.0.sides::<Interval>(), Interval::whole(players));
        let (mut sum, mut stays) = (Interval::zero(), Interval::one());
        // A term is at most M p^t.
        while !(count.clone() * &stays / &q).is_negligible() {
            meter.tick(256)?;
            sum += &match total {
                Total::Length => stays.complement().power(players).complement(),
                Total::SoleSurvivor => stays.complement().power(players - 1) * &stays * &count * &q,
            };
            stays = stays * &p;
        }
        Ok(Estimate::of_series(sum))
    }

    pub fn survivor_law(
        &self,
        players: u64,
        rounds: u64,
        meter: &Meter,
    ) -> Result<Vec<BigRational>> {
        check_size(players as f64 * rounds as f64 * self.0.bits())?;
        let stays = Fraction::of(self.0.as_rational()).power(if players == 0 { 0 } else { rounds });
        let leaves = stays.complement();
        let mut law = NumberTable::zeros(players.saturating_add(1), &stays.power(players), meter)?;
        if leaves.is_zero() {
            law[players as usize] = Fraction::one();
        } else {
            for (left, ways) in (0..=players).zip(binomials(players)) {
                meter.check()?;
                law[left as usize] =
                    stays.power(left) * &leaves.power(players - left) * &Fraction::whole(ways);
            }
        }
        reduce_all(law.iter().cloned(), meter)
    }
}

/// C(n,0), C(n,1), ..., C(n,n).
fn binomials(n: u64) -> impl Iterator<Item = BigInt> {
    (0..=n).scan(BigInt::from(1), move |ways, k| {
        let next = &*ways * (n - k) / (k + 1);
        Some(std::mem::replace(ways, next))
    })
}

/// The sum over rounds, expanded by the binomial theorem into M geometric series.
fn alternating<N: Field>([p, q]: [N; 2], total: Total, players: u64, meter: &Meter) -> Result<N> {
    let (mut sum, mut power) = (N::zero(), N::one());
    for (k, ways) in (0..=players).zip(binomials(players)).skip(1) {
        meter.tick(sum.bytes())?;
        power = power * &p;
        let signed = if k % 2 == 1 { ways } else { -ways };
        let weight = if total == Total::Length { signed } else { signed * k };
        sum += &(N::whole(weight) / &power.complement());
    }
    Ok(if total == Total::Length { sum } else { sum * &q })
}
