//! The sequences whose terms are rewritten, and the ways to write a number with them.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::Result;
use crate::plan::{Charge, Meter};
use crate::sort::tree_of;

const WHAT: &str = "the terms of the sequence";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sequence {
    /// Each term is `c` times the sum of the `k + 1` before it, and 1 more while there are fewer.
    Nacci { c: u64, k: usize },
    /// 1, 2, 3, 4, and then the sum of the terms two and three back.
    Quilt,
}

pub(super) const FIBONACCI: Sequence = Sequence::Nacci { c: 1, k: 1 };

impl Sequence {
    fn after(self, terms: &[BigUint]) -> BigUint {
        match (self, terms) {
            (Self::Nacci { c, k }, _) => {
                terms.iter().rev().take(k.saturating_add(1)).sum::<BigUint>() * c
                    + u8::from(terms.len() <= k)
            }
            (Self::Quilt, [_, .., third, second, _]) => third + second,
            (Self::Quilt, _) => (terms.len() + 1).into(),
        }
    }

    /// The terms that fit a word.
    pub fn words(self) -> Vec<u64> {
        let (mut terms, mut words) = (Vec::new(), Vec::new());
        while let Ok(word) = u64::try_from(self.after(&terms)) {
            terms.push(word.into());
            words.push(word);
        }
        words
    }

    fn up_to(self, bound: &BigUint, charge: &mut Charge, meter: &Meter) -> Result<Vec<BigUint>> {
        let mut terms = Vec::new();
        loop {
            let term = self.after(&terms);
            if term > *bound {
                return Ok(terms);
            }
            meter.tick(term.bits())?;
            charge.add(term.bits() as usize / 4 + 64, WHAT)?;
            terms.push(term);
        }
    }

    /// The count of each term when the largest that fits is taken again and again.
    pub fn greedy(self, number: &BigUint, meter: &Meter) -> Result<Vec<u64>> {
        let mut charge = meter.charge();
        let terms = self.up_to(number, &mut charge, meter)?;
        let (mut counts, mut rest) = (vec![0; terms.len()], number.clone());
        for (count, term) in counts.iter_mut().zip(&terms).rev() {
            meter.tick(term.bits())?;
            let quotient;
            (quotient, rest) = rest.div_rem(term);
            *count = quotient.iter_u64_digits().next().unwrap_or(0);
        }
        Ok(counts)
    }
}

/// The legal ways to write a number with the terms of the Fibonacci Quilt.
#[derive(Clone, Default)]
pub(super) struct QuiltSums {
    pub count: BigUint,
    pub most_terms: u64,
}

impl QuiltSums {
    /// Decides on the terms from the largest down. Only a few remainders can still be reached at each.
    pub fn of(number: &BigUint, meter: &Meter) -> Result<Self> {
        let mut charge = meter.charge();
        let terms = Sequence::Quilt.up_to(number, &mut charge, meter)?;
        let mut below: BigUint = terms.iter().sum();
        // The key is what remains, and which of the four terms above are in use (the nearest in bit 0).
        let mut states: BTreeMap<_, _> =
            tree_of([((number.clone(), 0u8), Self { count: BigUint::one(), most_terms: 0 })]);
        for (place, term) in terms.iter().enumerate().rev() {
            below -= term;
            // Indices may not differ by 1, 3 or 4, and the first and third terms exclude each other.
            let clashes = if place == 0 { 0b1111 } else { 0b1101 };
            for ((rest, above), sums) in std::mem::take(&mut states) {
                meter.tick(term.bits())?;
                let taken = (above & clashes == 0 && rest >= *term).then(|| (&rest - term, 1));
                for (rest, used) in
                    taken.into_iter().chain([(rest, 0)]).filter(|(rest, _)| *rest <= below)
                {
                    let next: &mut Self =
                        states.entry((rest, (above << 1 | used) & 0b1111)).or_default();
                    next.count += &sums.count;
                    next.most_terms = next.most_terms.max(sums.most_terms + u64::from(used));
                }
            }
        }
        let complete = states.into_iter().filter(|((rest, _), _)| rest.is_zero());
        Ok(complete.fold(Self::default(), |all, (_, sums)| Self {
            count: all.count + sums.count,
            most_terms: all.most_terms.max(sums.most_terms),
        }))
    }
}
