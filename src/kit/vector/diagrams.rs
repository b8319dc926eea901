//! The kernel for Young diagrams with long rows, where a move shortens a row, and those under it to match.
//!
//! The moves in a row are the shortest one, and the moves in that row of the diagram that it leaves. So each
//! row keeps, for each shape of the rows under it, the set of nimbers that its moves lead to. A diagram takes
//! the mex of one set a row, and adds its own nimber to them, for when that row is one longer.
//!
//! With rows 3 and 3, say, the top row's set for a lower row of 3 then serves 4 and 3. It also starts the set
//! for 4 and 4, as a move in the top row cuts that lower row back.

use fearless_simd::{Level, dispatch};

use super::Tuples;
use crate::engine::dense::{Kind, SlabSink};
use crate::structures::{Mex, ValueSets};
use crate::{ErrorKind, Result};

/// Fills the whole table of these increasing tuples, unless it is for remoteness or the sets do not fit
/// in memory, and says whether it did. No move may take the last cell.
pub(crate) fn sweep_diagrams(diagrams: &Tuples, out: &mut SlabSink<'_>) -> Result<bool> {
    if out.kind == Kind::Remoteness {
        return Ok(false);
    }
    let bounds = diagrams.bounds();
    // The first slot of each row. The lowest has one set, and any other one for each shape under it.
    let mut bases = vec![0, 1];
    for row in 1..bounds.len() {
        bases.push(bases[row] + diagrams.term(row - 1, bounds[row - 1] + 1) as usize);
    }
    let last = if out.kind == Kind::Outcome { 1 } else { u32::MAX };
    let most = bounds.iter().sum::<u64>().min(last.into());
    let mut sets = match ValueSets::new(bases[bounds.len()], most, out.meter()) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => return Ok(false),
        sets => sets?,
    };
    dispatch!(Level::new(), simd => sweep(simd, diagrams, &bases, &mut sets, last, out))?;
    Ok(true)
}

/// Nimbers above `last` count as `last`.
#[inline(always)]
fn sweep(
    mex: impl Mex<8>,
    diagrams: &Tuples,
    bases: &[usize],
    sets: &mut ValueSets<8>,
    last: u32,
    out: &mut SlabSink<'_>,
) -> Result<()> {
    let (bounds, mut sets) = (diagrams.bounds(), sets.view());
    let mut slots = vec![0; bounds.len()];
    diagrams.for_each_row(
        0..diagrams.size(),
        #[inline(always)]
        |rows, len| {
            // The lowest row adds its length to the rank of each shape that it is in.
            let mut under = 0;
            for row in 1..rows.len() {
                slots[row] = bases[row] + under;
                under += diagrams.term(row, rows[row]) as usize;
            }
            let empty = rows.iter().take_while(|&&length| length == 0).count();
            slots[..empty].iter().for_each(|&slot| sets.clear(slot));
            for lowest in 0..len {
                rows[0] = lowest;
                let rank = out.next_rank();
                // Rank 0 has no cell, and rank 1 no move.
                let nimber = match rank {
                    0 | 1 => u32::from(out.is_misere),
                    _ => mex.mex(&sets, &slots, &[]).min(last),
                };
                out.solved(nimber.into(), (rows.len() + nimber as usize / 64) as u64)?;
                for (row, &slot) in slots.iter().enumerate() {
                    if rank > 0 {
                        sets.insert(slot, nimber);
                    }
                    let (length, mut grown) = (rows[row], slot);
                    for under in
                        (0..row).rev().take_while(|&it| rows[it] == length && length < bounds[it])
                    {
                        grown += (diagrams.term(under, length + 1) - diagrams.term(under, length))
                            as usize;
                        sets.clear(grown);
                        sets.insert_all(grown, slot);
                    }
                }
                slots[1..].iter_mut().for_each(|slot| *slot += 1);
            }
            Ok(())
        },
    )
}
