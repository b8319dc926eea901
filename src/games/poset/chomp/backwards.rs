//! Bites taken back, for the sieve.
//!
//! The diagrams that agree from the top row down to some row are a *block* of ranks, in the order of
//! the shapes under that row. A bite there at the last cell leads from one block to the one before,
//! and cuts back the rows under it that were as long. So each row keeps a bit for each shape under it:
//! whether some bite in the row wins. As the row grows, those bits mark its next block.
//!
//! With a row of 2 over two more, the shapes are 00, 10, 11, 20, 21 and 22. When it grows to 3, the new
//! shapes 30, 31, 32 and 33 are bitten to 20, 21, 22 and 22, and take over their bits.

use crate::Result;
use crate::kit::vector::{Order, Tuples};
use crate::plan::{Meter, MeteredVec, Sieve};

const WHAT: &str = "the winning bites of each row";
/// In a block of at most this many diagrams, each P-position marks the others from a list.
const SMALL: usize = 512;

struct Row {
    /// The rank at which each length begins, and then their end.
    starts: Vec<u64>,
    /// For each of the first shapes from this row down, the later ones that can be bitten to it.
    parents: MeteredVec<[u64; SMALL / 64]>,
    /// A bit for each shape under the row.
    wins: MeteredVec<u64>,
}

/// Sieves the diagrams under the bounds, which go from the lowest row up.
pub(super) fn sieve(diagrams: &Tuples, out: &mut Sieve<'_>) -> Result<()> {
    let bounds = diagrams.bounds();
    let rows = (1..=bounds.len()).map(|height| Row::new(&bounds[..height], out.meter()));
    let mut rows = rows.collect::<Result<Vec<_>>>()?;
    // Whoever eats the poisoned cell has lost.
    out.mark(0)?;
    sieve_block(&mut rows, 0, usize::MAX, out)
}

impl Row {
    fn new(bounds: &[u64], meter: &Meter) -> Result<Self> {
        let (shapes, top) = (Tuples::new(Order::Increasing, bounds.to_vec()), bounds.len() - 1);
        let starts = Vec::from_iter((0..=bounds[top] + 1).map(|length| shapes.term(top, length)));
        let under = shapes.size() - shapes.term(top, bounds[top]);
        let wins = MeteredVec::filled(meter, WHAT, under / 64 + 2, 0)?;
        let count = shapes.size().min(SMALL as u64);
        let mut parents = MeteredVec::filled(meter, WHAT, count, [0; SMALL / 64])?;
        for rank in 0..count {
            let shape = shapes.tuple(rank);
            for column in 0..shape[top] {
                let mut option = rank;
                for (row, &length) in shape.iter().enumerate().filter(|it| *it.1 > column) {
                    option -= shapes.term(row, length) - shapes.term(row, column);
                    let later = (rank - option - 1) as usize;
                    parents[option as usize][later / 64] |= 1 << (later % 64);
                }
            }
        }
        Ok(Self { starts, parents, wins })
    }
}

/// Sieves the block that begins at `base`, in which only `rows` vary, each up to `most` cells.
fn sieve_block(rows: &mut [Row], base: u64, most: usize, out: &mut Sieve<'_>) -> Result<()> {
    let Some((row, under)) = rows.split_last_mut() else { return out.next_p(base + 1).map(drop) };
    let most = most.min(row.starts.len() - 2);
    let end = base + row.starts[most + 1];
    if out.skip_solved(end) {
        return Ok(());
    }
    if end - base <= SMALL as u64 {
        while let Some(rank) = out.next_p(end)? {
            out.mark_bits(rank + 1..end, &row.parents[(rank - base) as usize])?;
        }
        return Ok(());
    }
    row.wins[0] = 0;
    for length in 0..=most {
        let block = base + row.starts[length]..base + row.starts[length + 1];
        if length > 0 {
            let old = row.starts[length] - row.starts[length - 1];
            // First the shapes in which one row has the new length, then two, and so on.
            let mut end = old;
            for lower in under.iter().rev().take_while(|it| length + 1 < it.starts.len()) {
                let count = lower.starts[length] - lower.starts[length - 1];
                append(&mut row.wins, old - count, count, end);
                end += count;
            }
            out.mark_bits(block.clone(), &row.wins)?;
        }
        sieve_block(under, block.start, length, out)?;
        if length < most {
            out.add_p_bits(block, &mut row.wins)?;
        }
    }
    Ok(())
}

/// Copies `count` bits to `end`. The rest of the word of `end` must be clear, and is so at the new end.
#[inline]
fn append(words: &mut [u64], from: u64, count: u64, end: u64) {
    let (source, target) = ((from / 64) as usize, (end / 64) as usize);
    for index in 0..count.div_ceil(64) as usize {
        let pair = u128::from(words[source + index + 1]) << 64 | u128::from(words[source + index]);
        let spare = (64 * (index as u64 + 1)).saturating_sub(count);
        let bits = u128::from((pair >> (from % 64)) as u64 & u64::MAX >> spare) << (end % 64);
        words[target + index] |= bits as u64;
        words[target + index + 1] = (bits >> 64) as u64;
    }
}
