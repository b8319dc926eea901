//! Ranks for the diagrams inside a given one.

use std::ops::Range;

use super::{Chomp, Diagram};
use crate::engine::dense::{Order, Tuples};
use crate::{Ranking, Result, Sweep};

/// Diagrams as increasing tuples, the top row last. Rank 0 is the empty tuple, which no move reaches.
pub(super) struct Diagrams(Tuples);

/// The rank of a diagram or its transpose among tuples.
fn rank(tuples: &Tuples, at: &Diagram) -> Option<u64> {
    let rank = |at: &Diagram| tuples.rank(&at.padded(tuples.bounds().len())?);
    rank(at).or_else(|| rank(&at.transposed()))
}

impl Diagrams {
    pub fn covering(at: &Diagram, last: Option<&Self>) -> Option<Self> {
        let rows = at.widest().ok()?;
        Some(Self(match last.filter(|last| last.0.bounds().len() == rows.len()) {
            Some(last) => last.0.grown(&rows),
            None => Tuples::new(Order::Increasing, rows),
        }))
    }
}

impl Ranking<Chomp> for Diagrams {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn rank(&self, _: &Chomp, at: &Diagram) -> Option<u64> {
        rank(&self.0, at)
    }

    fn position(&self, _: &Chomp, rank: u64) -> Diagram {
        Diagram::new(self.0.tuple(rank.max(1)).into_iter().rev())
            .expect("the tuple is sorted and has a cell")
    }

    /// A bite lowers the rank by what it cuts from its own row, and by what the bite just under it would.
    fn sweep(&self, _: &Chomp, slab: Range<u64>, out: &mut Sweep<'_>) -> Result<()> {
        let bounds = self.0.bounds();
        let terms: Vec<Vec<u64>> = (0..bounds.len())
            .map(|row| (0..=bounds[row]).map(|n| self.0.term(row, n)).collect())
            .collect();
        let mut falls = vec![0; bounds.iter().sum::<u64>() as usize];
        self.0.for_each(slab, |rows| {
            let (mut start, mut below) = (0, 0);
            for (&length, terms) in rows.iter().zip(&terms) {
                let (length, own) = (length as usize, terms[length as usize]);
                let (done, next) = falls.split_at_mut(start);
                let (shared, alone) = next[..length].split_at_mut(below);
                for ((fall, lower), left) in
                    shared.iter_mut().zip(&done[start - below..]).zip(terms)
                {
                    *fall = lower + own - left;
                }
                alone.iter_mut().zip(&terms[below..]).for_each(|(fall, left)| *fall = own - left);
                (start, below) = (start + length, length);
            }
            // The first bite of the top row would take the poisoned cell.
            let (rank, poison) = (out.next_rank(), start - below);
            falls[poison] = falls[start.max(1) - 1];
            out.position(falls[..start - usize::from(below > 0)].iter().map(|fall| rank - fall))
        })
    }

    fn slab_end(&self, start: u64) -> u64 {
        self.0.slab_end(start)
    }
}
