//! Questions about a whole box of positions of a [`VectorGame`].

use std::cell::RefCell;
use std::cmp::Reverse;
use std::fmt;

use super::VectorGame;
use super::frame::{Frame, Row};
use crate::budget::MeteredVec;
use crate::engine::Context;
use crate::kit::heap::NimberList;
use crate::sort::StableSort;
use crate::structures::Bits;
use crate::{Result, Solver};

/// A mirror image is read this many columns at a time, as each row of them is a miss of the cache.
const STRIP: usize = 32;

/// The nimbers of a box of positions: what [`Solver::nimber_table`] returns.
pub struct NimberTable<const N: usize> {
    corner: [u64; N],
    /// The first heap changes fastest.
    nimbers: NimberList,
}

impl<const N: usize> NimberTable<N> {
    /// The nimber of a position, unless it lies outside the box.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let table = Solver::new(VectorGame::new().rays([[1, 0], [0, 1], [1, 1]])).nimber_table([5, 5])?;
    /// assert_eq!((table.get([3, 5]), table.get([3, 6])), (Some(0), None));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[inline]
    pub fn get(&self, at: [u64; N]) -> Option<u64> {
        let digit = |index: u64, (&size, &most): (&u64, &u64)| {
            (size <= most).then(|| index * (most + 1) + size)
        };
        let index = at.iter().zip(&self.corner).rev().try_fold(0, digit)?;
        Some(self.nimbers.get(index as usize).into())
    }

    /// Each position with its nimber. The first heap changes fastest.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let table = Solver::new(VectorGame::new().steps([[1, 1]])).nimber_table([1, 1])?;
    /// assert!(table.iter().eq([([0, 0], 0), ([1, 0], 0), ([0, 1], 0), ([1, 1], 1)]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = ([u64; N], u64)> {
        let mut next = [0; N];
        self.nimbers().map(move |nimber| {
            let at = next;
            for (size, &most) in next.iter_mut().zip(&self.corner) {
                *size = if *size < most { *size + 1 } else { 0 };
                if *size > 0 {
                    break;
                }
            }
            (at, nimber)
        })
    }

    /// The nimbers alone, in the same order.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// // The corner of Wythoff's table.
    /// let table = Solver::new(VectorGame::new().rays([[1, 0], [0, 1], [1, 1]])).nimber_table([2, 2])?;
    /// assert!(table.nimbers().eq([0, 1, 2, 1, 2, 0, 2, 0, 1]));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn nimbers(&self) -> impl Iterator<Item = u64> {
        self.nimbers.iter().map(u64::from)
    }
}

impl<const N: usize> fmt::Debug for NimberTable<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NimberTable").field("corner", &self.corner).finish_non_exhaustive()
    }
}

/// The cells of a row that lie under a corner.
fn cells_under(corner: &[u64], row: &Row) -> std::ops::Range<usize> {
    let mut cells = 0..row.len;
    for (heap, (&size, &most)) in row.first.iter().zip(corner).enumerate() {
        match row.step(heap) {
            0 if size > most => return 0..0,
            0 => {}
            1 => cells.end = cells.end.min(most as usize + 1),
            _ => cells.start = size.saturating_sub(most) as usize,
        }
    }
    cells.start.min(cells.end)..cells.end
}

fn nimbers_under(game: &VectorGame, corner: &[u64], cx: &Context) -> Result<NimberList> {
    game.check_heaps(corner.len())?;
    let frame =
        Frame::new(game, corner, Vec::from_iter(0..corner.len()), cx.convention, &cx.meter)?;
    let len = corner.iter().map(|size| size + 1).product();
    let mut all = NimberList::new(&cx.meter);
    all.reserve_for(len, frame.most)?;
    if !game.adds() {
        let (is_mirrored, width) = (frame.is_mirrored(corner)?, frame.width);
        let strip = MeteredVec::filled(
            &cx.meter,
            "a strip",
            (usize::from(is_mirrored) * STRIP * width) as u64,
            0,
        )?;
        let (all, strip) = (RefCell::new(all), RefCell::new(strip));
        let mirror = |row: &Row, cells: &mut [u32]| {
            let (all, mut strip, y) = (all.borrow(), strip.borrow_mut(), cells.len());
            let (first, square) = (y - y % STRIP, (row.index - y) * width);
            let image = |x: usize, y: usize| all.get(square + x * width + y);
            if y == first {
                for x in 0..y {
                    (0..STRIP.min(width - y))
                        .for_each(|at| strip[at * width + x] = image(x, y + at));
                }
            }
            cells[..first].copy_from_slice(&strip[y % STRIP * width..][..first]);
            (first..y).for_each(|x| cells[x] = image(x, y));
        };
        let mirror = is_mirrored.then_some(&mirror as _);
        frame.nimbers(mirror, &mut |_, nimbers| all.borrow_mut().extend(nimbers).map(drop))?;
        return Ok(all.into_inner());
    }
    (0..len).try_for_each(|_| all.push(0))?;
    frame.nimbers(None, &mut |row, nimbers| {
        for x in cells_under(corner, row) {
            let index =
                (0..corner.len()).rfold(0, |sum, it| sum * (corner[it] + 1) + row.heap(it, x));
            all.set(index as usize, nimbers[x]);
        }
        Ok(())
    })?;
    Ok(all)
}

fn rows_of_outcomes(
    game: &VectorGame,
    corner: &[u64],
    cx: &Context,
    visit: &mut dyn FnMut(&Row, &[u64]) -> Result<()>,
) -> Result<()> {
    game.check_heaps(corner.len())?;
    // Long rows are fast, and the rows within reach are fewest if the last axis is long too.
    let mut axes = Vec::from_iter(0..corner.len());
    axes.stable_sort_by_key(|&heap| Reverse(corner[heap]));
    axes[1..].reverse();
    Frame::new(game, corner, axes, cx.convention, &cx.meter)?.outcomes(visit)
}

/// # Boxes of a [`VectorGame`]
///
/// These questions keep nothing for the next one, nor for a checkpoint.
impl Solver<VectorGame> {
    /// The nimbers of the positions in which each heap is at most the one in `corner`.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let table = Solver::new(VectorGame::new().rays([[1, 0], [0, 1]])).nimber_table([9, 9])?;
    /// assert!(table.iter().all(|([x, y], nimber)| nimber == x ^ y));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn nimber_table<const N: usize>(&mut self, corner: [u64; N]) -> Result<NimberTable<N>> {
        let nimbers = self.call(|_, game, cx| nimbers_under(game, &corner, cx))?;
        Ok(NimberTable { corner, nimbers: nimbers.uncharged() })
    }

    /// Shows `visit` each P-position in which each heap is at most the one in `corner`, in some order.
    ///
    /// Only the rows within reach of a move are kept, so the box may be far larger than the memory.
    ///
    /// ```
    /// # use grundy::{Solver, heap::VectorGame};
    /// let mut wythoff = Solver::new(VectorGame::new().rays([[1, 0], [0, 1], [1, 1]]));
    /// let mut pairs = Vec::new();
    /// wythoff.for_each_p_position([5, 10], |[x, y]| pairs.extend((x <= y).then_some((x, y))))?;
    /// assert_eq!(pairs, [(0, 0), (1, 2), (3, 5), (4, 7)]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn for_each_p_position<const N: usize>(
        &mut self,
        corner: [u64; N],
        mut visit: impl FnMut([u64; N]),
    ) -> Result<()> {
        self.call(|_, game, cx| {
            let adds = game.adds();
            rows_of_outcomes(game, &corner, cx, &mut |row, is_p| {
                let cells = if adds { cells_under(&corner, row) } else { 0..row.len };
                for (word, bits) in is_p.iter().enumerate().filter(|(_, bits)| **bits != 0) {
                    let found =
                        bits.members().map(|bit| 64 * word + bit).filter(|x| cells.contains(x));
                    found.for_each(|x| visit(std::array::from_fn(|heap| row.heap(heap, x))));
                }
                Ok(())
            })
        })
    }
}
