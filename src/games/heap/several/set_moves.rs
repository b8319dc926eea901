//! Moves that take any amounts from the heaps of one set.

use std::ops::Range;

use crate::heap::Heaps;
use crate::plan::{Meter, MeteredVec, Shift, SlabSink, Tuples};
use crate::sort::StableSort;
use crate::structures::Words;
use crate::{Error, Result};

/// Each set lists its heaps in increasing order.
pub(super) type Sets = Vec<Vec<usize>>;

/// The most heaps that a flat table takes.
const MAX_HEAPS: usize = 256;

pub(super) fn check_len(at: &Heaps) -> Result<()> {
    match at.len() {
        ..=MAX_HEAPS => Ok(()),
        n => Err(Error::invalid_input(format!("found {n} heaps, expected at most {MAX_HEAPS}"))),
    }
}

pub(super) fn tidy(sets: impl IntoIterator<Item = Vec<usize>>) -> Sets {
    let mut sets: Sets = sets.into_iter().collect();
    for set in &mut sets {
        set.sort_unstable();
        set.dedup();
    }
    sets.stable_sort_by(Ord::cmp);
    sets.dedup();
    sets
}

/// The sets of `k` places, `step` apart, on a circle of `n`.
pub(super) fn arcs(n: usize, k: usize, step: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..n).map(move |first| (0..k.min(n)).map(|place| (first + place * (step % n)) % n).collect())
}

/// Calls `visit` once for each row that a move can leave.
pub(super) fn for_each_option(
    sets: &Sets,
    at: &[u64],
    meter: &Meter,
    mut visit: impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    for (number, set) in sets.iter().enumerate() {
        let mut row = Words::from_slice(at);
        while let Some(place) = set.iter().position(|&index| row[index] > 0) {
            meter.tick(1 + number as u64)?;
            row[set[place]] -= 1;
            set[..place].iter().for_each(|&index| row[index] = at[index]);
            let changed = || set.iter().filter(|&&index| row[index] != at[index]);
            if !sets[..number].iter().any(|other| changed().all(|index| other.contains(index))) {
                visit(&row)?;
            }
        }
    }
    Ok(())
}

/// Solves the run in which the first heap takes the sizes `first` and the others are those of `row`.
pub(super) fn solve_run(
    sets: &Sets,
    tuples: &Tuples,
    row: &[u64],
    first: Range<u64>,
    out: &mut SlabSink<'_>,
) -> Result<()> {
    const WHAT: &str = "the moves of a row";
    let mut shifts = MeteredVec::new(out.meter(), WHAT);
    let mut distances = MeteredVec::new(out.meter(), WHAT);
    let len = first.end - first.start;
    for set in sets {
        distances.truncate(0);
        distances.push(0)?;
        for &index in set.iter().filter(|&&index| index > 0) {
            let (count, stride) = (distances.len(), tuples.term(index, 1));
            for amount in 1..=row[index] {
                (0..count).try_for_each(|i| distances.push(distances[i] + amount * stride))?;
            }
        }
        for amount in 0..if set[0] == 0 { first.end } else { 1 } {
            let places = amount.saturating_sub(first.start)..len;
            for distance in &distances[usize::from(amount == 0)..] {
                shifts.push(Shift::new(places.clone(), distance + amount))?;
            }
        }
    }
    out.run(len, &shifts)
}
