//! Two heaps whose moves are all the multiples of some vectors.
//!
//! The options of a cell are the earlier cells of its lines. So each line keeps the set of values
//! on it, and a cell costs a few words in place of all its moves. After a stop the sets are rebuilt
//! from the solved cells, at one bit for each line through them.

use super::Tuples;
use crate::budget::MeteredVec;
use crate::engine::dense::{Kind, Shift, SlabSink};
use crate::{Error, Result};

/// The lines along one vector that cross the present row.
struct Pencil {
    p: usize,
    q: usize,
    /// Each line has a slot of the same number of words, which a new line takes over when it ends.
    sets: MeteredVec<u64>,
}

impl Pencil {
    /// The slot of the first cell of row `y`, and the slots through which the row then cycles.
    fn row(&self, y: usize, width: usize) -> (usize, std::ops::Range<usize>) {
        let Some(step) = y.checked_div(self.q) else { return (0, 0..self.p) };
        let first = y % self.q * width;
        let turn = (step as u128 * self.p as u128 % width as u128) as usize;
        (first + (width - turn) % width, first..first + width)
    }
}

/// Solves a whole box of two heaps, as one slab. No vector may be zero.
pub(crate) fn sweep_lines(
    vectors: &[[u64; 2]],
    tuples: &Tuples,
    out: &mut SlabSink<'_>,
) -> Result<()> {
    let &[right, top] = tuples.bounds() else { unreachable!("the game checks for two heaps") };
    let vectors: Vec<_> =
        vectors.iter().copied().filter(|&[p, q]| p <= right && q <= top).collect();
    let words = match out.kind {
        Kind::Outcome => 1,
        Kind::Nimber => vectors.iter().map(|&v| reach(v, right, top)).sum::<u64>() / 64 + 1,
        Kind::Remoteness => return sweep_moves(&vectors, tuples, out),
    };
    let pencils = vectors.iter().map(|&[p, q]| {
        let slots = if q == 0 { p } else { q * (right + 1) };
        let sets = MeteredVec::filled(out.meter(), "the lines", slots.saturating_mul(words), 0)?;
        Ok(Pencil { p: p as usize, q: q as usize, sets })
    });
    let mut pencils = pencils.collect::<Result<Vec<_>>>()?;
    (0..=top as usize)
        .try_for_each(|y| sweep_row(&mut pencils, y, right as usize + 1, words as usize, out))
}

fn sweep_row(
    pencils: &mut [Pencil],
    y: usize,
    width: usize,
    words: usize,
    out: &mut SlabSink<'_>,
) -> Result<()> {
    let mut lines: Vec<_> =
        pencils.iter_mut().map(|pencil| (pencil.row(y, width), pencil)).collect();
    for x in 0..width {
        let mut has_move = false;
        for ((slot, _), pencil) in &mut lines {
            if x < pencil.p || y < pencil.q {
                pencil.sets[*slot * words..][..words].fill(0);
            } else {
                has_move = true;
            }
        }
        let used = |word| lines.iter().fold(0, |all, ((s, _), p)| all | p.sets[s * words + word]);
        let value = out.known().map(|value| value as usize).unwrap_or_else(|| {
            let free = (0..words).map(|word| (word, used(word))).find(|&(_, set)| set != u64::MAX);
            let mex = free.map_or(0, |(word, set)| 64 * word + set.trailing_ones() as usize);
            let value = if has_move { mex } else { out.is_misere.into() };
            if out.kind == Kind::Outcome { value.min(1) } else { value }
        });
        if value / 64 >= words {
            return Err(Error::invalid_input(
                "the checkpoint holds a value that the game cannot have",
            ));
        }
        for ((slot, cycle), pencil) in &mut lines {
            pencil.sets[*slot * words + value / 64] |= 1 << (value % 64);
            *slot = if *slot + 1 == cycle.end { cycle.start } else { *slot + 1 };
        }
        out.solved(value as u64, (lines.len() * words) as u64)?;
    }
    Ok(())
}

/// How many multiples of a vector fit into `(x, y)`.
pub(crate) fn reach([p, q]: [u64; 2], x: u64, y: u64) -> u64 {
    x.checked_div(p).unwrap_or(u64::MAX).min(y.checked_div(q).unwrap_or(u64::MAX))
}

fn sweep_moves(vectors: &[[u64; 2]], tuples: &Tuples, out: &mut SlabSink<'_>) -> Result<()> {
    let mut shifts = MeteredVec::new(out.meter(), "the moves of a row");
    tuples.for_each_row(0..tuples.size(), |row, len| {
        if out.skip_solved(len)? {
            return Ok(());
        }
        shifts.truncate(0);
        for &[p, q] in vectors {
            for t in 1..=reach([p, q], len - 1, row[1]) {
                shifts.push(Shift::new(t * p..len, t * (p + q * len)))?;
            }
        }
        out.run(len, &shifts)
    })
}
