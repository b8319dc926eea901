//! Games in which a move takes one token from each of some heaps, on a table of sorted rows.
//!
//! Of equal heaps the first ones are lowered, which keeps a row sorted. The ways to choose among the
//! heaps from each index on are kept, and made again only when one of those heaps changes.
//!
//! So 3 3 5 may become 2 3 5, and never 3 2 5. A choice of the last two heaps serves all the rows that end in
//! 3 5, and lowers each of their ranks by the same *distance*.

use std::ops::Range;

use super::{Tuples, VectorGame};
use crate::Result;
use crate::budget::MeteredVec;
use crate::engine::dense::{Shift, SlabSink};
use crate::structures::cut_to_height;

const WHAT: &str = "the moves of a row";

/// Some of the heaps from a certain index on.
#[derive(Clone, Copy)]
struct Choice {
    distance: u64,
    count: u32,
    has_first: bool,
}

/// The numbers of heaps that a move may lower, in increasing order. There is at least one.
pub(super) struct Slow(Vec<usize>);

impl Slow {
    /// For a game on heaps in any order.
    pub(super) fn of(game: &VectorGame) -> Option<Self> {
        let counts = game.stated.iter().map(|cone| {
            let entries = &cone.firsts[0].0;
            (cone.directions.is_empty() && entries.iter().all(|entry| entry.1 == 1))
                .then_some(entries.len())
        });
        let mut counts = counts.collect::<Option<Vec<_>>>().filter(|counts| !counts.is_empty())?;
        counts.sort_unstable();
        Some(Self(counts))
    }

    pub(super) fn cut(&self, sorted: &mut [u64]) {
        cut_to_height(sorted, self.0[0]);
    }

    pub(super) fn sweep(
        &self,
        tuples: &Tuples,
        slab: Range<u64>,
        out: &mut SlabSink<'_>,
    ) -> Result<()> {
        let (n, Self(counts)) = (tuples.bounds().len(), self);
        let is_allowed: Vec<_> = (0..=n + 1).map(|count| counts.contains(&count)).collect();
        let (least, most) = (counts[0], counts[counts.len() - 1]);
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
}
