//! Many sets of nimbers side by side, and the mex of a few of them.
//!
//! A set has a bit for each nimber, so the mex of a union is its first clear bit: {0, 1} and {1, 3} give 1011 in binary,
//! and so 2.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::Result;
use crate::budget::{Meter, MeteredVec};

const WHAT: &str = "the sets of nimbers";

/// Sets in numbered slots, each made of blocks of `WORDS` words, 1 or 8. The same block of neighbouring slots lies side
/// by side, as sweeps go through the slots in order.
pub(crate) struct ValueSets<const WORDS: usize> {
    words: MeteredVec<u64>,
    /// The words that are skipped, so that blocks lie on cache lines.
    skipped: usize,
    /// For each slot, how many of its first blocks are known to be full. A mex starts past them.
    full: MeteredVec<u32>,
    slots: usize,
    /// The last block is never full, so that every mex ends.
    blocks: usize,
}

impl<const WORDS: usize> ValueSets<WORDS> {
    /// Empty sets, for nimbers up to `most`.
    pub fn new(slots: usize, most: u64, meter: &Meter) -> Result<Self> {
        let blocks = most.saturating_add(1) / (64 * WORDS as u64) + 1;
        let len =
            (slots as u64).saturating_mul(blocks).saturating_add(1).saturating_mul(WORDS as u64);
        let words = MeteredVec::filled(meter, WHAT, len, 0u64)?;
        let skipped = (words.as_ptr().addr() / 8).wrapping_neg() % WORDS;
        let full = MeteredVec::filled(meter, WHAT, slots as u64, 0)?;
        Ok(Self { words, skipped, full, slots, blocks: blocks as usize })
    }

    /// A view that a loop can keep in registers.
    #[inline(always)]
    pub fn view(&mut self) -> SetsView<'_, WORDS> {
        let len = self.blocks * self.slots;
        SetsView {
            blocks: &mut self.words[self.skipped..].as_chunks_mut().0[..len],
            full: &mut self.full[..self.slots],
            slots: self.slots,
        }
    }
}

pub(crate) struct SetsView<'a, const WORDS: usize> {
    blocks: &'a mut [[u64; WORDS]],
    full: &'a mut [u32],
    slots: usize,
}

impl<const WORDS: usize> SetsView<'_, WORDS> {
    #[inline(always)]
    pub fn clear(&mut self, mut slot: usize) {
        self.full[slot] = 0;
        while let Some(block) = self.blocks.get_mut(slot) {
            (*block, slot) = ([0; WORDS], slot + self.slots);
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, slot: usize, nimber: u32) {
        let word = nimber as usize / 64;
        let bits = &mut self.blocks[word / WORDS * self.slots + slot][word % WORDS];
        *bits |= 1 << (nimber % 64);
        if WORDS > 1 && *bits == u64::MAX {
            while self.blocks[self.full[slot] as usize * self.slots + slot] == [u64::MAX; WORDS] {
                self.full[slot] += 1;
            }
        }
    }

    /// Empties a set word by word: call it for each of its nimbers.
    #[inline(always)]
    pub fn clear_word(&mut self, slot: usize, nimber: u32) {
        let word = nimber as usize / 64;
        (self.blocks[word / WORDS * self.slots + slot][word % WORDS], self.full[slot]) = (0, 0);
    }

    /// Adds the set in `source` to that in `slot`.
    #[inline(always)]
    pub fn insert_all(&mut self, mut slot: usize, mut source: usize) {
        while let Some(&added) = self.blocks.get(source) {
            (0..WORDS).for_each(|word| self.blocks[slot][word] |= added[word]);
            (slot, source) = (slot + self.slots, source + self.slots);
        }
    }
}

/// A way to find the least nimber that is in none of some sets, nor among a few `others`.
pub(crate) trait Mex<const WORDS: usize>: Copy {
    fn mex(self, sets: &SetsView<'_, WORDS>, slots: &[usize], others: &[u32]) -> u32;
}

/// The least nimber of a word, with this number, that neither it nor `others` has.
#[inline(always)]
fn least_missing(word: u64, number: usize, others: &[u32]) -> Option<u32> {
    let first = 64 * number as u32;
    let bit = |other: &u32| 1u64.unbounded_shl(other.wrapping_sub(first));
    let word = others.iter().fold(word, |word, other| word | bit(other));
    (word != u64::MAX).then(|| first + word.trailing_ones())
}

/// A word at a time.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Mex<1> for Scalar {
    #[inline(always)]
    fn mex(self, sets: &SetsView<'_, 1>, slots: &[usize], others: &[u32]) -> u32 {
        let mut block = 0;
        loop {
            let union = slots
                .iter()
                .fold(0, |union, slot| union | sets.blocks[block * sets.slots + slot][0]);
            if let Some(mex) = least_missing(union, block, others) {
                return mex;
            }
            block += 1;
        }
    }
}

impl<S: Simd> Mex<8> for S {
    #[inline(always)]
    fn mex(self, sets: &SetsView<'_, 8>, slots: &[usize], others: &[u32]) -> u32 {
        let mut block = slots.iter().fold(0, |most, &slot| sets.full[slot].max(most)) as usize;
        loop {
            let mut union = u64x8::splat(self, 0);
            for slot in slots {
                union |= u64x8::from_slice(self, &sets.blocks[block * sets.slots + slot]);
            }
            let mut full = union.simd_eq(u64x8::splat(self, u64::MAX)).to_bitmask();
            while let lane @ ..8 = full.trailing_ones() as usize {
                if let Some(mex) = least_missing(union.as_slice()[lane], 8 * block + lane, others) {
                    return mex;
                }
                full |= full + 1;
            }
            block += 1;
        }
    }
}
