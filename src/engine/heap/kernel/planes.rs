//! Finding options for a block of heaps at once.
//!
//! The plane of a value v has a bit for each recent heap with the nimber v. For a part a, that plane
//! shifted by a marks the heaps with an option of nimber G(a) xor v: one *probe*.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::{Space, Splits, WHAT};
use crate::Result;
use crate::budget::{Meter, MeteredVec};
use crate::engine::heap::nimbers::Cell;

/// The heaps that are probed together.
pub(super) const BLOCK: usize = 512;
const WORDS: usize = BLOCK / 64;
/// How far the planes move on before they are laid out again.
const SPAN: usize = 8192;
/// Bounds on the largest part that probes use.
const SPARSE_WINDOW: std::ops::RangeInclusive<usize> = 4096..=1 << 18;
const DENSE_WINDOW: usize = 1 << 15;
/// Rare heaps that may lie beyond the window.
const STRAYS: usize = 24;
/// The most probes that are spent on a value which they cannot rule out.
const WITNESSES: usize = 1024;
const DENSE_PLANES: usize = 96;
const NO_PLANE: u32 = u32::MAX;

type Row = [u64; WORDS];

/// The probes for one value of an option, as offsets in bits.
#[derive(Clone, Default)]
struct ProbeLists {
    /// A sample of splits, for the heaps where the value is not settled by `rare`.
    witnesses: std::ops::Range<usize>,
    /// Every split with a rare part in the window, for the heaps where the value is common.
    rare: std::ops::Range<usize>,
}

/// The planes and probes for a stretch of heaps.
pub(super) struct Planes {
    /// `None` if too many heaps are rare for it to pay.
    space: Option<Space>,
    /// How far before the first heap of a span each plane begins.
    lookback: usize,
    stride_bits: usize,
    /// By value: where its plane begins, in bits.
    plane_starts: MeteredVec<u32>,
    bits: MeteredVec<u64>,
    lists: MeteredVec<ProbeLists>,
    probes: MeteredVec<u32>,
    /// Rare heaps beyond the window, and heaps whose value has no plane. Probes miss their splits.
    pub strays: MeteredVec<usize>,
    /// After `probe_block`, the values of options found for each heap of the block: see `found`.
    rows: MeteredVec<Row>,
    span_start: usize,
    block_start: usize,
    block_end: usize,
    expiry: usize,
    most_strays: usize,
}

impl Planes {
    /// Chooses planes and probes for the heaps that come after `values`.
    pub fn plan<T: Cell>(
        values: &[T],
        greatest: u32,
        space: Space,
        splits: &Splits,
        meter: &Meter,
    ) -> Result<Self> {
        let len = values.len();
        let width = (u64::from(greatest) + 1).next_power_of_two().max(64);
        // Probing every rare heap for every value must beat scanning every split.
        let is_sparse = space.rare_heaps * (u64::from(greatest) + 1) < 48 * len as u64
            && space.rare_heaps < len as u64 / 4;
        let space = is_sparse.then_some(space);
        let mut strays = MeteredVec::new(meter, WHAT);
        let mut window = DENSE_WINDOW.min(len - 1);
        if let Some(space) = space {
            window = (*SPARSE_WINDOW.start()).min(len - 1);
            for heap in
                (window + 1..len).rev().filter(|&heap| !space.is_common(heap, values[heap].get()))
            {
                if strays.len() >= STRAYS && heap <= *SPARSE_WINDOW.end() {
                    window = heap;
                    break;
                }
                strays.push(heap)?;
            }
        }
        let lookback = window + splits.most_taken();
        let mut planes = Self {
            space,
            lookback,
            stride_bits: (lookback + SPAN + 64).next_multiple_of(64),
            plane_starts: MeteredVec::filled(meter, WHAT, width, NO_PLANE)?,
            bits: MeteredVec::new(meter, WHAT),
            lists: MeteredVec::new(meter, WHAT),
            probes: MeteredVec::new(meter, WHAT),
            most_strays: 2 * strays.len() + 128,
            strays,
            rows: MeteredVec::filled(meter, WHAT, width, [0; WORDS])?,
            span_start: 0,
            block_start: 0,
            block_end: 0,
            expiry: len + len / 4,
        };
        let by_frequency = planes.choose_planes(values)?;
        planes.list_probes(
            &values[..=window],
            greatest,
            &by_frequency,
            (len - splits.most_taken()) / 2,
        )?;
        planes.lay_out(values);
        Ok(planes)
    }

    /// Gives planes to the values of recent heaps, and returns those values, the most frequent first.
    fn choose_planes<T: Cell>(&mut self, values: &[T]) -> Result<Vec<u32>> {
        let mut counts = vec![0u32; self.width()];
        let recent = &values[values.len().saturating_sub(self.lookback).max(1)..];
        recent.iter().for_each(|value| counts[value.get() as usize] += 1);
        let mut chosen: Vec<_> =
            (0..self.width() as u32).filter(|&value| counts[value as usize] > 0).collect();
        chosen.sort_by_key(|&value| Reverse(counts[value as usize]));
        if chosen.len() * self.stride_bits >= NO_PLANE as usize {
            self.space = None;
        }
        if self.space.is_none() {
            chosen.truncate(DENSE_PLANES);
        }
        for (index, &value) in chosen.iter().enumerate() {
            self.plane_starts[value as usize] = (index * self.stride_bits) as u32;
        }
        self.bits.resize_with((chosen.len() * self.stride_bits / 64) as u64, || 0)?;
        Ok(chosen)
    }

    /// Parts from `half` on are no witnesses of the value 0, as the other part might be equal.
    fn list_probes<T: Cell>(
        &mut self,
        parts: &[T],
        greatest: u32,
        planes: &[u32],
        half: usize,
    ) -> Result<()> {
        let (mut all, mut rare) = (vec![Vec::new(); self.width()], vec![Vec::new(); self.width()]);
        for (part, value) in parts.iter().map(|value| value.get()).enumerate().skip(1) {
            if all[value as usize].len() < WITNESSES {
                all[value as usize].push(part as u32);
            }
            if self.space.is_some_and(|space| !space.is_common(part, value)) {
                rare[value as usize].push(part as u32);
            }
        }
        for value in 0..=greatest {
            let common_lanes = self.common_lanes(0, value);
            let mut list = |parts: &[Vec<u32>], most: usize, bound: usize| {
                let start = self.probes.len();
                for &plane in planes {
                    let origin = self.plane_starts[plane as usize] + self.lookback as u32;
                    let room = most - (self.probes.len() - start);
                    let usable = parts[(plane ^ value) as usize]
                        .iter()
                        .filter(|&&part| (part as usize) < bound);
                    usable.take(room).try_for_each(|part| self.probes.push(origin - part))?;
                }
                crate::Result::Ok(start..self.probes.len())
            };
            let mut lists = ProbeLists::default();
            if common_lanes != u64::MAX {
                lists.witnesses =
                    list(&all, WITNESSES, if value == 0 { half } else { usize::MAX })?;
            }
            if common_lanes != 0 {
                lists.rare = list(&rare, usize::MAX, usize::MAX)?;
            }
            self.lists.push(lists)?;
        }
        Ok(())
    }

    fn lay_out<T: Cell>(&mut self, values: &[T]) {
        self.span_start = values.len();
        self.bits.fill(0);
        for (heap, value) in
            values.iter().enumerate().skip(values.len().saturating_sub(self.lookback).max(1))
        {
            self.set(heap, value.get());
        }
    }

    /// Says whether the value has a plane.
    #[inline(always)]
    fn set(&mut self, heap: usize, value: u32) -> bool {
        let start = self.plane_starts[value as usize];
        if start != NO_PLANE {
            let bit = start as usize + heap + self.lookback - self.span_start;
            self.bits[bit / 64] |= 1 << (bit % 64);
        }
        start != NO_PLANE
    }

    /// Takes in the nimber of the next heap.
    #[inline(always)]
    pub fn record(&mut self, heap: usize, value: u32) -> Result<()> {
        let has_plane = self.set(heap, value);
        match self.space {
            Some(space) if !has_plane || !space.is_common(heap, value) => self.strays.push(heap),
            _ => Ok(()),
        }
    }

    /// A power of two above every value so far.
    pub fn width(&self) -> usize {
        self.rows.len()
    }

    pub fn block_start(&self) -> usize {
        self.block_start
    }

    pub fn block_end(&self) -> usize {
        self.block_end
    }

    /// Whether it is time to plan afresh.
    pub fn is_stale(&self, len: usize) -> bool {
        len >= self.block_end && (len >= self.expiry || self.strays.len() > self.most_strays)
    }

    /// Whether only strays, and parts that leave the rest inside the block, can still give `heap`
    /// an option of this value.
    #[inline(always)]
    pub fn is_settled(&self, heap: usize, value: u32) -> bool {
        (value as usize) < self.lists.len()
            && self.space.is_some_and(|space| space.is_common(heap, value))
    }

    /// The heaps from `first` on for which a value is common, as bits.
    #[inline(always)]
    fn common_lanes(&self, first: usize, value: u32) -> u64 {
        let lanes = |heap, pattern| {
            if self.space.is_some_and(|s| s.is_common(heap, value)) { pattern } else { 0 }
        };
        lanes(first, 0x5555_5555_5555_5555) | lanes(first + 1, 0xaaaa_aaaa_aaaa_aaaa)
    }

    /// Bit i says that `heap` has an option of the value `64 * group + i`.
    #[inline(always)]
    pub fn found(&mut self, heap: usize, group: usize) -> &mut u64 {
        let lane = heap - self.block_start;
        &mut self.rows[64 * group + lane % 64][lane / 64]
    }

    /// Starts a block after `values`, and returns the number of probes made.
    #[inline(always)]
    pub fn probe_block<S: Simd, T: Cell>(&mut self, simd: S, values: &[T], splits: &Splits) -> u64 {
        (self.block_start, self.block_end) = (values.len(), values.len() + BLOCK);
        if self.block_end > self.span_start + SPAN {
            self.lay_out(values);
        }
        let mut work = 0;
        for value in 0..self.lists.len() {
            let (lists, common) =
                (&self.lists[value], self.common_lanes(self.block_start, value as u32));
            let mut row = u64x8::splat(simd, 0);
            for (range, lanes) in [(lists.witnesses.clone(), !common), (lists.rare.clone(), common)]
            {
                let mut hits = u64x8::splat(simd, !lanes);
                for probes in self.probes[range].chunks(16) {
                    for split in &splits.two {
                        let offset = (self.block_start - self.span_start).wrapping_sub(split.taken);
                        hits |= or_of_probes(simd, &self.bits, probes, offset);
                        work += probes.len() as u64;
                    }
                    if hits.simd_eq(u64::MAX).all_true() {
                        break;
                    }
                }
                row |= hits & lanes;
            }
            self.rows[value] = row.to_array();
        }
        let probed = self.lists.len();
        self.rows[probed..].fill([0; WORDS]);
        for square in self.rows[..probed.next_multiple_of(64)].as_chunks_mut().0 {
            transpose(simd, square);
        }
        work
    }
}

#[inline(always)]
fn or_of_probes<S: Simd>(simd: S, bits: &[u64], probes: &[u32], offset: usize) -> u64x8<S> {
    let mut hits = u64x8::splat(simd, 0);
    for &probe in probes {
        let bit = (probe as usize).wrapping_add(offset);
        let (words, shift) = (&bits[bit / 64..][..=WORDS], bit as u32 % 64);
        let (low, high) =
            (u64x8::from_slice(simd, &words[..WORDS]), u64x8::from_slice(simd, &words[1..]));
        hits |= low >> shift | (high + high) << (63 - shift);
    }
    hits
}

/// Transposes eight squares of 64 by 64 bits, which lie side by side.
#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: &mut [Row; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for top in (0..64).filter(|row| row & size == 0) {
            let (a, b) =
                (u64x8::load_array(simd, rows[top]), u64x8::load_array(simd, rows[top + size]));
            let swapped = (a >> size as u32 ^ b) & low_halves;
            rows[top] = (a ^ swapped << size as u32).to_array();
            rows[top + size] = (b ^ swapped).to_array();
        }
    }
}
