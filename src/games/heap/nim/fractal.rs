//! Counting the P-positions of Nim (Khovanova and Xiong, "Nim fractals", arXiv:1405.5942).

use num_bigint::BigUint;
use num_traits::One;

use super::{BOUTON, Nim};
use crate::plan::Meter;
use crate::{Budget, Error, Result};

/// A count takes about `heaps`² products for each bit of the bound.
const MAX_HEAPS: usize = 1000;

impl Nim {
    /// The number of P-positions with this many ordered heaps, each of at most `bound` tokens.
    ///
    /// There may be up to 1000 heaps, and empty ones count. OEIS A236305, A241522 and A241523.
    ///
    /// ```
    /// # use grundy::{Budget, heap::Nim};
    /// assert_eq!(Nim.p_count_max(3, 46u32, &Budget::new())?, 1699u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn p_count_max(
        &self,
        heaps: usize,
        bound: impl Into<BigUint>,
        budget: &Budget,
    ) -> Result<BigUint> {
        // ways[t] counts the leading bits in which exactly t heaps still equal the bound.
        let ways = by_bits(heaps, &bound.into(), heaps, budget, |ways, bit, tight| {
            let sources = if bit { tight..=heaps } else { tight..=tight };
            let mut choices = BigUint::one();
            let terms = sources.map(|before| {
                if before > tight {
                    choices = &choices * before / (before - tight);
                }
                match heaps - before {
                    0 if bit && tight % 2 == 1 => BigUint::ZERO,
                    // The last free heap has its bit fixed by the nim-sum.
                    free => (&ways[before] * &choices) << free.saturating_sub(1),
                }
            });
            terms.sum()
        })?;
        Ok(ways.into_iter().sum())
    }

    /// The number of P-positions with this many ordered heaps, and at most `bound` tokens in all.
    ///
    /// There may be up to 1000 heaps, and empty ones count. OEIS A237686 is indexed by half the bound.
    ///
    /// ```
    /// # use grundy::{Budget, heap::Nim};
    /// // They are 0 0 0, and 0 1 1 and 0 2 2 in three orders each.
    /// assert_eq!(Nim.p_count_total(3, 4u32, &Budget::new())?, 7u32.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn p_count_total(
        &self,
        heaps: usize,
        bound: impl Into<BigUint>,
        budget: &Budget,
    ) -> Result<BigUint> {
        // F(n) is the sum over even j of C(heaps, j) F((n - j) / 2), and counts[d] is F(leading bits - d).
        let counts = by_bits(heaps, &bound.into(), 0, budget, |counts, bit, below| {
            let mut choices = BigUint::one();
            let terms = (0..=heaps).filter_map(|odd_heaps| {
                if odd_heaps > 0 {
                    choices = &choices * (heaps + 1 - odd_heaps) / odd_heaps;
                }
                let halved = (below + odd_heaps + usize::from(!bit)) / 2;
                (odd_heaps % 2 == 0).then(|| &counts[halved] * &choices)
            });
            terms.sum()
        })?;
        Ok(counts[0].clone())
    }
}

/// Runs down the bits of `bound` with a row of `heaps + 1` numbers, which starts with a 1 at `start`.
/// `entry(row, bit, index)` gives an entry of the next row.
fn by_bits(
    heaps: usize,
    bound: &BigUint,
    start: usize,
    budget: &Budget,
    entry: impl Fn(&[BigUint], bool, usize) -> BigUint,
) -> Result<Vec<BigUint>> {
    if heaps > MAX_HEAPS {
        return Err(Error::invalid_input(format!(
            "found {heaps} heaps, expected at most {MAX_HEAPS}"
        )));
    }
    BOUTON.require(budget)?;
    let meter = Meter::new(budget);
    let mut charge = meter.charge();
    charge.set((heaps as u64 + 1).pow(2).saturating_mul(bound.bits()) / 4, "the counts")?;
    let mut row: Vec<_> = (0..=heaps).map(|index| BigUint::from(index == start)).collect();
    for bit in (0..bound.bits()).rev().map(|place| bound.bit(place)) {
        row = (0..=heaps)
            .map(|index| meter.check().map(|()| entry(&row, bit, index)))
            .collect::<Result<_>>()?;
    }
    Ok(row)
}
