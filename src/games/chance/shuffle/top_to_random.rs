//! The top-to-random shuffle, in closed form.

use super::{ShuffleDistance, Shuffling};
use crate::Result;
use crate::games::chance::law::NumberTable;
use crate::games::chance::number::Field;
use crate::plan::Meter;

/// A deck whose cards r+1 to n lie in order, for no smaller r, has the probability
/// n^-t (S(t,r) + ... + S(t,n)), with Stirling numbers of the second kind.
pub(super) struct TopToRandom<'a, N> {
    /// S(t,j) / n^t for j from 0 to n.
    stirling: NumberTable<N>,
    /// 1/n.
    share: N,
    meter: &'a Meter,
}

impl<'a, N: Field> TopToRandom<'a, N> {
    pub fn new(cards: usize, share: N, meter: &'a Meter) -> Result<Self> {
        let mut stirling = NumberTable::zeros(cards as u64 + 1, &share, meter)?;
        stirling[0] = N::one();
        Ok(Self { stirling, share, meter })
    }
}

impl<N: Field> Shuffling<N> for TopToRandom<'_, N> {
    fn step(&mut self) -> Result<()> {
        let mut next =
            NumberTable::zeros(self.stirling.len() as u64, &self.stirling[1], self.meter)?;
        for (j, pair) in (1..).zip(self.stirling.windows(2)) {
            self.meter.tick(pair[0].bytes())?;
            next[j] = (pair[1].clone() * &N::whole(j) + &pair[0]) * &self.share;
        }
        self.stirling = next;
        Ok(())
    }

    fn distance(&self, kind: ShuffleDistance) -> Result<N> {
        let cards = self.stirling.len() - 1;
        // Starting from n/n gives the product the precision of the share.
        let one = self.share.clone() * &N::whole(cards);
        let decks = (1..=cards).fold(one.clone(), |product, factor| product * &N::whole(factor));
        let (mut total, mut chance) = (N::zero(), self.stirling[cards].clone());
        // The share of all decks whose `sorted` highest cards lie in order.
        let mut at_least = one;
        for sorted in 1..=cards {
            self.meter.tick(chance.bytes())?;
            chance += &self.stirling[cards - sorted];
            let lack = (chance.clone() * &decks).complement();
            let longer = at_least.clone() / &N::whole(sorted + 1);
            let exactly =
                if sorted == cards { at_least } else { longer.clone() * &N::whole(sorted) };
            total += &match kind {
                ShuffleDistance::Separation => return Ok(lack),
                ShuffleDistance::TotalVariation => lack.magnitude() * &exactly * &N::ratio(1, 2),
                ShuffleDistance::L2Squared => lack.squared() * &exactly,
            };
            at_least = longer;
        }
        Ok(total)
    }
}
