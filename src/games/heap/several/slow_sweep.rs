//! The options of the slow games, as differences of rank.
//!
//! Of equal heaps the first ones are lowered, which keeps a row sorted. The ways to choose among the
//! heaps from each index on are kept, and made again only when one of those heaps changes.

use std::ops::Range;

use super::SlowNim;
use crate::Result;
use crate::budget::MeteredVec;
use crate::engine::dense::{Shift, SlabSink};
use crate::kit::vector::Tuples;

const WHAT: &str = "the moves of a row";

/// Some of the heaps from a certain index on.
#[derive(Clone, Copy)]
struct Choice {
    distance: u64,
    count: u32,
    has_first: bool,
}

pub(super) fn sweep(
    game: &SlowNim,
    tuples: &Tuples,
    slab: Range<u64>,
    out: &mut SlabSink<'_>,
) -> Result<()> {
    let n = tuples.bounds().len();
    let counts = game.counts(n);
    let is_allowed: Vec<_> = (0..=n + 1).map(|count| counts.contains(&count)).collect();
    let (least, most) = (game.least_count(), counts.last().copied().unwrap_or(0));
    let mut levels: Vec<_> = (0..=n).map(|_| MeteredVec::new(out.meter(), WHAT)).collect();
    levels[n].push(Choice { distance: 0, count: 0, has_first: false })?;
    let mut shifts = MeteredVec::new(out.meter(), WHAT);
    let mut last = vec![u64::MAX; n + 1];
    tuples.for_each_row(slab, |row, len| {
        if out.skip_solved(len)? {
            return Ok(());
        }
        let changed = (1..n).rfind(|&index| row[index] != last[index]).unwrap_or(0);
        for index in (1..=changed).rev() {
            let size = row[index];
            last[index] = size;
            let step = tuples.term(index, size) - tuples.term(index, size.saturating_sub(1));
            let (lower, higher) = levels.split_at_mut(index + 1);
            let level = &mut lower[index];
            level.truncate(0);
            for &Choice { distance, count, has_first } in higher[0].iter() {
                if (!has_first || size < last[index + 1]) && count as usize + index >= least {
                    level.push(Choice { distance, count, has_first: false })?;
                }
                if size > 0 && (count as usize) < most {
                    let (distance, count) = (distance + step, count + 1);
                    level.push(Choice { distance, count, has_first: true })?;
                }
            }
        }
        shifts.truncate(0);
        for &Choice { distance, count, has_first } in levels[1].iter() {
            if is_allowed[count as usize] {
                shifts.push(Shift::new(0..if has_first { last[1] } else { len }, distance))?;
            }
            if is_allowed[count as usize + 1] {
                shifts.push(Shift::new(1..len, distance + 1))?;
            }
        }
        out.run(len, &shifts)
    })
}
