//! How hard a region of an impartial game is to solve. This orders the moves of the search.
//!
//! Work grows exponentially with cells and the edges between them, and more slowly where those fill squares. It
//! shrinks with each straight line along which the region is nearly cut into large halves. So the search builds walls
//! across the board: in Cram on 3x8, a domino in the middle leaves a neck of one cell, and comes first.
//!
//! The weights are in 128ths of a doubling. They were fitted on Cram, trominoes and impartial Clobber.

use super::frame::{Frame, Word};

const CELL_OR_EDGE: i32 = 26;
const SQUARE: i32 = -22;
/// For each move, where the cells alone do not tell how many there are.
const MOVE: i32 = 12;
/// A line counts for more with each cell on its smaller side, and for less with each edge across it.
const CELL_CUT_OFF: i32 = 26;
const EDGE_ACROSS: i32 = -120;
/// What a region counts for that no line comes near to cutting.
const NO_CUT: i32 = -10 * 128;
/// Keeps the efforts of small regions apart once they are rounded.
const SCALE: i32 = 12 * 128;

impl<W: Word> Frame<W> {
    /// For a region that touches the first row and the first column.
    #[inline(always)]
    pub fn effort(&self, cells: W, moves: u32) -> u64 {
        // The upper cell of each edge down, and the left cell of each edge along a row.
        let [_, along, _, down] = self.sides(cells).map(|side| side & cells);
        let row = self.width % 16;
        let [count, edges_down, edges_along, squares] =
            [cells, down, along, along & along >> row].map(|set| set.count_ones() as i32);
        let size = CELL_OR_EDGE * (count + edges_down + edges_along)
            + SQUARE * squares
            + MOVE * moves.min(256) as i32;
        let in_row = |set: W| (set.as_() & ((1 << row) - 1)).count_ones();
        let mut sum = power_of_two(NO_CUT) + cuts(cells, down, row, in_row);
        // A line along a long region crosses too many edges to count.
        if self.last_row(cells) < self.width + 2 {
            sum += cuts(cells, along, 1, |set| (set & self.first_column).count_ones());
        }
        (power_of_two(size + SCALE) / sum) as u64
    }
}

/// The sum over the lines between two rows, or two columns. Those are `step` bits apart, and `in_first` counts the
/// members of a set in the first of them.
#[inline(always)]
fn cuts<W: Word>(mut cells: W, mut edges: W, step: usize, in_first: impl Fn(W) -> u32) -> f32 {
    let (count, mut before, mut sum) = (cells.count_ones(), in_first(cells), 0.0);
    while before < count {
        let cut_off = before.min(count - before) as i32;
        sum += power_of_two(CELL_CUT_OFF * cut_off + EDGE_ACROSS * in_first(edges) as i32);
        (cells, edges) = (cells >> step, edges >> step);
        before += in_first(cells);
    }
    sum
}

/// Roughly 2 to the power of `exponent / 128`, the same on every machine.
#[inline(always)]
fn power_of_two(exponent: i32) -> f32 {
    // The high half of a float is its biased exponent over seven bits of fraction, which are taken as linear.
    f32::from_bits(((127 * 128 + exponent) as u32) << 16)
}
