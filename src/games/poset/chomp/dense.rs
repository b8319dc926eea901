//! Ranks for the diagrams inside a given one.

use std::ops::Range;

use super::{Chomp, YoungDiagram};
use crate::kit::vector::{Order, Tuples, sweep_diagrams};
use crate::plan::{MeteredVec, Sieve, SlabSink};
use crate::{Ranking, Result};

const WHAT: &str = "the bites of a diagram";
/// From this many columns for each row on, sets of nimbers cost less than the bites one by one.
const LONG_ROWS: u64 = 8;
/// A smaller slab would not repay the lists that it begins with.
const LEAST_SLAB: u64 = 1 << 13;

/// Diagrams as increasing tuples, the top row last. Rank 0 is the empty tuple, which no move reaches.
pub(super) struct Diagrams(Tuples);

/// The rank of a diagram or its transpose among tuples.
pub(super) fn rank(tuples: &Tuples, at: &YoungDiagram) -> Option<u64> {
    let rank = |at: &YoungDiagram| tuples.rank(&at.padded(tuples.bounds().len())?);
    rank(at).or_else(|| rank(&at.transposed()))
}

impl Diagrams {
    pub fn covering(at: &YoungDiagram, last: Option<&Self>) -> Option<Self> {
        let rows = at.widest().ok()?;
        Some(Self(match last.filter(|last| last.0.bounds().len() == rows.len()) {
            Some(last) => last.0.grown(&rows),
            None => Tuples::new(Order::Increasing, rows),
        }))
    }

    pub fn sieve(&self, _: &Chomp, out: &mut Sieve<'_>) -> Result<()> {
        super::backwards::sieve(&self.0, out)
    }

    fn has_long_rows(&self) -> bool {
        let bounds = self.0.bounds();
        bounds[bounds.len() - 1] >= LONG_ROWS * bounds.len() as u64
    }
}

impl Ranking<Chomp> for Diagrams {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn rank(&self, _: &Chomp, at: &YoungDiagram) -> Option<u64> {
        rank(&self.0, at)
    }

    fn position(&self, _: &Chomp, rank: u64) -> YoungDiagram {
        YoungDiagram::new(self.0.tuple(rank.max(1)).into_iter().rev())
            .expect("the tuple is sorted and has a cell")
    }

    /// A bite lowers the rank by an amount that depends only on the rows that reach its column. Those
    /// amounts are listed column by column from the right. From one diagram to the next, the lowest
    /// row with a cell is the highest to have changed, so only the columns that it reaches are redone.
    fn fill_slab(&self, _: &Chomp, slab: Range<u64>, out: &mut SlabSink<'_>) -> Result<()> {
        if self.has_long_rows() && sweep_diagrams(&self.0, out)? {
            return Ok(());
        }
        let bounds = self.0.bounds();
        let (height, width) = (bounds.len(), bounds[bounds.len() - 1]);
        let term = |index: u64| {
            let row = index as usize % height;
            self.0.term(row, bounds[row].min(index / height as u64))
        };
        let mut terms = MeteredVec::new(out.meter(), WHAT);
        (0..(width + 1) * height as u64).try_for_each(|index| terms.push(term(index)))?;
        let mut falls = MeteredVec::filled(out.meter(), WHAT, bounds.iter().sum(), 0)?;
        let mut ends = MeteredVec::filled(out.meter(), WHAT, width + 1, 0)?;
        let (mut own, mut stale) = (vec![0; height], height);
        self.0.for_each(slab, |rows| {
            // The first diagram of a slab has all its rows to list, from the top down.
            let lowest = rows.iter().position(|&length| length > 0).unwrap_or(0);
            let mut end = 0;
            for row in (lowest..std::mem::take(&mut stale).max(lowest + 1)).rev() {
                let length = rows[row] as usize;
                own[row] = terms[length * height + row];
                end = ends[length];
                for column in (0..length).rev() {
                    let left = &terms[column * height..][row..height];
                    let mut fall = 0;
                    for ((slot, own), left) in falls[end..].iter_mut().zip(&own[row..]).zip(left) {
                        fall += own - left;
                        *slot = fall;
                    }
                    end += left.len();
                    ends[column] = end;
                }
            }
            let rank = out.next_rank();
            // The last bite would take the poisoned cell.
            out.position(falls[..end.saturating_sub(1)].iter().map(|fall| rank - fall))
        })
    }

    /// Half of all diagrams may share their top row, so slabs are cut by the top few.
    fn slab_end(&self, start: u64) -> u64 {
        let bounds = self.0.bounds();
        if self.has_long_rows() || self.size() - start <= LEAST_SLAB {
            return self.size();
        }
        let mut last = self.0.tuple(start + LEAST_SLAB);
        let fixed = bounds.len() - bounds.len().div_ceil(4);
        (0..fixed).for_each(|row| last[row] = bounds[row].min(last[fixed]));
        self.0.rank(&last).map_or(self.size(), |rank| rank + 1)
    }
}
