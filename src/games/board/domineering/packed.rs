//! Domineering on a board that fits one word, row after row.

use std::ops::RangeInclusive;

use super::{Grid, Word};
use crate::plan::Forms;
use crate::{Citation, Moves, Partizan, Parts, Plan, Result, Ruleset, Side};

const SAFE_MOVES: Citation = Citation::ours(
    "A value lies between one player's safe dominoes and all that the other could fit",
);

/// A frame 2, 4 or 8 cells wide. A position is the set of free cells, and a move the two that it covers.
pub(super) struct Packed<W> {
    width: usize,
    /// Who plays along the columns of the frame. It is Right when boards are stored transposed.
    vertical: Side,
    /// Every cell but the last of each row.
    has_next: W,
    /// Exchanging these bits with those 1, 2 and 4 above them reverses each row...
    mirror: [W; 3],
    /// ...and with these, the order of the rows within each byte.
    flip: [W; 3],
    /// Exchanges at distances 7, 14 and 28 that transpose the first 8x8 cells.
    transpose: [W; 3],
}

impl<W: Word> Packed<W> {
    pub fn new(width: u32, vertical: Side) -> Self {
        let width = width as usize;
        let steps = |wanted: fn(usize, usize) -> bool| {
            [(1, 0x55), (2, 0x33), (4, 0x0f)]
                .map(|(step, byte)| W::repeat(if wanted(step, width) { byte } else { 0 }))
        };
        let cells = |is_in: &dyn Fn(usize) -> bool| W::of((0..W::CAPACITY).filter(|&at| is_in(at)));
        Self {
            width,
            vertical,
            has_next: cells(&|at| at % width != width - 1),
            mirror: steps(|step, width| step < width),
            flip: steps(|step, width| step >= width),
            transpose: [1, 2, 4]
                .map(|step| cells(&|at| at < 64 && at & step != 0 && (at / 8) & step == 0)),
        }
    }

    pub fn pack(&self, board: &Grid) -> Option<W> {
        let [height, width] = self.vertical.arrange(board.rows(), board.columns());
        (width <= self.width && height <= W::CAPACITY / self.width).then(|| {
            self.canonical(W::of(board.free_cells().map(|cell| {
                let [row, column] = self.vertical.arrange(cell.row(), cell.column());
                row * self.width + column
            })))
        })
    }

    pub fn unpack(&self, cells: &W) -> Option<Grid> {
        let cell = |at: usize| self.vertical.arrange(at / self.width, at % self.width).into();
        Some(Grid::around(cells.members().map(cell)))
    }

    /// The distance between the cells of a player's dominoes.
    #[inline]
    fn step(&self, side: Side) -> usize {
        if side == self.vertical { self.width } else { 1 }
    }

    /// The first cells of the dominoes that a player can put on these cells.
    #[inline]
    fn heads(&self, cells: W, side: Side) -> W {
        if side == self.vertical {
            cells & cells >> self.width
        } else {
            cells & cells >> 1 & self.has_next
        }
    }

    /// The cells that a player can cover.
    #[inline]
    fn reach(&self, cells: W, side: Side) -> W {
        let heads = self.heads(cells, side);
        heads | heads << self.step(side)
    }

    /// The first cells of a largest set of disjoint dominoes of one player.
    #[inline]
    fn packing(&self, cells: W, side: Side) -> W {
        let (mut heads, mut packing, step) = (self.heads(cells, side), W::zero(), self.step(side));
        while !heads.is_zero() {
            let first = heads & !(heads << step);
            packing = packing | first;
            heads = heads & !(first | first << step);
        }
        packing
    }

    /// How many moves a player can make if left alone, and how many whatever the opponent does.
    #[inline(always)]
    fn move_counts(&self, cells: W, side: Side) -> [i64; 2] {
        let (most, safe) =
            (self.packing(cells, side), self.packing(cells & !self.reach(cells, !side), side));
        [most.count_ones().into(), safe.count_ones().into()]
    }

    #[inline]
    fn dominoes(&self, heads: W, side: Side, out: &mut Moves<W>) -> Result<()> {
        let domino = W::one() | W::one() << self.step(side);
        out.extend(heads.members().map(|head| domino << head))
    }

    /// Moves the cells to the top row.
    #[inline]
    fn raised(&self, cells: W) -> W {
        cells >> (cells.trailing_zeros() as usize & !(self.width - 1))
    }
}

#[inline]
fn exchanged<W: Word>(cells: W, masks: &[W; 3], distance: usize) -> W {
    cells
        .exchange(masks[0], distance)
        .exchange(masks[1], 2 * distance)
        .exchange(masks[2], 4 * distance)
}

impl<W: Word> Ruleset for Packed<W> {
    type Position = W;
    type Move = W;

    fn moves(&self, &at: &W, out: &mut Moves<W>) -> Result<()> {
        Side::BOTH.into_iter().try_for_each(|side| self.dominoes(self.heads(at, side), side, out))
    }

    #[inline]
    fn play(&self, &at: &W, &domino: &W) -> W {
        at ^ domino
    }

    /// The least of the four mirror images, each moved to the corner.
    #[inline]
    fn canonical(&self, at: W) -> W {
        if at.is_zero() {
            return at;
        }
        let mut rows = at | at >> (W::CAPACITY / 2);
        for distance in [32, 16, 8, 4, 2] {
            if distance >= self.width {
                rows = rows | rows >> distance;
            }
        }
        let columns = (rows & W::max_value() >> (W::CAPACITY - self.width)).to_u8().unwrap_or(1);
        let plain = at >> columns.trailing_zeros() as usize;
        let mirrored =
            exchanged(at, &self.mirror, 1) >> (columns.leading_zeros() as usize + self.width - 8);
        let least = |cells: W| {
            self.raised(cells).min(self.raised(exchanged(cells.swap_bytes(), &self.flip, 1)))
        };
        least(plain).min(least(mirrored))
    }
}

impl<W: Word> Partizan for Packed<W> {
    const CLAIMS_ARE_TESTED: bool = true;

    #[inline]
    fn owner(&self, _: &W, &domino: &W) -> Side {
        if (domino & domino >> 1).is_zero() { self.vertical } else { !self.vertical }
    }

    #[inline]
    fn candidate_moves(&self, &at: &W, side: Side, out: &mut Moves<W>) -> Result<()> {
        self.dominoes(self.heads(at, side), side, out)
    }

    #[inline]
    fn split(&self, at: W, out: &mut Parts<W>) {
        let across = self.heads(at, !self.vertical);
        let mut rest = self.reach(at, self.vertical) | across | across << 1;
        while !rest.is_zero() {
            let mut region = rest & !(rest - W::one());
            loop {
                let sideways = (region & across) << 1 | region >> 1 & across;
                let grown =
                    region | sideways | (region << self.width | region >> self.width) & rest;
                if grown == region || grown == rest {
                    region = grown;
                    break;
                }
                region = grown;
            }
            out.push(self.canonical(region));
            rest = rest ^ region;
        }
    }

    #[inline]
    fn negative(&self, &at: &W) -> Option<W> {
        (self.width == 8 && (at >> 32 >> 32).is_zero())
            .then(|| self.canonical(exchanged(at, &self.transpose, 7)))
    }

    #[inline]
    fn known_bounds(&self, &at: &W) -> RangeInclusive<i64> {
        SAFE_MOVES.cite();
        let [most_left, safe_left] = self.move_counts(at, Side::Left);
        let [most_right, safe_right] = self.move_counts(at, Side::Right);
        safe_left - most_right..=most_left - safe_right
    }

    #[inline]
    fn effort(&self, part: &W) -> u64 {
        part.count_ones().into()
    }

    // Parts and negatives are made canonical, so that equal ones try their moves in the same order.
    fn plan(&self) -> Plan<Self, Forms> {
        Plan::packed(|_, &at| at).threads()
    }
}
