//! Who beats whom, among all dice with one number of sides.
//!
//! The *lead* of a die over another is the pairs of faces that it wins, less those that it loses. It is linear
//! in how often the die shows each number. Against 2:2:3:3 the numbers 1 to 4 score -4, -2, 2 and 4, so 1:3:3:3
//! leads by -4 + 3 · 2 = 2.

use fearless_simd::{Level, dispatch};

use super::Die;
use crate::Result;
use crate::plan::{Meter, MeteredVec};

const WHAT: &str = "the relation between dice";

/// For each number, how often each die shows it. One die then meets all others in vector steps.
struct Columns<'a> {
    dice: &'a [Die],
    counts: MeteredVec<i16>,
}

impl<'a> Columns<'a> {
    fn new(dice: &'a [Die], meter: &Meter) -> Result<Self> {
        let size = (dice.len() * dice[0].faces().len()) as u64;
        let mut counts = MeteredVec::filled(meter, WHAT, size, 0)?;
        for (at, die) in dice.iter().enumerate() {
            die.faces().iter().for_each(|&face| counts[(face as usize - 1) * dice.len() + at] += 1);
        }
        Ok(Self { dice, counts })
    }

    /// The lead of each die from `first` on over the die `at`.
    fn leads(&self, at: usize, first: usize) -> Vec<i16> {
        let mut leads = vec![0i16; self.dice.len() - first];
        for (counts, face) in self.counts.chunks(self.dice.len()).zip(1..) {
            let score = self.dice[at].score(face) as i16;
            leads.iter_mut().zip(&counts[first..]).for_each(|(lead, count)| *lead += score * count);
        }
        leads
    }
}

pub(super) fn tied_pairs(dice: &[Die], meter: &Meter) -> Result<u64> {
    let columns = Columns::new(dice, meter)?;
    let later_ties = |at| {
        meter.tick(dice.len() as u64)?;
        Ok(columns.leads(at, at + 1).iter().filter(|&&lead| lead == 0).count() as u64)
    };
    (0..dice.len()).map(later_ties).sum()
}

/// Each cycle is counted at its first die. Those are taken in blocks, to pass over memory less often.
pub(super) fn cycles(dice: &[Die], meter: &Meter) -> Result<u64> {
    let (columns, words) = (Columns::new(dice, meter)?, dice.len().div_ceil(64));
    let pack = |leads: &[i16], sign: i16| -> Vec<u64> {
        let word = |leads: &[i16]| {
            leads.iter().rfold(0, |word, lead| word << 1 | u64::from(lead * sign > 0))
        };
        leads.chunks(64).map(word).collect()
    };
    let mut beaters =
        MeteredVec::filled(meter, WHAT, (words as u64).saturating_mul(dice.len() as u64), 0)?;
    for (at, row) in beaters.chunks_mut(words).enumerate() {
        meter.tick(dice.len() as u64)?;
        row.copy_from_slice(&pack(&columns.leads(at, 0), 1));
    }
    let (mut count, level) = (0, Level::new());
    for block in 0..words {
        let firsts = 64 * block..dice.len().min(64 * block + 64);
        let later_victims = |at: usize| {
            let mut victims = pack(&columns.leads(at, firsts.start), -1);
            victims[0] &= u64::MAX << (at % 64);
            victims
        };
        let victims: Vec<_> = firsts.clone().map(later_victims).collect();
        for second in firsts.start..dice.len() {
            meter.tick(words as u64)?;
            let is_beaten =
                |at: &usize| beaters[at * words + second / 64] >> (second % 64) & 1 == 1;
            let thirds = &beaters[second * words..][block..words];
            for first in firsts.clone().take_while(|&at| at < second).filter(is_beaten) {
                count += dispatch!(level, _ => common(&victims[first % 64], thirds));
            }
        }
    }
    Ok(count)
}

/// The number of bits that are set in both.
#[inline(always)]
fn common(a: &[u64], b: &[u64]) -> u64 {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum.wrapping_add((a & b).count_ones().into()))
}
